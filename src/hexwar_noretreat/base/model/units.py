"""Counters, units, boxes and the port and landing markers (R2, R21)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs.declared import Count, HexName, Named, Turn
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN, Counter, Face, Unit
from hexwar_noretreat.base.model.sides import (
    ALLIED,
    BRITISH,
    GERMAN,
    ITALIAN,
    NATIONS,
    US,
    NationName,
)

RESERVE, GARRISON, POOL, SETUP, SURRENDERED = "reserve", "garrison", "pool", "set-up", "surrendered"
BOXES = (RESERVE, GARRISON, POOL, DUE, SETUP, SURRENDERED, WITHDRAWN)
PORT, LANDING = "port", "landing"

_COLOURS = {US: "#9db877", BRITISH: "#c9a26b", GERMAN: "#a9b0b5", ITALIAN: "#e3d97f"}


class Kind(StrEnum):
    """What a counter is."""

    INFANTRY = "infantry"
    MOUNTAIN = "mountain"
    AIRBORNE = "airborne"
    COMMANDO = "commando"
    MECHANIZED = "mechanized"
    ARMOR = "armor"
    KAMPFGRUPPE = "kampfgruppe"
    FORT = "fort"


@frozen(kw_only=True)
class NoRetreatCounter(Counter):
    """A row of units.csv. A counter with no `reduced_strength` has one step.

    A reinforcement has the turn on which it `arrives`, or the `entry` event that brings it. An
    Italian has the `post` at which it appears.
    """

    nation: Literal["us", "british", "german", "italian"]
    kind: Kind
    strength: Count
    move: Count
    reduced_strength: Count = 0
    elite: bool = False
    arrives: Turn = 0
    withdraws: Turn = 0
    entry: Literal["rome", "first-invasion", "second-invasion", "north"] | None = None
    post: HexName = ""
    co_belligerent: Literal["corps", "group"] | None = None

    @property
    def cup(self) -> str:
        """The counter's column of untried.csv; empty if it is never untried."""
        if self.kind is Kind.FORT:
            return "fort"
        if self.nation != ITALIAN:
            return ""
        return "field" if self.strength > 1 else "coastal"

    def fault(self) -> str:
        if (self.nation in NATIONS[ALLIED]) != (self.side == ALLIED):
            return f"a unit of the {self.side} side cannot be {self.nation}"
        if self.strength < 1 or min(self.reduced_strength, self.move) < 0:
            return "a strength is at least 1, and no figure is less than nothing"
        return ""


@frozen(slots=False, kw_only=True)
class NoRetreatUnit(Unit):
    """A unit with its markers: `losses`, `out_of_supply`, `moved` and `fought`.

    `rolled` is the strength found for an Italian or a fort, which only the Germans know while it is
    `hidden`. `due` overrides the turn of arrival. A `lent` unit serves the other Allied command.
    """

    # A loan lasts for the turn, so a lent unit that is lost still counts against the limit.
    lasting: ClassVar[tuple[str, ...]] = ("lent",)

    counter: NoRetreatCounter = field(hash=False, repr=False)
    losses: int = 0
    rolled: int = 0
    hidden: bool = False
    out_of_supply: bool = False
    moved: bool = False
    fought: bool = False
    lent: bool = False
    due: Count = 0

    @property
    def nation(self) -> str:
        """Whose colour the counter has."""
        return self.counter.nation

    @property
    def kind(self) -> Kind:
        """What the counter is."""
        return self.counter.kind

    @property
    def local(self) -> bool:
        """Whether this is a fort or an Axis Italian: untried at first, and always in supply."""
        return self.counter.kind is _FORT or self.nation == ITALIAN

    @property
    def regular(self) -> bool:
        """Whether this is a square counter of a field army, which can be rebuilt or surrender."""
        return not self.local and self.counter.kind is not _KAMPFGRUPPE

    @property
    def mobile(self) -> bool:
        """Whether the unit is armored or mechanized."""
        return self.kind in (Kind.ARMOR, Kind.MECHANIZED)

    @property
    def untried(self) -> bool:
        """Whether the unit's true strength has yet to be shown (R21.2)."""
        return self.local and (self.hidden or not self.rolled)

    @property
    def strength(self) -> int:
        """The strength that the counter shows; an untried one's is nominal."""
        if self.local and not self.untried:
            return self.rolled
        return self.counter.reduced_strength if self.losses else self.counter.strength

    @property
    def steps(self) -> int:
        if self.box in (ELIMINATED, SURRENDERED):
            return 0
        return 2 if self.counter.reduced_strength and not self.losses else 1

    def face(self) -> Face:
        symbols = {Kind.KAMPFGRUPPE: "infantry", Kind.MECHANIZED: "infantry mechanized"}
        sizes = {Kind.KAMPFGRUPPE: "III", Kind.COMMANDO: "X", Kind.FORT: ""}
        marks = {"oos": self.out_of_supply, "lent": self.lent}
        return Face(
            label=self.counter.name or self.id,
            values=f"{'?' if self.untried else self.strength}-{self.counter.move}",
            symbol=symbols.get(self.kind, self.kind),
            size=sizes.get(self.kind, "XX"),
            colour=_COLOURS[self.nation],
            reduced=self.losses > 0,
            marks=tuple(mark for mark, shown in marks.items() if shown),
        )


@frozen
class Depot:
    """A port or landing marker. It is `at` a place, or else in hand from the turn it is `back`."""

    kind: Annotated[str, Named("marker", among=(PORT, LANDING))]
    nation: NationName
    at: Annotated[str, Named("place", optional=True)] = ""
    back: int = 0


_FORT, _KAMPFGRUPPE = Kind.FORT, Kind.KAMPFGRUPPE  # An enum's member is slow to look up.


def _troops(stack: Sequence[NoRetreatUnit]) -> int:
    return len([unit for unit in stack if unit.counter.kind is not _FORT])


def _forts(stack: Sequence[NoRetreatUnit]) -> int:
    return len([unit for unit in stack if unit.counter.kind is _FORT])


def _divisions(stack: Sequence[NoRetreatUnit]) -> int:
    return len([unit for unit in stack if unit.side == GERMAN and unit.regular])


STACKING = Stacking(
    StackLimit("R13.4", "units", 3, _troops),
    StackLimit("R13.4", "German divisions", 2, _divisions),
    StackLimit("R13.4", "forts", 1, _forts),
)
