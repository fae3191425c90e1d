"""A line of play in which nobody does more than is asked, with a note of what it assumes."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, Automatic, Chance
from hexwar.engine.verbs import DONE, END, PASS
from hexwar.errors import TooLarge

_LONGEST_WAIT = 5_000
_MOST_OUTCOMES_COMPARED = 12


class Line(NamedTuple):
    """A state at a decision or a roll, the `script` that led there, and the luck that it `assumes`.

    The script holds the forced choices too, as `Match.script` and `outcomes` expect.
    """

    state: AnyState
    script: tuple[Action, ...] = ()
    assumes: tuple[str, ...] = ()

    def play(self, action: Action) -> "Line":
        """Return the line after an action. Raises `IllegalAction` if it is not listed."""
        state, assumes = self.state.apply(action, until=_waiting), self.assumes
        if len(self.state.chances()) > 1 and (step := self.state.step):
            told = f" ({state.events[0].text})" if state.events else ""
            assumes += (f"{step.prompt}: {action.target}{told}",)
        return Line(state, (*self.script, action), assumes)

    def idling(self) -> Iterator["Line"]:
        """Yield this line, and then the line after each `idle` action, until the game is over.

        Raises `TooLarge` if play does not get on.
        """
        line, rng = self, Random(0)
        for _ in range(_LONGEST_WAIT):
            if line.state.result:
                return
            yield line
            line = line.play(idle(line.state, rng))
        raise TooLarge(f"play does not get past the {line.state.phase} phase by passing")

    def until(
        self, found: Callable[[AnyState], object], too_late: Callable[[AnyState], object]
    ) -> "Line | None":
        """Return the line after idling to a state that is `found`; None if it gets `too_late`."""
        for line in self.idling():
            if found(line.state):
                return line
            if too_late(line.state):
                break
        return None


def idle(state: AnyState, rng: Random) -> Action:
    """Return the likeliest roll, or the action that declines, or else any action."""
    if state.chances():
        return _likeliest(state)
    actions = state.actions()
    return next((a for a in (END(), PASS(), DONE()) if a in actions), None) or rng.choice(actions)


def _likeliest(state: AnyState) -> Action:
    """Rolls that lead to the same state count together. A tie goes to the middle of the die."""
    chances = state.chances()
    middle_first = sorted(chances, key=lambda each: abs(chances.index(each) - len(chances) // 2))
    if len(chances) > _MOST_OUTCOMES_COMPARED:
        return max(middle_first, key=lambda each: each[1])[0]
    alike: dict[AnyState, tuple[Action, Fraction]] = {}
    step, reached = state.step, dict[Hashable, AnyState]()
    assert isinstance(step, Chance)
    for action, chance in middle_first:
        if (upshot := step.upshot(state, action.target)) not in reached:
            reached[upshot] = state.apply(action, until=_waiting)
        after = reached[upshot]
        first, total = alike.get(after, (action, Fraction(0)))
        alike[after] = first, total + chance
    return max(alike.values(), key=lambda each: each[1])[0]


def _waiting(state: AnyState) -> bool:
    return bool(state.stack) and not isinstance(state.stack[0], Automatic)
