"""Playing an action out on a sample, to the end of the combat or other business in hand."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, Self

from hexwar.analysis.combat_walk import between_combats, end_of_phase, halted, next_halt, shows_odds
from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.probes import at_rest, default_choice, fighting_verb
from hexwar.engine import Action
from hexwar.engine.verbs import ADD, DONE, SUPPORT

_LONGEST = 120
# So many middling rolls settle a question, if their mean gain is this far from what is asked.
_GLANCES = ((1, 1.25), (2, 0.5))


class PlannedAction(NamedTuple):
    """What to play when these are the legal actions."""

    menu: tuple[Action, ...]
    action: Action


class _Node:
    """A state of the future. Rolls that come to the same thing share what follows from it."""

    def __init__(self, state: AnyState) -> None:
        self.state, self.shows_odds = state, shows_odds(state)
        self.gain: float | None = None
        self._next: dict[Action, _Node] = {}
        self._onward: _Node | None = None

    def onward(self, rng: Random) -> "_Node":
        """The next node, after the default choice or in the next phase. It is found only once."""
        if not self._onward:
            state = self.state
            if end_of_phase(state):
                self._onward = _Node(next_halt(state))
            else:
                self._onward = _Node(state.apply(default_choice(state, rng), until=halted))
        return self._onward

    def after(self, action: Action) -> "_Node":
        if action not in self._next:
            new = _Node(self.state.apply(action, until=halted))
            self._next[action] = next(filter(new._is_like, reversed(self._next.values())), new)
        return self._next[action]

    def _is_like(self, other: "_Node") -> bool:
        mine, theirs = self.state, other.state
        # Most differ in their steps, which are quicker to compare than their units.
        return mine.stack == theirs.stack and mine == theirs and self.shows_odds == other.shows_odds


class Lookahead:
    """One possible future. Its `line` holds the seat's own choices that make the attack."""

    def __init__(self, evaluation: Evaluation, seed: int) -> None:
        self._evaluation, self._rng = evaluation, Random(seed)
        self._root = _Node(evaluation.state)
        self._target = ""
        self.line: list[PlannedAction] = []

    def follow(self, script: Sequence[Action], *, supported: bool = False) -> Self:
        """Play as much of a script as fits. A `supported` attack takes all that is offered."""
        state, left, recording = self._root.state, list(script), True
        self._target = left[0].target if left[0].verb == fighting_verb(state) else ""
        while left and not end_of_phase(state) and not state.chances():
            actions = state.actions()
            verbs = {action.verb for action in actions}
            if state is not self._root.state and fighting_verb(state) in verbs and ADD not in verbs:
                recording = False  # Other attacks can be declared before this one is fought.
            if supported and SUPPORT in verbs and left[0].verb == DONE:
                action = default_choice(state, self._rng)
            elif left[0] in actions:
                action = left.pop(0)
            elif at_rest(state):
                break
            else:
                action = default_choice(state, self._rng)
            if recording and state.player == self._evaluation.seat:
                self.line.append(PlannedAction(actions, action))
            state = state.apply(action, until=halted)
        self._root = _Node(state)
        return self

    def gain(self, width: int) -> float:
        """The expected gain. An attack is followed until it is fought, even in a later phase.

        The dice are enumerated exactly while that takes at most `width` branches, and sampled
        evenly beyond.
        """
        return self._expected(self._root, width, _LONGEST, not self._target, self._rng.random)

    def gains_more_than(self, least: float, width: int) -> bool:
        """Whether the `gain` is above some figure. A clear case takes only a roll or two."""
        for rolls, margin in _GLANCES:
            rough = self._expected(self._root, rolls, _LONGEST, not self._target, lambda: 0.5)
            if abs(rough - least) > margin:
                return rough > least
        return self.gain(width) > least

    def _expected(
        self, node: _Node, width: float, depth: int, joined: bool, offset: Callable[[], float]
    ) -> float:
        for left in range(depth, 0, -1):
            state, joined = node.state, joined or node.shows_odds
            if state.result or ((joined or self._called_off(state)) and self._is_over(state)):
                break
            if end_of_phase(state):
                node = node.onward(self._rng)
            elif chances := state.chances():
                # Every roll is played before any is followed, while the game remembers its odds.
                rolls = _branches([(a, float(p)) for a, p in chances], width, offset)
                later = [(node.after(roll), p) for roll, p in rolls]
                return sum(
                    p * self._expected(on, width * p, left - 1, joined, offset) for on, p in later
                )
            elif not joined and (fight := fighting_verb(state)(self._target)) in state.actions():
                node = node.after(fight)
            else:
                node = node.onward(self._rng)
        if node.gain is None:
            node.gain = self._evaluation.gain(node.state)
        return node.gain

    def _is_over(self, state: AnyState) -> bool:
        """An attack gets no credit for others that were declared before it, and must follow."""
        return between_combats(state) if self._target else at_rest(state)

    def _called_off(self, state: AnyState) -> bool:
        """Whether the defenders have slipped away, or the turn is over."""
        stack = state.units.at(self._target)
        gone = all(unit.side == self._evaluation.side for unit in stack)
        return gone or state.turn != self._evaluation.state.turn


def _branches(
    chances: list[tuple[Action, float]], width: float, offset: Callable[[], float]
) -> list[tuple[Action, float]]:
    """At most `width` outcomes: one from each equal share of the chances, at an `offset` in it."""
    count = max(round(width), 1)
    if len(chances) <= count:
        return chances
    bounds, first = list(accumulate(p for _, p in chances))[:-1], offset()
    drawn = Counter(bisect(bounds, (n + first) / count) for n in range(count))
    return [(chances[index][0], times / count) for index, times in drawn.items()]
