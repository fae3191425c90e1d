"""How a printed map numbers its hexes."""

import unicodedata
from math import sqrt
from typing import Literal, NamedTuple, get_args, get_origin, get_type_hints

from attrs import frozen

from hexwar.errors import UnknownName, UsageError
from hexwar.grid.axial import Axial
from hexwar.grid.styles import Letters, Notation, Style


class Sheet(NamedTuple):
    """One sheet of a map, with the `prefix` of its hex numbers.

    Add `columns` and `rows` to a hex's own, to count them as the first sheet does.
    """

    prefix: str
    columns: int = 0
    rows: int = 0


@frozen
class Numbering:
    """How a printed map numbers its hexes. It converts numbers to coordinates and back.

    Attributes:
        top: The shape of a hex's top. Flat-top hexes stand in straight columns, and pointy-top ones
            in straight rows.
        first: Whether a number begins with the column or the row.
        shifted: Which of the straight lines, the odd or the even, lie half a hex toward the higher
            numbers.
        columns_run: The direction in which column numbers rise.
        rows_run: The direction in which row numbers rise.
        digits: How many digits each part is padded to, except beside letters.
        sheets: The map's sheets.
        style: A sample of a hex number.
        letters: What follows Z: AA and BB if `doubled`, or AA and AB if `counted`.
        axes: Unless `offset`, every line is shifted from the one before: toward the higher numbers
            if `falling`, and toward the lower if `rising`.
    """

    top: Literal["flat", "pointy"] = "flat"
    first: Literal["column", "row"] = "column"
    shifted: Literal["odd", "even"] = "odd"
    columns_run: Literal["right", "left"] = "right"
    rows_run: Literal["down", "up"] = "down"
    digits: int = 2
    sheets: tuple[Sheet, ...] = (Sheet(""),)
    style: Style = "0101"
    letters: Letters = "doubled"
    axes: Literal["offset", "rising", "falling"] = "offset"

    def __attrs_post_init__(self) -> None:
        for name, kind in get_type_hints(Numbering).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise UnknownName(f"value for {name}", getattr(self, name), get_args(kind))
        prefixes = [sheet.prefix for sheet in self.sheets]
        if self.style == "A1" and len(prefixes) > 1 and not all(prefixes):
            raise UsageError("where hexes are lettered, each of several sheets needs a prefix")

    @property
    def _notation(self) -> Notation:
        return Notation(self.style, self.digits, self.letters)

    def parse(self, number: str | int) -> Axial:
        """Return a hex number's coordinates. Letter case and leading zeros do not matter."""
        sheet, (column, row) = self._split(number)
        if self.first == "row":
            column, row = row, column
        return self.axial(column + sheet.columns, row + sheet.rows)

    def tidy(self, number: str | int) -> str:
        """Return a hex number as its own sheet prints it: `0101` for `101`."""
        sheet, pair = self._split(number)
        return sheet.prefix + self._notation.write(*pair)

    def area(self, text: str) -> tuple[str, str]:
        """Return the two corners of an area such as `0101-0808`. A single hex is both."""
        parts = text.split("-")
        middle = 2 if self.style == "12-34" else 1
        first = "-".join(parts[:middle])
        return first, "-".join(parts[middle:]) or first

    def _split(self, number: str | int) -> tuple[Sheet, tuple[int, int]]:
        text = unicodedata.normalize("NFKC", str(number)).strip().upper()
        for sheet in self.sheets:
            prefix = sheet.prefix.upper()
            rest = text.removeprefix(prefix).removeprefix(" ")
            if text.startswith(prefix) and (pair := self._notation.read(rest)):
                return sheet, pair
        raise UnknownName("hex", number, ())

    def format(self, hex: Axial) -> str:
        """Return the printed number of the hex at some coordinates.

        Where sheets overlap, it uses the last sheet on which the column and the row are at least 1.
        """
        column, row = self.column_and_row(hex)
        for lowest in (1, 0):
            for sheet in reversed(self.sheets):
                pair = (column - sheet.columns, row - sheet.rows)
                first, second = pair if self.first == "column" else reversed(pair)
                if min(pair) >= lowest and self._notation.fits(first, second):
                    return sheet.prefix + self._notation.write(first, second)
        raise UnknownName("hex", f"column {column}, row {row}", ())

    def axial(self, column: int, row: int) -> Axial:
        """Return the coordinates of the hex at a column and row of the first sheet."""
        line, place = (column, row) if self.top == "flat" else (row, column)
        return Axial(line, place - self._slant(line))

    def column_and_row(self, hex: Axial) -> tuple[int, int]:
        """Return a hex's column and row, counted as on the first sheet."""
        line, place = hex.q, hex.r + self._slant(hex.q)
        return (line, place) if self.top == "flat" else (place, line)

    def centre(self, hex: Axial, size: float = 1.0) -> tuple[float, float]:
        """Return a hex's centre as x and y, with y downward. `size` is the hex's radius."""
        across, along = 1.5 * hex.q * size, sqrt(3) * (hex.r + hex.q / 2) * size
        x, y = (across, along) if self.top == "flat" else (along, across)
        return (x if self.columns_run == "right" else -x, y if self.rows_run == "down" else -y)

    def corners(self, hex: Axial, size: float = 1.0) -> tuple[tuple[float, float], ...]:
        """Return a hex's six corners. The side in direction `d` joins corners `d - 1` and `d`."""
        x, y = self.centre(hex, size)
        around = [self.centre(neighbour, size) for neighbour in hex.neighbours()]
        return tuple(
            ((x + ax + bx) / 3, (y + ay + by) / 3)
            for (ax, ay), (bx, by) in zip(around, around[1:] + around[:1], strict=True)
        )

    def _slant(self, line: int) -> int:
        if self.axes != "offset":
            return line if self.axes == "rising" else 0
        return line // 2 if self.shifted == "odd" else (line + 1) // 2
