"""Reading a CSV file that is laid out like a printed chart."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from hexwar.combat import Chart, Ratio
from hexwar.combat.headings import read_span
from hexwar.errors import Fault, PackError, UnknownName, UsageError
from hexwar.packs import cells, limits
from hexwar.packs.findings import Findings
from hexwar.packs.source import Edition, Sheet, Source, Vocabulary
from hexwar.packs.spreadsheet import damage, ratio
from hexwar.packs.text import keyword, parse_csv
from hexwar.provenance import Provenance

Cell = tuple[str, str]

_RESHAPING = "; if the printed table differs in shape, vouch for this file in pack.toml"


class _Grid(NamedTuple):
    """A bundled chart, with its cells as they are written."""

    corner: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    texts: dict[Cell, str]
    sources: dict[Cell, Provenance]

    @classmethod
    def of(cls, name: str, edition: Edition) -> "_Grid":
        header, *lines = parse_csv(name, edition.text)
        corner, *columns = map(str, header.cells)
        if short := [line.number for line in lines if len(line.cells) < len(header.cells)]:
            raise PackError(*(Fault(name, "has fewer cells than the header", n) for n in short))
        texts = {
            (str(line.cells[0]), column): str(text)
            for line in lines
            for column, text in zip(columns, line.cells[1:], strict=False)
        }
        rows = tuple(str(line.cells[0]) for line in lines)
        return cls(
            corner, rows, tuple(columns), texts, {c: edition.entry.of_cell(*c) for c in texts}
        )

    @property
    def is_by_odds(self) -> bool:
        """Whether this is a combat table, which the rules can read whatever its shape."""
        by_odds = bool(self.columns) and all(":" in c and ratio(c) for c in self.columns)
        return by_odds and all(isinstance(_row_key(row), int) for row in self.rows)


class ChartReader:
    """Does the work of `Pack.chart`."""

    def __init__(self, source: Source, findings: Findings, cell: Callable[[str], object]) -> None:
        self.source, self.findings, self.cell = source, findings, cell
        self.grid = grid = _Grid.of(source.name, source.original)
        # The cells that a user's file may lack, because it was made before they were added.
        self.newer: set[Cell] = set(grid.texts) if source.stale and not source.vouched else set()
        if source.today.text not in ("", source.original.text):
            today = _Grid.of(source.name, source.today)
            if not (grid.is_by_odds and today.is_by_odds):
                self.newer |= today.texts.keys() - grid.texts.keys()
                texts, sources = today.texts | grid.texts, today.sources | grid.sources
                self.grid = today._replace(texts=texts, sources=sources)
        self.vocabulary = Vocabulary(self.grid.texts.values())
        self.rows, self.columns = self.grid.rows, self.grid.columns
        self.faults: list[Fault] = []

    def chart(self) -> Chart:
        """Return the chart in force."""
        source, grid = self.source, self.grid
        typed: dict[Cell, tuple[int, str]] = {}
        if source.edited:
            try:
                typed = self._typed()
            except PackError as error:
                self.faults += error.faults
        texts, sources = {}, {}
        for place, row in enumerate(self.rows, start=2):
            for column in self.columns:
                key = (row, column)
                number, text = typed.get(key) or (place, None)
                bundled = self._bundled(key, place, in_force=text is None)
                theirs = None if text is None else self._value(text, number, column)
                texts[key] = (bundled or "") if theirs is None else theirs
                was, changed = grid.sources.get(key), texts[key] != bundled
                sources[key] = source.credit(was, changed)
                if changed and was is Provenance.PRINTED:
                    problem = f"{theirs} contradicts the printed {bundled or 'blank'}"
                    self.findings.warn(Fault(source.name, problem, number, column))
        self.findings.refuse(*self.faults[: limits.FAULTS])
        if source.edited or source.vouched or self.findings.thorough:
            self.findings.credit(source.name, dict(sources.items()))
        return Chart(source.name.removesuffix(".csv"), self.rows, self.columns, texts, sources)

    def _bundled(self, key: Cell, number: int, in_force: bool) -> str | None:
        try:
            return str(self.cell(self.grid.texts[key])) if key in self.grid.texts else None
        except ValueError as error:
            if in_force:
                self._fault(str(error), number, key[1])
            return None

    def _value(self, text: str, number: int, column: str) -> str | None:
        """Return a user's cell in its standard spelling, or None if it is faulty."""
        known, restored = self.vocabulary.texts, self.vocabulary.restored(text)
        if (
            text.lstrip("+-").isdecimal()
            and not damage(text)
            and float(text.lstrip("+-")) > limits.FIGURE
        ):
            problem = f"no figure can be above {limits.FIGURE:,}"
            self.findings.object(Fault(self.source.name, problem, number, column))
        problem = "" if restored in known else damage(text)
        if not text and "" not in known:
            problem = f"is empty; expected a value such as {min(known, default='')}"
        if not problem:
            # The game's reader goes first, since it may tell apart two codes such as Dr and DR.
            for attempt in (restored,) if self.cell is str else (str(text), restored):
                try:
                    return str(self.cell(attempt))
                except ValueError as error:
                    problem = problem or self._explained(error, text)
        self._fault(problem, number, column)
        return None

    def _explained(self, error: ValueError, text: str) -> str:
        codes = sorted(code for code in self.vocabulary.texts if code[:1].isalpha())
        nearest = not isinstance(error, UnknownName) and UnknownName("", text, codes).nearest
        return f"{error}; did you mean {nearest!r}?" if nearest else str(error)

    def _typed(self) -> dict[Cell, tuple[int, str]]:
        """Return each cell of a user's file, with the number of its row."""
        name, grid = self.source.name, self.grid
        free = grid.is_by_odds and self.source.vouched
        needed = [c for c in grid.columns if not all((r, c) in self.newer for r in grid.rows)]
        sheet = self._sheet(needed if not free else [])
        wanted = list(map(keyword, grid.columns))
        others = [c for c in sheet.columns if c not in wanted and sheet.cells(c)]
        odds = [c for c in others if ratio(c)] if grid.is_by_odds else []
        # The column of row headings may itself have any heading, or none.
        corner = keyword(grid.corner)
        if corner not in sheet.columns:
            corner = next((column for column in others if column not in odds), corner)
        if grid.is_by_odds:
            self._refuse_unread_odds(sheet, [c for c in others if c not in (corner, *odds)])
        if free:
            self._reshape(sheet, corner)
        else:
            problem = f"the game's table has no such column{_RESHAPING}"
            self.faults += [sheet.fault(problem, column) for column in odds]
        wanted = [corner, *map(keyword, self.columns)]
        self.faults += sheet.header_faults(wanted)
        self.faults += [sheet.fault(damage(h), h) for h in sheet.header.cells if damage(h)]
        unread = sheet.unread(wanted + odds)
        self.findings.pass_over(name, unread)
        for column in (fault.column or "" for fault in unread):
            if not grid.is_by_odds and sheet.holds_figures(column, self.vocabulary):
                problem = "holds figures, but the game's chart has no such column"
                self.findings.object(sheet.fault(problem, column))
        hint = _RESHAPING if grid.is_by_odds and not free else ""
        missing = {_row_key(row): row for row in self.rows}
        typed: dict[Cell, tuple[int, str]] = {}
        for number, texts in sheet.rows.items():
            label = texts.get(corner, "")
            keys = [_row_key(label)] if _row_key(label) in missing else _rolls(label)
            rows = [missing.pop(key) for key in keys if key in missing]
            if not rows or len(rows) < len(keys):
                self._fault(damage(label) or self._row_problem(label) + hint, number, grid.corner)
                continue
            for column in (c for c in self.columns if keyword(c) in sheet.columns):
                typed |= {(row, column): (number, texts.get(keyword(column), "")) for row in rows}
        for row in missing.values():
            if not all((row, column) in self.newer for column in self.columns):
                self._fault(f"row {row!r} is missing{hint}")
        if not self.faults and (lacking := len(self.rows) * len(self.columns) - len(typed)):
            self.findings.warn(Fault(name, f"lacks {lacking} cells, so the game's own are used"))
        return typed

    def _row_problem(self, label: str) -> str:
        """Return the error message for a row whose heading is not expected."""
        if not label:
            return "the row has no heading"
        own = set(map(_row_key, self.rows))
        if _row_key(label) in own or own.issuperset(_rolls(label) or [label]):
            return f"row {label!r} is repeated"
        if _rolls(label):
            return f"row {label!r} is not among {', '.join(self.rows)}"
        return str(UnknownName("row", label, self.rows))

    def _refuse_unread_odds(self, sheet: Sheet, columns: list[str]) -> None:
        """Refuse a column of results whose heading is not odds. It cannot be mere notes."""
        for column in columns:
            if 2 * sum(map(self._is_a_result, sheet.cells(column))) > len(sheet.rows):
                heading = sheet.header.cells[sheet.columns.index(column)]
                problem = damage(heading) or f"expected odds such as 3:1 or 7:1+, not {heading!r}"
                self.findings.object(sheet.fault(problem, heading or column))

    def _is_a_result(self, text: str) -> bool:
        return self.vocabulary.restored(text) in self.vocabulary.texts

    def _sheet(self, needed: list[str]) -> Sheet:
        """Read the user's file, under a header with the needed columns or any known one."""
        name, text = self.source.name, self.source.text
        for column in () if needed else self.grid.columns:
            with suppress(PackError):
                return Sheet.parse(name, text, [column])
        return Sheet.parse(name, text, needed or self.grid.columns)

    def _reshape(self, sheet: Sheet, corner: str) -> None:
        """Take the rolls and the odds of a combat table from the user's file."""
        spelt = {keyword(column): column for column in self.grid.columns}
        try:
            odds = {Ratio.parse(c).value: spelt.get(c, c) for c in sheet.columns if ratio(c)}
        except ValueError as error:
            raise PackError(Fault(sheet.name, str(error), sheet.header.number)) from None
        if not 0 < min(odds) <= 1 <= max(odds):
            problem = "the odds must lie on both sides of 1:1, or include it"
            raise PackError(Fault(sheet.name, problem, sheet.header.number))
        self.columns = tuple(odds[value] for value in sorted(odds))
        rolls = {roll for label in sheet.cells(corner) for roll in _rolls(label)}
        if rolls and max(rolls) - min(rolls) < limits.COLUMNS:
            names = {_row_key(row): row for row in self.grid.rows}
            self.rows = tuple(names.get(n, str(n)) for n in range(min(rolls), max(rolls) + 1))

    def _fault(self, problem: str, row: int | None = None, column: str | None = None) -> None:
        self.faults.append(Fault(self.source.name, problem, row, column))


def _rolls(label: str) -> list[int]:
    """Return the rolls of a row heading such as `3`, `2-5` or `8+`; none if it is a word."""
    if isinstance(key := _row_key(label), int):
        return [key]
    try:
        span = read_span(label)
    except UsageError:
        return []
    return list(range(span.low, span.high + 1))


def _row_key(label: str) -> str | int:
    """Return a row heading in a form that is the same for `+1`, `1` and `1.0`."""
    try:
        return cells.whole_number(label)
    except ValueError:
        return keyword(label)
