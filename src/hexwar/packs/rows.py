"""Reading a CSV file that has a record to a row, such as the counters."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import cells, limits
from hexwar.packs.findings import Findings
from hexwar.packs.needs import Miss, Needs
from hexwar.packs.source import Sheet, Source, Vocabulary
from hexwar.packs.spreadsheet import damage, guarded, spelling, unaccented
from hexwar.provenance import Provenance

R = TypeVar("R")

_PROVENANCE = "provenance"
_MOST_ROWS_TOLD = 10
_NUMERIC: tuple[object, ...] = (cells.number, cells.whole_number)


class WrongCell(ValueError):
    """What a row's check raises, if it knows which column is to blame."""

    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


class _Reading(NamedTuple):
    sheet: Sheet
    rows: dict[int, Any]
    errors: dict[int, list[tuple[str | None, ValueError]]]
    misses: list[tuple[int, Miss]]


class RowReader(Generic[R]):
    """Does the work of `Pack.rows`."""

    def __init__(
        self,
        source: Source,
        findings: Findings,
        needs: Needs,
        schema: type[R],
        check: Callable[[R], R],
        key: str,
    ) -> None:
        self.source, self.findings, self.needs = source, findings, needs
        self.schema, self.check, self.key = schema, check, key
        self.fields: dict[str, Any] = attrs.fields_dict(attrs.resolve_types(schema))  # type: ignore[type-var, arg-type]
        self.required = [name for name, f in self.fields.items() if f.default is attrs.NOTHING]
        self.figures = [name for name in self.fields if name != _PROVENANCE]

    def rows(self) -> list[R]:
        """Return the rows in force, each with its provenance if the schema has a field for it."""
        source = self.source
        try:
            reading = self._read(source.text, source.edited)
        except PackError as error:
            if not source.edited:
                raise
            self.findings.refuse(*error.faults)
            return list(self._original.rows.values())
        self.findings.refuse(*reading.sheet.header_faults(self.figures), *self._faults(reading))
        self.needs.report(source.name, reading.misses[: limits.FAULTS])
        if not (source.edited or source.vouched or self.findings.thorough):
            return list(reading.rows.values())
        if source.edited:
            self._note_columns(reading.sheet)
        original = self._original if source.edited else reading
        rows = self._credited(reading, original) + self._stand_ins(reading, original)
        order = {self._identity(row): n for n, row in original.rows.items()}
        if order.keys() == set(map(self._identity, rows)):  # Sorting a sheet changes nothing.
            rows.sort(key=lambda row: order[self._identity(row)])
        return rows

    # From text to values

    @cached_property
    def _original(self) -> _Reading:
        return self._read(self.source.original.text, edited=False)

    @cached_property
    def _bundled(self) -> Sheet:
        return Sheet.parse(self.source.name, self.source.original.text)

    def _read(self, text: str, edited: bool) -> _Reading:
        reading = _Reading(self._sheet(text), {}, {}, [])
        keys: dict[object, int] = {}
        for number, texts in reading.sheet.rows.items():
            values, errors = self._values(texts, edited)
            if not errors:
                try:
                    row, misses = self.needs.resolved(self.schema(**values), self.schema)
                    reading.misses.extend((number, miss) for miss in misses)
                    row = self.check(row)
                    if self.key and keys.setdefault(self._identity(row), number) != number:
                        raise WrongCell(self.key, f"repeats row {keys[self._identity(row)]}")
                    reading.rows[number] = row
                except ValueError as error:
                    errors = [(self._blamed(error, texts), error)]
            if errors:
                reading.errors[number] = errors
                if len(reading.errors) == limits.FAULTS:
                    break
        for number, texts in reading.sheet.titles.items():
            if self._is_a_row(texts):  # A sort has taken the header along.
                problem = "stands above the header: move the header to the top"
                reading.errors[number] = [(None, ValueError(problem))]
        return reading

    def _is_a_row(self, texts: Mapping[str, str]) -> bool:
        values, errors = self._values(texts, edited=True)
        try:
            return len(texts) > 1 and not errors and bool(self.check(self.schema(**values)))
        except ValueError:
            return False

    def _sheet(self, text: str) -> Sheet:
        """Return a file's cells, with today's figures in any column added since it was made."""
        name, _, original, today, _, stale = self.source
        if not stale and today.text in ("", original.text):
            return Sheet.parse(name, text, self.required)
        now = Sheet.parse(name, today.text)
        known = now.columns[:1] if stale else self._bundled.columns
        added = [column for column in now.columns if column not in known]
        sheet = Sheet.parse(name, text, [c for c in self.required if c not in added] or known[:1])
        added = [column for column in added if column not in sheet.columns]
        shared = [column for column in now.columns if column in sheet.columns]
        if shared and len(set(now.cells(shared[0]))) == len(now.rows):
            shared = shared[:1]

        def identity(row: Mapping[str, str]) -> tuple[str, ...]:
            return tuple(spelling(row.get(column, "")) for column in shared)

        twins = {identity(row): row for row in now.rows.values()}
        for row in sheet.rows.values():
            twin = twins.get(identity(row), {})
            row.update({column: twin[column] for column in added if column in twin})
        self.findings.warn(*(sheet.fault("is absent, so the game's own is used", c) for c in added))
        return sheet._replace(columns=sheet.columns + added)

    def _values(
        self, texts: Mapping[str, str], edited: bool
    ) -> tuple[dict[str, Any], list[tuple[str | None, ValueError]]]:
        values: dict[str, Any] = {}
        if _PROVENANCE in self.fields:
            values[_PROVENANCE] = self.source.original.entry.provenance
        errors: list[tuple[str | None, ValueError]] = [
            (column, ValueError("is empty")) for column in self.required if column not in texts
        ]
        for column, text in texts.items():
            if field := self.fields.get(column):
                try:
                    read = cells.reader(field.type)
                    values[column] = read(self._restored(column, text) if edited else text)
                except ValueError as error:
                    errors.append((column, error))
        return values, errors

    def _restored(self, column: str, text: str) -> str:
        """Return a user's cell as the bundled file spells it; raise if it is damaged."""
        vocabulary, fragile = self._vocabularies[column]
        restored = vocabulary.restored(text)
        if column == "name" and unaccented(text) != text and text.lower() != restored.lower():
            return text  # A name is shown, so it keeps the user's accents.
        if restored in vocabulary.texts:
            return restored
        figure = cells.reader(self.fields[column].type) in _NUMERIC
        if (fragile or figure) and (cause := damage(text, figure=figure)):
            raise ValueError(cause)
        return restored

    @cached_property
    def _vocabularies(self) -> dict[str, tuple[Vocabulary, bool]]:
        """Each column's bundled texts, and whether a spreadsheet would destroy some of them."""
        found = {}
        for column in self.fields:
            texts = set(self._bundled.cells(column))
            fragile = any(guarded(text) != text for text in texts) and not any(map(damage, texts))
            found[column] = Vocabulary(texts), fragile
        return found

    def _blamed(self, error: ValueError, texts: Mapping[str, str]) -> str | None:
        if isinstance(error, WrongCell):
            return error.column
        if not isinstance(error, UnknownName):
            return None
        name = spelling(error.name)
        holders = [c for c, t in texts.items() if name in map(spelling, (t, *t.split()))]
        return max(holders, key=lambda column: column in error.kind, default=None)

    def _faults(self, reading: _Reading) -> Iterator[Fault]:
        name = self.source.name
        for number, errors in reading.errors.items():
            for column, error in errors:
                text = reading.sheet.row(number).get(column or "", getattr(error, "name", ""))
                yield Fault(name, damage(text, figure=False) or str(error), number, column)
        if len(reading.errors) == limits.FAULTS:
            yield Fault(name, f"was read no further, after {limits.FAULTS} faulty rows")

    # What a user has changed

    def _figures(self, row: Any) -> tuple[Any, ...]:
        return tuple(getattr(row, name) for name in self.figures)

    def _identity(self, row: Any) -> Any:
        return getattr(row, self.key) if self.key else repr(self._figures(row))

    def _provenance(self, row: Any) -> Provenance:
        return getattr(row, _PROVENANCE, self.source.original.entry.provenance)

    def _credited(self, reading: _Reading, original: _Reading) -> list[Any]:
        source = self.source
        twins = {self._identity(row): number for number, row in original.rows.items()}
        sources: dict[object, Provenance] = {}
        rows, met = [], set()
        for number, row in reading.rows.items():
            place = twins.get(self._identity(row), 0)
            met.add(place)
            was = self._provenance(original.rows[place]) if place else None
            changed = not place or self._figures(row) != self._figures(original.rows[place])
            if changed and place and self._contradicts(number, row, original, place):
                was = Provenance.PRINTED
            sources[number] = source.credit(was, changed)
            if _PROVENANCE in self.fields:
                row = attrs.evolve(row, provenance=sources[number])
            rows.append(row)
        for count, place in enumerate(sorted(set(twins.values()) - met)):
            was = self._provenance(original.rows[place])
            if len(rows) < len(twins):
                sources["removed"] = source.credit(was, changed=True)
            # Without a key, a changed row cannot be told from one that took another's place.
            dropped = (self.key or len(rows) < len(twins)) and count < _MOST_ROWS_TOLD
            if (was is Provenance.PRINTED or dropped) and not reading.errors:
                texts = original.sheet.rows[place]
                told = ",".join(t for c, t in texts.items() if c == self.key or not self.key)
                row = "printed row" if was is Provenance.PRINTED else "row"
                self.findings.warn(Fault(source.name, f"lacks the {row} {told}"))
        self.findings.credit(source.name, sources)
        return rows

    def _contradicts(self, number: int, row: Any, original: _Reading, place: int) -> bool:
        """Warn of each printed figure that a row changes. A `printed` column may list those."""
        twin, texts = original.rows[place], original.sheet.rows[place]
        whole = self._provenance(twin) is Provenance.PRINTED
        printed = (c for c in self.figures if whole or c in texts.get("printed", "").split())
        columns = [c for c in printed if getattr(row, c) != getattr(twin, c)]
        for column in columns:
            problem = f"contradicts the printed {texts.get(column) or 'blank'}"
            self.findings.warn(Fault(self.source.name, problem, number, column))
        return bool(columns)

    def _stand_ins(self, reading: _Reading, original: _Reading) -> list[Any]:
        """Return bundled rows in place of faulty ones, so that other files can be read."""
        if not (self.key and reading.errors):
            return []
        faulty = {spelling(reading.sheet.row(n).get(self.key, "")) for n in reading.errors}
        sound = set(map(self._identity, reading.rows.values()))
        blamed = {column for errors in reading.errors.values() for column, _ in errors}
        nameless = self.key in blamed or len(reading.errors) == limits.FAULTS
        others = (row for row in original.rows.values() if self._identity(row) not in sound)
        return [row for row in others if nameless or spelling(str(self._identity(row))) in faulty]

    def _note_columns(self, sheet: Sheet) -> None:
        unread = sheet.unread([*self.fields, *self._bundled.columns])
        self.findings.pass_over(sheet.name, unread)
        for column in self.figures:
            if column in sheet.columns or not self._bundled.cells(column):
                continue
            self.findings.warn(sheet.fault("is absent, so it is blank in every row", column))
            vocabulary, _ = self._vocabularies[column]
            for other in (fault.column or "" for fault in unread):
                if sheet.holds_figures(other, vocabulary):
                    problem = f"holds figures that are not read; is it the column {column!r}?"
                    self.findings.object(sheet.fault(problem, other))
