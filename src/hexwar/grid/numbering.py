"""How a printed map numbers its hexes."""

import unicodedata
from math import sqrt
from typing import Literal, NamedTuple, get_args, get_origin, get_type_hints

from attrs import frozen

from hexwar.errors import UnknownName, UsageError
from hexwar.grid.axial import Axial
from hexwar.grid.styles import Letters, Notation, Style


class Sheet(NamedTuple):
    """A map sheet: its prefix, and what to add to its numbers to get the first sheet's."""

    prefix: str
    columns: int = 0
    rows: int = 0


@frozen
class Numbering:
    """The link between printed hex numbers, axial coordinates and the page.

    Flat-top hexes stand in straight columns, pointy-top ones in straight rows. `shifted` says
    which of those lines, the odd or the even, lie half a hex toward the higher numbers. On oblique
    `axes` every line is shifted from the one before: toward the higher numbers if they are
    `falling`, and toward the lower if they are `rising`.

    `style` is a sample of a number. Each part is padded to `digits`, except beside letters. After
    Z come AA and BB if the `letters` are `doubled`, and AA and AB if they are `counted`.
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
        """The hex with this number. Letter case and lost leading zeros do not matter."""
        sheet, (column, row) = self._split(number)
        if self.first == "row":
            column, row = row, column
        return self.axial(column + sheet.columns, row + sheet.rows)

    def tidy(self, number: str | int) -> str:
        """A number as its own sheet prints it: `0101` for `101`."""
        sheet, pair = self._split(number)
        return sheet.prefix + self._notation.write(*pair)

    def area(self, text: str) -> tuple[str, str]:
        """The two corners of an area such as `0101-0808` or `01-01-08-08`. One hex is both."""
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
        """A hex's number. Where sheets overlap, the last that numbers it from 1 gives it."""
        column, row = self.column_and_row(hex)
        for lowest in (1, 0):
            for sheet in reversed(self.sheets):
                pair = (column - sheet.columns, row - sheet.rows)
                first, second = pair if self.first == "column" else reversed(pair)
                if min(pair) >= lowest and self._notation.fits(first, second):
                    return sheet.prefix + self._notation.write(first, second)
        raise UnknownName("hex", f"column {column}, row {row}", ())

    def axial(self, column: int, row: int) -> Axial:
        """The hex at a column and row of the first sheet."""
        line, place = (column, row) if self.top == "flat" else (row, column)
        return Axial(line, place - self._slant(line))

    def column_and_row(self, hex: Axial) -> tuple[int, int]:
        """A hex's column and row, counted as on the first sheet."""
        line, place = hex.q, hex.r + self._slant(hex.q)
        return (line, place) if self.top == "flat" else (place, line)

    def centre(self, hex: Axial, size: float = 1.0) -> tuple[float, float]:
        """A hex's centre on the page, y downward; `size` is from a centre to a corner."""
        across, along = 1.5 * hex.q * size, sqrt(3) * (hex.r + hex.q / 2) * size
        x, y = (across, along) if self.top == "flat" else (along, across)
        return (x if self.columns_run == "right" else -x, y if self.rows_run == "down" else -y)

    def corners(self, hex: Axial, size: float = 1.0) -> tuple[tuple[float, float], ...]:
        """A hex's corners. Corners `d - 1` and `d` end the hexside in direction `d`."""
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
