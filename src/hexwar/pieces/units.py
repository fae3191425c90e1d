"""All the units of a state, found by id, place or side."""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView, Sequence
from itertools import compress, groupby
from operator import attrgetter, is_not
from typing import Any, TypeVar, overload

from hexwar.errors import UnknownName, UsageError
from hexwar.grid import Grid, HexSet
from hexwar.pieces.unit import Unit

U = TypeVar("U", bound=Unit)
T = TypeVar("T")

_MISSING = object()
_SIDE = attrgetter("side")
_OCCUPIED = "occupied"  # The one memo of a side that outlasts a change.


class Units(Sequence[U]):
    """All the units of a state, in a fixed order, including those off the map or eliminated.

    It is immutable. `units[id]` gives one unit.
    """

    __slots__ = ("_all", "_at", "_hash", "_members", "_order", "_side_memos")

    def __init__(self, units: Iterable[U] = ()) -> None:
        self._all = list(units)
        self._order = {unit.id: order for order, unit in enumerate(self._all)}
        if len(self._order) != len(self._all):
            raise UsageError("two units have the same id")
        self._at: dict[str, tuple[U, ...]] = {}
        for unit in self._all:
            self._at[unit.place] = (*self.at(unit.place), unit)
        self._members = _members(self._all)
        self._side_memos: dict[str, dict[Hashable, Any]] = {side: {} for side in self._members}

    @overload
    def __getitem__(self, key: str | int) -> U: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[U, ...]: ...
    def __getitem__(self, key: str | int | slice) -> U | tuple[U, ...]:
        if not isinstance(key, str):
            return tuple(self._all[key]) if isinstance(key, slice) else self._all[key]
        try:
            return self._all[self._order[key]]
        except KeyError:
            raise UnknownName("unit", key, self._order) from None

    def __contains__(self, unit: object) -> bool:
        return unit in self._order if isinstance(unit, str) else unit in self._all

    def __iter__(self) -> Iterator[U]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Units) and self._all == other._all

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):  # Analysis asks often, and play never.
            self._hash = hash(_hashes(self._all))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Units, (self._all,)

    def __repr__(self) -> str:
        return f"Units({', '.join(f'{unit.id} at {unit.place}' for unit in self._all)})"

    @property
    def ids(self) -> KeysView[str]:
        """Every unit's id."""
        return self._order.keys()

    @property
    def places(self) -> KeysView[str]:
        """Every hex and box that holds a unit."""
        return self._at.keys()

    def each(self, ids: Iterable[str]) -> list[U]:
        """Return the units with these ids."""
        found = []
        for id in ids:
            rank = self._order.get(id)
            found.append(self[id] if rank is None else self._all[rank])
        return found

    def at(self, place: str) -> tuple[U, ...]:
        """Return the units in a hex or a box."""
        return self._at.get(place, ())

    def of(self, side: str) -> list[U]:
        """Return a side's units, wherever they are."""
        found = []
        for run in self._members.get(side, ()):
            found += self._all[run]
        return found

    def on_map(self, side: str | None = None) -> list[U]:
        """Return the units that stand in a hex: all of them, or one side's."""
        return [unit for unit in (self._all if side is None else self.of(side)) if unit.hex]

    def occupied(self, side: str, grid: Grid) -> HexSet:
        """Return the hexes that hold a side's units. The set is then updated as units move."""
        memo = self._side_memos.get(side, {})
        hexes: HexSet | None = memo.get(_OCCUPIED)
        if hexes is None or hexes.grid is not grid:
            hexes = memo[_OCCUPIED] = grid.set([unit.hex for unit in self.of(side)])
        return hexes

    def updated(self, *changed: U) -> "Units[U]":
        """Return a copy in which these units replace those with the same ids."""
        units, at, order = self._all.copy(), self._at.copy(), self._order
        members, memos = self._members, self._side_memos.copy()
        for new in changed:
            rank = order[new.id]
            old, units[rank] = units[rank], new
            hexes = memos[old.side].get(_OCCUPIED)
            if new.hex != old.hex or new.box != old.box:
                _restack(at, order, old, new)
                if hexes is not None:
                    stays = old.hex in at and old.side in map(_SIDE, at[old.hex])
                    hexes = hexes.swapped(None if stays else old.hex, new.hex)
            elif len(stack := at[place := new.place]) > 1:
                at[place] = tuple([new if unit is old else unit for unit in stack])
            else:
                at[place] = (new,)
            memos[old.side] = {_OCCUPIED: hexes}
            if new.side != old.side:
                members, memos[old.side], memos[new.side] = _members(units), {}, {}
        roster: Units[U] = object.__new__(Units)
        roster._all, roster._at, roster._order = units, at, order
        roster._members, roster._side_memos = members, memos
        return roster

    def derived(self, side: str, compute: Callable[..., T], *constants: Hashable) -> T:
        """Return `compute(side's units, *constants)`, cached until one of those units changes."""
        memo, key = self._side_memos.get(side), (compute, constants)
        if memo is None:
            return compute([], *constants)
        result: T = memo.get(key, _MISSING)
        if result is _MISSING:
            result = memo[key] = compute(self.of(side), *constants)
        return result


_last_hashed: tuple[Sequence[Unit], tuple[int, ...]] = (), ()


def _hashes(units: Sequence[Unit]) -> tuple[int, ...]:
    """Return each unit's hash. Rosters that are hashed in turn share nearly all their units."""
    global _last_hashed
    others, known = _last_hashed
    if len(others) == len(units):
        hashes = list(known)
        for rank in compress(range(len(units)), map(is_not, units, others)):
            hashes[rank] = hash(units[rank])
    else:
        hashes = list(map(hash, units))
    _last_hashed = units, (found := tuple(hashes))
    return found


def _restack(at: dict[str, tuple[U, ...]], order: dict[str, int], old: U, new: U) -> None:
    """Take a unit out of its stack, and put it in its new one in the roster's order."""
    left, entered = old.place, new.place
    if len(stack := at.pop(left)) > 1:
        at[left] = tuple([unit for unit in stack if unit is not old])
    if stack := at.get(entered, ()):
        rank = bisect(stack, order[new.id], key=lambda unit: order[unit.id])
        at[entered] = (*stack[:rank], new, *stack[rank:])
    else:
        at[entered] = (new,)


def _members(units: Sequence[Unit]) -> dict[str, list[slice]]:
    """Return the runs of each side's units. A roster has few, and a slice is quick to copy."""
    runs: dict[str, list[slice]] = {}
    start = 0
    for side, run in groupby(unit.side for unit in units):
        end = start + len([*run])
        runs.setdefault(side, []).append(slice(start, end))
        start = end
    return runs
