"""A counter is what is printed; a unit is a counter in play."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from attrs import field, frozen

from hexwar.grid import Hex
from hexwar.provenance import Provenance
from hexwar.values import Value

ELIMINATED = "eliminated"
"""The box that every board has for destroyed units."""

DUE = "due"
"""The usual box for reinforcements whose turn has not come."""

WITHDRAWN = "withdrawn"
"""The usual box for units that have left the game undestroyed."""


@frozen(kw_only=True)
class Counter:
    """One row of a pack's `units.csv`. A plugin's subclass adds a field for each further column."""

    id: str
    side: str
    name: str = ""
    provenance: Provenance = Provenance.USER

    def fault(self) -> str:
        """What makes these figures impossible, if anything. Packs and positions are held to it."""
        return ""


class Face(NamedTuple):
    """What a unit shows when it is drawn.

    `symbol` is one or more NATO symbol names, such as `"infantry motorized"`; `size` an echelon
    such as `"III"`; `marks` short words for the markers that the unit carries.
    """

    label: str
    values: str = ""
    symbol: str = ""
    size: str = ""
    colour: str = "#cccccc"
    reduced: bool = False
    marks: tuple[str, ...] = ()


@frozen(slots=False, kw_only=True)
class Unit(Value):
    """A piece in a `hex`, or else in a `box`. A plugin's subclass adds whatever changes in play."""

    lasting: ClassVar[tuple[str, ...]] = ()
    """The fields that `State.remove` keeps. It puts the others back to their defaults."""

    id: str
    side: str
    counter: Counter = field(hash=False, repr=False)
    hex: Hex | None = None
    box: str | None = None

    @property
    def place(self) -> str:
        """The unit's hex or box."""
        return self.hex or self.box or ELIMINATED

    @property
    def steps(self) -> int:
        """How many more losses would destroy the unit."""
        return int(self.box != ELIMINATED)

    def face(self) -> Face:
        """What the counter shows now."""
        return Face(self.counter.name or self.id)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    """Some units' ids, for a step to hold."""
    return tuple([unit.id for unit in units])


def names(units: Iterable[Unit]) -> str:
    """Some units' ids, for an event to tell."""
    return ", ".join([unit.id for unit in units])
