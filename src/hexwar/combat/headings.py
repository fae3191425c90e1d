"""The headings of a printed table: `3:1`, `8-1+`, `+2`, `150%`, `2-5`, `1 or less`."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from hexwar.combat.ratio import Ratio
from hexwar.errors import UsageError

Scale: TypeAlias = Literal["ratio", "differential", "percentage"]

_SIGNS = str.maketrans("\u2212\u2013\u2014", "---", " %")
_AT_LEAST = re.compile(r"(?:\u2265|>=)(.+)|(.+?)(?:\+|or(?:more|better|higher|greater)|andup)")
_AT_MOST = re.compile(r"(?:\u2264|<=)(.+)|(.+?)(?:-|or(?:less|worse|lower))")
_NUMBER = r"([+-]?[0-9]{1,4})"
_RANGE = re.compile(rf"{_NUMBER}(?:(?:-|to|\.\.|,|/){_NUMBER})?")
_BEYOND = re.compile(rf"([<>]){_NUMBER}")
_SIDE = r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)"
_RATIO = re.compile(rf"{_SIDE}(:|-|to){_SIDE}")


class Span(NamedTuple):
    """The whole numbers that a heading covers. An open end goes on for ever."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False


def closed(heading: str) -> tuple[str, bool, bool]:
    """Return a heading without its open end, and whether it was open below and above."""
    text = unicodedata.normalize("NFKC", heading).casefold().translate(_SIGNS)
    below, above = _AT_MOST.fullmatch(text), _AT_LEAST.fullmatch(text)
    found = below or above
    return (found[1] or found[2] if found else text), bool(below), bool(above)


def read_span(heading: str) -> Span:
    """Return the numbers of a heading such as `3`, `2-5` or `8+`, or raise `UsageError`."""
    text, below, above = closed(heading)
    if found := _BEYOND.fullmatch(text):
        nearest = int(found[2]) + (1 if found[1] == ">" else -1)
        return Span(nearest, nearest, found[1] == "<", found[1] == ">")
    if not (found := _RANGE.fullmatch(text)):
        raise UsageError(f"expected a number or a range, such as 3, 2-5 or 8+, not {heading!r}")
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    return Span(low, high, below, above)


def read_spans(headings: Iterable[str]) -> list[tuple[Span, str]]:
    """Return headings with their spans, in rising order. Raises `UsageError` if two overlap."""
    spans = sorted((read_span(heading), heading) for heading in headings)
    for (lower, one), (upper, other) in pairwise(spans):
        if lower.high >= upper.low or lower.open_above or upper.open_below:
            raise UsageError(f"the headings {one!r} and {other!r} overlap")
    return spans


def read_ratio(heading: str) -> Ratio:
    """Return the odds of a heading such as `3:1`, `1.5-1` or `8-1+`, or raise `UsageError`."""
    text, _, above = closed(heading)
    if found := _RATIO.fullmatch(f"{text}:1" if above and text.isdecimal() else text):
        ratio = Ratio.parse(f"{found[1]}:{found[3]}".replace(",", "."))
    else:
        ratio = Ratio.parse(heading)
    if ratio.attack <= 0:
        raise UsageError(f"expected a ratio such as 3:1, not {heading!r}")
    return ratio


def scale_of(headings: Iterable[str]) -> Scale:
    """Return what a table's columns measure. `2-3` is odds beside `1-1`, and else a range."""
    headings = tuple(headings)
    if any("%" in unicodedata.normalize("NFKC", heading) for heading in headings):
        return "percentage"
    texts = [closed(heading)[0] for heading in headings]
    to_one = (
        found[1] != "0" and found[3] == "1" for found in map(_RATIO.fullmatch, texts) if found
    )
    by_odds = any(":" in text for text in texts) or any(to_one)
    return "ratio" if by_odds else "differential"
