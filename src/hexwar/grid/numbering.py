"""How a printed map numbers its hexes."""

import re
import unicodedata
from math import sqrt
from typing import Literal, NamedTuple, get_args, get_origin, get_type_hints

from attrs import frozen

from hexwar.errors import UnknownName
from hexwar.grid.axial import Axial

_NUMBER = re.compile(r"([A-Z]*) ?([0-9]{1,8})(?:\.0)?")


class Sheet(NamedTuple):
    """A map sheet: its prefix, and what to add to its numbers to get the first sheet's."""

    prefix: str
    columns: int = 0
    rows: int = 0


@frozen
class Numbering:
    """The link between printed hex numbers, axial coordinates and the page.

    Flat-top hexes stand in straight columns, pointy-top ones in straight rows. `shifted` says
    which of those lines, the odd or the even, lie half a hex toward the higher numbers.
    """

    top: Literal["flat", "pointy"] = "flat"
    first: Literal["column", "row"] = "column"
    shifted: Literal["odd", "even"] = "odd"
    columns_run: Literal["right", "left"] = "right"
    rows_run: Literal["down", "up"] = "down"
    digits: int = 2
    sheets: tuple[Sheet, ...] = (Sheet(""),)

    def __attrs_post_init__(self) -> None:
        for name, kind in get_type_hints(Numbering).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise UnknownName(f"value for {name}", getattr(self, name), get_args(kind))

    def parse(self, number: str | int) -> Axial:
        """The hex with this number. Letter case and lost leading zeros do not matter."""
        sheet, digits = self._split(number)
        column, row = divmod(digits, 10**self.digits)
        if self.first == "row":
            column, row = row, column
        return self.axial(column + sheet.columns, row + sheet.rows)

    def tidy(self, number: str | int) -> str:
        """A number as its own sheet prints it: `0101` for `101`."""
        sheet, digits = self._split(number)
        return f"{sheet.prefix}{digits:0{2 * self.digits}}"

    def _split(self, number: str | int) -> tuple[Sheet, int]:
        found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", str(number)).strip().upper())
        for sheet in self.sheets:
            if found and found[1] == sheet.prefix.upper() and len(found[2]) <= 2 * self.digits:
                return sheet, int(found[2])
        raise UnknownName("hex", number, ())

    def format(self, hex: Axial) -> str:
        """A hex's number. Where sheets overlap, the last that numbers it from 1 gives it."""
        column, row = self.column_and_row(hex)
        limit = 10**self.digits
        for lowest in (1, 0):
            for sheet in reversed(self.sheets):
                pair = (column - sheet.columns, row - sheet.rows)
                if all(lowest <= part < limit for part in pair):
                    first, second = pair if self.first == "column" else reversed(pair)
                    return f"{sheet.prefix}{first:0{self.digits}}{second:0{self.digits}}"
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
        return line // 2 if self.shifted == "odd" else (line + 1) // 2
