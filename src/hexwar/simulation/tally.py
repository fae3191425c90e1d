"""What a run has found so far, gathered row by row in constant memory."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hexwar.engine import Result, State
from hexwar.simulation.estimates import Z_95, Estimate, Sample
from hexwar.simulation.plan import Plan
from hexwar.simulation.playing import Row, key_order
from hexwar.simulation.summary import Comparison, Crash, Summary
from hexwar.simulation.sweeps import Label, Sweep

_CRASHES_LISTED = 10

Rate = Callable[[Sample, float, Sample | None], Estimate]
Numbers = dict[Hashable, float]
Breakdown = dict[int | str, float | None]


class _Won(NamedTuple):
    """The key of a seat's wins, beside the columns' names. The seat None means the draws."""

    seat: str | None


class _Game(NamedTuple):
    """One row's numbers, the same with their luck subtracted, and its mappings."""

    plain: Numbers
    adjusted: Numbers
    breakdowns: dict[str, Breakdown]

    def less(self, base: "_Game") -> "_Game":
        def apart(ours: Numbers, theirs: Numbers) -> Numbers:
            return {name: ours[name] - theirs[name] for name in ours if name in theirs}

        def by_key(ours: Breakdown, theirs: Breakdown) -> Breakdown:
            pairs = {key: (ours.get(key, 0), theirs.get(key, 0)) for key in ours | theirs}
            return {k: None if a is None or b is None else a - b for k, (a, b) in pairs.items()}

        shared = (name for name in self.breakdowns if name in base.breakdowns)
        return _Game(
            apart(self.plain, base.plain),
            apart(self.adjusted, base.adjusted),
            {name: by_key(self.breakdowns[name], base.breakdowns[name]) for name in shared},
        )


_BALANCE = ("balance",)
"""The key of the first seat's wins, with a draw counted as half."""


class _Breakdowns:
    """One measure's mappings. A key that a game leaves out counts as 0, and None as no figure."""

    def __init__(self) -> None:
        self._games = 0
        self._given: Counter[int | str] = Counter()
        self._samples: dict[int | str, Sample] = defaultdict(Sample)

    def add(self, figures: Breakdown) -> None:
        self._games += 1
        self._given.update(figures.keys())
        for key, figure in figures.items():
            if figure is not None:
                self._samples[key].add(figure)

    def means(self) -> dict[int | str, Estimate]:
        keys = sorted(self._given, key=key_order)
        whole = {key: self._samples[key].with_zeros(self._games - self._given[key]) for key in keys}
        return {key: sample.mean() for key, sample in whole.items() if sample.n}


class _Samples:
    """A sample of each figure of some games, or of the differences within some pairs."""

    def __init__(self, seats: Iterable[str], figures: Sequence[str], rate: Rate, z: float) -> None:
        self.games = 0
        self._seats, self._figures, self._rate, self._z = tuple(seats), figures, rate, z
        self._plain: dict[Hashable, Sample] = defaultdict(Sample)
        self._adjusted: dict[Hashable, Sample] = defaultdict(Sample)
        self._breakdowns: dict[str, _Breakdowns] = defaultdict(_Breakdowns)

    def add(self, game: _Game) -> None:
        self.games += 1
        for samples, numbers in ((self._plain, game.plain), (self._adjusted, game.adjusted)):
            for name, number in numbers.items():
                samples[name].add(number)
        for name, figures in game.breakdowns.items():
            self._breakdowns[name].add(figures)

    def rate(self, name: Hashable) -> Estimate:
        return self._rate(self._plain[name], self._z, self._adjusted.get(name))

    def win_rates(self) -> dict[str, Estimate]:
        return {seat: self.rate(_Won(seat)) for seat in self._seats if self.games}

    def estimates(self) -> dict[str, Any]:
        mapped = (name for name in self._figures if name in self._breakdowns)
        return {
            "draw_rate": self.rate(_Won(None)) if self.games else None,
            "win_rates": self.win_rates(),
            "means": {name: self._mean(name) for name in self._figures if name in self._plain},
            "breakdowns": {name: self._breakdowns[name].means() for name in mapped},
        }

    def _mean(self, name: str) -> Estimate:
        # The games that give a figure, such as those that reach a turn, may be the luckier ones.
        in_every_game = self._plain[name].n == self.games
        return (self._adjusted if in_every_game and self._adjusted else self._plain)[name].mean()


