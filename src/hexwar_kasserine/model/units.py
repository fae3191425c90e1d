"""Counters and units (2.2, 3.3, 3.4, 3.6)."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import field, frozen

from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs.declared import Count, HexName, Named, Turn
from hexwar.pieces import Counter, Face
from hexwar.series.declared import SeriesUnit

ALLIED, AXIS = "allied", "axis"

READY, USED, ALOFT = "ready", "used", "aloft"
ESCAPING = "escaping"
"""Where Rommel waits between the loss of his hex and the choice of another (15.5.3)."""


class Nation(StrEnum):
    """A counter's nationality (2.2.2)."""

    US = "us"
    BRITISH = "british"
    FRENCH = "french"
    GERMAN = "german"
    ITALIAN = "italian"


class Kind(StrEnum):
    """A counter's type symbol (2.2.6), or one of the two kinds that do not fight (2.2.1)."""

    ARMOR = "armor"
    ARMORED_CAR = "armored_car"
    ARMORED_ANTITANK = "armored_antitank"
    ARMORED_ARTILLERY = "armored_artillery"
    ARTILLERY = "artillery"
    ROCKET = "rocket"
    ANTIAIR = "antiair"
    ANTITANK = "antitank"
    CAVALRY = "cavalry"
    RECON = "recon"
    MECHANIZED = "mechanized"
    MOTORIZED = "motorized"
    MOTORCYCLE = "motorcycle"
    INFANTRY = "infantry"
    MOUNTAIN = "mountain"
    BICYCLE = "bicycle"
    HQ = "hq"
    AIR_BASE = "air_base"
    AIR = "air"
    LEADER = "leader"


class Gait(NamedTuple):
    """What terrain asks of a unit. A `heavy` one is armor or a gun (7.3.5)."""

    motorized: bool
    wades: bool
    heavy: bool
    mountain: bool
    tiger: bool


_ARMOR = (Kind.ARMOR, Kind.ARMORED_CAR, Kind.ARMORED_ANTITANK, Kind.ARMORED_ARTILLERY)
_INFANTRY = (
    Kind.INFANTRY,
    Kind.MOTORIZED,
    Kind.MECHANIZED,
    Kind.MOUNTAIN,
    Kind.MOTORCYCLE,
    Kind.BICYCLE,
)
_COLOURS = {
    Nation.US: "#8f9a5b",
    Nation.BRITISH: "#cfa974",
    Nation.FRENCH: "#a9cbe8",
    Nation.GERMAN: "#9aa39c",
    Nation.ITALIAN: "#8cc27a",
}
_SYMBOLS = {
    Kind.ARMORED_CAR: "armor recon",
    Kind.ARMORED_ANTITANK: "armor antitank",
    Kind.ARMORED_ARTILLERY: "armor artillery",
    Kind.MOTORCYCLE: "infantry motorized",
    Kind.BICYCLE: "infantry",
    Kind.HQ: "headquarters",
    Kind.LEADER: "headquarters",
    Kind.AIR_BASE: "supply",
}


@frozen(kw_only=True)
class KasserineCounter(Counter):
    """One row of `units.csv`.

    `mobility` is the colour behind the allowance (3.6). A counter with `barrage` and `fpf` is
    artillery if it has a `range`, and otherwise an anti-tank unit (16.1.1). `printed` names the
    columns whose bundled figures the rulebook gives.
    """

    nation: Nation
    kind: Kind
    formation: str = ""
    size: Literal["", "I", "II", "III"] = ""
    stacking: Count = 0
    attack: Count = 0
    defense: Count = 0
    move: Count = 0
    mobility: Literal["foot", "yellow", "red"] = "foot"
    reduced_attack: Count = 0
    reduced_defense: Count = 0
    evasion: Count = 0
    zoc: bool = True
    barrage: Count = 0
    fpf: Count = 0
    range: Count = 0
    self_propelled: bool = False
    cas: Count = 0
    interdicts: bool = False
    trait: Literal["", "untried", "depot", "tiger", "commando", "a20"] = ""
    printed: tuple[str, ...] = ()

    @cached_property
    def fights(self) -> bool:
        """Whether this is a combat unit (2.2.1)."""
        return self.kind not in (Kind.AIR, Kind.LEADER)

    @cached_property
    def armor(self) -> bool:
        """Whether the counter shows a vehicle (3.6.3)."""
        return self.kind in _ARMOR

    @cached_property
    def infantry(self) -> bool:
        """Whether it is of the types that build strongpoints and escort tanks (14.3.4, 16.2.2)."""
        return self.kind in _INFANTRY

    @cached_property
    def motorized(self) -> bool:
        """Whether it pays the motorized costs (3.6.2, 3.6.3)."""
        return self.mobility != "foot" or self.armor

    @cached_property
    def artillery(self) -> bool:
        """Whether it has a fire support marker (2.2.4)."""
        return self.range > 0

    @cached_property
    def antitank(self) -> bool:
        """Whether its deployed side says AT (16.1)."""
        return not self.range and self.barrage + self.fpf > 0

    @cached_property
    def deploys(self) -> bool:
        """Whether it has a march mode and a deployed mode (7.6, 16.7.1)."""
        return self.artillery or self.antitank or self.kind is Kind.AIR_BASE

    @cached_property
    def towed(self) -> bool:
        """Whether it has modes and is not self-propelled."""
        return self.deploys and not self.self_propelled

    @cached_property
    def exerts_zoc(self) -> bool:
        """Whether it controls more than its own hex (3.2.4, 3.2.5)."""
        return self.fights and self.zoc

    @cached_property
    def gait(self) -> Gait:
        """What terrain asks of it."""
        return Gait(
            motorized=self.motorized,
            wades=self.mobility == "red" and not self.armor,
            heavy=self.armor or self.deploys,
            mountain=self.kind is Kind.MOUNTAIN,
            tiger=self.trait == "tiger",
        )

    def fault(self) -> str:
        strengths = (self.attack, self.defense, self.reduced_attack, self.reduced_defense)
        others = (self.stacking, self.move, self.evasion, self.barrage, self.fpf, self.range)
        if min(*strengths, *others, self.cas) < 0:
            return "no figure on a counter is less than 0"
        if (self.side == AXIS) != (self.nation in (Nation.GERMAN, Nation.ITALIAN)):
            return f"a {self.nation} unit cannot be on the {self.side} side"
        if self.reduced_defense and (
            self.artillery or self.kind is Kind.HQ or self.trait == "untried"
        ):
            return "artillery, headquarters and untried units have one step"
        return ""


