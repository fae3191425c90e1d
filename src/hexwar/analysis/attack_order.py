"""Making several attacks one after another, whether or not all are declared first."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import ceil
from typing import Any, NamedTuple

from hexwar.analysis.combat_walk import end_of_phase
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.fights import Engagement, Fight, engage, rehearse
from hexwar.analysis.lines import Line
from hexwar.analysis.measures import AnyState, as_number
from hexwar.engine import PhaseKind
from hexwar.engine.verbs import ATTACK, RESOLVE, SUPPORT

_ENDS_OF_A_COMBAT = 6
"""A combat with more ends than this counts as several, in the work that it takes."""


class Order(NamedTuple):
    """Who is to attack a hex, and with what support."""

    hex: str
    attackers: tuple[str, ...]
    support: tuple[str, ...] = ()


class Trial(NamedTuple):
    """An attack made alone: its `fight`, its `ends`, and what it gains on average."""

    fight: Fight
    ends: Distribution[AnyState]
    gain: Fraction


class _Start(NamedTuple):
    """An attack that is about to be fought. It is `short` if some of its support has run out."""

    combat: Engagement
    short: bool


class AttackPhase:
    """Works out what orders gain, from one state. `combats` counts those worked out so far."""

    def __init__(self, state: AnyState, measure: Callable[[Any], Any]) -> None:
        self.state, self._measure = state, measure
        self._before = self._worth(state)
        self._trials: dict[Order, Trial | None] = {}
        self.combats = 0
        self.sampled = False

    def alone(self, order: Order) -> Trial | None:
        """Return an attack as if it were the only one; None if play refuses it."""
        if order not in self._trials:
            self._trials[order] = None
            if fight := rehearse(self.state, *order):
                ends = self._counted(fight.played.ends())
                self._trials[order] = Trial(fight, ends, ends.mean(self._worth) - self._before)
        return self._trials[order]

    def cost(self, orders: Sequence[Order]) -> int:
        """Return about how many combats `together` would work out."""
        combats, states = 0, 1
        for trial in filter(None, map(self.alone, orders)):
            combats, states = combats + states * _work(trial.ends), states * len(trial.ends)
        return combats if len(orders) > 1 else 0

    def together(self, orders: Sequence[Order]) -> Fraction:
        """Return what some attacks gain in this order, over every way that each can end.

        One that an earlier result makes impossible is left out.
        """
        if len(orders) == 1 and (trial := self.alone(orders[0])):
            return trial.gain
        states = Distribution([(self._declared(orders) or self.state, 1)])
        for order in orders:
            states = Distribution(
                (end, chance * share)
                for state, chance in states.items()
                for end, share in self._fought(state, order).items()
            )
        return states.mean(self._worth) - self._before

    def after(self, orders: Sequence[Order]) -> AnyState | None:
        """Return the state in which more could be declared, if the dice are middling.

        Return None if play refuses one of the orders.
        """
        return self._declared(orders) if self._deferred(orders) else self._played(orders)

    def is_playable(self, orders: Sequence[Order]) -> bool:
        """Return whether all can be made, with all their support, if the dice are middling."""
        return self._played(orders) is not None

    def _played(self, orders: Sequence[Order]) -> AnyState | None:
        state = self._declared(orders)
        for order in orders:
            start = state and self._start(state, order)
            if not start or start.short:
                return None
            state = start.combat.rest.usual_end()
        return state

    def _deferred(self, orders: Sequence[Order]) -> bool:
        return any(trial.fight.played.deferred for trial in filter(None, map(self.alone, orders)))

    def _declared(self, orders: Sequence[Order]) -> AnyState | None:
        """Return the state once all are declared, in a game that fights them later."""
        line = Line(self.state)
        for order in orders if self._deferred(orders) else ():
            if not (fight := self._open(line.state, order)):
                return None
            line = reduce(Line.play, fight.played.declaration, line)
        return line.state

    def _open(self, state: AnyState, order: Order) -> Fight | None:
        if state.result or end_of_phase(state) or ATTACK(order.hex) not in state.actions():
            return None
        if state is self.state and (trial := self._trials.get(order)):
            return trial.fight
        return rehearse(state, *order)

    def _fought(self, state: AnyState, order: Order) -> Distribution[AnyState]:
        if state is self.state and (trial := self.alone(order)):
            return trial.ends
        if start := self._start(state, order):
            return self._counted(start.combat.ends())
        return Distribution([(state, 1)])

    def _start(self, state: AnyState, order: Order) -> _Start | None:
        if not (trial := self.alone(order)):
            return None
        played, wanted = trial.fight.played, len(order.support)
        if played.deferred and (ready := self._ready(state, order.hex)):
            combat = engage(ready, [RESOLVE(order.hex)], order.support)
            early = sum(verb == SUPPORT for verb, _ in played.declaration)
            return _Start(combat, early + len(combat.support) < wanted)
        if not played.deferred and (fight := self._open(state, order)):
            return _Start(fight.played, len(fight.played.support) < wanted)
        return None

    def _ready(self, state: AnyState, hex: str) -> AnyState | None:
        """Return the state in which a declared attack can be fought; None if it is called off."""
        if state.result or end_of_phase(state):
            return None

        def too_late(now: AnyState) -> bool:
            others = any(verb == RESOLVE for verb, _ in now.actions())
            return others or now.turn != state.turn or now.phase_kind is PhaseKind.MOVEMENT

        line = Line(state).until(lambda now: RESOLVE(hex) in now.actions(), too_late)
        return line.state if line else None

    def _counted(self, ends: Distribution[AnyState]) -> Distribution[AnyState]:
        self.combats += _work(ends)
        self.sampled = self.sampled or ends.samples is not None
        return ends

    def _worth(self, state: AnyState) -> Fraction:
        return as_number(self._measure(state))


def _work(ends: Distribution[AnyState]) -> int:
    return ceil(len(ends) / _ENDS_OF_A_COMBAT)
