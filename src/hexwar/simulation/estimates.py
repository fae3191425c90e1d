"""Figures with 95% confidence intervals, from running sums."""

from copy import copy
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

Z_95 = 1.959963984540054
_STUDENT = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706, 6: 2.4469}


class Estimate(NamedTuple):
    """A figure from simulated games, with its 95% confidence interval.

    `float(estimate)` gives the value, and a format such as `f"{estimate:.1%}"` shows all three.

    Attributes:
        value: The rate or the mean.
        low: The interval's lower end, or None if there is no interval, as after a single game.
        high: The interval's upper end, or None.
        n: How many games the figure comes from.
    """

    value: float
    low: float | None
    high: float | None
    n: int

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        interval = "" if self.low is None else f" ({self.low:{spec}} to {self.high:{spec}})"
        return f"{self.value:{spec}}{interval}"

    def __str__(self) -> str:
        return format(self)

    def __float__(self) -> float:
        return self.value


class Sample:
    """Numbers seen so far. The sums are exact, so the order of arrival changes nothing."""

    def __init__(self) -> None:
        self.n = 0
        self.total: int | Fraction = 0
        self._squares: int | Fraction = 0

    def add(self, number: float) -> None:
        exact = number if isinstance(number, int) else Fraction(number)
        self.n += 1
        self.total += exact
        self._squares += exact * exact

    def with_zeros(self, count: int) -> "Sample":
        """Return a copy that has seen this many zeros besides."""
        padded = copy(self)
        padded.n += count
        return padded

    @property
    def variance(self) -> Fraction:
        """The numbers' variance, without bias; 0 for a single number."""
        return (self._squares - Fraction(self.total**2, self.n)) / max(self.n - 1, 1)

    def mean(self) -> Estimate:
        """Return the mean, with Student's interval."""
        n, mean = self.n, Fraction(self.total, self.n)
        if n == 1:
            return Estimate(float(mean), None, None, n)
        margin = student(n - 1) * sqrt(self.variance / n)
        return Estimate(float(mean), mean - margin, mean + margin, n)

    def rate(self, z: float = Z_95, adjusted: "Sample | None" = None) -> Estimate:
        """Return the share of ones among zeros and ones, with Wilson's interval.

        `adjusted` holds the same games with their luck subtracted. It then gives the share, and the
        interval is that of as many plain games as would vary as little.
        """
        share = min(max(float((adjusted or self).total / self.n), 0.0), 1.0)
        n = self.n * self._gain(adjusted)
        centre = (n * share + z**2 / 2) / (n + z**2)
        margin = z * sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
        low = 0.0 if share == 0 else centre - margin
        return Estimate(share, low, 1.0 if share == 1 else centre + margin, self.n)

    def rate_difference(self, z: float = Z_95, adjusted: "Sample | None" = None) -> Estimate:
        """Return the mean of paired differences of -1, 0 or 1, with Bonett and Price's interval.

        Unlike Student's, it claims no certainty when every pair so far has agreed.
        """
        padded, total = self.n + 2, min(max((adjusted or self).total, -self.n), self.n)
        spread = float((self._squares + 2) / padded) - float(self.total / padded) ** 2
        centre, margin = float(total / padded), z * sqrt(spread / padded / self._gain(adjusted))
        low, high = max(-1.0, centre - margin), min(1.0, centre + margin)
        return Estimate(float(total / self.n), low, high, self.n)

    def _gain(self, adjusted: "Sample | None") -> float:
        """Return how many plain games one game with its luck subtracted is worth."""
        if adjusted is None or not (self.variance and adjusted.variance):
            return 1
        return float(self.variance / adjusted.variance)


def student(freedom: int) -> float:
    """Return the 97.5% point of Student's t: past the table, by the Cornish-Fisher series."""
    return _STUDENT.get(freedom) or (
        Z_95
        + (Z_95**3 + Z_95) / (4 * freedom)
        + (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / (96 * freedom**2)
        + (3 * Z_95**7 + 19 * Z_95**5 + 17 * Z_95**3 - 15 * Z_95) / (384 * freedom**3)
    )
