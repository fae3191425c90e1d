"""Functions that read a cell's text as a typed value, or raise `ValueError` if they cannot."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from hexwar.errors import UnknownName, UsageError
from hexwar.packs.text import keyword

__all__ = ["among", "count", "flag", "number", "one_of", "whole_number"]

T = TypeVar("T")

_FLAGS = {"yes": True, "true": True, "1": True, "x": True, "no": False, "false": False, "0": False}
_HUGE = re.compile(r"[eE][+-]?[0-9_]{3}")
_MIXED = re.compile(r"([+-]?)([0-9]+) +([0-9]+/[0-9]+)")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]00")


def one_of(kind: str, words: Iterable[T], text: str) -> T:
    """Return the one of some `words` that a text spells, in any letter case.

    Raises `UnknownName` if it is none of them. `kind` says in that error what was expected.
    """
    written = {str(word.value if isinstance(word, Enum) else word): word for word in words}
    if text in written:
        return written[text]
    spelt = {keyword(spelling): word for spelling, word in written.items()}
    if keyword(text) not in spelt:
        raise UnknownName(kind, text, written)
    return spelt[keyword(text)]


def among(*words: T, kind: str = "result") -> Callable[[str], T]:
    """Return a reader for `Pack.chart` that accepts only these words, as `one_of` does."""
    return partial(one_of, kind, words)


def flag(text: str) -> bool:
    """Read a cell as true (`yes`, `true`, `1` or `x`) or false (`no`, `false` or `0`)."""
    if text.casefold() not in _FLAGS:
        raise UsageError(f"expected yes, no or nothing, not {text!r}")
    return _FLAGS[text.casefold()]


def number(text: str) -> Fraction:
    """Read a cell as a whole number, a fraction such as `1 1/2`, or a decimal.

    A rounded third, such as `0.33`, is read as exactly a third.
    """
    if _THOUSANDS.fullmatch(text):
        raise UsageError(f"{text!r} could be thousands or a decimal: write it without the mark")
    plain = text.replace("\u2044", "/").replace(",", ".")
    try:
        if len(text) > 20 or _HUGE.search(text):
            raise ValueError
        if mixed := _MIXED.fullmatch(plain):
            return Fraction(mixed[1] + mixed[2]) + Fraction(mixed[1] + mixed[3])
        exact = Fraction(plain)
    except (ValueError, ZeroDivisionError):
        raise UsageError(f"expected a number, not {text!r}") from None
    third = Fraction(round(exact * 3), 3)
    rounded = "." in plain and third.denominator == 3 and abs(exact - third) < Fraction(1, 100)
    return third if rounded else exact


def whole_number(text: str) -> int:
    """Read a cell as a whole number, even if a spreadsheet has written it as `3.0`."""
    value = int(text) if text.isdecimal() and len(text) < 20 else number(text)
    if value.denominator != 1:
        raise UsageError(f"expected a whole number, not {text!r}")
    return int(value)


def count(text: str) -> int:
    """Read a cell as a whole number that is not negative."""
    if (value := whole_number(text)) < 0:
        raise UsageError(f"expected 0 or more, not {text!r}")
    return value


_READERS: dict[Any, Callable[[str], Any]] = {
    str: str,
    int: whole_number,
    bool: flag,
    Fraction: number,
}


@cache
def reader(annotation: Any) -> Callable[[str], Any]:
    """Return the reader for a field's type. A tuple is written as words with spaces between."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return reader(arguments[0])
    if origin in (Union, UnionType):
        return reader(next(option for option in arguments if option is not NoneType))
    if origin is Literal:
        return partial(one_of, "value", arguments)
    if origin is tuple:
        return lambda text: tuple(map(reader(arguments[0]), text.split()))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return partial(one_of, "value", tuple(annotation))
    return _READERS[annotation]
