"""Odds ratios, in whole numbers throughout."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from hexwar.errors import UsageError


class Ratio(NamedTuple):
    """Attack to defense, as a table prints it."""

    attack: int
    defense: int

    @classmethod
    def parse(cls, text: str) -> "Ratio":
        """Read `"3:1"` or `"1.5:1"`."""
        attack, _, defense = text.partition(":")
        try:
            value = Fraction(attack) / Fraction(defense)
        except (ValueError, ZeroDivisionError):
            raise UsageError(f"expected a ratio such as 3:1, not {text!r}") from None
        return cls(value.numerator, value.denominator)

    @property
    def value(self) -> Fraction:
        """Attack divided by defense."""
        return Fraction(self.attack, self.defense)

    def __str__(self) -> str:
        return f"{self.attack}:{self.defense}"


class Ladder:
    """A table's ratios in rising order, continued without end by n:1 above and 1:n below.

    A *rung* is a place on the ladder: 0 is the table's first ratio and -1 the one below it.
    """

    def __init__(self, ratios: Iterable[Ratio]) -> None:
        self.ratios = tuple(sorted(ratios, key=lambda ratio: ratio.value))
        self.top = len(self.ratios) - 1
        first, last = self.ratios[0], self.ratios[-1]
        if first.attack > first.defense or last.attack < last.defense:
            raise UsageError("a ladder's ratios must lie on both sides of 1:1, or include it")
        self._below = first.defense // first.attack
        self._above = last.attack // last.defense

    def ratio(self, rung: int) -> Ratio:
        """The ratio at a rung."""
        if rung < 0:
            return Ratio(1, self._below - rung)
        return self.ratios[rung] if rung <= self.top else Ratio(self._above + rung - self.top, 1)

    def rounded_down(self, attack: int, defense: int) -> int:
        """The highest rung that two positive strengths attain."""
        if attack // defense > self._above:
            return self.top + attack // defense - self._above
        for rung in range(self.top, -1, -1):
            ratio = self.ratios[rung]
            if attack * ratio.defense >= defense * ratio.attack:
                return rung
        return self._below + defense // -attack

    def nearest(self, attack: int, defense: int) -> tuple[int, ...]:
        """The nearest rung, or the two that are equally near.

        Nearness is measured on the stronger side: 2 to 5 lies midway between 1:2 and 1:3.
        """
        lower = self.rounded_down(attack, defense)
        values = [Fraction(attack, defense), self.ratio(lower).value, self.ratio(lower + 1).value]
        exact, below, above = values if attack >= defense else [1 / value for value in values]
        down, up = abs(exact - below), abs(exact - above)
        return (lower, lower + 1) if down == up else (lower + (up < down),)
