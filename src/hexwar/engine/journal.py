"""Saving a match's record after every action, at a cost that barely grows with the game."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hexwar.engine.files import write_atomically
from hexwar.engine.history import Moment, told
from hexwar.engine.match import Match
from hexwar.engine.record import _line
from hexwar.errors import RecordError


class Journal:
    """Writes what `Match.save` would, but keeps each line's text from one save to the next."""

    _history: Sequence[Moment[Any]]
    _opening: int
    _auto_roll: bool
    _later: list[list[str]]

    def __init__(self, match: Match[Any], path: Path) -> None:
        self.match = match
        self.path = path
        self._begin()

    def save(self) -> None:
        """Write the record. Raises `RecordError` if that fails; an older file then stays whole."""
        history, result = self.match.history, self.match.state.result
        kept = shared_length(history, self._history)
        if kept < self._opening or self.match.auto_roll != self._auto_roll:
            self._begin()
            kept = len(history)
        del self._later[kept - self._opening :]
        for n in range(kept, len(history)):
            before = history[n - 1].state if n else self._start
            self._later.append([_text(_line(e)) for e in told(before, history[n], None, None)])
        self._history = history
        lines = [*self._first, *(line for lines in self._later for line in lines)]
        lines += [_text(_line(result))] if result else []
        header = _text(self._header | {"lines": len(lines) + 1})
        write_atomically(self.path, header + "".join(lines), RecordError)

    def _begin(self) -> None:
        record = self.match.record()
        self._header, *lines = record._lines()
        self._first = list(map(_text, lines[: len(record.entries)]))
        self._later = []
        self._start, self._auto_roll = self.match.state, self.match.auto_roll
        self._history = self.match.history
        self._opening = len(self._history)


def shared_length(one: Sequence[Moment[Any]], other: Sequence[Moment[Any]]) -> int:
    """Return how many moments two histories of one match have in common, from the start."""
    length = min(len(one), len(other))
    while length and one[length - 1] is not other[length - 1]:
        length -= 1
    return length


def _text(line: dict[str, Any]) -> str:
    return json.dumps(line, ensure_ascii=False) + "\n"
