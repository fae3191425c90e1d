"""Odds ratios, in whole numbers throughout."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from hexwar.errors import UsageError

Rounding: TypeAlias = Literal["down", "up", "nearest"]


class Ratio(NamedTuple):
    """The odds of `attack` to `defense` as a table prints them, such as 3:1."""

    attack: int
    defense: int

    @classmethod
    def parse(cls, text: str) -> "Ratio":
        """Read a ratio such as `"3:1"` or `"1.5:1"`, or raise `UsageError`."""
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
    """A table's ratios in rising order, which round two strengths to a column.

    A *rung* is a position in that order: 0 is the table's first ratio, and -1 the one below it.
    Beyond the table the rungs go on without end, as 1:n and n:1.
    """

    def __init__(self, ratios: Iterable[Ratio]) -> None:
        self.ratios = tuple(sorted(ratios, key=lambda ratio: ratio.value))
        self.top = len(self.ratios) - 1
        first, last = self.ratios[0], self.ratios[-1]
        # The whole odds next to each end, counted as `_whole_odds` counts them.
        self._below = -_whole_odds(first.defense, first.attack) - 1
        self._above = _whole_odds(*last) + 1

    def ratio(self, rung: int) -> Ratio:
        """Return the ratio at a rung."""
        if 0 <= rung <= self.top:
            return self.ratios[rung]
        whole = self._below + rung + 1 if rung < 0 else self._above + rung - self.top - 1
        return Ratio(1 + max(whole, 0), 1 + max(-whole, 0))

    def rungs(self, attack: int, defense: int, rounding: Rounding) -> tuple[int, ...]:
        """Return the rung of two positive strengths, or the two that are equally near."""
        if rounding == "nearest":
            return self.nearest(attack, defense)
        lower = self.rounded_down(attack, defense)
        return (lower + (rounding == "up" and self.ratio(lower).value * defense < attack),)

    def rounded_down(self, attack: int, defense: int) -> int:
        """Return the rung of two positive strengths, rounded in the defender's favour."""
        whole = _whole_odds(attack, defense)
        if whole >= self._above:
            return self.top + 1 + whole - self._above
        for rung in range(self.top, -1, -1):
            ratio = self.ratios[rung]
            if attack * ratio.defense >= defense * ratio.attack:
                return rung
        return whole - self._below - 1

    def nearest(self, attack: int, defense: int) -> tuple[int, ...]:
        """Return the rung nearest to two strengths, or the two that are equally near.

        Nearness is measured on the stronger side: 2 to 5 lies midway between 1:2 and 1:3.
        """
        lower = self.rounded_down(attack, defense)
        values = [Fraction(attack, defense), self.ratio(lower).value, self.ratio(lower + 1).value]
        exact, below, above = values if attack >= defense else [1 / value for value in values]
        down, up = abs(exact - below), abs(exact - above)
        return (lower, lower + 1) if down == up else (lower + (up < down),)


def _whole_odds(attack: int, defense: int) -> int:
    """Round down to whole odds, and count from 1:1: 3:1 gives 2, and 1:3 gives -2."""
    return attack // defense - 1 if attack >= defense else defense // -attack + 1
