"""From the bytes that an editor or a spreadsheet saved, to rows of clean cells."""

import codecs
import csv
import io
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from hexwar.errors import Fault, PackError

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_DELIMITERS = ",;\t"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_RATIO_AS_A_TIME = re.compile(r"0?([0-9]+):0?([0-9]+)(:00)?(_am)?")


class Line(NamedTuple):
    """A row of a CSV file, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]


def decode(data: bytes) -> str:
    """Text with plain newlines, from UTF-8, UTF-16 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def keyword(text: str) -> str:
    """A heading or a word from a fixed list, in the one spelling that code compares."""
    word = re.sub(r"[\s_-]+", "_", text.strip().casefold())
    # A spreadsheet takes the odds 3:1 for a time of day, and saves them as 3:01 or 03:01:00.
    time = ":" in word and _RATIO_AS_A_TIME.fullmatch(word)
    return f"{time[1]}:{time[2]}" if time else word


def parse_toml(name: str, text: str) -> dict[str, Any]:
    """A TOML file's contents."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PackError(Fault(name, f"not valid TOML: {error}")) from None


def parse_csv(name: str, text: str, headings: Collection[str]) -> list[Line]:
    """The header, which is the first row that has all these headings, and the rows below it."""
    for delimiter in _DELIMITERS:
        lines = list(_lines(name, text, delimiter))
        for place, line in enumerate(lines):
            if set(map(keyword, line.cells)).issuperset(headings):
                return _checked(name, lines[place:], delimiter)
    raise PackError(Fault(name, f"no header row with the columns {', '.join(headings)}"))


def _checked(name: str, lines: list[Line], delimiter: str) -> list[Line]:
    """Refuse the slips that would otherwise lose rows or shift cells without a word."""
    faults, width = [], len(lines[0].cells)
    for number, cells in lines:
        if any(cell.count(delimiter) >= width - 1 and "\n" in cell for cell in cells):
            faults.append(Fault(name, "a quotation mark is opened and not closed", number))
        elif any(cells[width:]):
            problem = f"has more cells than the header: quote any text that holds {delimiter!r}"
            faults.append(Fault(name, problem, number))
    if faults:
        raise PackError(*faults)
    return lines


def _lines(name: str, text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, start=1):
            cells = [_clean(cell) for cell in row]
            if any(cells):
                yield Line(number, cells)
    except csv.Error as error:
        raise PackError(Fault(name, f"not valid CSV: {error}", reader.line_num)) from None


def _clean(cell: str) -> str:
    if not cell.isascii():
        cell = "".join(map(_plain, unicodedata.normalize("NFC", cell)))
        cell = cell.translate(_DASHES).translate(_INVISIBLE)
    return cell.strip()


def _plain(character: str) -> str:
    """A character's plain form, such that 1½ does not become 11/2, nor a footnoted 2¹ become 21."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind in ("<super>", "<sub>"):
        return character
    return (" " if kind == "<fraction>" else "") + unicodedata.normalize("NFKC", character)
