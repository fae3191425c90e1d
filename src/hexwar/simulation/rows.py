"""A run's file of rows, which is whole and in order however the games arrive."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import isfinite
from pathlib import Path

from hexwar.errors import SimulationError, UsageError
from hexwar.simulation.plan import TEXT_COLUMNS, Plan
from hexwar.simulation.playing import Row


class RowFile:
    """CSV or JSON Lines, a line to a row. The rows of one index are written together.

    Games that finish before their turn wait in memory. If the run stops they are written after the
    gap, and a resumed run takes them back, so that the finished file is the same either way.
    """

    def __init__(self, path: Path, plan: Plan) -> None:
        if path.suffix.casefold() not in (".csv", ".jsonl"):
            raise UsageError(
                f"cannot tell what to write to {path}: end its name with .csv or .jsonl"
            )
        self.path = path
        self._is_csv = path.suffix.casefold() == ".csv"
        self._run = plan.fingerprint()
        self._columns = ("run", *plan.columns)
        self._header = _csv_line(self._columns) if self._is_csv else b""
        self._rows_per_index = len(plan.setups)
        self._measures = plan.measures.keys()
        self._variants = {name: _as_text(name) if self._is_csv else name for name in plan.variants}
        self._next = 0
        self._waiting: dict[int, Sequence[Row]] = {}

    @contextmanager
    def opened(
        self, n: int, resume: bool, found: Callable[[Sequence[Row]], None]
    ) -> Iterator[None]:
        """Keep the file open for `add`. With `resume`, pass the rows in it to `found` first."""
        try:
            self._file = self.path.open("a+b" if resume else "xb")
        except FileExistsError:
            raise SimulationError(
                f"{self.path} exists: resume that run, remove the file or choose another"
            ) from None
        except OSError as cause:
            raise SimulationError(f"cannot write {self.path}: {cause.strerror}") from None
        with self._file:
            in_order = self._read(n, found) if resume else 0
            try:
                self._file.truncate(in_order)
                self._write(b"" if in_order else self._header)
                self._catch_up()
                yield
            finally:
                for index in sorted(self._waiting):
                    self._write_rows(self._waiting[index])

    def missing(self, n: int) -> Iterator[int]:
        """Yield the indexes that are still to be played."""
        early = set(self._waiting)
        return (index for index in range(self._next, n) if index not in early)

    def add(self, rows: Sequence[Row]) -> None:
        """Take the rows of one index."""
        self._waiting[rows[0]["index"]] = rows
        self._catch_up()

    def _catch_up(self) -> None:
        while self._next in self._waiting:
            self._write_rows(self._waiting.pop(self._next))
            self._next += 1

    def _write_rows(self, rows: Sequence[Row]) -> None:
        self._write(b"".join(self._line({"run": self._run} | row) for row in rows))

    def _write(self, data: bytes) -> None:
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as cause:
            raise SimulationError(f"cannot write {self.path}: {cause.strerror}") from None

    def _line(self, row: Row) -> bytes:
        if not self._is_csv:
            return f"{json.dumps(row)}\n".encode()
        if self._variants:
            row = row | {"variant": self._variants[row["variant"]]}
        return _csv_line([json.dumps(c) if isinstance(c, list) else c for c in row.values()])

    def _read(self, n: int, found: Callable[[Sequence[Row]], None]) -> int:
        """Read the whole file, and return how many of its bytes can stay as they are."""
        self._file.seek(0)
        in_order = 0
        rows: list[Row] = []
        for number, line in enumerate(self._file, start=1):
            is_header = self._is_csv and number == 1
            try:
                self._check_opening(line, is_header)
                if not line.endswith(b"\n"):  # The run was killed as it wrote this.
                    break
                if is_header:
                    in_order = len(line)
                    continue
                rows.append(self._row(line.decode(), rows, n))
            except (ValueError, csv.Error) as cause:
                problem = f"cannot resume {self.path}, line {number}: {cause}"
                raise SimulationError(problem) from None
            if len(rows) == self._rows_per_index:
                if rows[0]["index"] == self._next and not self._waiting:
                    self._next, in_order = self._next + 1, self._file.tell()
                else:
                    self._waiting[rows[0]["index"]] = rows
                found(rows)
                rows = []
        return in_order

    def _check_opening(self, line: bytes, is_header: bool) -> None:
        usual = f"{self._run}," if self._is_csv else f'{{"run": "{self._run}"'
        opening = self._header if is_header else usual.encode()
        if not opening.startswith(line.replace(b"\r\n", b"\n")[: len(opening)]):
            raise ValueError(
                "it is not from a run with this game, pack, options, bots, measures and seed"
            )

    def _row(self, line: str, partners: Sequence[Row], n: int) -> Row:
        row = self._from_csv(line) if self._is_csv else json.loads(line)
        if tuple(row) != self._columns or not all(map(self._fits, row, row.values())):
            raise ValueError("the row is damaged")
        index = row["index"]
        if not isinstance(index, int) or index < self._next or index in self._waiting:
            raise ValueError(f"game {index} is out of place, or stands twice")
        if index >= n:
            raise ValueError(f"it holds game {index}, which is beyond the {n} now asked for")
        variant = [*self._variants.values(), None][len(partners)]
        if row.get("variant") != variant or any(other["index"] != index for other in partners):
            raise ValueError("one row of a pair is missing, or is another variant's")
        return row

    def _fits(self, column: str, value: object) -> bool:
        if column in TEXT_COLUMNS:
            return isinstance(value, str | None)
        if column in self._measures and isinstance(value, list):
            return all(map(_is_a_pair, value))
        return _is_a_figure(value)

    def _from_csv(self, line: str) -> Row:
        (cells,) = csv.reader([line])
        if len(cells) != len(self._columns):
            raise ValueError("the row is damaged")
        return {
            name: None if not cell else cell if name in TEXT_COLUMNS else _figures(cell)
            for name, cell in zip(self._columns, cells, strict=True)
        }


def _figures(cell: str) -> object:
    if cell.startswith("["):
        return json.loads(cell)
    return int(cell) if cell.lstrip("-").isdigit() else float(cell)


def _is_a_figure(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and isfinite(value))


def _is_a_pair(value: object) -> bool:
    match value:
        case [int() | str(), figure]:
            return _is_a_figure(figure)
    return False


def _as_text(label: str) -> str:
    """Put an apostrophe before a label that a spreadsheet would run as a formula."""
    return f"'{label}" if re.match(r"\s*[=+@-](?![\d.]+$)", label) else label


def _csv_line(cells: Sequence[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().encode()
