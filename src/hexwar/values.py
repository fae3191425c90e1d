"""Building blocks for immutable values."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, cast

from hexwar.errors import WrongType

__all__ = ["FrozenMap", "Value", "cached_property", "map_cache", "several"]

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

_map_caches: list[Any] = []


class Value:
    """A base class that gives frozen attrs classes a quick `replace`.

    Declare the subclass with `attrs.frozen(slots=False)`.
    """

    def __attrs_post_init__(self) -> None:
        # CPython reads attributes four times as fast from a plain dict as from the one that it
        # makes for an instance. Copies of a plain dict stay plain.
        _set_fields(self, {**self.__dict__})

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. It runs no converter or validator."""
        old = self.__dict__
        fields = old | changes
        if len(fields) != len(old):
            unknown = ", ".join(changes.keys() - old.keys())
            raise WrongType(f"{type(self).__name__} has no field {unknown}")
        copy = _new(type(self))
        _set_fields(copy, fields)
        return copy


_new = object.__new__
_set_fields = vars(Value)["__dict__"].__set__  # A frozen class refuses plain assignment.


class cached_property(functools.cached_property[V]):
    """A `functools.cached_property` that takes no lock, and keeps attribute reads quick."""

    if not TYPE_CHECKING:  # The standard one's signatures hold.

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = self.func(instance)
            object.__setattr__(instance, self.attrname, value)
            return value


class FrozenMap(dict[K, V]):
    """A hashable dict that cannot change. It iterates in key order.

    `update` and the other methods that change a dict raise `WrongType`. Use `set`, `merged` or
    `without` to get a changed copy.
    """

    __slots__ = ("_hash",)

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = (), /) -> None:
        dict.__init__(self, items)
        self._hash = 0
        if len(self) > 1:
            in_order = sorted(self.items())  # Keys differ, so no values are compared.
            dict.clear(self)
            dict.update(self, in_order)

    def set(self, key: K, value: V) -> "FrozenMap[K, V]":
        """Return a copy in which `key` maps to `value`."""
        return self.merged({key: value})

    def merged(self, other: Mapping[K, V]) -> "FrozenMap[K, V]":
        """Return a copy with the items of `other` added or replaced."""
        return FrozenMap({**self, **other})

    def without(self, *keys: K) -> "FrozenMap[K, V]":
        """Return a copy without these keys."""
        return FrozenMap(item for item in self.items() if item[0] not in keys)

    def __hash__(self) -> int:  # type: ignore[override]
        if not self._hash:  # Many caches have one in their keys.
            self._hash = hash(tuple(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise WrongType("a FrozenMap cannot change")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def several(words: str | Iterable[str]) -> tuple[str, ...]:
    """Return a tuple of words, given either one word or several."""
    return (words,) if isinstance(words, str) else tuple(words)


def map_cache(maxsize: int) -> Callable[[F], F]:
    """Return an `lru_cache` decorator for a function of a board, a grid or a set of hexes.

    The cache is emptied whenever 16 more packs have been loaded, so that old maps can be freed.
    """

    def decorate(function: F) -> F:
        _map_caches.append(cached := functools.lru_cache(maxsize)(function))
        return cast(F, cached)

    return decorate


def forget_maps() -> None:
    """Empty every `map_cache`. Each of its entries may keep a whole map alive."""
    for cached in _map_caches:
        cached.cache_clear()
