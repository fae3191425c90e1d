"""What a simulation or a comparison found."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from hexwar.errors import UnknownName, UsageError
from hexwar.simulation import plots
from hexwar.simulation.estimates import Estimate
from hexwar.simulation.tables import Table, frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_KEYS_NAMED = 5
_POINTS_IN_A_TURN = re.compile(r"vp_(.+)_turn_(\d+)")


@frozen(order=True)
class Crash:
    """A game that raised an error. Its traceback lies beside its `record`, in a `.txt` file."""

    game: int
    seed: int
    error: str
    record: Path | None

    def __str__(self) -> str:
        where = f"; its record is {self.record}" if self.record else ""
        return f"Game {self.game}, seed {self.seed}: {self.error}{where}"


class Report(ABC):
    """The results of one or more variants, as text, a notebook's table, a data frame or a plot."""

    __slots__ = ()

    @abstractmethod
    def _summaries(self) -> Mapping[Any, "Summary"]:
        """Return each variant's summary by its label. A lone summary's label is ""."""

    @abstractmethod
    def _table(self) -> Table: ...

    def _columns(self) -> Mapping[Any, "Summary | Comparison"]:
        return self._summaries()

    def __str__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()

    def to_pandas(self, breakdown: str | None = None) -> "DataFrame":
        """Return a data frame with the `value`, `low`, `high` and `n` of each figure.

        With several variants, the variant is the first level of the index.

        Args:
            breakdown: The name of a measure that gives a mapping, to get a row for each key.

        Raises:
            MissingExtra: pandas is not installed.
            UnknownName: No measure gave that breakdown.
        """
        columns = self._columns()
        known = dict.fromkeys(name for column in columns.values() for name in column.breakdowns)
        if breakdown is not None and breakdown not in known:
            raise UnknownName("breakdown", breakdown, known)
        estimates: dict[tuple[Any, ...], Estimate] = {}
        for label, found in columns.items():
            each = found.breakdowns.get(breakdown, {}) if breakdown else rates(found) | found.means
            estimates |= {(label, name): estimate for name, estimate in each.items()}
        whole = frame(estimates, ["variant", "key" if breakdown else "figure"])
        return whole.droplevel("variant") if "" in columns else whole

    def plot_wins(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the win rates with their intervals, and return the axes: `ax`, or new ones.

        Variants with numbers for labels give a curve. Raises `MissingExtra` without matplotlib.
        """
        series: dict[str, dict[Any, Estimate]] = defaultdict(dict)
        summaries = self._summaries()
        drawn = any(summary.draws for summary in summaries.values())
        for label, summary in summaries.items():
            for name, rate in rates(summary, with_draws=drawn).items():
                series[name][label] = rate
        return plots.plot_rates(series, ax)

    def plot_points(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the victory points at the end of each turn, and return the axes: `ax`, or new ones.

        Raises `UsageError` if the scenario keeps no points, and `MissingExtra` without matplotlib.
        """
        series: dict[str, dict[Any, Estimate]] = defaultdict(dict)
        for label, summary in self._summaries().items():
            for name, mean in summary.means.items():
                if found := _POINTS_IN_A_TURN.fullmatch(name):
                    series[f"{found[1]}, {label}".removesuffix(", ")][int(found[2])] = mean
        if not series:
            raise UsageError("these games gave no victory points to plot")
        return plots.plot(series, ax, x="turn", y="victory points, with 95% intervals")


@frozen(kw_only=True)
class Summary(Report):
    """The results of many games from one state, which `simulate` returns.

    A game that crashed counts in no rate and no mean. A figure that no game gave is left out.

    Attributes:
        games: How many games were played, with those that crashed.
        wins: How many games each seat won.
        draws: How many games were drawn.
        levels: How many games ended in each kind of result.
        crashed: How many games raised an error.
        crashes: The first few of those, each with its `game`, `seed`, `error` and `record`.
        win_rates: Each seat's share of the wins.
        draw_rate: The share of draws, or None if no game finished.
        means: The mean of each numeric column, such as the losses, the points and your measures.
        caveat: The game's note on its reconstructed figures, if it has one.
        breakdowns: For each measure that gives a mapping, the mean for each key.
    """

    games: int
    wins: dict[str, int]
    draws: int
    levels: dict[str, int]
    crashed: int
    crashes: tuple[Crash, ...]
    win_rates: dict[str, Estimate]
    draw_rate: Estimate | None
    means: dict[str, Estimate]
    caveat: str
    breakdowns: dict[str, dict[Any, Estimate]] = field(factory=dict)

    def _summaries(self) -> Mapping[Any, "Summary"]:
        return {"": self}

    def _table(self) -> Table:
        notes = [*_largest(self, "-", "highest"), *crash_lines(self, ""), self.caveat]
        return Table(f"games: {self.games:,}, with 95% intervals", (), _rows([self], "-"), notes)


@frozen(kw_only=True)
class Comparison(Report):
    """The results of the same seeds from two states, which `compare` returns.

    Each difference is the variant's figure less the base's, taken seed by seed.

    Attributes:
        base: The summary of the base's games.
        variant: The summary of the variant's games.
        pairs: How many seeds crashed in neither. The differences come from these.
        win_rates: The difference in each seat's share of the wins.
        draw_rate: The difference in the share of draws, or None if there is no pair.
        means: The difference in each numeric column.
        breakdowns: For each measure that gives a mapping, the difference for each key.
    """

    base: Summary
    variant: Summary
    pairs: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate | None
    means: dict[str, Estimate]
    breakdowns: dict[str, dict[Any, Estimate]] = field(factory=dict)

    def _summaries(self) -> Mapping[Any, Summary]:
        return {"base": self.base, "variant": self.variant}

    def _columns(self) -> Mapping[Any, "Summary | Comparison"]:
        return {**self._summaries(), "difference": self}

    def _table(self) -> Table:
        columns = self._columns()
        notes = [
            *_largest(self, "+", "largest differences"),
            *crash_lines(self.base, " in the base"),
            *crash_lines(self.variant, " in the variant"),
            *dict.fromkeys([self.base.caveat, self.variant.caveat]),
        ]
        caption = f"pairs of games: {self.pairs:,}, with 95% intervals"
        return Table(caption, ("", *columns), _rows(list(columns.values()), "--+"), notes)


def rates(found: Summary | Comparison, with_draws: bool = True) -> dict[str, Estimate]:
    """Return the win and draw rates, by the names that tables give them."""
    named = {f"{seat} wins": rate for seat, rate in found.win_rates.items()}
    return named | ({"draws": found.draw_rate} if found.draw_rate and with_draws else {})


def cells(found: Summary | Comparison, sign: str) -> dict[str, str]:
    """Return each rate and mean as a table shows it."""
    shown = {name: f"{rate:{sign}.1%}" for name, rate in rates(found).items()}
    return shown | {name: f"{mean:{sign}.2f}" for name, mean in found.means.items()}


def crash_lines(summary: Summary, where: str) -> Iterator[str]:
    """Yield the lines that report a summary's crashes, if it has any."""
    if summary.crashed:
        yield f"{summary.crashed:,} of {summary.games:,} crashed{where}, and count in no figure:"
        yield from (f"  {crash}" for crash in summary.crashes)
        if summary.crashed > len(summary.crashes):
            yield f"  and {summary.crashed - len(summary.crashes):,} more"


def _rows(sources: Sequence[Summary | Comparison], signs: str) -> list[list[str]]:
    columns = [cells(source, sign) for source, sign in zip(sources, signs, strict=True)]
    names = dict.fromkeys(name for column in columns for name in column)
    return [[name, *(column.get(name, "") for column in columns)] for name in names]


def _largest(found: Summary | Comparison, sign: str, words: str) -> Iterator[str]:
    for name, means in found.breakdowns.items():
        keys = sorted(means, key=lambda key: -abs(means[key].value))[:_KEYS_NAMED]
        if listed := ", ".join(f"{key} {means[key].value:{sign}.2f}" for key in keys):
            yield f"{name}, {words} of {len(means):,}: {listed}"
