"""Types for fields, which declare a number's range or what a name refers to.

Use them on the fields of a row, a counter, a scenario, a unit or a state. The first three are
checked as the pack is read, and the other two by `State.faults`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs

from hexwar.errors import UsageError
from hexwar.packs.limits import FIGURE
from hexwar.values import FrozenMap

__all__ = [
    "Between",
    "Count",
    "HexName",
    "Named",
    "Positive",
    "SideName",
    "Signed",
    "TownName",
    "Turn",
    "UnitName",
]


@attrs.frozen
class Between:
    """An annotation that limits a number to a range, both ends included.

    A field of the type `Annotated[int, Between(1, 6)]` may hold only 1 to 6.
    """

    least: int
    most: int

    def check(self, figure: int) -> None:
        """Raise `UsageError` if a figure is out of the range."""
        if not self.least <= figure <= self.most:
            raise UsageError(f"expected {self.least:,} to {self.most:,}, not {figure}")


def _names(names: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(names)


@attrs.frozen
class Named:
    """An annotation that says that a field holds the name of something, such as a unit.

    The name is checked, and is given the spelling with which it was defined.

    Attributes:
        kind: What is named. `Needs.define` lists the names of each kind.
        optional: Allow the game's own files, and positions, to keep a name that a user has removed
            from the file that defines it. This suits a hint for the bots.
        among: The names themselves, for a kind that no pack can change.
        blank: Whether the field may be blank. An item of a list never may.
    """

    kind: str
    optional: bool = False
    among: tuple[Any, ...] = attrs.field(default=(), converter=_names, kw_only=True)
    blank: bool = attrs.field(default=True, kw_only=True)


Count = Annotated[int, Between(0, FIGURE)]
"""The type of a field that holds a whole number from 0 to 9,999."""
Positive = Annotated[int, Between(1, FIGURE)]
"""The type of a field that holds a whole number from 1 to 9,999."""
Signed = Annotated[int, Between(-FIGURE, FIGURE)]
"""The type of a field that holds a whole number from -9,999 to 9,999."""
HexName = Annotated[str, Named("hex")]
"""The type of a field that holds the number of a hex on the map."""
SideName = Annotated[str, Named("side")]
"""The type of a field that holds one of the game's sides."""
TownName = Annotated[str, Named("town")]
"""The type of a field that holds a name from the `name` column of `hexes.csv`."""
Turn = Annotated[int, Named("turn")]
"""The type of a field that holds a turn of the game, or 0 for none.

The game must list its turns with `Needs.define`, as the kind `turn`.
"""
UnitName = Annotated[str, Named("unit")]
"""The type of a field that holds an id from `units.csv`."""

Visit = Callable[[Between | Named, Any, str], Any]
"""Given a declaration, a value and the name of its field, returns the value to keep."""
Walk = Callable[[Any, Visit, str], Any]


@cache
def walker(annotation: Any) -> Walk | None:
    """Return a function that visits each declared part of such a value, or None if it has none."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        mark = arguments[1]
        if not isinstance(mark, Between | Named):
            return walker(arguments[0])
        return lambda value, visit, field: visit(mark, value, field)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        inner = walker(arguments[0])
        return inner and (lambda value, *rest: None if value is None else inner(value, *rest))
    if origin is frozenset or (origin is tuple and arguments[1:] == (...,)):
        item = walker(_never_blank(arguments[0]))
        return item and (lambda values, *rest: origin(item(value, *rest) for value in values))
    if origin is FrozenMap and any(map(walker, arguments)):
        key, value = (walker(argument) or _unchanged for argument in arguments)
        return lambda table, *rest: FrozenMap(
            (key(k, *rest), value(v, *rest)) for k, v in table.items()
        )
    if isinstance(annotation, type) and attrs.has(annotation):
        return _record_walker(annotation)
    return None


def _never_blank(annotation: Any) -> Any:
    match get_args(annotation):
        case (kind, Named() as mark) if kind is str:
            return Annotated[str, attrs.evolve(mark, blank=False)]
    return annotation


def _unchanged(value: Any, visit: Visit, field: str) -> Any:
    return value


def _record_walker(cls: type[attrs.AttrsInstance]) -> Walk | None:
    fields = attrs.fields(attrs.resolve_types(cls))
    walks = [(f, walk) for f in fields if f.type is not cls and (walk := walker(f.type))]

    def walk_record(record: Any, visit: Visit, field: str) -> Any:
        changes = {}
        for f, walk in walks:
            old = getattr(record, f.name)
            left_blank = old == f.default == ""
            if not left_blank and (new := walk(old, visit, f.name)) != old:
                changes[f.name] = new
        return attrs.evolve(record, **changes) if changes else record

    return walk_record if walks else None
