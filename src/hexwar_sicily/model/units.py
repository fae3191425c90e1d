"""Counters, the markers that a unit can carry, and the boxes that hold units (2.2, 3.8, 7.6)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import field, frozen

from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs.declared import Count, Named
from hexwar.pieces import DUE, WITHDRAWN, Counter, Face
from hexwar.series.declared import SeriesUnit

ALLIED, AXIS = "allied", "axis"

AFRICA, ITALY = "africa", "italy"
HOME = {ALLIED: AFRICA, AXIS: ITALY}
"""Each side's holding box (7.6.1)."""
INVASION, FOLLOW_UP, EMERGENCY = "invasion", "follow-up", "emergency"
"""The Allied staging boxes (7.7)."""
EVACUATION = "evacuation"
"""Axis units that have fled Sicily, and are not yet in Italy (13.6.2)."""
CUP = "cup"
"""Ersatz units that have not been raised (15.3.1)."""
BOXES = (AFRICA, INVASION, FOLLOW_UP, EMERGENCY, EVACUATION, CUP, DUE, WITHDRAWN)

REACTION_GROUP = "reaction"
RESERVES = {
    "46th": "PB4.5.3",
    "group-a": "PB4.5.4",
    "group-b": "PB4.5.4",
    "brimstone-us": "PB4.5.5",
    "brimstone-br": "PB4.5.5",
    REACTION_GROUP: "PB4.5.6",
}
"""Each group, with the rule that scores its commitment."""
GroupName = Annotated[str, Named("group", among=RESERVES)]


class Nation(StrEnum):
    """Whose army a unit belongs to."""

    US = "us"
    FRENCH = "french"
    BRITISH = "british"
    CANADIAN = "canadian"
    GERMAN = "german"
    ITALIAN = "italian"


class Kind(StrEnum):
    """The unit types that the rules tell apart. A `shore` unit is a beach or port unit (6.1)."""

    INFANTRY = "infantry"
    MOUNTAIN = "mountain"
    BLACKSHIRT = "blackshirt"
    PARACHUTE = "parachute"
    GLIDER = "glider"
    COMMANDO = "commando"
    ENGINEER = "engineer"
    RECON = "recon"
    ARMOR = "armor"
    ANTITANK = "antitank"
    ARTILLERY = "artillery"
    ARMORED_ARTILLERY = "armored_artillery"
    SHORE = "shore"
    COASTAL = "coastal"
    ERSATZ = "ersatz"


class Values(NamedTuple):
    """The figures on one side of a counter."""

    attack: int
    defense: int
    move: int
    efficiency: int


UNTRIED = (Kind.COASTAL, Kind.ERSATZ)
_GUNS = (Kind.ARTILLERY, Kind.ARMORED_ARTILLERY)
_AIRBORNE = (Kind.PARACHUTE, Kind.GLIDER)
_COMMANDS = {Nation.FRENCH: Nation.US, Nation.CANADIAN: Nation.BRITISH}
_COLOURS = {
    Nation.US: "#8fae6e",
    Nation.FRENCH: "#8fb0d0",
    Nation.BRITISH: "#e3a857",
    Nation.CANADIAN: "#d98a6a",
    Nation.GERMAN: "#b4b7b2",
    Nation.ITALIAN: "#d9d48f",
}
_SYMBOLS = {
    Kind.BLACKSHIRT: "infantry",
    Kind.PARACHUTE: "airborne",
    Kind.ARMORED_ARTILLERY: "armor artillery",
    Kind.COASTAL: "garrison",
    Kind.ERSATZ: "infantry",
}


@frozen(kw_only=True)
class SicilyCounter(Counter):
    """A counter. An untried one's figures stand in until it is revealed.

    `towed` units pay motorized costs without being motorized (7.5.2). A shore unit has a beach side
    if it has a `capacity`, and a port side if it has a `port_bonus`. `group` names the reserve
    whose commitment costs victory points (PB4.5). `printed` names the figures that the rules give.
    """

    nation: Nation
    kind: Kind
    size: str = ""
    formation: str = ""
    group: GroupName = ""
    mobility: Literal["foot", "motorized", "towed"] = "foot"
    zoc: bool = True
    irreplaceable: bool = False
    stacking: Count
    steps: Count = 1
    attack: Count
    defense: Count
    move: Count
    efficiency: Count
    reduced_attack: Count = 0
    reduced_defense: Count = 0
    reduced_efficiency: Count = 0
    support: Count = 0
    range: Count = 0
    capacity: Count = 0
    port_bonus: Count = 0
    improved_bonus: Count = 0
    printed: tuple[str, ...] = ()

    @cached_property
    def sides(self) -> tuple[Values, Values]:
        """The figures at full strength, and reduced."""
        return (
            Values(self.attack, self.defense, self.move, self.efficiency),
            Values(self.reduced_attack, self.reduced_defense, self.move, self.reduced_efficiency),
        )

    @cached_property
    def wheels(self) -> tuple[bool, bool]:
        """Whether it pays motorized costs, and whether it needs a road in the mountains (7.3.5)."""
        heavy = self.kind is Kind.ARMOR or self.kind in _GUNS or self.mobility == "towed"
        return self.mobility != "foot", heavy

    def fault(self) -> str:
        others = (self.stacking, self.support, self.range, self.capacity, self.port_bonus)
        if min(*self.sides[0], *self.sides[1], *others, self.improved_bonus) < 0:
            return "no figure can be less than 0"
        if self.steps not in (1, 2):
            return f"a unit has 1 or 2 steps, not {self.steps}"
        if self.steps > 1 and self.kind in (Kind.SHORE, *UNTRIED):
            return f"a {self.kind} unit has one step"
        if (self.side == AXIS) != (self.nation in (Nation.GERMAN, Nation.ITALIAN)):
            return f"a {self.nation} unit cannot be {self.side}"
        return ""


