"""Where a run's records go: those that were asked for, and those of the games that crashed."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from hexwar.engine.files import write_atomically
from hexwar.errors import SimulationError
from hexwar.simulation.playing import Played, Row


class Records:
    """Saves each variant's games as `NAME-INDEX.jsonl`, with a name for each variant."""

    def __init__(self, names: Sequence[str], kept: Path | None, crashed: Path | None) -> None:
        self._names, self._kept, self._crashed = names, kept, crashed

    def prepare(self, resume: bool) -> None:
        """Make the folder. Raises `SimulationError` if that fails, or it has a run's games."""
        if not self._kept:
            return
        try:
            self._kept.mkdir(parents=True, exist_ok=True)
        except OSError as cause:
            raise SimulationError(
                f"cannot keep records in {self._kept}: {cause.strerror}"
            ) from None
        if not resume and any(any(self._kept.glob(f"{n}-*.jsonl")) for n in self._names):
            raise SimulationError(
                f"{self._kept} holds the records of a run: resume it, or choose another folder"
            )

    def save(self, games: Sequence[Played]) -> None:
        """Save what is to be kept of one index's games."""
        for name, (row, record, trace) in zip(self._names, games, strict=True):
            if trace:
                path = self._of_crash(name, row)
                path.parent.mkdir(exist_ok=True)
                write_atomically(path.with_suffix(".txt"), trace, SimulationError)
                if record:
                    record.save(path)
            if record and self._kept:
                record.save(self._kept / _file(name, row))

    def of_crashes(self, rows: Sequence[Row]) -> list[Path | None]:
        """Return, for each of one index's rows, the record of its crash if there is one."""
        named = zip(self._names, rows, strict=True)
        paths = (self._of_crash(name, row) if row["error"] else None for name, row in named)
        return [path if path and path.exists() else None for path in paths]

    def _of_crash(self, name: str, row: Row) -> Path:
        self._crashed = self._crashed or Path(mkdtemp(prefix="hexwar-crashes-"))
        return self._crashed / _file(name, row)


def _file(name: str, row: Row) -> str:
    return f"{name}-{row['index']}.jsonl"
