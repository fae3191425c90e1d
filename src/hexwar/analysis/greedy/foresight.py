"""Playing an action out on a sample, to the end of the combat or other business in hand."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from hexwar.analysis.course import between_combats, end_of_phase, halted, next_halt, shows_odds
from hexwar.analysis.greedy.outlook import Outlook
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action
from hexwar.engine.verbs import (
    ADVANCE,
    ATTACK,
    DONE,
    END,
    LEAD,
    MOVE,
    PASS,
    PLACE,
    RETREAT,
    SUPPORT,
)

DECLINING = (END, DONE, PASS)
GOING = (MOVE, ADVANCE, RETREAT, PLACE)

_LONGEST = 120
_LONGEST_PROBE = 8


class Intention(NamedTuple):
    """What to play when these are the legal actions."""

    menu: tuple[Action, ...]
    action: Action


def declining(actions: Iterable[Action]) -> Action | None:
    """The action that does nothing, if there is one."""
    return next((action for action in actions if action.verb in DECLINING), None)


def reflex(actions: Sequence[Action], rng: Random) -> Action:
    """What either side is taken to do: fight with all that it has, and decline the rest."""
    for action in actions:
        if action.verb in (SUPPORT, LEAD):
            return action
    return declining(actions) or rng.choice([a for a in actions if a.verb in GOING] or actions)


def movers(state: AnyState, action: Action) -> list[str]:
    """The units that an action sends to its place, if the dice are kind."""
    later, rng = state.apply(action, until=halted), Random(0)
    for _ in range(_LONGEST_PROBE):
        moved = [u.id for u in later.units.at(action.target) if state.unit(u).place != u.place]
        if moved or later.result or between_combats(later):
            return moved
        actions = later.actions()
        then = actions[len(actions) // 2] if later.chances() else reflex(actions, rng)
        later = later.apply(then, until=halted)
    return []


def destinations(state: AnyState, select: Action) -> tuple[AnyState, list[Action]]:
    """The state once a unit is selected, and the actions that send it somewhere.

    If it must first pass a roll, it is taken to pass.
    """
    chosen = state.apply(select, until=halted)
    rolls = () if end_of_phase(chosen) else chosen.chances()
    for later in (chosen.apply(roll, until=halted) for roll, _ in rolls) if rolls else [chosen]:
        if not later.result and not between_combats(later):
            if going := [action for action in later.actions() if action.verb in GOING]:
                return later, going
    return chosen, []


class Foresight:
    """The expected `gain` of a script, and the seat's own choices up to the first roll.

    The dice are enumerated exactly while that takes at most `width` branches, and sampled evenly
    beyond. An attack is followed until it has been fought, though that be some phases later.
    """

    def __init__(
        self,
        outlook: Outlook,
        script: Sequence[Action],
        width: int,
        seed: int,
        supported: bool = False,
    ) -> None:
        self._outlook, self._rng, self._supported = outlook, Random(seed), supported
        self._target = script[0] if script[0].verb == ATTACK else None
        self.line: list[Intention] = []
        self.gain = self._expected(self._scripted(script), width, _LONGEST, not self._target)

    def _scripted(self, script: Sequence[Action]) -> AnyState:
        state, left = self._outlook.state, list(script)
        while left and not state.result and not end_of_phase(state) and not state.chances():
            actions = state.actions()
            support = [a for a in actions if a.verb == SUPPORT] if left[0].verb == DONE else []
            if support and self._supported:
                action = support[0]
            elif left[0] in actions:
                action = left.pop(0)
            elif between_combats(state):
                break
            else:
                action = reflex(actions, self._rng)
            if state.player == self._outlook.seat:
                self.line.append(Intention(actions, action))
            state = state.apply(action, until=halted)
        return state

    def _expected(self, state: AnyState, width: float, depth: int, joined: bool) -> float:
        for left in range(depth, 0, -1):
            joined = joined or shows_odds(state)
            if state.result or (joined and between_combats(state)):
                break
            if end_of_phase(state):
                if state.turn != self._outlook.state.turn or self._target_is_gone(state):
                    break
                state = next_halt(state)
            elif chances := state.chances():
                branches = self._branches([(a, float(p)) for a, p in chances], width)
                return sum(
                    p * self._expected(state.apply(a, until=halted), width * p, left - 1, joined)
                    for a, p in branches
                )
            elif not joined and between_combats(state) and self._target_is_gone(state):
                break
            else:
                actions = state.actions()
                due = self._target if not joined and self._target in actions else None
                state = state.apply(due or reflex(actions, self._rng), until=halted)
        return self._outlook.gain(state)

    def _target_is_gone(self, state: AnyState) -> bool:
        stack = state.units.at(self._target.target) if self._target else ()
        return all(unit.side == self._outlook.side for unit in stack)

    def _branches(
        self, chances: list[tuple[Action, float]], width: float
    ) -> list[tuple[Action, float]]:
        count = max(round(width), 1)
        if len(chances) <= count:
            return chances
        bounds, offset = list(accumulate(p for _, p in chances))[:-1], self._rng.random()
        drawn = Counter(bisect(bounds, (n + offset) / count) for n in range(count))
        return [(chances[index][0], times / count) for index, times in drawn.items()]
