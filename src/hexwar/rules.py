"""Rules as values: the reason for a refusal, and the lists that a house rule edits."""

import sys
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from attrs import astuple

from hexwar.errors import IllegalAction, UnknownName, UsageError

__all__ = ["Refusal", "RuleList"]


class Refusal(NamedTuple):
    """Why something is not allowed: the `rule` number, and the `reason` as a sentence."""

    rule: str
    reason: str

    def error(self) -> IllegalAction:
        """Return the `IllegalAction` that reports this refusal."""
        return IllegalAction(self.rule, self.reason)


def pickled_by_name(rule: Any, function: Callable[..., object]) -> tuple[Any, ...]:
    """Return a rule's `__reduce__` value. One made by a decorator is pickled by its name."""
    name = getattr(function, "__qualname__", "")
    if getattr(sys.modules.get(function.__module__), name, None) is rule:
        return resolve_name, (f"{function.__module__}:{name}",)
    return type(rule), astuple(rule, recurse=False)


class _Rule(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def rule(self) -> str: ...


R = TypeVar("R", bound=_Rule)


class RuleList(Generic[R]):
    """An immutable list of modifiers, cost rules, tables or phases.

    An entry is found by its position, its name or its rule number.
    """

    def __init__(self, *items: R, kind: str = "rule") -> None:
        self._items = items
        self._kind = kind
        self._by_name = {item.name: place for place, item in enumerate(items)}
        if len(self._by_name) != len(items):
            raise UsageError(f"two entries have the same name: {', '.join(self.names)}")

    @property
    def names(self) -> tuple[str, ...]:
        """The entries' names, in order."""
        return tuple(item.name for item in self._items)

    def index(self, key: str) -> int:
        """Return the position of the entry with this name or rule number.

        Raises `UnknownName` unless exactly one entry matches.
        """
        if key in self._by_name:
            return self._by_name[key]
        numbered = [place for place, item in enumerate(self._items) if item.rule == key]
        if len(numbered) != 1:
            raise UnknownName(self._kind, key, self.names)
        return numbered[0]

    def adding(self, item: R, *, before: str | None = None) -> "RuleList[R]":
        """Return a copy with one more entry, at the end or before the named one."""
        place = len(self) if before is None else self.index(before)
        return self._spliced(place, place, item)

    def replacing(self, key: str, item: R) -> "RuleList[R]":
        """Return a copy with `item` instead of the named entry."""
        place = self.index(key)
        return self._spliced(place, place + 1, item)

    def without(self, key: str) -> "RuleList[R]":
        """Return a copy without the named entry."""
        place = self.index(key)
        return self._spliced(place, place + 1)

    def _spliced(self, start: int, stop: int, *items: R) -> "RuleList[R]":
        return RuleList(*self._items[:start], *items, *self._items[stop:], kind=self._kind)

    def __getitem__(self, key: str | int) -> R:
        if key in self._by_name:
            return self._items[self._by_name[key]]
        return self._items[key if isinstance(key, int) else self.index(key)]

    def __iter__(self) -> Iterator[R]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"RuleList({', '.join(self.names)})"
