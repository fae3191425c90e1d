"""What a sweep found, and the two answers that its ready-made families are for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from numbers import Real
from statistics import fmean, variance
from typing import Any, TypeAlias

from attrs import frozen

from hexwar.errors import UnknownName, UsageError
from hexwar.simulation.estimates import Z_95, Estimate, student
from hexwar.simulation.summary import Comparison, Report, Summary, cells, crash_lines, rates
from hexwar.simulation.tables import Table

Label: TypeAlias = Any
"""A variant's name, or a number such as the size of its handicap."""

_EVEN = 0.5


@frozen(kw_only=True)
class Sweep(Report):
    """The results of the same seeds from many variants, which `sweep` returns.

    Attributes:
        summaries: Each variant's `Summary`, by its label.
        comparisons: For each variant after the first, its `Comparison` with the first.
        balances: Each variant's share of wins for the first seat, with a draw counted as half.
    """

    summaries: dict[Label, Summary]
    comparisons: dict[Label, Comparison]
    balances: dict[Label, Estimate]

    def even(self) -> Estimate | None:
        """Estimate the label, such as a handicap's size, at which both seats win equally often.

        It joins the `balances` with straight lines, and finds where they cross one half.

        Returns:
            The estimate, or None if the lines never cross one half. Its interval holds every label
            at which the games could be even. It has none if that reaches past the labels tried.

        Raises:
            UsageError: The labels are not numbers, or there are not exactly two seats.
        """
        if not all(isinstance(label, Real) for label in self.summaries):
            raise UsageError("to find an even value, label the variants with numbers")
        seats = {tuple(summary.wins) for summary in self.summaries.values()}
        if [len(each) for each in seats] != [2]:
            raise UsageError("only a scenario with two seats can be evened")
        curve = sorted(self.balances.items())
        values, lows, highs = (
            list(_crossings([(float(label), balance[part]) for label, balance in curve]))
            for part in range(3)
        )
        if not values:
            return None
        value, games = (values[0] + values[-1]) / 2, min(balance.n for _, balance in curve)
        if any((end.low or 0) <= _EVEN <= (end.high or 0) for _, end in (curve[0], curve[-1])):
            return Estimate(value, None, None, games)
        return Estimate(value, min(lows + highs), max(lows + highs), games)

    def spread(self, seat: str) -> Estimate:
        """Estimate how much a seat's win rate varies between the variants after the first.

        With `perturbations`, this shows how far the rate depends on the reconstructed figures.

        Returns:
            The mean rate, with a 95% prediction interval for one more variant, which includes the
            noise of the games. `n` counts the variants, and a single one gives no interval.

        Raises:
            UnknownName: The variants have no such seat.
            UsageError: No game has finished in a variant after the first.
        """
        others = [comparison.variant for comparison in self.comparisons.values()]
        found = [summary.win_rates[seat] for summary in others if seat in summary.win_rates]
        if not any(summary.win_rates for summary in others):
            raise UsageError("a spread needs finished games in a variant after the first")
        if not found:
            raise UnknownName("seat", seat, others[0].wins)
        count, mean = len(found), fmean(rate.value for rate in found)
        if count == 1:
            return Estimate(mean, None, None, count)
        between = student(count - 1) ** 2 * variance(rate.value for rate in found) * (1 + 1 / count)
        # The variants share their seeds, so part of the noise does not show between them.
        games = min(rate.n for rate in found)
        padded = (mean * games + 2) / (games + 4)
        margin = sqrt(between + Z_95**2 * padded * (1 - padded) / (games + 4))
        return Estimate(mean, max(0.0, mean - margin), min(1.0, mean + margin), count)

    def _summaries(self) -> Mapping[Any, Summary]:
        return self.summaries

    def _table(self) -> Table:
        """Return the main figures only, to keep the table narrow. `to_pandas` has them all."""
        summaries = self.summaries.values()
        drawn = any(summary.draws for summary in summaries)
        names = dict.fromkeys(name for each in summaries for name in rates(each, drawn))
        names |= dict.fromkeys(n for each in summaries for n in each.means if _is_a_result(n))
        shown = {str(label): cells(summary, "-") for label, summary in self.summaries.items()}
        rows = [[label, *(row.get(name, "") for name in names)] for label, row in shown.items()]
        notes = [
            line for k, each in self.summaries.items() for line in crash_lines(each, f" in {k}")
        ]
        notes += dict.fromkeys(summary.caveat for summary in summaries)
        games = max(summary.games for summary in summaries)
        return Table(f"games of each: {games:,}, with 95% intervals", ("", *names), rows, notes)


def _is_a_result(column: str) -> bool:
    by_turn = column.startswith("vp_") and "_turn_" in column
    return not (by_turn or column in ("turns", "actions") or column.startswith("lost_"))


def _crossings(curve: Sequence[tuple[float, Any]]) -> Iterator[float]:
    """Yield, from left to right, where straight lines between some points meet one half."""
    for (left, first), (right, second) in pairwise(curve):
        if first == second == _EVEN:
            yield from (left, right)
        elif min(first, second) <= _EVEN <= max(first, second):
            yield left + (right - left) * (_EVEN - first) / (second - first)
