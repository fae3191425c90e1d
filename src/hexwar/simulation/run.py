"""`simulate` and `compare`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from os import PathLike
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from attrs import define, field

from hexwar.bots.seating import DEFAULT_BOT, Lineup
from hexwar.engine import State
from hexwar.engine.files import write_atomically
from hexwar.errors import SimulationError, UsageError
from hexwar.simulation.interrupts import ctrl_c_deferred
from hexwar.simulation.plan import Column, Plan, Played, Row
from hexwar.simulation.progress import progress_bar
from hexwar.simulation.rows import RowFile
from hexwar.simulation.summary import Comparison, Summary, Tally

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Settings(TypedDict, total=False):
    """The keywords of `simulate` and `compare`."""

    bots: Lineup
    seed: int
    measures: Mapping[str, Column]
    out: str | PathLike[str] | None
    resume: bool
    jobs: int | None
    executor: "Executor | None"
    cluster: str | None
    progress: bool


def simulate(start: State[Any, Any], n: int, **settings: Unpack[Settings]) -> Summary:
    """Let bots play `n` games from a state. The results do not depend on where they are played.

    - `bots`: a name, `"module:Class"` or a class; one for all seats, or a list or a dict.
    - `seed`: with a game's index, this gives its seed. By default 0.
    - `measures`: further columns by name: each a function from the finished `Match` to a number
      or None, or a `Measure` such as `hex_taken(start, hex)`.
    - `out`: a new `.csv` or `.jsonl` file for the rows; with `resume`, one to complete.
    - `jobs`: how many games to play at once; by default one for each core. 1 starts no process.
    - `executor`, or the address of a Dask `cluster`: where to play, if not in local processes.
    - `progress`: False hides the bar that a terminal would show.
    """
    run = Run([start], n, **settings)
    run.play()
    return run.tally.summary()


def compare(
    base: State[Any, Any], variant: State[Any, Any], n: int, **settings: Unpack[Settings]
) -> Comparison:
    """Play the same `n` seeds from two states, with the keywords that `simulate` takes.

    The states may differ in an option, a house rule, a pack or a unit's place.
    """
    run = Run([base, variant], n, **settings)
    run.play()
    return run.tally.comparison()


@define(slots=False)
class Run:
    """A simulation. Its `tally` holds the games that have ended, even if `play` is interrupted."""

    starts: Sequence[State[Any, Any]]
    n: int
    bots: Lineup = DEFAULT_BOT
    seed: int = 0
    measures: Mapping[str, Column] = field(factory=dict)
    out: str | PathLike[str] | None = None
    resume: bool = False
    jobs: int | None = None
    executor: "Executor | None" = None
    cluster: str | None = None
    progress: bool = True

    def __attrs_post_init__(self) -> None:
        self._plan = Plan.of(self.starts, self.bots, self.measures, self.seed)
        for name, count in (("n", self.n), ("jobs", 1 if self.jobs is None else self.jobs)):
            if not isinstance(count, int) or count < 1:
                raise UsageError(f"{name} must be a whole number from 1 up, not {count!r}")
        if self.resume and self.out is None:
            raise UsageError("there is nothing to resume: name the run's file of rows")
        if self.executor and self.cluster is not None:
            raise UsageError("give an executor or a cluster, not both")
        self._file = None if self.out is None else RowFile(Path(self.out), self._plan)
        self._crash_folder = self._file and Path(f"{self._file.path}.crashes")
        self.tally = Tally(self._plan)
        self.done = 0
        self.begun = False

    def play(self) -> None:
        """Play every game that is not yet in the file."""
        file = self._file
        with ExitStack() as stack:
            play = self._back_end(stack)  # First, so that an absent cluster leaves no empty file.
            with (
                file.opened(self.n, self.resume, self._count) if file else nullcontext(),
                progress_bar(self.done, self.n, self.progress) as advance,
            ):
                self.begun = True

                @ctrl_c_deferred()  # So that the file and the tally hold the same games.
                def keep(games: list[Played]) -> None:
                    for game in games:
                        if game.trace:
                            self._save_crash(game)
                    rows = [game.row for game in games]
                    if file:
                        file.add(rows)
                    self._count(rows)
                    advance()

                play(self._plan, file.missing(self.n) if file else iter(range(self.n)), keep)

    def _back_end(self, stack: ExitStack) -> Callable[..., None]:
        from hexwar.simulation import workers  # Slow to import.

        if self.cluster is not None:
            return stack.enter_context(workers.dask_cluster(self.cluster, self.jobs)).play
        jobs = min(self.jobs or workers.cores(), self.n)
        if self.executor:
            return workers.Workers(self.executor, jobs).play
        return _play_here if jobs == 1 else stack.enter_context(workers.processes(jobs)).play

    def _count(self, rows: Sequence[Row]) -> None:
        records = (self._record_path(row) if row["error"] else None for row in rows)
        self.tally.add(rows, [path if path and path.exists() else None for path in records])
        self.done += 1

    def _save_crash(self, game: Played) -> None:
        path = self._record_path(game.row)
        path.parent.mkdir(exist_ok=True)
        write_atomically(path.with_suffix(".txt"), game.trace, SimulationError)
        if game.record:
            game.record.save(path)

    def _record_path(self, row: Row) -> Path:
        self._crash_folder = self._crash_folder or Path(mkdtemp(prefix="hexwar-crashes-"))
        return self._crash_folder / f"{row.get('variant', 'game')}-{row['index']}.jsonl"


def _play_here(plan: Plan, indexes: Iterator[int], keep: Callable[[list[Played]], None]) -> None:
    for index in indexes:
        keep(plan.play(index))
