"""What the type of a field declares about its values: a figure's range, or the kind of a name.

Annotate the fields of a row, a counter, a scenario, a unit or a state with these. The pack holds
the first three to it, and `State.faults` the others.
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
    """Declares the range of a figure, both ends included."""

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
    """Declares that a field names something of a `kind` that `Needs.define` has listed.

    A kind whose names no pack can change gives them here instead, as `among`.
    A `blank` names nothing, but is a slip in a list. The game's own file may keep an `optional`
    name, such as a hint for the bots, after a user has taken it out of the file that lists it. So
    may a position.
    """

    kind: str
    optional: bool = False
    among: tuple[Any, ...] = attrs.field(default=(), converter=_names, kw_only=True)
    blank: bool = attrs.field(default=True, kw_only=True)


Count = Annotated[int, Between(0, FIGURE)]
"""A whole number from 0 to 9,999."""
Positive = Annotated[int, Between(1, FIGURE)]
"""A whole number from 1 to 9,999."""
Signed = Annotated[int, Between(-FIGURE, FIGURE)]
"""A whole number from -9,999 to 9,999."""
HexName = Annotated[str, Named("hex")]
"""The number of a hex of the map."""
SideName = Annotated[str, Named("side")]
"""One of the game's sides."""
TownName = Annotated[str, Named("town")]
"""A name in the `name` column of `hexes.csv`."""
Turn = Annotated[int, Named("turn")]
"""A turn of the game's track, which the game defines as the kind `turn`; 0 is none."""
UnitName = Annotated[str, Named("unit")]
"""An id in `units.csv`."""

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
