"""`simulate`, `compare` and `sweep`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext, suppress
from math import isfinite
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from attrs import define, field

from hexwar.bots.seating import DEFAULT_BOT, Lineup
from hexwar.engine import State
from hexwar.errors import UsageError, WrongType
from hexwar.simulation.interrupts import ctrl_c_deferred
from hexwar.simulation.plan import Plan
from hexwar.simulation.playing import Column, Method, Played, Row
from hexwar.simulation.precision import (
    GAMES_BETWEEN_LOOKS,
    Z_STOPPING,
    checked_precision,
    games_at_most,
)
from hexwar.simulation.progress import progress_bar
from hexwar.simulation.records import Records
from hexwar.simulation.rows import RowFile
from hexwar.simulation.summary import Comparison, Summary
from hexwar.simulation.sweeps import Label, Sweep
from hexwar.simulation.tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Executor

Keep = Callable[[list[Played]], None]


class Settings(TypedDict, total=False):
    """The keywords of `simulate`, `compare` and `sweep`."""

    bots: Lineup
    seed: int
    measures: Mapping[str, Column]
    by_hex: bool
    precision: float | None
    matched_dice: bool
    subtract_luck: bool
    out: str | PathLike[str] | None
    records: str | PathLike[str] | None
    resume: bool
    jobs: int | None
    executor: "Executor | None"
    cluster: str | None
    progress: bool


def simulate(start: State[Any, Any], n: int | None = None, **settings: Unpack[Settings]) -> Summary:
    """Let bots play many games from one state. The results do not depend on where they are played.

    Args:
        start: The state in which each game begins.
        n: How many games to play.

    Other Args:
        bots (str | type | list | dict): A name, `"module:Class"` or a class; one for all seats, or
            a list or a dict of them.
        seed (int): With a game's index, this gives its seed. By default 0.
        measures (dict): Further columns by name: each a function from the finished `Match` to a
            number, None or a mapping of them, or a `Measure` such as `hex_taken(start, hex)`.
        by_hex (bool): Also measure the fights, the losses and each side's control in each hex.
        precision (float): Stop once the win rates' intervals reach no further than this either
            way. `n` is then a limit, and may be left out.
        matched_dice (bool): Give each variant the same roll for the same purpose.
        subtract_luck (bool): Narrow the intervals by taking each game's luck off its figures.
        out (str | Path): A new `.csv` or `.jsonl` file for the rows.
        resume (bool): Complete the rows that `out` holds already.
        records (str | Path): A folder for every game's record.
        jobs (int): How many games to play at once; by default one a core. 1 starts no process.
        executor (Executor): Where to play, if not in local processes.
        cluster (str): The address of a Dask scheduler to play on.
        progress (bool): False hides the bar that a terminal would show.

    Returns:
        The win rates, losses, points and measures, with 95% confidence intervals.

    Raises:
        UsageError: A setting is wrong.
        SimulationError: The workers or a file fail.

    Examples:
        >>> import hexwar
        >>> hexwar.simulate(hexwar.load("sicily").start("gela"), 2, jobs=1).games
        2
    """
    run = Run([start], n, **settings)
    run.play()
    return run.tally.summary()


def compare(
    base: State[Any, Any],
    variant: State[Any, Any],
    n: int | None = None,
    **settings: Unpack[Settings],
) -> Comparison:
    """Play the same seeds from two states, to see what the difference between them does.

    Args:
        base: The usual state.
        variant: A state that differs in an option, a house rule, a pack or a unit's place.
        n: How many games to play from each.
        **settings: As for `simulate`. `precision` is that of the differences in win rates.

    Returns:
        Both summaries, and the variant's figures less the base's.

    Raises:
        UsageError: A setting is wrong.
        SimulationError: The workers or a file fail.

    Examples:
        >>> import hexwar
        >>> gela = hexwar.load("sicily").start("gela")
        >>> hexwar.compare(gela, gela, 1, jobs=1).means["lost_axis"].value
        0.0
    """
    run = Run([base, variant], n, **settings)
    run.play()
    return run.tally.comparison()


def sweep(
    variants: Mapping[Label, State[Any, Any]], n: int | None = None, **settings: Unpack[Settings]
) -> Sweep:
    """Play the same seeds from each of many states.

    Args:
        variants: Each state by its label, a name or a number. `handicaps` and `perturbations`
            make such families.
        n: How many games to play from each.
        **settings: As for `simulate`.

    Returns:
        A summary of each variant, and its comparison with the first.

    Raises:
        UsageError: A setting is wrong.
        SimulationError: The workers or a file fail.

    Examples:
        >>> import hexwar
        >>> gela = hexwar.load("sicily").start("gela")
        >>> family = hexwar.simulation.handicaps(gela, "allied", points=[0, 20])
        >>> hexwar.sweep(family, 1, jobs=1).summaries[20].wins
        {'allied': 1, 'axis': 0}
    """
    if not isinstance(variants, Mapping):
        raise WrongType("`variants` maps each variant's label to its state")
    run = Run(list(variants.values()), n, labels=list(variants), **settings)
    run.play()
    return run.tally.sweep(variants)


class _PrecisionReached(Exception):
    """The intervals are as narrow as was asked."""


@define(slots=False)
class Run:
    """A simulation. Its `tally` holds the games that have ended, even if `play` is interrupted.

    With `labels` it is a sweep; without, a comparison if it has two `starts`.
    """

    starts: Sequence[State[Any, Any]]
    n: int | None
    bots: Lineup = DEFAULT_BOT
    seed: int = 0
    measures: Mapping[str, Column] = field(factory=dict)
    out: str | PathLike[str] | None = None
    resume: bool = False
    jobs: int | None = None
    executor: "Executor | None" = None
    cluster: str | None = None
    progress: bool = True
    by_hex: bool = False
    precision: float | None = None
    matched_dice: bool = False
    subtract_luck: bool = False
    records: str | PathLike[str] | None = None
    labels: Sequence[Label] | None = None

    def __attrs_post_init__(self) -> None:
        method = Method(self.matched_dice, self.subtract_luck, self.records is not None)
        variants = () if self.labels is None else _names(self.labels)
        self._plan = plan = Plan.of(
            self.starts, self.bots, self.measures, self.seed, variants, method, self.by_hex
        )
        self._compares = self.labels is None and len(self.starts) > 1
        self.limit = self._checked_limit()
        if self.resume and self.out is None:
            raise UsageError("there is nothing to resume: name the run's file of rows")
        if self.executor and self.cluster is not None:
            raise UsageError("give an executor or a cluster, not both")
        self._file = None if self.out is None else RowFile(Path(self.out), plan)
        self._records = Records(
            [f"variant{n + 1}" for n in range(len(variants))] or plan.variants or ["game"],
            kept=None if self.records is None else Path(self.records),
            crashed=Path(f"{self._file.path}.crashes") if self._file else None,
        )
        self.tally = Tally(plan) if self.precision is None else Tally(plan, Z_STOPPING)
        self.done = 0
        self.begun = False

    def _checked_limit(self) -> int:
        limit = self.n
        if self.precision is not None:
            ample = games_at_most(checked_precision(self.precision), self._compares)
            limit = ample if limit is None else limit
        if limit is None:
            raise UsageError("give n, the number of games, or else a precision")
        for name, count in (("n", limit), ("jobs", 1 if self.jobs is None else self.jobs)):
            if not isinstance(count, int) or count < 1:
                raise UsageError(f"{name} must be a whole number from 1 up, not {count!r}")
        return limit

    @property
    def precise(self) -> bool:
        """Whether a precision was asked for, and the games so far have reached it."""
        if self.precision is None:
            return False
        return all(margin <= self.precision for margin in self.tally.margins(self._compares))

    @property
    def finished(self) -> bool:
        """Whether no more games are wanted."""
        return self.done == self.limit or (self.done % GAMES_BETWEEN_LOOKS == 0 and self.precise)

    def play(self) -> None:
        """Play every game that is wanted and is not yet in the file."""
        file, limit = self._file, self.limit
        with ExitStack() as stack:
            play = self._back_end(stack)  # First, so that an absent cluster leaves no empty file.
            self._records.prepare(self.resume)
            with (
                file.opened(limit, self.resume, self._count) if file else nullcontext(),
                progress_bar(self.done, limit, self.progress) as advance,
                suppress(_PrecisionReached),
            ):
                self.begun = True

                @ctrl_c_deferred()  # So that the file and the tally hold the same games.
                def keep(games: list[Played]) -> None:
                    self._records.save(games)
                    rows = [game.row for game in games]
                    if file:
                        file.add(rows)
                    self._count(rows)
                    advance()

                indexes = file.missing(limit) if file else iter(range(limit))
                if self.precision is None and not self.subtract_luck:
                    play(self._plan, indexes, keep)
                elif not self.finished:
                    queue = _InOrder(indexes, keep, lambda: self.finished)
                    play(self._plan, queue.indexes(), queue.take)

    def _back_end(self, stack: ExitStack) -> Callable[..., None]:
        from hexwar.simulation import workers  # Slow to import.

        if self.cluster is not None:
            return stack.enter_context(workers.dask_cluster(self.cluster, self.jobs)).play
        jobs = min(self.jobs or workers.cores(), self.limit)
        if self.executor:
            return workers.Workers(self.executor, jobs).play
        return _play_here if jobs == 1 else stack.enter_context(workers.processes(jobs)).play

    def _count(self, rows: Sequence[Row]) -> None:
        self.tally.add(rows, self._records.of_crashes(rows))
        self.done += 1


class _InOrder:
    """Keeps games in the order in which they were given out, and none once the run is finished.

    Where a run stops, and what luck is taken off a game, then do not depend on the workers' pace.
    """

    def __init__(self, indexes: Iterable[int], keep: Keep, finished: Callable[[], bool]) -> None:
        self._indexes, self._keep, self._finished = indexes, keep, finished
        self._due: deque[int] = deque()
        self._early: dict[int, list[Played]] = {}

    def indexes(self) -> Iterator[int]:
        for index in self._indexes:
            self._due.append(index)
            yield index

    def take(self, games: list[Played]) -> None:
        self._early[games[0].row["index"]] = games
        while self._due and self._due[0] in self._early:
            self._keep(self._early.pop(self._due.popleft()))
            if self._finished():
                self._due.clear()
                raise _PrecisionReached


def _names(labels: Sequence[Label]) -> list[str]:
    """Return a sweep's labels as its rows give them, or raise `UsageError`."""
    for label in labels:
        named = isinstance(label, str) and label.strip() and label.isprintable()
        if not (named or (isinstance(label, Real) and isfinite(label))):
            raise UsageError(f"a variant's label is a name on one line or a number, not {label!r}")
    names = [str(label) for label in labels]
    if not names:
        raise UsageError("a sweep needs at least one variant")
    if len(set(names)) < len(names):
        raise UsageError(f"two variants have the same label: {', '.join(names)}")
    return names


def _play_here(plan: Plan, indexes: Iterator[int], keep: Keep) -> None:
    for index in indexes:
        keep(plan.play(index))
