"""The ways to print a hex's two coordinates: `0101`, `A1`, `12.34` and `12-34`."""

import re
from string import ascii_uppercase
from typing import Literal, NamedTuple, TypeAlias

Style: TypeAlias = Literal["0101", "A1", "12.34", "12-34"]
Letters: TypeAlias = Literal["doubled", "counted"]

_PATTERNS = {
    "0101": re.compile(r"([0-9]{1,8})()(?:\.0)?"),
    "A1": re.compile(r"([A-Z]{1,9})[ -]?([0-9]{1,3})"),
    "12.34": re.compile(r"([0-9]{1,3})[.,]([0-9]{1,3})"),
    "12-34": re.compile(r"([0-9]{1,3})[-\u2013]([0-9]{1,3})"),
}
_ALPHABET = len(ascii_uppercase)
_LAST_LETTER = 9 * _ALPHABET
_LAST_NUMBER = 999


class Notation(NamedTuple):
    """Reads and writes the part of a hex number that follows the sheet's prefix."""

    style: Style
    digits: int
    letters: Letters

    def read(self, text: str) -> tuple[int, int] | None:
        """Return the two coordinates that some text in capitals spells, if it spells any."""
        if not (found := _PATTERNS[self.style].fullmatch(text)):
            return None
        first, second = found.groups()
        if self.style == "0101":
            return divmod(int(first), 10**self.digits) if len(first) <= 2 * self.digits else None
        if self.style == "A1":
            line = self._line(first)
            return (
                (line, int(second))
                if line <= _LAST_LETTER and self._lettered(line) == first
                else None
            )
        if self.style == "12.34":
            second = second.ljust(self.digits, "0")  # A spreadsheet makes 12.3 of 12.30.
        return int(first), int(second)

    def fits(self, first: int, second: int) -> bool:
        """Return whether two coordinates can be written."""
        most = 10**self.digits - 1 if self.style == "0101" else _LAST_NUMBER
        if self.style == "A1" and not 1 <= first <= _LAST_LETTER:
            return False
        return 0 <= first <= most and 0 <= second <= most

    def write(self, first: int, second: int) -> str:
        """Return two coordinates as the map prints them."""
        if self.style == "A1":
            return f"{self._lettered(first)}{second}"
        mark = self.style.strip("01234")
        return f"{first:0{self.digits}}{mark}{second:0{self.digits}}"

    def _line(self, letters: str) -> int:
        places = [ascii_uppercase.index(letter) + 1 for letter in reversed(letters)]
        if self.letters == "doubled":
            return places[0] + _ALPHABET * (len(places) - 1)
        return sum(place * _ALPHABET**power for power, place in enumerate(places))

    def _lettered(self, line: int) -> str:
        rounds, place = divmod(line - 1, _ALPHABET)
        if self.letters == "doubled":
            return ascii_uppercase[place] * (rounds + 1)
        return (self._lettered(rounds) if rounds else "") + ascii_uppercase[place]
