"""From a file's text to rows of clean cells, or to TOML's tables."""

import csv
import io
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import limits
from hexwar.packs.characters import plain
from hexwar.packs.spreadsheet import damage, heading_ratio, unaccented, unformatted, unguarded

_DELIMITERS = ",;\t"
_MOST_TITLE_ROWS = 50
_FILLED_LINE = re.compile(r"^[^\w\n]*+\w", re.MULTILINE)
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_TOML_SLIP = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#.*)"""
    r"|(?<![\w.+-])(?:(0[0-9]+)|(true|false))(?= *(?:[,\]}#]|$))",
    re.IGNORECASE | re.MULTILINE,
)
_LONG_KEY = re.compile(rf"^[\[ \t]*+(?:[^.=#\n]*+\.){{{limits.NESTING * 4}}}", re.MULTILINE)


class Line(NamedTuple):
    """A row of a CSV file, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """Return a heading, or a word from a fixed list, in the spelling that code compares."""
    word = unaccented(plain(text)).strip().casefold()
    return heading_ratio(word) or re.sub(r"[\s_-]+", "_", unformatted(word))


def parse_toml(name: str, text: str) -> dict[str, Any]:
    """Parse a TOML file, forgiving curly quotes, full-width signs, `True` and a bare `0101`."""
    try:
        if _LONG_KEY.search(text):
            raise RecursionError
        contents = _toml(text)
        limits.check_nesting(contents)
    except RecursionError:
        raise PackError(Fault(name, limits.TOO_DEEP)) from None
    except ValueError as error:
        raise PackError(Fault(name, f"not valid TOML: {error}")) from None
    return contents


def _toml(text: str) -> dict[str, Any]:
    def mended(slip: re.Match[str]) -> str:
        return slip[1] or (f'"{slip[2]}"' if slip[2] else slip[3].lower())

    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(_TOML_SLIP.sub(mended, plain(text)))
    return tomllib.loads(_TOML_SLIP.sub(mended, plain(text).translate(_CURLY_QUOTES)))


def parse_csv(name: str, text: str, headings: Collection[str] = ()) -> list[Line]:
    """Return the header, which is the first row with all these headings, and the rows below."""
    return split_csv(name, text, headings)[1]


def every_line(name: str, text: str) -> list[Line]:
    """All the filled rows of a CSV file, wherever its header is."""
    return list(_lines(name, text, _delimiters(text)[0]))


def row_with(name: str, text: str, word: str) -> int | None:
    """Return the number of the first line that has a word as a whole cell, key, value or item."""
    if not word:
        return None
    if name.endswith(".csv"):
        return _first_rows(name, text).get(word)
    word = re.escape(word)
    found = re.search(rf"""^[^#\n]*?(?<![\w/-]){word}["']? *(?:[=,\]}}#]|$)""", text, re.MULTILINE)
    return found and text.count("\n", 0, found.start()) + 1


@lru_cache(maxsize=4)
def _first_rows(name: str, text: str) -> dict[str, int]:
    try:
        lines = every_line(name, text)[::-1]
    except PackError:
        return {}
    rows = {word: n for n, cells in lines for cell in cells for word in (cell, *cell.split())}
    return rows | {cells[0]: n for n, cells in lines}  # A row that a word heads is its own.


def split_csv(name: str, text: str, headings: Collection[str]) -> tuple[list[Line], list[Line]]:
    """Return the rows above the header, and those from the header on."""
    most = limits.most_rows(name)
    too_long = PackError(Fault(name, f"has more rows than the limit of {most:,}"))
    if next(islice(_FILLED_LINE.finditer(text), most + _MOST_TITLE_ROWS, None), None):
        raise too_long
    delimiter, header = _header(name, text, headings)
    lines = list(_lines(name, text, delimiter))
    place = lines.index(header)
    if len(lines) - place > most + 1:
        raise too_long
    return lines[:place], _checked(name, lines[place:], delimiter)


def _delimiters(text: str) -> list[str]:
    """Return the possible delimiters, with the one that is in the most lines first."""
    opening = text.split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]
    return sorted(_DELIMITERS, key=lambda mark: -sum(mark in line for line in opening))


def _header(name: str, text: str, headings: Collection[str]) -> tuple[str, Line]:
    def lacking(line: Line) -> list[str]:
        found = set(map(keyword, line.cells))
        return [heading for heading in headings if keyword(heading) not in found]

    tried = []
    for delimiter in _delimiters(text):
        for line in islice(_lines(name, text, delimiter), _MOST_TITLE_ROWS):
            if not lacking(line):
                return delimiter, line
            tried.append(line)
    if not tried:
        raise PackError(Fault(name, "is empty; delete it to use the game's own"))
    problem = f"no header row with the columns {', '.join(headings)}"
    best = min(tried, key=lambda line: (len(lacking(line)), -sum(map(bool, map(damage, line[1])))))
    if cause := next(filter(None, map(damage, best.cells)), ""):
        raise PackError(Fault(name, f"{problem}: {cause}", best.number))
    unexpected = (cell for cell in best.cells if keyword(cell) not in map(keyword, headings))
    nearest = UnknownName("column", lacking(best)[0], unexpected).nearest
    if nearest or len(lacking(best)) < len(headings):
        problem += f": this one lacks {', '.join(lacking(best))}"
        problem += f"; is {nearest!r} meant?" if nearest else ""
        raise PackError(Fault(name, problem, best.number, lacking(best)[0]))
    raise PackError(Fault(name, problem))


def _checked(name: str, lines: list[Line], delimiter: str) -> list[Line]:
    """Refuse mistakes that would otherwise silently lose rows or shift cells."""
    faults, width = [], len(lines[0].cells)
    for number, cells in lines:
        if any("\n" in cell and cell.count(delimiter) >= width - 1 for cell in cells):
            faults.append(Fault(name, "a quotation mark is opened and not closed", number))
        elif any(cells[width:]):
            problem = f"has more cells than the header: quote any text that holds {delimiter!r}"
            faults.append(Fault(name, problem, number))
    if faults:
        raise PackError(*faults[: limits.FAULTS])
    return lines


def _lines(name: str, text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, start=1):
            if any(row[limits.COLUMNS :]):
                problem = f"has more columns than the limit of {limits.COLUMNS:,}"
                raise PackError(Fault(name, problem, number))
            if any(row) and any(cells := list(map(_clean, row[: limits.COLUMNS]))):
                yield Line(number, cells)
    except csv.Error as error:
        raise PackError(Fault(name, f"not valid CSV: {error}", reader.line_num)) from None


def _clean(cell: str) -> str:
    return cell and unguarded(plain(cell).strip())
