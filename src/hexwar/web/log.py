"""What one seat has seen happen, with the turn and the phase of each event."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from secrets import token_hex
from typing import Any

from hexwar.engine import Action, Event, State
from hexwar.errors import HexwarError

AnyState = State[Any, Any]
Moment = tuple[str, Action, AnyState]
"""An item of `Match.history`: who played, what, and the state that it led to."""


class Log:
    """A seat's `entries`. The `edition` changes whenever an undo takes some away."""

    def __init__(self, seat: str, start: AnyState) -> None:
        self.seat = seat
        self.edition = token_hex(4)
        self.entries = list(self._seen((start, event) for event in start.events))
        self._start = start
        self._read: list[tuple[Moment, int]] = []
        """Each moment that has been read, with the number of entries before it."""

    def follow(self, history: Sequence[Moment]) -> None:
        """Catch up with a match's history."""
        read = self._read
        while read and (len(read) > len(history) or read[-1][0] is not history[len(read) - 1]):
            _, length = read.pop()
            if length < len(self.entries):
                del self.entries[length:]
                self.edition = token_hex(4)
        before = history[len(read) - 1][-1] if read else self._start
        for moment in history[len(read) :]:
            read.append((moment, len(self.entries)))
            _, action, after = moment
            self.entries += self._seen(_dated(before, action, after))
            before = after

    def _seen(self, dated: Iterator[tuple[AnyState, Event]]) -> Iterator[dict[str, Any]]:
        for state, event in dated:
            if event.known_to(self.seat):
                yield {"turn": state.turn, "phase": state.phase, **event.to_plain()}


def _dated(before: AnyState, action: Action, after: AnyState) -> Iterator[tuple[AnyState, Event]]:
    """Yield each event of an action with a state of the phase that it happened in."""
    dates: list[AnyState] = []

    def note(state: AnyState) -> bool:
        dates.extend([state] * (len(state.events) - len(dates)))
        return False

    # One action can run through several phases, so it is played again to see where each began.
    if after.events and (before.turn, before.phase) != (after.turn, after.phase):
        with suppress(HexwarError):  # A record of earlier rules may hold what today's refuse.
            before.apply(action, until=note)
    note(after)
    if after is not before:
        yield from zip(dates, after.events, strict=False)
