"""The campaign's own rules: the 16th Panzer Division, and the Eighth Army (S2.2, S2.3)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Decision, Offer, Step, Verb
from hexwar.engine.verbs import ELIMINATE
from hexwar.pieces import WITHDRAWN
from hexwar.rules import Refusal
from hexwar_salerno.control import EIGHTH_ARMY_TURN, capture
from hexwar_salerno.supply import in_supply
from hexwar_salerno.units import ALLIED, GERMAN, LOST, OUT_OF_PLAY, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

WITHDRAW = Verb("withdraw", "unit")
"""Take a unit out of the game (S2.2)."""
ABANDON = Verb("abandon")
"""Give up the Eighth Army's sector (S2.3.7)."""

_DIVISION = "16 Pz"
_WITHDRAWAL_TURN = 14
_WITHDRAWAL_STRENGTH = 12
_ABANDONMENT_TURN = 16


def guns_recalled(state: SalernoState, unit: SalernoUnit) -> bool:
    """S2.2: whether this is the division's artillery, and its time in the game is over."""
    counter = unit.counter
    return counter.asu and counter.formation == _DIVISION and state.turn >= _WITHDRAWAL_TURN


def withdraw_panzers(state: SalernoState) -> SalernoState:
    """S2.2: on its turn, take out the division's artillery, and ask for the rest."""
    if state.turn != _WITHDRAWAL_TURN:
        return state
    for unit in state.units.of(GERMAN):
        if guns_recalled(state, unit) and unit.box not in LOST:
            state = _withdraw(state, unit, "S2.2")
    return Withdraw(_WITHDRAWAL_STRENGTH).if_needed(state)


def _withdraw(state: SalernoState, unit: SalernoUnit, rule: str) -> SalernoState:
    return state.remove(unit, WITHDRAWN).log(rule, f"{unit.id} is withdrawn")


@frozen
class Withdraw(Decision["SalernoState"]):
    """The Germans still `owe` this much defense strength."""

    rule = "S2.2"
    prompt = "withdraw a unit in supply, from the 16th Panzer Division first"

    owe: int

    def if_needed(self, state: SalernoState) -> SalernoState:
        """Push this step, unless nothing is owed or nothing can pay."""
        return state.push(self) if self.owe > 0 and self._candidates(state) else state

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield WITHDRAW.units(state, self._candidates(state), self._pay)

    def _candidates(self, state: SalernoState) -> list[SalernoUnit]:
        able = [
            unit
            for unit in state.units.of(GERMAN)
            if unit.box not in OUT_OF_PLAY and unit.values.defense and in_supply(state, unit)
        ]
        return [unit for unit in able if unit.counter.formation == _DIVISION] or able

    def _pay(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        rest = Withdraw(self.owe - unit.values.defense)
        return rest.if_needed(_withdraw(state, unit, self.rule))


def eighth_army_arrives(state: SalernoState) -> SalernoState:
    """21.2.1: on its turn, the southern entry areas pass to the Allies."""
    for area in state.board.areas if state.turn == EIGHTH_ARMY_TURN else ():
        if area.startswith("S"):
            state = capture(state, area)
    return state


def _over_the_line(state: SalernoState) -> list[SalernoUnit]:
    return [
        unit
        for unit in state.units.of(ALLIED)
        if unit.counter.eighth_army
        and (unit.hex not in state.board.sector if unit.hex else unit.place.startswith("N"))
    ]


def enforce_boundary(state: SalernoState) -> SalernoState:
    """S2.3.3: only one unit of the Eighth Army may end its move beyond the army boundary."""
    return state.push(Trespass()) if len(_over_the_line(state)) > 1 else state


@frozen
class Trespass(Decision["SalernoState"]):
    """The Allies pick a unit that is lost for crossing the boundary."""

    rule = "S2.3.3"
    prompt = "eliminate an Eighth Army unit beyond the boundary"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield ELIMINATE.units(state, _over_the_line(state), self._eliminate)

    def _eliminate(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return enforce_boundary(state.eliminate(unit, self.rule, "it is beyond the army boundary"))


def abandonment_offer(state: SalernoState, then: Step[SalernoState]) -> Offer:
    """Offer the Germans to give up the Eighth Army's sector, and return to a step."""
    allowed = (
        state.side == GERMAN and state.turn >= _ABANDONMENT_TURN and not state.sector_abandoned
    )
    refusal = Refusal("S2.3.7", f"the Germans may do that once, from turn {_ABANDONMENT_TURN} on")
    return ABANDON.alone(lambda s: _abandon(s).push(then), refusal=None if allowed else refusal)


def _abandon(state: SalernoState) -> SalernoState:
    board = state.board
    state = state.log("S2.3.7", "the Germans give up the Eighth Army's sector")
    for unit in state.units:
        if unit.counter.eighth_army:
            state = _withdraw(state, unit, "S2.3.7")
        elif unit.side == GERMAN and unit.hex in board.sector:
            state = state.eliminate(unit, "S2.3.7", "it is left behind")
    for area in board.areas:
        if area.startswith("E"):
            state = capture(state, area)
    held = state.allied_control.union(board.sector & board.objectives)
    return state.replace(sector_abandoned=True, allied_control=held)
