"""Counters, units and stacking (2.2, 9.0)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, ClassVar, Final, NamedTuple

from attrs import field, frozen

from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs.declared import Between, Count, Named
from hexwar.pieces import ELIMINATED, WITHDRAWN, Counter, Face, Unit

ALLIED: Final = "allied"
GERMAN: Final = "german"

SPARE = "spare"
"""The box of the detachments that are not in use."""
REFORMING = "reforming"
"""The box of the lost headquarters that will come back (6.17)."""
GONE = (ELIMINATED, WITHDRAWN, SPARE)

FormationName = Annotated[str, Named("formation")]


class Kind(StrEnum):
    """A counter's type. `ASSAULT_ARMOR` is the 79th Armoured Division's."""

    INFANTRY = "infantry"
    AIRBORNE = "airborne"
    GLIDER = "glider"
    COMMANDO = "commando"
    DETACHMENT = "detachment"
    STRONGPOINT = "strongpoint"
    RECON = "recon"
    ARMOR = "armor"
    ASSAULT_ARMOR = "assault_armor"
    ANTITANK = "antitank"
    FLAK = "flak"
    ROCKET = "rocket"
    ARTILLERY = "artillery"
    HQ = "hq"
    CORPS_HQ = "corps_hq"


class Mobility(StrEnum):
    """A counter's movement class (8.21)."""

    FOOT = "foot"
    BICYCLE = "bicycle"
    MOTORIZED = "motorized"


_HEADQUARTERS = (Kind.HQ, Kind.CORPS_HQ)
_INFANTRY = (Kind.INFANTRY, Kind.AIRBORNE, Kind.GLIDER, Kind.COMMANDO, Kind.DETACHMENT)
_SYMBOLS = {
    Kind.DETACHMENT: "infantry",
    Kind.STRONGPOINT: "fort",
    Kind.ASSAULT_ARMOR: "armor engineer",
    Kind.FLAK: "antiair",
    Kind.HQ: "headquarters",
    Kind.CORPS_HQ: "headquarters",
}
_COLOURS = {"US": "#a9b97c", "BR": "#d9bf8c", "CA": "#d9a38c", "GE": "#b4b9bd"}


class Values(NamedTuple):
    """The figures on one side of a counter."""

    strength: int
    cohesion: int
    move: int
    armor: int
    antitank: int
    artillery: int


@frozen(kw_only=True)
class June6Counter(Counter):
    """A row of `units.csv`. A counter without a `reduced_strength` has one side.

    `printed` names the columns whose figures the rules give.
    """

    formation: FormationName
    kind: Kind
    size: str = ""
    mobility: Mobility = Mobility.FOOT
    support: bool = False
    defends_only: bool = False
    strength: Count
    cohesion: Count
    move: Count
    armor: Count = 0
    antitank: Count = 0
    artillery: Count = 0
    reduced_strength: Count = 0
    reduced_cohesion: Count = 0
    reduced_move: Count = 0
    reduced_armor: Count = 0
    reduced_antitank: Count = 0
    reduced_artillery: Count = 0
    printed: tuple[str, ...] = ()

    @cached_property
    def front(self) -> Values:
        """The full-strength side."""
        return Values(*(getattr(self, name) for name in Values._fields))

    @cached_property
    def back(self) -> Values:
        """The reduced side."""
        return Values(*(getattr(self, f"reduced_{name}") for name in Values._fields))

    def fault(self) -> str:
        if min(*self.front, *self.back) < 0:
            return "no figure can be less than nothing"
        if self.reduced_strength and not (self.reduced_cohesion and self.reduced_move):
            return "a reduced side needs a cohesion and a movement allowance"
        return ""


