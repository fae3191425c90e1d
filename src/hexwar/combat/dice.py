"""Dice."""

from fractions import Fraction
from typing import NamedTuple


class Die(NamedTuple):
    """Equally likely faces, by the value that each counts for."""

    faces: tuple[int, ...]

    def chances(self) -> dict[int, Fraction]:
        """Each value with its exact chance."""
        return {face: Fraction(self.faces.count(face), len(self.faces)) for face in self.faces}


D6 = Die(tuple(range(1, 7)))
"""A six-sided die."""
D10 = Die(tuple(range(1, 11)))
"""A ten-sided die whose 0 counts as 10."""
D10_FROM_ZERO = Die(tuple(range(10)))
"""A ten-sided die whose 0 counts as 0."""
