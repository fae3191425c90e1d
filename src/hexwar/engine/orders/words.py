"""The words of written orders: lines, comments, and the names of units and places."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hexwar.engine.state import State
from hexwar.errors import UnknownName, UsageError
from hexwar.pieces import ELIMINATED

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_BULLET = re.compile(r"^(?:[-*\N{BULLET}]|\d{1,3}[.)])\s+")
_ARROW = re.compile(r"[-=]*>|\N{RIGHTWARDS ARROW}")
_WORD = re.compile(r',|[^\s,"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]+')
_DASH = re.compile("[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]")
_INVISIBLE = re.compile("[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{SOFT HYPHEN}]")
_MOST_WORDS_IN_A_NAME = 8

JOINERS = (",", "and", "&", "+")


class Order(NamedTuple):
    """One order as it was written, without its comment. Lines count from 1."""

    line: int
    text: str


def orders_in(text: str) -> Iterator[Order]:
    """Yield a text's orders. Semicolons part those that share a line."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _INVISIBLE.sub("", text)), start=1):
        bare = _BULLET.sub("", _COMMENT.sub("", line).strip())
        yield from (Order(number, part) for part in map(str.strip, bare.split(";")) if part)


def words_of(text: str) -> tuple[str, ...]:
    """Return a text's words in lower case. A comma is a word, and an arrow is the word `to`."""
    plain = _DASH.sub("-", unicodedata.normalize("NFKC", text)).casefold()
    return tuple(_WORD.findall(_ARROW.sub(" to ", plain).rstrip(". ")))


def by_words(names: Iterable[tuple[str, str]]) -> dict[tuple[str, ...], list[str]]:
    """Return the things that each name may mean, given pairs of a name and a thing."""
    table: dict[tuple[str, ...], list[str]] = {}
    for name, thing in names:
        if (words := words_of(name)) and thing not in (things := table.setdefault(words, [])):
            things.append(thing)
    return table


class Words:
    """What is left to read of one order, which a seat gives in a state."""

    def __init__(self, text: str, state: State[Any, Any], seat: str) -> None:
        self.rest = words_of(text)
        self._state, self._seat = state, seat
        known = state.redacted(seat).units if seat in state.seats else state.units
        names = ((name, u.id) for u in known for name in (u.counter.name, u.face().label))
        self._units = by_words(names) | by_words((id, id) for id in known.ids)
        self._ids = list(known.ids)

    def take(self, *words: str) -> str:
        """Read the next word if it is one of these, and return it; or return nothing."""
        if not self.rest or self.rest[0] not in words:
            return ""
        word, self.rest = self.rest[0], self.rest[1:]
        return word

    def named(self, table: Mapping[tuple[str, ...], list[str]]) -> list[str]:
        """Read the longest name in a table that comes next, and return what it may mean."""
        for length in range(min(len(self.rest), _MOST_WORDS_IN_A_NAME), 0, -1):
            if things := table.get(self.rest[:length]):
                self.rest = self.rest[length:]
                return things
        return []

    def at_unit(self) -> bool:
        """Return whether a unit's name comes next."""
        return any(self.rest[:n] in self._units for n in range(1, _MOST_WORDS_IN_A_NAME + 1))

    def unit(self, offered: Container[str] = ()) -> str:
        """Read a unit, and return its id. Of namesakes, one that is `offered` or ours is meant."""
        state, before = self._state, self.rest
        ids = self.named(self._units)
        if not ids:
            raise UnknownName("unit", self._unknown("a unit"), self._ids)
        ids = [id for id in ids if id in offered] or ids
        ids = [id for id in ids if state.owner(id) == self._seat] or ids
        ids = [id for id in ids if state.unit(id).box != ELIMINATED] or ids
        if len(ids) > 1:
            name = " ".join(before[: len(before) - len(self.rest)])
            raise UsageError(f"{name!r} could be {' or '.join(ids)}: give the unit's id")
        return ids[0]

    def units(self) -> list[str]:
        """Read a list of units."""
        ids = [self.unit()]
        while True:
            before = self.rest
            joined = self.take(*JOINERS)
            self.take("and")
            if not self.at_unit() or (not joined and self._is_hex(self.rest[0])):
                self.rest = before
                return ids
            ids.append(self.unit())

    def place(self) -> str:
        """Read a hex by its number or its name, or a box."""
        board = self._state.board
        self.take("hex")
        if self.rest and self._is_hex(self.rest[0]):
            word, self.rest = self.rest[0], self.rest[1:]
            return board.resolve(word.upper())
        names = {hex: ground.name for hex, ground in board.layout.hexes.items() if ground.name}
        boxes = by_words((box, box) for box in board.boxes)
        places = self.named(by_words((name, hex) for hex, name in names.items()) | boxes)
        if not places:
            raise UnknownName("hex", self._unknown("a hex"), [*board.index, *names.values()])
        if len(places) > 1:
            raise UsageError(f"{names[places[0]]} is {' or '.join(places)}: give the hex's number")
        return places[0]

    def places(self, until: Sequence[str] = ()) -> list[str]:
        """Read places to the order's end, or `until` some word. Dashes may part their numbers."""
        found: list[str] = []
        while not found or (self.rest and self.rest[0] not in until):
            if found:
                self.take("-", "to", *JOINERS)
            numbers = self.rest[0].split("-") if self.rest else []
            if numbers and all(map(self._is_hex, numbers)):
                self.rest = (*numbers, *self.rest[1:])
            found.append(self.place())
        return found

    def finish(self) -> None:
        """Raise `UsageError` if any word is left."""
        if self.rest and self.rest[0] in JOINERS and len(self.rest) > 1:
            raise UnknownName("unit", self.rest[1], self._ids)
        if self.rest:
            raise UsageError(f"cannot read {' '.join(self.rest)[:60]!r} in this order")

    def _unknown(self, wanted: str) -> str:
        if not self.rest:
            raise UsageError(f"the order ends where {wanted} should follow")
        return self.rest[0][:60]

    def _is_hex(self, word: str) -> bool:
        try:
            self._state.board.grid.resolve(word.upper())
        except UnknownName:
            return False
        return True
