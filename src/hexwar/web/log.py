"""What one seat has seen happen, with the turn and the phase of each event."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from secrets import token_hex
from typing import Any

from hexwar.engine import Event, State
from hexwar.engine.history import Moment
from hexwar.engine.journal import shared_length
from hexwar.engine.plain_view import plain_event
from hexwar.errors import HexwarError

AnyState = State[Any, Any]


class Log:
    """A seat's `entries`. The `edition` changes whenever an undo takes some away."""

    def __init__(self, seat: str, start: AnyState) -> None:
        self.seat = seat
        self.edition = token_hex(4)
        self.entries = list(self._seen((start, event) for event in start.events))
        self._start = start
        self._history: Sequence[Moment[Any]] = ()
        self._lengths: list[int] = []

    def follow(self, history: Sequence[Moment[Any]]) -> None:
        """Catch up with a match's history."""
        kept = shared_length(history, self._history)
        if kept < len(self._lengths) and self._lengths[kept] < len(self.entries):
            del self.entries[self._lengths[kept] :]
            self.edition = token_hex(4)
        del self._lengths[kept:]
        for n in range(kept, len(history)):
            self._lengths.append(len(self.entries))
            self.entries += self._seen(
                _dated(history[n - 1].state if n else self._start, history[n])
            )
        self._history = history

    def _seen(self, dated: Iterator[tuple[AnyState, Event]]) -> Iterator[dict[str, Any]]:
        for state, event in dated:
            if event.known_to(self.seat):
                yield {"turn": state.turn, "phase": state.phase, **plain_event(event)}


def _dated(before: AnyState, moment: Moment[Any]) -> Iterator[tuple[AnyState, Event]]:
    """Yield each event of a moment with a state of the phase that it happened in."""
    after = moment.state
    dates: list[AnyState] = []

    def note(state: AnyState) -> bool:
        dates.extend([state] * (len(state.events) - len(dates)))
        return False

    # One action can run through several phases, so it is played again to see where each began.
    if after.events and (before.turn, before.phase) != (after.turn, after.phase):
        with suppress(HexwarError):  # A record of earlier rules may hold what today's refuse.
            before.apply(moment.action, until=note)
    note(after)
    if after is not before:
        yield from zip(dates, after.events, strict=False)
