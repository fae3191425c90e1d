"""A game's component files, with a user's laid over the bundled ones."""

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import attrs
from attrs import frozen

from hexwar.combat import Chart
from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import cells
from hexwar.packs.text import Line, decode, keyword, parse_csv, parse_toml
from hexwar.provenance import Provenance
from hexwar.values import FrozenMap

R = TypeVar("R")

MANIFEST = "pack.toml"
LEDGER = "rules.csv"
SCENARIOS = "scenarios/"
_SUFFIXES = (".csv", ".toml")


def _component_files(folder: Traversable) -> Iterator[tuple[str, Traversable]]:
    for prefix, parent in (("", folder), (SCENARIOS, folder / SCENARIOS.rstrip("/"))):
        for file in parent.iterdir() if parent.is_dir() else ():
            name = file.name.casefold()
            if name.endswith(_SUFFIXES) and not name.startswith((".", "~")) and file.is_file():
                yield prefix + name, file


@cache
def _bundled(package: str) -> FrozenMap[str, str]:
    found = _component_files(files(package) / "data") if package else ()
    return FrozenMap((name, decode(file.read_bytes())) for name, file in found)


@frozen(cache_hash=True)
class Pack:
    """The files in a plugin package's `data` folder, and the text of those that override them.

    The bundled `pack.toml` gives each file's provenance. Whatever an override changes is `user`.
    """

    package: str
    overrides: FrozenMap[str, str] = FrozenMap()

    def overridden_by(self, folder: str | PathLike[str]) -> "Pack":
        """This pack with the files of a user's folder in the place of its own."""
        folder = Path(folder)
        if not folder.is_dir():
            raise PackError(Fault(str(folder), "no such folder"))
        try:
            texts = {name: decode(file.read_bytes()) for name, file in _component_files(folder)}
        except OSError as error:
            raise PackError(Fault(str(error.filename), error.strerror or "unreadable")) from None
        if not texts:
            raise PackError(Fault(str(folder), "holds no CSV or TOML file"))
        return self.with_files(texts)

    def with_files(self, texts: Mapping[str, str]) -> "Pack":
        """This pack with these texts in the place of the files that they name."""
        bundled = _bundled(self.package)
        if strangers := [n for n in texts if n not in bundled and not n.startswith(SCENARIOS)]:
            raise PackError(*(Fault(n, str(UnknownName("file", n, bundled))) for n in strangers))
        merged = self.overrides.merged(texts).without(LEDGER, MANIFEST)
        return Pack(
            self.package, FrozenMap((n, t) for n, t in merged.items() if bundled.get(n) != t)
        )

    @cached_property
    def files(self) -> FrozenMap[str, str]:
        """The text of every file in force."""
        return _bundled(self.package).merged(self.overrides)

    def text(self, name: str) -> str:
        """One file's text."""
        if name not in self.files:
            raise PackError(Fault(name, "the pack has no such file"))
        return self.files[name]

    def toml(self, name: str) -> dict[str, Any]:
        """A TOML file's contents."""
        return parse_toml(name, self.text(name))

    def provenance(self, name: str) -> Provenance:
        """Where a file comes from, leaving aside the cells and rows that say otherwise."""
        return Provenance.USER if name in self.overrides else self._bundled_provenance(name)

    def rows(
        self, name: str, schema: type[R], check: Callable[[R], R] = lambda row: row, key: str = ""
    ) -> list[R]:
        """A CSV file's rows as instances of an attrs class, whose fields name the columns.

        A blank cell takes the field's default, and other columns are ignored. `check` may tidy a
        row or raise `ValueError`; the field named by `key` must differ from row to row. A field
        named `provenance` is filled in. Raises `PackError` with every fault in the file.
        """
        fields = {field.name: field for field in attrs.fields(attrs.resolve_types(schema))}  # type: ignore[type-var, arg-type]
        required = [column for column, field in fields.items() if field.default is attrs.NOTHING]
        header, *lines = parse_csv(name, self.text(name), required)
        columns = [keyword(heading) for heading in header.cells]
        faults = _header_faults(name, header, [field for field in fields if field != "provenance"])
        readers = {
            column: cells.reader(fields[column].type) for column in columns if column in fields
        }
        rows: list[R] = []
        keys: dict[object, int] = {}
        for line in lines:
            values: dict[str, Any] = {}
            if "provenance" in fields:
                values["provenance"] = self._bundled_provenance(name)
            texts = {c: text for c, text in zip(columns, line.cells, strict=False) if text}
            wrong = [Fault(name, "is empty", line.number, c) for c in required if c not in texts]
            for column, text in texts.items():
                try:
                    if column in readers:
                        values[column] = readers[column](text)
                except ValueError as error:
                    wrong.append(Fault(name, str(error), line.number, column))
            faults += wrong
            if wrong:
                continue
            try:
                rows.append(check(schema(**values)))
            except ValueError as error:
                faults.append(Fault(name, str(error), line.number))
                continue
            if (
                key
                and (first := keys.setdefault(getattr(rows[-1], key), line.number)) != line.number
            ):
                faults.append(Fault(name, f"repeats row {first}", line.number, key))
        if faults:
            raise PackError(*faults)
        if name in self.overrides and "provenance" in fields:
            return _credited(rows, Pack(self.package).rows(name, schema, check))
        return rows

    def chart(self, name: str, cell: Callable[[str], str] = str) -> Chart:
        """A CSV file laid out like a printed chart, with headings along the top and the left.

        `cell` returns a cell's standard spelling, or raises `ValueError`. An override has the rows
        and columns of the bundled chart, in any order.
        """
        header, *lines = parse_csv(name, _bundled(self.package).get(name) or self.text(name), ())
        corner, *columns = header.cells
        bundled = {
            (line.cells[0], column): text
            for line in lines
            for column, text in zip(columns, line.cells[1:], strict=True)
        }
        rows = tuple(line.cells[0] for line in lines)
        texts = self._chart_cells(name, corner, rows, columns, cell)
        printed = set(self._manifest_entry(name).get("printed", ()))
        usual = self._bundled_provenance(name)
        sources = {}
        for (row, column), text in texts.items():
            if text != cell(bundled[row, column]):
                sources[row, column] = Provenance.USER
            elif printed & {f"{row} @ {column}", f"{row} @ *", f"* @ {column}"}:
                sources[row, column] = Provenance.PRINTED
            else:
                sources[row, column] = usual
        return Chart(name.removesuffix(".csv"), rows, tuple(columns), texts, sources)

    def _chart_cells(
        self,
        name: str,
        corner: str,
        rows: tuple[str, ...],
        columns: list[str],
        cell: Callable[[str], str],
    ) -> dict[tuple[str, str], str]:
        header, *lines = parse_csv(name, self.text(name), [keyword(c) for c in (corner, *columns)])
        headings = [keyword(heading) for heading in header.cells]
        texts: dict[tuple[str, str], str] = {}
        faults = _header_faults(name, header, [keyword(column) for column in columns])
        missing = {_row_key(row): row for row in rows}
        for line in lines:
            typed = dict(zip(headings, line.cells, strict=False))
            label = typed.get(keyword(corner), "")
            if (row := missing.pop(_row_key(label), None)) is None:
                problem = f"row {label!r} is repeated, or not among {', '.join(rows)}"
                faults.append(Fault(name, problem, line.number, corner))
                continue
            for column in columns:
                try:
                    texts[row, column] = cell(typed.get(keyword(column), ""))
                except ValueError as error:
                    faults.append(Fault(name, str(error), line.number, column))
        faults += [Fault(name, f"row {row!r} is missing") for row in missing.values()]
        if faults:
            raise PackError(*faults)
        return {(row, column): texts[row, column] for row in rows for column in columns}

    def _bundled_provenance(self, name: str) -> Provenance:
        return Provenance(self._manifest_entry(name).get("provenance", Provenance.USER))

    def _manifest_entry(self, name: str) -> dict[str, Any]:
        entry: dict[str, Any] = self._manifest.get(name, {})
        return entry

    @cached_property
    def _manifest(self) -> dict[str, Any]:
        return parse_toml(MANIFEST, _bundled(self.package).get(MANIFEST, ""))


def _header_faults(name: str, header: Line, wanted: list[str]) -> list[Fault]:
    """Columns that stand twice, and those that would be ignored though they look misspelt."""
    columns = [keyword(heading) for heading in header.cells]
    absent = [column for column in wanted if column not in columns]
    faults = [
        Fault(name, "this column stands twice", header.number, column)
        for column in wanted
        if columns.count(column) > 1
    ]
    for column in columns:
        if column not in wanted and (meant := get_close_matches(column, absent, 1, cutoff=0.8)):
            faults.append(Fault(name, f"did you mean {meant[0]!r}?", header.number, column))
    return faults


def _row_key(label: str) -> str | Fraction:
    """A chart's row heading, the same after a spreadsheet has made `1` or `1.0` of `+1`."""
    try:
        return cells.number(label)
    except ValueError:
        return label.casefold()


def _credited(rows: list[Any], bundled: list[Any]) -> list[Any]:
    """A user's rows: the bundled row where nothing was changed, else one marked as theirs."""
    unchanged = {attrs.evolve(row, provenance=Provenance.USER): row for row in bundled}
    theirs = [attrs.evolve(row, provenance=Provenance.USER) for row in rows]
    return [unchanged.get(row, row) for row in theirs]
