"""From a cell's text to a typed value. Each reader raises `ValueError` with what it expected."""

from collections.abc import Callable, Iterable
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from hexwar.errors import UnknownName
from hexwar.packs.text import keyword

T = TypeVar("T")

_FLAGS = {"yes": True, "true": True, "1": True, "x": True, "no": False, "false": False, "0": False}


def one_of(kind: str, words: Iterable[T], text: str) -> T:
    """The word that a cell spells, in any letter case."""
    spelt = {keyword(str(word.value if isinstance(word, Enum) else word)): word for word in words}
    if keyword(text) not in spelt:
        raise UnknownName(kind, text, spelt)
    return spelt[keyword(text)]


def flag(text: str) -> bool:
    """Yes or no."""
    if text.casefold() not in _FLAGS:
        raise ValueError(f"expected yes, no or nothing, not {text!r}")
    return _FLAGS[text.casefold()]


def number(text: str) -> Fraction:
    """A whole number, a fraction or a decimal."""
    try:
        if len(text) > 20 or "e" in text.casefold():
            raise ValueError
        return Fraction(text.replace("\u2044", "/").replace(",", ".")).limit_denominator(60)
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"expected a number, not {text!r}") from None


def whole_number(text: str) -> int:
    """A whole number, even if a spreadsheet has given it decimals."""
    value = int(text) if text.isdecimal() and len(text) < 20 else number(text)
    if value.denominator != 1:
        raise ValueError(f"expected a whole number, not {text!r}")
    return int(value)


_READERS: dict[Any, Callable[[str], Any]] = {
    str: str,
    int: whole_number,
    bool: flag,
    Fraction: number,
}


@cache
def reader(annotation: Any) -> Callable[[str], Any]:
    """The reader for a field's type. A tuple is written as words with spaces between them."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return reader(next(option for option in arguments if option is not NoneType))
    if origin is Literal:
        return partial(one_of, "value", arguments)
    if origin is tuple:
        return lambda text: tuple(map(reader(arguments[0]), text.split()))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return partial(one_of, "value", tuple(annotation))
    return _READERS[annotation]