class _Results:
    """One setup's rows so far."""

    def __init__(self, start: State[Any, Any], plan: Plan, z: float) -> None:
        self.samples = _Samples(start.seats, plan.figures, Sample.rate, z)
        self._start, self._plan = start, plan
        self._results: Counter[Result] = Counter()
        self._crashed = 0
        self._crashes: list[Crash] = []
        self._outcomes = [_Won(seat) for seat in (*start.seats, None)]
        self._names: list[Hashable] = [*self._outcomes, _BALANCE, *plan.figures]
        if plan.luck:
            from hexwar.simulation.adjustment import LuckAdjuster  # Slow to import.

            self._adjuster = LuckAdjuster(len(plan.luck), len(self._names))

    def add(self, row: Row, record: Path | None) -> _Game | None:
        """Count a row, and return what counts of it, or None if the game crashed."""
        if row["error"]:
            self._crashed += 1
            crash = Crash(row["index"], row["seed"], row["error"], record)
            self._crashes = sorted([*self._crashes, crash])[:_CRASHES_LISTED]
            return None
        self._results[Result(row["winner"], row["level"] or "")] += 1
        plain: Numbers = {won: row["winner"] == won.seat for won in self._outcomes}
        plain[_BALANCE] = plain[self._outcomes[0]] + plain[_Won(None)] / 2
        figures = {name: row[name] for name in self._plan.figures if row[name] is not None}
        breakdowns = {name: dict(cell) for name, cell in figures.items() if isinstance(cell, list)}
        plain.update((name, cell) for name, cell in figures.items() if name not in breakdowns)
        game = _Game(plain, self._adjusted(row, plain), breakdowns)
        self.samples.add(game)
        return game

    def _adjusted(self, row: Row, plain: Numbers) -> Numbers:
        if not self._plan.luck:
            return {}
        luck = [row[name] or 0 for name in self._plan.luck]
        adjusted = self._adjuster.adjusted(luck, [plain.get(name, 0) for name in self._names])
        return {name: n for name, n in zip(self._names, adjusted, strict=True) if name in plain}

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
            **self.samples.estimates(),
        )


class Tally:
    """A run's rows so far. The intervals of its rates reach `z` standard errors either way."""

    def __init__(self, plan: Plan, z: float = Z_95) -> None:
        base, *others = starts = [setup.start for setup in plan.setups]
        self._each = [_Results(start, plan, z) for start in starts]
        self._differences = [
            _Samples(
                (seat for seat in base.seats if seat in other.seats),
                plan.figures,
                Sample.rate_difference,
                z,
            )
            for other in others
        ]

    def add(self, rows: Sequence[Row], records: Sequence[Path | None]) -> None:
        """Count one index: a row for each setup, and the records of those that crashed."""
        counted = zip(self._each, rows, records, strict=True)
        base, *others = (results.add(row, record) for results, row, record in counted)
        for differences, other in zip(self._differences, others, strict=True):
            if base and other:
                differences.add(other.less(base))

    def margins(self, of_differences: bool) -> Iterator[float]:
        """Yield half the width of each win rate's interval, or of each difference's."""
        for samples in self._differences if of_differences else (r.samples for r in self._each):
            if not samples.games:
                yield 1
            for rate in samples.win_rates().values():
                yield ((rate.high or 0) - (rate.low or 0)) / 2

    def summary(self) -> Summary:
        return self._each[0].summary()

    def comparison(self) -> Comparison:
        return self._compared([results.summary() for results in self._each])[0]

    def sweep(self, labels: Iterable[Label]) -> Sweep:
        each: Mapping[Label, _Results] = dict(zip(labels, self._each, strict=True))
        summaries = {label: results.summary() for label, results in each.items()}
        compared = self._compared(list(summaries.values()))
        return Sweep(
            summaries=summaries,
            comparisons=dict(zip(list(each)[1:], compared, strict=True)),
            balances={k: r.samples.rate(_BALANCE) for k, r in each.items() if r.samples.games},
        )

    def _compared(self, summaries: Sequence[Summary]) -> list[Comparison]:
        return [
            Comparison(base=summaries[0], variant=summary, pairs=pairs.games, **pairs.estimates())
            for summary, pairs in zip(summaries[1:], self._differences, strict=True)
        ]
