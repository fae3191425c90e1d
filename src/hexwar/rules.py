"""Rules as values: the reason for a refusal, and the lists that a house rule edits."""

import sys
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from attrs import astuple

from hexwar.errors import IllegalAction, UnknownName, UsageError

__all__ = ["Refusal", "RuleList"]


class Refusal(NamedTuple):
    """Why something is not allowed: a rule number and a plain sentence."""

    rule: str
    reason: str

    def error(self) -> IllegalAction:
        """The exception that reports this refusal."""
        return IllegalAction(self.rule, self.reason)


def pickled_by_name(rule: Any, function: Callable[..., object]) -> tuple[Any, ...]:
    """A rule's `__reduce__`. A decorator's rule has taken its function's name, and goes by it."""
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
    """Modifiers, cost rules, tables or phases in order, each found by name or rule number."""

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
        """The place of the entry with this name, or of the only one with this rule number."""
        if key in self._by_name:
            return self._by_name[key]
        numbered = [place for place, item in enumerate(self._items) if item.rule == key]
        if len(numbered) != 1:
            raise UnknownName(self._kind, key, self.names)
        return numbered[0]

    def adding(self, item: R, *, before: str | None = None) -> "RuleList[R]":
        """A copy with one more entry, at the end or before the named one."""
        place = len(self) if before is None else self.index(before)
        return self._spliced(place, place, item)

    def replacing(self, key: str, item: R) -> "RuleList[R]":
        """A copy with `item` in the place of the named entry."""
        place = self.index(key)
        return self._spliced(place, place + 1, item)

    def without(self, key: str) -> "RuleList[R]":
        """A copy that lacks the named entry."""
        place = self.index(key)
        return self._spliced(place, place + 1)

    def _spliced(self, start: int, stop: int, *items: R) -> "RuleList[R]":
        return RuleList(*self._items[:start], *items, *self._items[stop:], kind=self._kind)

    def __getitem__(self, key: str | int) -> R:
        if isinstance(key, int):
            return self._items[key]
        return self._items[self._by_name[key] if key in self._by_name else self.index(key)]

    def __iter__(self) -> Iterator[R]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"RuleList({', '.join(self.names)})"
