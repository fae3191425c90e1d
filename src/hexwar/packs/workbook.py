"""A pack as one workbook, with a sheet for each CSV file and one for `pack.toml`."""

import csv
import io
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any
from zipfile import ZipFile

from hexwar.errors import Fault, MissingExtra, PackError
from hexwar.packs import limits
from hexwar.packs.export import exported
from hexwar.packs.findings import Findings
from hexwar.packs.manifest import MANIFEST
from hexwar.packs.pack import Pack
from hexwar.packs.spreadsheet import guarded, spelling
from hexwar.packs.text import every_line
from hexwar.provenance import Provenance

_TEXT = "@"
_TINT = "FFF2CC"
_SPARE_COLUMNS = 8
_NOTES = ("notes", "read me", "readme")


def _openpyxl() -> ModuleType:
    try:
        import openpyxl
    except ImportError:
        raise MissingExtra("a workbook needs the `xlsx` extra: pip install openpyxl") from None
    return openpyxl


def workbook_bytes(pack: Pack) -> bytes:
    """Return a pack's workbook. Cells are tinted by what a thorough reading of the pack found."""
    openpyxl = _openpyxl()
    book = openpyxl.Workbook()
    book.remove(book.active)
    tint = openpyxl.styles.PatternFill("solid", fgColor=_TINT)
    for name, text in exported(pack).items():
        if name == MANIFEST:
            rows = [(number, [line]) for number, line in enumerate(text.splitlines(), start=1)]
        elif name.endswith(".csv"):
            rows = list(every_line(name, pack.text(name)))
        else:
            continue
        sheet = book.create_sheet(name.removesuffix(".csv"))
        sheet.freeze_panes = None if name == MANIFEST else "B2"
        for column in range(1, max(len(cells) for _, cells in rows) + _SPARE_COLUMNS):
            dimension = sheet.column_dimensions[openpyxl.utils.get_column_letter(column)]
            dimension.number_format = _TEXT
        guessed = set() if name == MANIFEST else set(_reconstructed(pack, name, rows))
        for number, cells in rows:
            for column, value in enumerate(cells, start=1):
                try:
                    cell = sheet.cell(number, column, str(value) or None)
                except openpyxl.utils.exceptions.IllegalCharacterError:
                    problem = "holds a control character, which no workbook can"
                    raise PackError(Fault(name, problem, number)) from None
                cell.data_type, cell.number_format = "s", _TEXT  # Never a formula.
                if (number, column) in guessed:
                    cell.fill = tint
    book.save(file := io.BytesIO())
    return file.getvalue()


def _reconstructed(
    pack: Pack, name: str, rows: list[tuple[int, list[str]]]
) -> Iterator[tuple[int, int]]:
    """Yield the row and column of each reconstructed figure. A chart has a source for each cell."""
    sources = pack.findings.sources.get(name, {})
    by_cell = {tuple(map(spelling, k)): s for k, s in sources.items() if isinstance(k, tuple)}
    (_, header), *body = rows
    otherwise = None if sources else pack.provenance(name)
    for number, cells in body:
        for column, (heading, _) in enumerate(zip(header, cells, strict=False), start=1):
            source = by_cell.get((spelling(cells[0]), spelling(heading)), sources.get(number))
            if (source or otherwise) is Provenance.RECONSTRUCTED:
                yield number, column


def read_workbook(path: Path, findings: Findings) -> dict[str, str]:
    """Return the text of the file that each filled sheet stands for, but for a sheet of notes."""
    openpyxl = _openpyxl()
    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                problem = f"{limits.too_large(limits.WORKBOOK_BYTES)} when it is unpacked"
                raise PackError(Fault(path.name, problem))
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            typed, shown = (
                openpyxl.load_workbook(file, read_only=True, data_only=computed, keep_links=False)
                for computed in (False, True)
            )
            if len(typed.worksheets) > limits.FILES:
                raise PackError(
                    Fault(path.name, f"holds more sheets than the limit of {limits.FILES}")
                )
            return _texts(typed, shown, findings)
    except PackError:
        raise
    except OSError as error:
        raise PackError(Fault(str(path), error.strerror or "is no workbook")) from None
    except Exception as error:  # zipfile and openpyxl raise many kinds, with no base in common.
        raise PackError(Fault(path.name, f"is damaged, locked or no workbook: {error}")) from None


def _texts(typed: Any, shown: Any, findings: Findings) -> dict[str, str]:
    texts: dict[str, str] = {}
    for sheet, values in zip(typed.worksheets, shown.worksheets, strict=True):
        title = sheet.title.strip().casefold()
        name = title if title.endswith((".csv", ".toml")) else f"{title}.csv"
        if title in _NOTES:
            continue
        out = io.StringIO()
        for cells in _rows(name, sheet, values):
            if name.endswith(".toml"):
                out.write(" ".join(cells) + "\n")
            else:
                csv.writer(out, lineterminator="\n").writerow(cells)
            if out.tell() > limits.most_bytes(name):
                raise PackError(Fault(name, limits.too_large(limits.most_bytes(name))))
        if (
            out.getvalue().strip(",\n ")
            and texts.setdefault(name, out.getvalue()) != out.getvalue()
        ):
            findings.refuse(Fault(name, "has two sheets: keep one"))
    return texts


def _rows(name: str, sheet: Any, values: Any) -> Iterator[list[str]]:
    """Yield a sheet's rows, the empty ones too, so that a fault names the row that is seen."""
    sheet.reset_dimensions()  # A workbook's own word for its size is not to be trusted.
    values.reset_dimensions()
    scanned = 0
    for number, (typed, shown) in enumerate(zip(sheet.values, values.values, strict=True), 1):
        if (scanned := scanned + len(shown) + 1) > limits.most_bytes(name):
            raise PackError(Fault(name, limits.too_large(limits.most_bytes(name))))
        for formula, value in zip(typed, shown, strict=True):
            if value is None and formula is not None:
                problem = f"the formula {formula} has no value: save it from a spreadsheet"
                raise PackError(Fault(name, problem, number))
        yield [_cell(name, value) for value in shown]


def _cell(name: str, value: object) -> str:
    """Return a cell as text. Typed text is guarded, so that it is not taken for a date."""
    if isinstance(value, str) and name.endswith(".csv"):
        return guarded(value)
    return "" if value is None else str(value)
