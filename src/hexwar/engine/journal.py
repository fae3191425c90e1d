"""The text of a match's record, at a cost that barely grows when it is wanted again and again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from hexwar.engine.history import Moment, told
from hexwar.engine.record import line_text, plain_line

if TYPE_CHECKING:
    from hexwar.engine.match import Match


class Journal:
    """Keeps the text of each line of a match's record, from one save to the next."""

    _history: Sequence[Moment[Any]]
    _opening: int
    _dice: tuple[int, bool]
    _later: list[list[str]]

    def __init__(self, match: "Match[Any]") -> None:
        self._begin(match)

    def text(self, match: "Match[Any]") -> str:
        """Return what `match.record().save` would write."""
        history, result = match.history, match.state.result
        kept = _shared_length(history, self._history)
        if kept < self._opening or (match.seed, match.auto_roll) != self._dice:
            self._begin(match)
            kept = len(history)
        del self._later[kept - self._opening :]
        for n in range(kept, len(history)):
            before = history[n - 1].state if n else self._start
            self._later.append(
                [line_text(plain_line(e)) for e in told(before, history[n], None, None)]
            )
        self._history = history
        lines = [*self._first, *(line for lines in self._later for line in lines)]
        lines += [line_text(plain_line(result))] if result else []
        return line_text(self._header | {"lines": len(lines) + 1}) + "".join(lines)

    def _begin(self, match: "Match[Any]") -> None:
        record = match.record()
        self._header, *lines = record._lines()
        self._first = list(map(line_text, lines[: len(record.entries)]))
        self._later = []
        self._start, self._dice = match.state, (match.seed, match.auto_roll)
        self._history = match.history
        self._opening = len(self._history)


def _shared_length(one: Sequence[Moment[Any]], other: Sequence[Moment[Any]]) -> int:
    """Return how many moments two histories of one match have in common, from the start."""
    length = min(len(one), len(other))
    while length and one[length - 1] is not other[length - 1]:
        length -= 1
    return length
