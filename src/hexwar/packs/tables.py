"""Reading a combat table of any shape, as it is printed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import dropwhile, pairwise, takewhile
from typing import Any

from hexwar.combat import Chart, CombatTable
from hexwar.combat.headings import read_span, read_spans
from hexwar.errors import Fault, PackError, UsageError
from hexwar.packs import limits
from hexwar.packs.pack import Pack
from hexwar.packs.spreadsheet import damage, unformatted
from hexwar.packs.text import Line, every_line

__all__ = ["is_blank", "read_table", "read_tables"]

_NO_COLUMN = ("", "-")


def read_tables(
    pack: Pack, file: str, cell: Callable[[str], object] = str, **settings: Any
) -> dict[str, CombatTable]:
    """Return a file's combat tables by terrain. Raises `PackError` with the file's faults.

    A row for each roll stands below the headings. With one row of headings there is one table,
    under "". With several, each begins with its terrains, as in `rough/town`, and each terrain
    has a table, with a name such as `crt rough`. `cell` reads a result, or raises `ValueError`.
    The `settings` are those of a `CombatTable`, of which `rule` must be given.
    """
    lines = _without_notes(every_line(file, pack.text(file)), cell)
    above = list(takewhile(lambda line: not _is_roll(line.cells[0]), lines))
    headers = [line for line in above if _has_figures(line)]
    rolls = lines[len(above) :]
    if not (headers and rolls):
        raise PackError(Fault(file, "needs a row of odds, and below it a row for each roll"))
    if cut := [
        line for line in above if line.number > headers[-1].number and damage(line.cells[0])
    ]:
        raise PackError(*(Fault(file, damage(line.cells[0]), line.number) for line in cut))
    results = _results(file, headers, rolls, cell)
    stem, provenance = settings.pop("name", file.removesuffix(".csv")), pack.provenance(file)
    rows = tuple(line.cells[0] for line in rolls)
    tables = {}
    for header in headers:
        places = _places(file, header)
        texts = {(row, column): results[row, n] for row in rows for column, n in places.items()}
        chart = Chart(stem, rows, tuple(places), texts, dict.fromkeys(texts, provenance))
        for terrain in _terrains(header) if len(headers) > 1 else [""]:
            if terrain in tables or (len(headers) > 1 and not terrain):
                problem = "each row of odds must begin with terrains of its own"
                raise PackError(Fault(file, problem, header.number))
            name = f"{stem} {terrain}".strip()
            tables[terrain] = CombatTable(name=name, chart=chart, **settings)
            _check(file, tables[terrain], header.number)
    return tables


def read_table(
    pack: Pack, file: str, cell: Callable[[str], object] = str, **settings: Any
) -> CombatTable:
    """Return the combat table of a file that has one row of odds, as `read_tables` reads it."""
    tables = read_tables(pack, file, cell, **settings)
    if "" not in tables:
        raise PackError(Fault(file, "has several rows of odds, and this game reads only one"))
    return tables[""]


def is_blank(pack: Pack, file: str) -> bool:
    """Return whether a table's file has its row of odds but no results yet."""
    lines = every_line(file, pack.text(file))
    return len(list(dropwhile(lambda line: not _has_figures(line), lines))) == 1


def _has_figures(line: Line) -> bool:
    return any(re.search(r"\d", text) for text in line.cells[1:])


def _without_notes(lines: list[Line], cell: Callable[[str], object]) -> list[Line]:
    """Blank each column of notes: a word heads it, and it holds no result."""

    def is_result(text: str) -> bool:
        with suppress(ValueError):
            return bool(text) and cell(text) is not None
        return False

    header = next(filter(_has_figures, lines), Line(0, []))
    below = [line.cells for line in lines if line.number > header.number]
    notes = {
        place
        for place, heading in enumerate(header.cells)
        if place and re.fullmatch(r"[^\W\d]\D*", heading)
        if not any(is_result(text) for cells in below for text in cells[place : place + 1])
    }
    return [
        Line(number, ["" if place in notes else text for place, text in enumerate(cells)])
        for number, cells in lines
    ]


def _is_roll(text: str) -> bool:
    try:
        return bool(read_span(text))
    except UsageError:
        return False


def _terrains(header: Line) -> list[str]:
    return [word.strip().casefold() for word in re.split("[/;,]", header.cells[0])]


def _places(file: str, header: Line) -> dict[str, int]:
    """Return where each of a row's headings stands."""
    places: dict[str, int] = {}
    for place, text in enumerate(header.cells[1:], start=1):
        heading = unformatted(text) if ":" in text else str(text)
        if problem := damage(text) or (heading in places and "this column stands twice"):
            raise PackError(Fault(file, problem, header.number, heading))
        if heading not in _NO_COLUMN:
            places[heading] = place
    return places


def _results(
    file: str, headers: list[Line], rolls: list[Line], cell: Callable[[str], object]
) -> dict[tuple[str, int], str]:
    """Return each result by its roll and its place in the row."""
    headings = {n: text for header in headers for text, n in _places(file, header).items()}
    results, faults = {}, list(_roll_faults(file, rolls))
    for number, (roll, *cells) in rolls:
        texts = dict(enumerate(cells, start=1))
        for place in sorted({*headings, *(place for place in texts if texts[place])}):
            text = texts.get(place, "")
            try:
                if place not in headings:
                    raise ValueError(f"{text!r} stands in a column with no odds above it")
                if problem := damage(text) if text else "is empty":
                    raise ValueError(problem)
                results[roll, place] = str(cell(text))
            except ValueError as error:
                faults.append(Fault(file, str(error), number, headings.get(place)))
    if faults:
        raise PackError(*faults[: limits.FAULTS])
    return results


def _roll_faults(file: str, rolls: list[Line]) -> Iterator[Fault]:
    if unread := [(line.number, line.cells[0]) for line in rolls if not _is_roll(line.cells[0])]:
        problem = "expected a roll such as 3, 2-5 or 8+, not {!r}"
        yield from (Fault(file, damage(text) or problem.format(text), n) for n, text in unread)
        return
    try:
        spans = [span for span, _ in read_spans(line.cells[0] for line in rolls)]
    except UsageError as error:
        yield Fault(file, str(error))
        return
    for lower, upper in pairwise(spans):
        if lower.high + 1 < upper.low:
            yield Fault(file, f"has no row for a roll of {lower.high + 1}")


def _check(file: str, table: CombatTable, header: int) -> None:
    """Refuse odds that cannot be read, and rows that were made for another die."""
    try:
        table.ladder  # noqa: B018
    except UsageError as error:
        raise PackError(Fault(file, str(error), header)) from None
    spans = sorted(map(read_span, table.chart.rows))
    first, last = spans[0], spans[-1]
    for face in table.die.faces:
        if (face < first.low and not first.open_below) or (
            face > last.high and not last.open_above
        ):
            raise PackError(Fault(file, f"has no row for a roll of {face}, which the die can show"))
