"""What a spreadsheet does to a cell: how to prevent it, undo it, or at least name it."""

import re
import unicodedata
from fractions import Fraction

from hexwar.combat.headings import closed

_MONTH = (
    "(?:jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|ma[iy]|jun|jul|jui|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l)?\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/(?:\d\d|\d{4})|\d\d?[-.]\d\d?[-.]\d{4}|\d\d\.\d\d\.\d\d"
    r"|(?:\d{4}年)?\d\d?月\d\d?日)(?:[ t]00:00(?::00)?)?",
    re.IGNORECASE,
)
_ACCENT = re.compile("[\u0300-\u036f]")
_DAY_NUMBER = re.compile(r"[45][0-9]{4}")
_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|ERROR!|##+)|Err:\d+", re.IGNORECASE)
_TIME = re.compile(r"(\d\d?):(\d\d?)(?::00)?(?: ?([ap])m)?", re.IGNORECASE)
_RATIO = re.compile(r"(\d{1,3}(?:[.,]\d)?) ?(?::|-|to|対) ?(\d{1,3}(?:[.,]\d)?)", re.IGNORECASE)
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]00?)?")
_RECOVERABLE = re.compile(r"-|-?[0-9]{1,8}|0\.[0-9]*[1-9]|[1-9]:[1-9]")
_CONVERTED = re.compile(
    rf"[=+\-@'].*|[^a-z]*\d[^a-z]*|[\d.]+e[+-]?\d+|[\d:]+ ?[ap]m?|true|false|\d+ ?{_MONTH}"
    rf"|{_MONTH}\d+",
    re.IGNORECASE | re.DOTALL,
)


class Guarded(str):
    """A cell that an apostrophe marked as text, so it means what it says."""

    __slots__ = ()


def guarded(cell: str) -> str:
    """Return a cell with an apostrophe before it, if a spreadsheet would run it or spoil it."""
    risky = _CONVERTED.fullmatch(cell) or _DATE.fullmatch(cell)
    return f"'{cell}" if risky and not _RECOVERABLE.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    """Return a cell without the apostrophe, or the `="..."`, that kept it as text."""
    if cell.startswith("'") and (guarded(cell[1:]) == cell or _RECOVERABLE.fullmatch(cell[1:])):
        return Guarded(cell[1:])
    if cell.startswith('="') and cell.endswith('"'):
        return Guarded(cell[2:-1])
    return cell


def unformatted(cell: str) -> str:
    """Undo a spreadsheet's formats, so that `0101` equals `101`, and `3:1` equals `03:01`."""
    if whole := _WHOLE.fullmatch(cell):
        return str(int(whole[1]))
    if time := _TIME.fullmatch(cell):
        hour = int(time[1]) % 12 + 12 * (time[3] in "pP") if time[3] else int(time[1])
        return f"{hour}:{int(time[2])}"
    return cell


def ratio(cell: str) -> str:
    """Return a cell's odds in the form `3:1`, however they are written; "" if it holds none."""
    if not (found := _RATIO.fullmatch(unformatted(" ".join(cell.split())))):
        return ""
    attack, defense = (Fraction(part.replace(",", ".")) for part in found.groups())
    if defense and (attack.denominator, defense.denominator) != (1, 1):
        return "{}:{}".format(*(attack / defense).as_integer_ratio())
    return f"{attack}:{defense}"


def heading_ratio(cell: str) -> str:
    """Return the `ratio` of a column's heading, which may have an open end, as `7:1+` has."""
    text, below, above = closed(cell)
    return ratio(text if below or above else cell)


def unaccented(text: str) -> str:
    """Return text without the accents of the Latin alphabet."""
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))


def spelling(cell: str) -> str:
    """Return a key that is equal for cells that differ only in case, accents or format."""
    return unformatted(" ".join(unaccented(cell).casefold().split()))


def damage(cell: str, *, figure: bool = True) -> str:
    """Return an error message if a spreadsheet has made a date or an error of a cell, or "".

    If the cell should be a `figure`, a number that is as large as a date's also counts.
    """
    if isinstance(cell, Guarded):
        return ""
    if _DATE.fullmatch(cell) or (figure and _DAY_NUMBER.fullmatch(cell)):
        cause = f"{cell!r} is a date, which a spreadsheet makes of a value such as 1-2 or 1/2"
    elif _ERROR.fullmatch(cell):
        cause = f"{cell!r} is a spreadsheet's error: it took the value for a formula"
    else:
        return ""
    return f"{cause}; type it again with an apostrophe before it"
