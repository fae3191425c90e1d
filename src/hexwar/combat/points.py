"""Columns that count in points: the attack less the defense, or as a percentage of it."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from math import floor

from hexwar.combat.headings import Span
from hexwar.combat.ratio import Ratio, Rounding

_TYPICAL_STRENGTH = 3


class Differential(Ratio):
    """The attack less the defense, printed as `+3`.

    So that odds of every kind can be ranked alike, it is held as two strengths with that
    difference, the weaker of which is typical of a counter.
    """

    __slots__ = ()

    @classmethod
    def of(cls, points: int) -> "Differential":
        """Return the odds of an attack that is stronger by so many points."""
        return cls(_TYPICAL_STRENGTH + max(points, 0), _TYPICAL_STRENGTH + max(-points, 0))

    def __str__(self) -> str:
        return f"{self.attack - self.defense:+}" if self.attack != self.defense else "0"


class Percentage(Ratio):
    """The attack in hundredths of the defense, printed as `150%`."""

    __slots__ = ()

    @classmethod
    def of(cls, points: int) -> "Percentage":
        """Return the odds of so many per cent."""
        return cls(points, 100)

    def __str__(self) -> str:
        return f"{self.attack}%"


class PointLadder:
    """A table's spans in rising order, continued at both ends by a rung for each point.

    A rung goes by the lowest number of its span.
    """

    def __init__(self, kind: type[Differential | Percentage], spans: Iterable[Span]) -> None:
        self.kind, self._spans = kind, tuple(spans)
        self._lows = [span.low for span in self._spans]
        self.ratios: tuple[Ratio, ...] = tuple(map(kind.of, self._lows))
        self.top = len(self.ratios) - 1

    def ratio(self, rung: int) -> Ratio:
        """Return the odds at a rung."""
        return self.kind.of(self._span(rung).low)

    def exact(self, attack: int, defense: int) -> Fraction:
        """Return the points of an attack, before any rounding."""
        if self.kind is Differential:
            return Fraction(attack - defense)
        return Fraction(100 * attack, defense)

    def rungs(self, attack: int, defense: int, rounding: Rounding) -> tuple[int, ...]:
        """Return the rung of two strengths, or the two that are equally near."""
        return self.rungs_of(self.exact(attack, defense), rounding)

    def rungs_of(self, points: Fraction, rounding: Rounding) -> tuple[int, ...]:
        """Return the rung that covers some points. Only those between two spans are rounded."""
        first, last = self._spans[0], self._spans[-1]
        if points < first.low:
            lower = 0 if first.open_below else floor(points) - first.low
        else:
            lower = bisect_right(self._lows, points) - 1 + max(floor(points) - last.high, 0)
        down, up = points - self._span(lower).high, self._span(lower + 1).low - points
        if down <= 0 or rounding == "down":
            return (lower,)
        if rounding == "up" or up < down:
            return (lower + 1,)
        return (lower, lower + 1) if up == down else (lower,)

    def _span(self, rung: int) -> Span:
        if 0 <= rung <= self.top:
            return self._spans[rung]
        points = self._lows[0] + rung if rung < 0 else self._spans[-1].high + rung - self.top
        return Span(points, points)
