"""All the units of a state, found by id, place or side."""

from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView, Sequence
from typing import Any, TypeVar, overload

from hexwar.errors import UnknownName
from hexwar.pieces.unit import Unit

U = TypeVar("U", bound=Unit)
T = TypeVar("T")


class Units(Sequence[U]):
    """An immutable roster in a fixed order. It also holds units that are off the map or dead."""

    __slots__ = ("_all", "_at", "_order", "_side_memos")

    def __init__(self, units: Iterable[U] = ()) -> None:
        self._all = tuple(units)
        self._order = {unit.id: order for order, unit in enumerate(self._all)}
        if len(self._order) != len(self._all):
            raise ValueError("two units have the same id")
        self._at: dict[str, tuple[U, ...]] = {}
        for unit in self._all:
            self._at[unit.place] = (*self.at(unit.place), unit)
        self._side_memos: dict[str, dict[Hashable, Any]] = {unit.side: {} for unit in self._all}

    @overload
    def __getitem__(self, key: str | int) -> U: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[U, ...]: ...
    def __getitem__(self, key: str | int | slice) -> U | tuple[U, ...]:
        if not isinstance(key, str):
            return self._all[key]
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
        return hash(self._all)

    def __reduce__(self) -> tuple[Any, ...]:
        return Units, (self._all,)

    def __repr__(self) -> str:
        return f"Units({', '.join(f'{unit.id} at {unit.place}' for unit in self._all)})"

    @property
    def ids(self) -> KeysView[str]:
        """Every unit's id."""
        return self._order.keys()

    def each(self, ids: Iterable[str]) -> list[U]:
        """The units with these ids."""
        return [self[id] for id in ids]

    def at(self, place: str) -> tuple[U, ...]:
        """The units in a hex or a box."""
        return self._at.get(place, ())

    def of(self, side: str) -> list[U]:
        """A side's units, wherever they are."""
        return [unit for unit in self._all if unit.side == side]

    def on_map(self, side: str | None = None) -> list[U]:
        """The units that stand in a hex: all of them, or one side's."""
        return [unit for unit in self._all if unit.hex and (side is None or unit.side == side)]

    def updated(self, *changed: U) -> "Units[U]":
        """A roster in which these units stand in for those with the same ids."""
        units, at, order = list(self._all), self._at.copy(), self._order
        memos = self._side_memos.copy()
        for new in changed:
            old, units[order[new.id]] = units[order[new.id]], new
            left, entered = old.place, new.place
            if staying := [unit for unit in at.pop(left) if unit is not old]:
                at[left] = tuple(staying)
            if entered in at:
                at[entered] = tuple(sorted((*at[entered], new), key=lambda unit: order[unit.id]))
            else:
                at[entered] = (new,)
            memos[old.side] = {}
            memos[new.side] = {}
        roster: Units[U] = object.__new__(Units)
        roster._all, roster._at, roster._order, roster._side_memos = tuple(units), at, order, memos
        return roster

    def derived(self, side: str, compute: Callable[..., T], *constants: Hashable) -> T:
        """`compute(side's units, *constants)`, remembered until one of those units changes."""
        memo = self._side_memos.get(side, {})
        key = (compute, constants)
        if key not in memo:
            memo[key] = compute(self.of(side), *constants)
        result: T = memo[key]
        return result
