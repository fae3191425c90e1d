"""A printed grid of values."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from attrs import evolve, frozen

from hexwar.combat.headings import read_spans
from hexwar.errors import UnknownName
from hexwar.provenance import Provenance


@frozen(eq=False)
class Chart:
    """A printed table of text cells, read as `chart[row, column]`.

    It has a `name`, and the headings of its `rows` and `columns`. `cells` holds the text and
    `sources` the provenance of each cell, by row and column.
    """

    name: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: Mapping[tuple[str, str], str]
    sources: Mapping[tuple[str, str], Provenance]

    @classmethod
    def of(cls, name: str, rows: Mapping[str, Mapping[str, str]]) -> "Chart":
        """Make a chart from a mapping of rows, each a mapping from columns to cells."""
        cells = {(row, column): cell for row in rows for column, cell in rows[row].items()}
        columns = tuple(dict.fromkeys(column for _, column in cells))
        return cls(name, tuple(rows), columns, cells, dict.fromkeys(cells, Provenance.USER))

    def __getitem__(self, key: tuple[str | int, str]) -> str:
        row, column = str(key[0]), key[1]
        if (row, column) in self.cells:
            return self.cells[row, column]
        if row not in self.rows:
            raise UnknownName(f"row of {self.name}", row, self.rows)
        raise UnknownName(f"column of {self.name}", column, self.columns)

    def number(self, row: str | int, column: str) -> Fraction | int:
        """Return a cell as a whole number or a fraction, such as a movement cost."""
        text = self[row, column]
        return int(text) if text.isdecimal() else Fraction(text)

    def row_for(self, roll: int) -> str:
        """Return the row for a modified roll. A roll beyond the chart gets the end row.

        A row may cover a range, as `2-5` and `8+` do.
        """
        lowest, highest = self._span
        held = min(max(roll, lowest), highest)
        return self._rolls.get(held) or str(held)

    def rolled(self, roll: int, column: str) -> str:
        """Return the cell for a modified roll."""
        return self[self.row_for(roll), column]

    def with_cell(self, row: str | int, column: str, text: str) -> "Chart":
        """Return a copy with one cell changed. That cell's provenance is then the user's."""
        if self[row, column] == text:
            return self
        key = (str(row), column)
        return evolve(
            self, cells={**self.cells, key: text}, sources={**self.sources, key: Provenance.USER}
        )

    @cached_property
    def _rolls(self) -> dict[int, str]:
        spans = read_spans(self.rows)
        return {roll: row for span, row in spans for roll in range(span.low, span.high + 1)}

    @cached_property
    def _span(self) -> tuple[int, int]:
        return min(self._rolls), max(self._rolls)

    @cached_property
    def provenance(self) -> Provenance:
        """The weakest provenance of any cell."""
        return Provenance.weakest(self.sources.values())