@frozen(slots=False, kw_only=True)
class SicilyUnit(SeriesUnit):
    """A unit with its markers, such as `disrupted`.

    A unit at sea has a `target` on the coast, and `port` is set once a shore unit is turned to its
    port side (6.1.3). `jumped` lasts for the game. `dropped`, `transported`, `attacked`, `defended`
    and `evaded` last for a turn. `landing_cost` (in movement points), `fired`, `retreated` and
    `countered` (it has counterattacked) last for a phase.
    """

    lasting: ClassVar[tuple[str, ...]] = (*SeriesUnit.lasting, "jumped")

    counter: SicilyCounter = field(hash=False, repr=False)
    disrupted: bool = False
    port: bool = False
    target: str = ""
    jumped: bool = False
    dropped: bool = False
    transported: bool = False
    attacked: bool = False
    defended: bool = False
    evaded: bool = False
    landing_cost: int = 0
    retreated: bool = False
    countered: bool = False

    @property
    def full_steps(self) -> int:
        return self.counter.steps

    @property
    def values(self) -> Values:
        """The figures that the counter shows now."""
        return Values(*self.proved) if self.proved else self.counter.sides[self.losses > 0]

    @property
    def kind(self) -> Kind:
        """The unit's type."""
        return self.counter.kind

    @property
    def nation(self) -> Nation:
        """The unit's army."""
        return self.counter.nation

    @property
    def command(self) -> Nation:
        """14.2.1: the French count as Americans, and the Canadians as British."""
        return _COMMANDS.get(self.counter.nation, self.counter.nation)

    @property
    def untried(self) -> bool:
        """Whether nobody knows the unit's figures yet (14.1.2, 15.3.1)."""
        return not self.proved and self.counter.kind in UNTRIED

    @property
    def motorized(self) -> bool:
        """Whether it may evade, react and move in the motorized phase (7.5.2)."""
        return self.counter.mobility == "motorized"

    @property
    def artillery(self) -> bool:
        """Whether it is artillery of any kind."""
        return self.counter.kind in _GUNS

    @property
    def airborne(self) -> bool:
        """Whether it is a parachute or glider unit."""
        return self.counter.kind in _AIRBORNE

    @property
    def elite(self) -> bool:
        """Whether it is an Allied airborne or commando unit (9.3.4, PB4.4.2)."""
        return self.side == ALLIED and (self.airborne or self.counter.kind is Kind.COMMANDO)

    @property
    def shore(self) -> bool:
        """Whether it is a beach or port unit."""
        return self.counter.kind is Kind.SHORE

    @property
    def beach(self) -> bool:
        """Whether it is a shore unit that shows its beach side."""
        return self.counter.capacity > 0 and not self.port

    @property
    def has_zone(self) -> bool:
        """Whether it exerts a zone of control once it is ashore (3.4.2)."""
        return self.counter.zoc and not self.disrupted

    @property
    def shaken(self) -> bool:
        """Whether it is out of supply or disrupted."""
        return self.out_of_supply or self.disrupted

    def face(self) -> Face:
        counter, (attack, defense, move, efficiency) = self.counter, self.values
        figures = f"{attack}-{defense}-{move} E{efficiency}"
        symbol = _SYMBOLS.get(counter.kind, str(counter.kind))
        if self.untried:
            figures = f"?-?-{move}"
        elif self.artillery:
            figures = f"({counter.support})-{defense}-{move} R{counter.range}"
        elif self.shore:
            figures = f"Beach {counter.capacity}" if self.beach else f"Port +{counter.port_bonus}"
            symbol = "naval" if self.beach else "supply"
        elif self.motorized and counter.kind is Kind.INFANTRY:
            symbol = "infantry motorized"
        marks = ("oos",) * self.out_of_supply + ("dis",) * self.disrupted + ("fired",) * self.fired
        label = self.identity or counter.name or self.id
        colour = _COLOURS[counter.nation]
        return Face(label, figures, symbol, counter.size, colour, self.losses > 0, marks)


def _stacking_points(stack: Sequence[SicilyUnit]) -> int:
    return sum([unit.counter.stacking for unit in stack])


STACKING = Stacking(StackLimit("3.5.1", "stacking points", 11, _stacking_points))