@frozen(slots=False, kw_only=True)
class KasserineUnit(SeriesUnit):
    """A unit with its markers, such as `deployed`, `reserve` and `depleted`.

    A unit that is `due` comes by its `entry` on the turn that it `arrives`, and any unit
    leaves on the turn that it `withdraws`. A garrison waits for its `release` turn. A gun that has
    `fired` this turn is `exhausted` too if its marker went to the used box. Von Koenen is
    `spotted` from the first enemy zone that he enters until his move ends.

    A `fresh` unit has just entered the map, and `group` names its reinforcement group. `spent`
    counts the movement points used, `reacted` marks a reaction move, and `mode_changes` counts a
    gun's changes of mode. An aircraft's `mission` is the hex that it interdicts.
    """

    lasting: ClassVar[tuple[str, ...]] = (*SeriesUnit.lasting, "withdraws")

    counter: KasserineCounter = field(hash=False, repr=False)
    deployed: bool = False
    reserve: bool = False
    depleted: bool = False
    exhausted: bool = False
    mission: HexName = ""
    arrives: Turn = 0
    entry: Annotated[str, Named("box")] = ""
    withdraws: Turn = 0
    release: Turn = 0
    group: Annotated[str, Named("group", optional=True)] = ""
    fresh: bool = False
    reacted: bool = False
    spotted: bool = False
    spent: Fraction = Fraction(0)
    mode_changes: Count = 0

    @property
    def full_steps(self) -> int:
        return 2 if self.counter.reduced_defense else int(self.counter.fights)

    @property
    def untried(self) -> bool:
        """Whether nobody knows its strengths yet (4.2)."""
        return self.counter.trait == "untried" and not self.proved

    @property
    def attack(self) -> int:
        """The attack strength that it shows now; for an untried unit, the nominal one."""
        if self.proved:
            return self.proved[0]
        return self.counter.reduced_attack if self.losses else self.counter.attack

    @property
    def defense(self) -> int:
        """The defense strength that it shows."""
        if self.proved:
            return self.proved[-1]
        return self.counter.reduced_defense if self.losses else self.counter.defense

    def face(self) -> Face:
        counter = self.counter
        marks = {
            "deployed": self.deployed,
            "reserve": self.reserve,
            "oos": self.out_of_supply,
            "depleted": self.depleted,
            "garrison": self.release,
        }
        return Face(
            label=self.identity or counter.name or self.id,
            values=self._values(),
            symbol=_SYMBOLS.get(counter.kind, counter.kind.value),
            size=counter.size,
            colour=_COLOURS[counter.nation],
            reduced=self.losses > 0,
            marks=tuple(mark for mark, shown in marks.items() if shown),
        )

    def _values(self) -> str:
        counter = self.counter
        if not counter.fights:
            return str(counter.cas or counter.move)
        if self.deployed and counter.kind is not Kind.AIR_BASE:
            return f"{counter.barrage}-{counter.fpf}-{counter.range or 'AT'}"
        strengths = "?" if self.untried else f"{self.attack}-{self.defense}"
        return f"{strengths}-{counter.move}"


def _points(stack: Sequence[KasserineUnit]) -> int:
    return sum([unit.counter.stacking for unit in stack])


STACKING = Stacking(StackLimit("3.3.2", "stacking points", 8, _points))