@frozen(slots=False, kw_only=True)
class June6Unit(Unit):
    """A unit with its markers: `disorder`, `pinned`, `scattered`, `isolated`, `fired` and `re`.

    `re` is reduced efficiency. `assigned` is a formation that it belongs to instead of its own, and
    `attached` the division that has it for this turn. `activated`, `acted` (moved or fought) and
    `arrived` also last a turn. A headquarters' `engineers` count 2 for a whole bridge action, and
    `spent` counts the artillery points that it has used in this activation.

    A delayed reinforcement is `due` on a later turn. One that is `held` may take any entry area
    (10.36), and one that is `released` needs no roll.
    """

    lasting: ClassVar[tuple[str, ...]] = ("assigned",)

    counter: June6Counter = field(hash=False, repr=False)
    losses: int = 0
    """The steps lost. With one, the counter shows its back."""
    disorder: Annotated[int, Between(0, 2)] = 0
    pinned: bool = False
    scattered: bool = False
    isolated: bool = False
    re: bool = False
    fired: bool = False
    assigned: FormationName = ""
    attached: FormationName = ""
    activated: bool = False
    acted: bool = False
    arrived: bool = False
    engineers: int = 2
    spent: int = 0
    due: Count = 0
    held: bool = False
    released: bool = False

    @property
    def values(self) -> Values:
        """The figures that the counter shows now."""
        return self.counter.back if self.losses else self.counter.front

    @property
    def kind(self) -> Kind:
        """The counter's type."""
        return self.counter.kind

    @property
    def formation(self) -> str:
        """The formation that the unit belongs to."""
        return self.assigned or self.counter.formation

    @property
    def command(self) -> str:
        """The formation that the unit activates with this turn (6.13)."""
        return self.attached or self.assigned or self.counter.formation

    @property
    def is_hq(self) -> bool:
        """Whether this is a division's or a corps' headquarters."""
        return self.counter.kind in _HEADQUARTERS

    @property
    def infantry(self) -> bool:
        """Whether this is of an infantry type, on foot or not."""
        return self.counter.kind in _INFANTRY

    @property
    def motorized(self) -> bool:
        """Whether the unit rides. A bicycle unit counts as on foot."""
        return self.counter.mobility is Mobility.MOTORIZED

    @property
    def alive(self) -> bool:
        """Whether the unit is in play, or still to come."""
        return self.box not in GONE

    @property
    def steady(self) -> bool:
        """Whether the unit has no marker that forbids an advance (12.24, 13.41)."""
        return not (self.disorder or self.pinned or self.scattered or self.isolated)

    @property
    def steps(self) -> int:
        if self.box == ELIMINATED:
            return 0
        return 2 if self.counter.reduced_strength and not (self.losses or self.is_hq) else 1

    def face(self) -> Face:
        counter, values = self.counter, self.values
        strength = f"({values.strength})" if counter.defends_only else values.strength
        symbol = _SYMBOLS.get(self.kind, self.kind.value)
        marks = {
            f"D{self.disorder}": self.disorder,
            "pin": self.pinned,
            "scat": self.scattered,
            "iso": self.isolated,
            "RE": self.re,
            "fired": self.fired,
        }
        return Face(
            label=counter.name or self.id.partition("-")[2] or self.id,
            values=f"{strength}-{values.cohesion}-{values.move}",
            symbol=f"{symbol} motorized" if self.infantry and self.motorized else symbol,
            size=counter.size,
            colour=_COLOURS.get(counter.formation[:2], "#cccccc"),
            reduced=self.losses > 0,
            marks=tuple(mark for mark, shown in marks.items() if shown),
        )


def _combat_units(stack: Sequence[June6Unit]) -> int:
    return sum([not unit.counter.support for unit in stack])


def _units_but_one_flak(stack: Sequence[June6Unit]) -> int:
    return len(stack) - (Kind.FLAK in [unit.counter.kind for unit in stack])


STACKING = Stacking(
    StackLimit("9.12", "combat units", 2, _combat_units),
    StackLimit("9.14", "units", 3, _units_but_one_flak),
)
