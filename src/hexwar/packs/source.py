"""One file of a pack, beside the bundled one that it is measured against."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from hexwar.errors import Fault
from hexwar.packs.manifest import Entry
from hexwar.packs.spreadsheet import ratio, spelling
from hexwar.packs.text import Line, keyword, split_csv
from hexwar.provenance import Provenance

_FIGURE = re.compile(r"[+-]?[0-9][0-9 .,/]*")
_NOTES = re.compile("note|comment|remark|page|source|check")


class Edition(NamedTuple):
    """A bundled file as one release had it."""

    text: str
    entry: Entry


class Source(NamedTuple):
    """One file's `text`, the bundled `original` that it began as, and that file `today`.

    The last two differ only in a record's pack. A user's file is `stale` if it was exported from
    another original than this.
    """

    name: str
    text: str
    original: Edition
    today: Edition
    vouched: bool
    stale: bool

    @property
    def edited(self) -> bool:
        """Whether the text is a user's."""
        return self.text != self.original.text

    def credit(self, was: Provenance | None, changed: bool) -> Provenance:
        """Return the provenance of a cell or a row, given its original's if it has one."""
        if self.vouched and not (changed and was is Provenance.PRINTED):
            return Provenance.PRINTED
        return Provenance.USER if changed or was is None else was


class Sheet(NamedTuple):
    """A CSV file's header, and under each row's number its filled cells, by heading's keyword."""

    name: str
    header: Line
    columns: list[str]
    rows: dict[int, dict[str, str]]
    titles: dict[int, dict[str, str]]
    """The rows above the header."""

    @classmethod
    def parse(cls, name: str, text: str, headings: Collection[str] = ()) -> "Sheet":
        """Read a file whose header has at least these headings."""
        titles, (header, *lines) = split_csv(name, text, headings)
        columns = [keyword(h) or f"#{n}" for n, h in enumerate(header.cells, start=1)]

        def by_heading(lines: list[Line]) -> dict[int, dict[str, str]]:
            return {
                number: {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
                for number, cells in lines
            }

        return cls(name, header, columns, by_heading(lines), by_heading(titles))

    def row(self, number: int) -> dict[str, str]:
        """Return the cells of a row on either side of the header."""
        return self.rows[number] if number in self.rows else self.titles[number]

    def cells(self, column: str) -> list[str]:
        """Return the filled cells of one column."""
        return [row[column] for row in self.rows.values() if column in row]

    def header_faults(self, wanted: Collection[str]) -> list[Fault]:
        """Columns that stand twice, and those that would be ignored though they look misspelt."""
        absent = [column for column in wanted if column not in self.columns]
        faults = [
            self.fault("this column stands twice", column)
            for column in wanted
            if self.columns.count(column) > 1
        ]
        for column in self.columns:
            if column not in wanted and (meant := get_close_matches(column, absent, 1, 0.8)):
                faults.append(self.fault(f"did you mean {meant[0]!r}?", column))
        return faults

    def unread(self, wanted: Collection[str]) -> list[Fault]:
        """Return a warning for each other column that holds anything."""
        others = (c for c in self.columns if c not in wanted and self.cells(c))
        return [self.fault("the game does not read this column", column) for column in others]

    def holds_figures(self, column: str, vocabulary: "Vocabulary") -> bool:
        """Return whether a column is mostly numbers or the game's words, and not notes."""
        texts = self.cells(column)
        figures = sum(bool(_FIGURE.fullmatch(t)) or vocabulary.knows(t) for t in texts)
        return 2 * figures > len(texts) and not _NOTES.match(column)

    def fault(self, problem: str, column: str) -> Fault:
        """Return a fault in the header."""
        return Fault(self.name, problem, self.header.number, column)


class Vocabulary:
    """The texts of a bundled file, which turn a user's `101` into `0101` or `caen` into `Caen`."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = set(texts)
        self._spelt: dict[str, str | None] = {}
        for text in self.texts:
            key = spelling(text)
            self._spelt[key] = None if key in self._spelt else text

    def knows(self, text: str) -> bool:
        """Return whether a user's text spells a bundled one."""
        return self.restored(text) in self.texts

    def restored(self, text: str) -> str:
        """Return the one bundled text that a user's text spells, or else the user's."""
        if text in self.texts:
            return str(text)
        return str(self._spelt.get(spelling(text)) or self._spelt.get(ratio(text)) or text)
