"""Figures with 95% confidence intervals, from running sums."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

_Z = 1.959963984540054
_STUDENT = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706, 6: 2.4469}


class Estimate(NamedTuple):
    """A figure from `n` games, and its 95% confidence interval, which one game may not give."""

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

    def mean(self) -> Estimate:
        """The mean, with Student's interval."""
        n, mean = self.n, Fraction(self.total, self.n)
        if n == 1:
            return Estimate(float(mean), None, None, n)
        margin = _student(n - 1) * sqrt((self._squares - n * mean * mean) / (n - 1) / n)
        return Estimate(float(mean), mean - margin, mean + margin, n)

    def rate(self) -> Estimate:
        """The share of ones among zeros and ones, with Wilson's interval."""
        n, share = self.n, float(self.total / self.n)
        centre = (n * share + _Z**2 / 2) / (n + _Z**2)
        margin = _Z * sqrt(n * share * (1 - share) + _Z**2 / 4) / (n + _Z**2)
        low = 0.0 if self.total == 0 else centre - margin
        return Estimate(share, low, 1.0 if self.total == n else centre + margin, n)

    def rate_difference(self) -> Estimate:
        """The mean of paired differences of -1, 0 or 1, with Bonett and Price's interval.

        Unlike Student's, it claims no certainty when every pair so far has agreed.
        """
        padded = self.n + 2
        centre, changed = float(self.total / padded), float((self._squares + 2) / padded)
        margin = _Z * sqrt((changed - centre**2) / padded)
        low, high = max(-1.0, centre - margin), min(1.0, centre + margin)
        return Estimate(float(self.total / self.n), low, high, self.n)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: past the table, by the Cornish-Fisher series."""
    return _STUDENT.get(freedom) or (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
