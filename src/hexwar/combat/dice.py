"""Dice."""

import re
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from hexwar.errors import UsageError


class Die(NamedTuple):
    """A die, or the sum of two dice, as the values of its equally likely `faces`."""

    faces: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Die":
        """Return one die, such as `d10`, or the sum of two, such as `2d6`. Raises `UsageError`."""
        found = re.fullmatch(r"([12]?)d([2-9]|1[0-9]|20)", text.strip().casefold())
        if not found:
            raise UsageError(f"expected one or two dice, such as d6, d10 or 2d6, not {text!r}")
        throws = product(range(1, int(found[2]) + 1), repeat=int(found[1] or 1))
        return cls(tuple(sorted(map(sum, throws))))

    def chances(self) -> dict[int, Fraction]:
        """Return each value with its exact chance."""
        return {face: Fraction(self.faces.count(face), len(self.faces)) for face in self.faces}


D6 = Die(tuple(range(1, 7)))
"""A six-sided die."""
D10 = Die(tuple(range(1, 11)))
"""A ten-sided die whose 0 counts as 10."""
D10_FROM_ZERO = Die(tuple(range(10)))
"""A ten-sided die whose 0 counts as 0."""
