"""Counters, and the markers that a unit can carry (2.3)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from attrs import field, frozen

from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs.declared import Count, Named, Turn
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN, Counter, Face, Unit

ALLIED, GERMAN = "allied", "german"

OFFSHORE = "offshore"
"""The assault wave, before the invasion."""
RESERVE = "reserve"
"""The floating reserve (18.3)."""
TRANSFER = "transfer"
"""At sea, halfway through a two-turn transfer (18.4.4)."""
SURRENDERED = "surrendered"
"""Lost to isolation, and beyond replacement (16.5.6)."""
BEACHHEAD_DROP, DEEP_DROP = "beachhead_drop", "deep_drop"
"""The entries of airborne reinforcements (21.6.1)."""
LOST = (ELIMINATED, SURRENDERED)
OUT_OF_PLAY = frozenset((*LOST, OFFSHORE, DUE, WITHDRAWN))


class Nation(StrEnum):
    """Britain and Canada count as one nation, the Commonwealth."""

    US = "us"
    CW = "cw"
    GERMAN = "german"


class Kind(StrEnum):
    """The unit types of 2.3.3. Rangers are commandos."""

    INFANTRY = "infantry"
    AIRBORNE = "airborne"
    GLIDER = "glider"
    ENGINEER = "engineer"
    COMMANDO = "commando"
    BEACHHEAD = "beachhead"
    GARRISON = "garrison"
    MOTORIZED = "motorized"
    PANZERGRENADIER = "panzergrenadier"
    RECON = "recon"
    TANK = "tank"
    TANK_DESTROYER = "tank_destroyer"
    DIVISION_ASU = "division_asu"
    CORPS_ASU = "corps_asu"
    NEBELWERFER = "nebelwerfer"


class Order(StrEnum):
    """How well a unit holds together (13.1.1)."""

    GOOD = "good"
    DISRUPTED = "disrupted"
    FULL_RETREAT = "full retreat"


class SupplyMarker(StrEnum):
    """What the last supply check found (16.1, 16.5.1)."""

    SUPPLIED = "supplied"
    OUT_OF_SUPPLY = "out of supply"
    ISOLATED = "isolated"


class Values(NamedTuple):
    """The figures on one side of a counter."""

    attack: int
    defense: int
    move: int
    stacking: int


_ASUS = (Kind.DIVISION_ASU, Kind.CORPS_ASU, Kind.NEBELWERFER)
_TANKS = (Kind.TANK, Kind.TANK_DESTROYER)
_COLOURS = {
    "green": "#8fae6e",
    "khaki": "#e3a857",
    "brown": "#b98a5c",
    "grey": "#b4b7b2",
    "blue": "#8fb0d0",
}
_SYMBOLS = {
    Kind.AIRBORNE: "infantry airborne",
    Kind.GLIDER: "infantry glider",
    Kind.BEACHHEAD: "naval",
    Kind.MOTORIZED: "infantry motorized",
    Kind.PANZERGRENADIER: "mechanized",
    Kind.TANK: "armor",
    Kind.TANK_DESTROYER: "armor antitank",
    Kind.DIVISION_ASU: "artillery",
    Kind.CORPS_ASU: "artillery",
    Kind.NEBELWERFER: "rocket",
}
_ECHELONS = {Kind.DIVISION_ASU: "XX", Kind.CORPS_ASU: "XXX", Kind.NEBELWERFER: "III"}


@frozen(kw_only=True)
class SalernoCounter(Counter):
    """A counter with no `formation` is independent. `remnant` names the pool of its third step."""

    nation: Nation
    kind: Kind
    colour: Literal["green", "khaki", "brown", "grey", "blue"] = "grey"
    formation: str = ""
    eighth_army: bool = False
    quality: Literal["low", "normal", "elite"] = "normal"
    tank: Count = 0
    range: Count = 0
    steps: Count = 1
    attack: Count
    defense: Count
    move: Count
    stacking: Count
    reduced_attack: Count = 0
    reduced_defense: Count = 0
    reduced_move: Count = 0
    reduced_stacking: Count = 0
    remnant: Annotated[str, Named("remnant")] = ""
    remnant_attack: Count = 0
    remnant_defense: Count = 0
    remnant_move: Count = 0
    arrives: Turn = 0
    entry: Annotated[str, Named("entry")] = ""

    @cached_property
    def sides(self) -> tuple[Values, ...]:
        """The figures after no loss, one, and two."""
        return (
            Values(self.attack, self.defense, self.move, self.stacking),
            Values(
                self.reduced_attack, self.reduced_defense, self.reduced_move, self.reduced_stacking
            ),
            Values(self.remnant_attack, self.remnant_defense, self.remnant_move, 1),
        )

    @cached_property
    def asu(self) -> bool:
        """Whether this is an artillery support unit."""
        return self.kind in _ASUS

    @cached_property
    def beachhead(self) -> bool:
        """Whether this is a beachhead unit."""
        return self.kind is Kind.BEACHHEAD

    @cached_property
    def vehicle(self) -> bool:
        """Whether this is a tank, reconnaissance or artillery unit."""
        return self.asu or self.kind in (*_TANKS, Kind.RECON)

    @cached_property
    def mechanized(self) -> bool:
        """Whether the unit pays mechanized costs."""
        return self.vehicle or self.kind in (Kind.MOTORIZED, Kind.PANZERGRENADIER)

    @cached_property
    def silhouette(self) -> bool:
        """Whether this is a tank battalion, of which one stacks free (4.3)."""
        return self.kind in _TANKS and self.stacking <= 1

    def fault(self) -> str:
        if not 1 <= self.steps <= len(self.sides):
            return f"a unit has 1 to {len(self.sides)} steps, not {self.steps}"
        if min(self.tank, self.range, *map(min, self.sides)) < 0:
            return "no figure on a counter is below 0"
        if (self.nation is Nation.GERMAN) != (self.side == GERMAN):
            return f"a {self.nation} unit is not on the {self.side} side"
        return ""


@frozen(slots=False, kw_only=True)
class SalernoUnit(Unit):
    """A combat unit with its markers. A three-step unit with two `losses` is a remnant.

    `order` says whether it is disrupted, and `supply` whether it is in supply. `half_effective`
    (5.7), `trucked` (5.8) and `replaced` (it took a replacement) are markers. `fired`, `moved`,
    `fought` and `retreated` say what it has already done.
    """

    counter: SalernoCounter = field(hash=False, repr=False)
    losses: int = 0
    order: Order = Order.GOOD
    supply: SupplyMarker = SupplyMarker.SUPPLIED
    half_effective: bool = False
    trucked: bool = False
    replaced: bool = False
    fired: bool = False
    held: bool = False
    """Not yet released to move (19.2)."""
    dropped: bool = False
    """Landed from the air in this turn (21.6.3)."""
    bound_for: str = ""
    """The port that a two-turn transfer leads to."""
    moved: bool = False
    marched: bool = False
    """Moved too far to attack: by extended movement, or into an entry area."""
    fought: bool = False
    retreated: bool = False

    @property
    def steps(self) -> int:
        return 0 if self.box in LOST else self.counter.steps - self.losses

    @property
    def values(self) -> Values:
        """The figures that the unit shows now."""
        return self.counter.sides[self.losses]

    @property
    def kind(self) -> Kind:
        """The unit's type."""
        return self.counter.kind

    @property
    def is_remnant(self) -> bool:
        """Whether a remnant counter stands for the unit (10.4)."""
        return self.losses == 2

    @property
    def elite(self) -> bool:
        """Whether the unit is elite. No remnant is."""
        return self.counter.quality == "elite" and not self.is_remnant

    @property
    def quality(self) -> int:
        """Troop quality as a die modifier."""
        return self.elite - (self.counter.quality == "low")

    @property
    def good_order(self) -> bool:
        """Whether the unit is neither disrupted nor in full retreat."""
        return self.order is Order.GOOD

    @property
    def routed(self) -> bool:
        """Whether the unit is in full retreat."""
        return self.order is Order.FULL_RETREAT

    @property
    def supplied(self) -> bool:
        """Whether the unit is free of an out-of-supply marker."""
        return self.supply is SupplyMarker.SUPPLIED

    @property
    def mechanized(self) -> bool:
        """Whether the unit is mechanized, or rides in trucks."""
        return self.trucked or self.counter.mechanized

    @property
    def landing_points(self) -> int:
        """What the unit costs to ship (18.4.3)."""
        return max(self.values.stacking, 1)

    def face(self) -> Face:
        counter, (attack, defense, move, _) = self.counter, self.values
        values = f"{attack}-{'?' if self.kind is Kind.GARRISON else defense}-{move}"
        marks = {
            "rout" if self.routed else "dis": not self.good_order,
            "iso" if self.supply is SupplyMarker.ISOLATED else "oos": not self.supplied,
            "½": self.half_effective,
            "truck": self.trucked,
            "repl": self.replaced,
            "fired": self.fired,
        }
        regiment = "X" if counter.nation is Nation.CW else "III"
        return Face(
            label=counter.name or self.id,
            values=f"S-({defense})-{move}" if counter.asu else values,
            symbol=_SYMBOLS.get(self.kind, self.kind),
            size=_ECHELONS.get(self.kind) or ("", "II", regiment)[min(counter.stacking, 2)],
            colour=_COLOURS[counter.colour],
            reduced=self.losses > 0,
            marks=tuple(mark for mark, shown in marks.items() if shown),
        )


def stacking_points(stack: Sequence[SalernoUnit]) -> int:
    """A stack's points. One silhouetted tank unit stacks free (4.3)."""
    points = sum([unit.values.stacking for unit in stack])
    return points - any(unit.counter.silhouette and unit.values.stacking for unit in stack)


STACKING = Stacking(StackLimit("4.1", "stacking points", 6, stacking_points))
