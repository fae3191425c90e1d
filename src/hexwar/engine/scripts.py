"""Several actions as one: a move's script, and the following of any script."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action
from hexwar.engine.verbs import ADD, DONE, MOVE, SELECT, STEP
from hexwar.errors import UsageError
from hexwar.pieces import Unit

if TYPE_CHECKING:
    from hexwar.engine.match import Match


def listed(script: str | Iterable[Action | str]) -> Iterable[Action | str]:
    """Return a script's actions. In one string they are parted by commas, semicolons or lines."""
    if isinstance(script, str):
        return [action for action in re.split("[,;\n]", script) if action.strip()]
    return script


def move_script(
    match: "Match[Any]", units: Sequence[Unit], to: str | Sequence[str]
) -> Iterator[Action]:
    """Yield the actions of a move. Each must be played before the next is asked for."""
    if not units:
        raise UsageError("a move needs a unit")
    (first, *others), board = units, match.state.board
    path = None if isinstance(to, str | int) else [board.resolve(place) for place in to]
    end = board.resolve(to) if isinstance(to, str | int) else ""
    yield SELECT(first.id)
    yield from (ADD(unit.id) for unit in others)
    if path is None:
        yield MOVE(end)
        return
    moving = type(match.state.step)
    yield from map(STEP, path[1:] if path[:1] == [first.place] else path)
    if moving in map(type, match.state.stack):  # The last step may have ended the move.
        yield DONE()


class Follower:
    """Plays a script's actions in a match, and passes over those that were forced already."""

    def __init__(self, match: "Match[Any]") -> None:
        self._match, state = match, match.state
        # A choice forced before the script began is skipped only if it cannot be meant afresh.
        self._forced = [action for action in state.forced if action not in state.actions()]

    def skips(self, action: Action) -> bool:
        """Pass over an action if it has just been forced, and return whether it had."""
        if action not in self._forced:
            return False
        del self._forced[: self._forced.index(action) + 1]
        return True

    def play(self, action: Action | str, seat: str | None) -> None:
        """Play an action, unless it has just been forced."""
        if not self.skips(Action.parse(action) if isinstance(action, str) else action):
            moments = self._match._moments
            before = len(moments)
            self._match.apply(action, seat=seat)
            self._forced = [each for moment in moments[before:] for each in moment.state.forced]
