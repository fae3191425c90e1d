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
"""The usual box for units that have left the game without being destroyed."""


@frozen(kw_only=True)
class Counter:
    """What is printed on a piece: one row of a pack's `units.csv`.

    It has an `id`, a `side`, a `name` to show, and the `provenance` of its figures. A game's
    subclass adds a field for each further column.
    """

    id: str
    side: str
    name: str = ""
    provenance: Provenance = Provenance.USER

    def fault(self) -> str:
        """Return what is wrong with the figures, or an empty string. Packs and positions ask it."""
        return ""


class Face(NamedTuple):
    """What a unit shows when it is drawn.

    Attributes:
        label: Its name.
        values: Its figures, such as `"4-5-6"`.
        symbol: One or more NATO symbol names, such as `"infantry motorized"`.
        size: Its echelon, such as `"III"`.
        colour: The counter's colour.
        reduced: Whether it has lost a step.
        marks: A short word for each marker that it carries.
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
    """A counter in play. It is either in a `hex` or in a `box`; the other is None.

    It has the `id` and `side` of its `counter`. A game's subclass adds whatever changes in play.
    """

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
        """Return what the counter shows now."""
        return Face(self.counter.name or self.id)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    """Return the ids of some units, as a tuple that a step can hold."""
    return tuple([unit.id for unit in units])


def names(units: Iterable[Unit]) -> str:
    """Return the ids of some units joined by commas, for an event's text."""
    return ", ".join([unit.id for unit in units])
