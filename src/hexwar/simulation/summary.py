"""What a run found, gathered row by row in constant memory."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from hexwar.engine import Result, State
from hexwar.simulation.estimates import Estimate, Sample
from hexwar.simulation.plan import Plan, Row

_CRASHES_LISTED = 10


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


@frozen(kw_only=True)
class Summary:
    """The results of `games` games. Those that `crashed` count in no rate and no mean.

    `levels` counts each kind of result, `means` has the numeric columns of the rows, and `crashes`
    lists the first few, each with its `game`, `seed`, `error` and `record`. A figure that no game
    gave is absent.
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

    def __str__(self) -> str:
        lines = [f"games: {self.games:,}, with 95% intervals", *_table([self], ["-"])]
        return "\n".join(filter(None, [*lines, *_crash_lines(self, ""), self.caveat]))


@frozen(kw_only=True)
class Comparison:
    """Two summaries, and the variant's figures less the base's, seed by seed.

    The differences come from the `pairs` of games in which neither crashed.
    """

    base: Summary
    variant: Summary
    pairs: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate | None
    means: dict[str, Estimate]

    def __str__(self) -> str:
        lines = [
            f"pairs of games: {self.pairs:,}, with 95% intervals",
            *_table([self.base, self.variant, self], "--+", ("base", "variant", "difference")),
            *_crash_lines(self.base, " in the base"),
            *_crash_lines(self.variant, " in the variant"),
            *dict.fromkeys([self.base.caveat, self.variant.caveat]),
        ]
        return "\n".join(filter(None, lines))


class _Samples:
    """A sample for each seat's wins, for the draws (under None), and for each numeric column."""

    def __init__(self, seats: Iterable[str], figures: Iterable[str]) -> None:
        self.outcomes = {winner: Sample() for winner in (*seats, None)}
        self.figures = {name: Sample() for name in figures}

    def estimates(self, rate: Callable[[Sample], Estimate]) -> dict[str, Any]:
        rates = {winner: rate(sample) for winner, sample in self.outcomes.items() if sample.n}
        return {
            "draw_rate": rates.pop(None, None),
            "win_rates": rates,
            "means": {name: sample.mean() for name, sample in self.figures.items() if sample.n},
        }


class _Results:
    """One setup's rows so far."""

    def __init__(self, start: State[Any, Any], figures: Iterable[str]) -> None:
        self._start = start
        self._samples = _Samples(start.seats, figures)
        self._results: Counter[Result] = Counter()
        self._crashed = 0
        self._crashes: list[Crash] = []

    def add(self, row: Row, record: Path | None) -> None:
        if row["error"]:
            self._crashed += 1
            crash = Crash(row["index"], row["seed"], row["error"], record)
            self._crashes = sorted([*self._crashes, crash])[:_CRASHES_LISTED]
            return
        self._results[Result(row["winner"], row["level"] or "")] += 1
        for winner, sample in self._samples.outcomes.items():
            sample.add(row["winner"] == winner)
        for name, sample in self._samples.figures.items():
            if row[name] is not None:
                sample.add(row[name])

    def summary(self) -> Summary:
        wins: dict[Any, int] = defaultdict(int, dict.fromkeys(self._start.seats, 0))
        for result, count in self._results.items():
            wins[result.winner] += count
        return Summary(
            games=self._results.total() + self._crashed,
            draws=wins.pop(None, 0),
            wins=dict(wins),
            levels=dict(sorted((str(result), count) for result, count in self._results.items())),
            crashed=self._crashed,
            crashes=tuple(self._crashes),
            caveat=self._start.game.caveat,
            **self._samples.estimates(Sample.rate),
        )


class Tally:
    """A run's rows so far."""

    def __init__(self, plan: Plan) -> None:
        starts = [setup.start for setup in plan.setups]
        self._each = [_Results(start, plan.figures) for start in starts]
        shared_seats = [seat for seat in starts[0].seats if seat in starts[-1].seats]
        self._differences = _Samples(shared_seats, plan.figures)

    def add(self, rows: Sequence[Row], records: Sequence[Path | None]) -> None:
        """Count one index: a row for each setup, and the records of those that crashed."""
        for results, row, record in zip(self._each, rows, records, strict=True):
            results.add(row, record)
        if len(rows) == 1 or any(row["error"] for row in rows):
            return
        base, variant = rows
        for winner, sample in self._differences.outcomes.items():
            sample.add((variant["winner"] == winner) - (base["winner"] == winner))
        for name, sample in self._differences.figures.items():
            if base[name] is not None and variant[name] is not None:
                sample.add(variant[name] - base[name])

    def summary(self) -> Summary:
        return self._each[0].summary()

    def comparison(self) -> Comparison:
        base, variant = (results.summary() for results in self._each)
        return Comparison(
            base=base,
            variant=variant,
            pairs=self._differences.outcomes[None].n,
            **self._differences.estimates(Sample.rate_difference),
        )


def _table(
    sources: Sequence[Summary | Comparison], signs: Sequence[str], headings: Sequence[str] = ()
) -> Iterator[str]:
    columns = [_cells(source, sign) for source, sign in zip(sources, signs, strict=True)]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [["", *headings]] if headings else []
    rows += [[name, *(column.get(name, "") for column in columns)] for name in names]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _cells(source: Summary | Comparison, sign: str) -> dict[str, str]:
    cells = {f"{seat} wins": f"{rate:{sign}.1%}" for seat, rate in source.win_rates.items()}
    if source.draw_rate:
        cells["draws"] = f"{source.draw_rate:{sign}.1%}"
    return cells | {name: f"{mean:{sign}.2f}" for name, mean in source.means.items()}


def _crash_lines(summary: Summary, where: str) -> Iterator[str]:
    if summary.crashed:
        yield f"{summary.crashed:,} of {summary.games:,} crashed{where}, and count in no figure:"
        yield from (f"  {crash}" for crash in summary.crashes)
        if summary.crashed > len(summary.crashes):
            yield f"  and {summary.crashed - len(summary.crashes):,} more"
