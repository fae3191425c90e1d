"""Formations, their activation markers, and the schedules of arrival (6.1, 7.1, 10.1)."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve, frozen

from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count, Named, Signed, Turn, UnitName
from hexwar_june6.model.places import AREAS, BEACHES
from hexwar_june6.model.units import ALLIED, GERMAN


class Army(StrEnum):
    """A nationality. The British and the Canadians are one."""

    US = "us"
    COMMONWEALTH = "commonwealth"
    GERMAN = "german"


class Type(StrEnum):
    """A kind of formation. A `GARRISON` has no marker; an `UNASSIGNED` unit awaits a corps."""

    INFANTRY = "infantry"
    ARMORED = "armored"
    CORPS = "corps"
    GARRISON = "garrison"
    UNASSIGNED = "unassigned"


CORPS_MARKERS = {Army.US: "US-corps", Army.COMMONWEALTH: "CW-corps", Army.GERMAN: "GE-corps"}
FREE_OPERATIONS = {ALLIED: "allied-ops", GERMAN: "german-ops"}
MARKER_NAMES = {
    CORPS_MARKERS[Army.US]: "the US corps",
    CORPS_MARKERS[Army.COMMONWEALTH]: "the Commonwealth corps",
    CORPS_MARKERS[Army.GERMAN]: "the German corps",
    **dict.fromkeys(FREE_OPERATIONS.values(), "free operations"),
}
MARKERS_EACH = 2
MarkerName = Annotated[str, Named("marker")]


@frozen(kw_only=True)
class Formation:
    """A row of `formations.csv`. Only an Allied division has a parent `corps` (6.11)."""

    id: str
    name: str = ""
    army: Army
    type: Type
    corps: str = ""
    ss: bool = False

    @property
    def side(self) -> str:
        """Whose formation this is."""
        return GERMAN if self.army is Army.GERMAN else ALLIED

    @property
    def division(self) -> bool:
        """Whether this is a division."""
        return self.type in (Type.INFANTRY, Type.ARMORED)

    @property
    def marker(self) -> str:
        """The activation marker that activates it, if there is one (7.11)."""
        if self.type in (Type.CORPS, Type.UNASSIGNED):
            return CORPS_MARKERS[self.army]
        return self.id if self.division else ""


@frozen(kw_only=True)
class Arrival:
    """A row of `arrivals.csv`: units that come on a `turn`, or when their `group` is committed.

    `entry` lists the landing boxes or entry areas to choose among, or else the hexes to enter by;
    for a parachute unit, its historical drop zone. `markers` counts the free activation markers.
    """

    schedule: str
    turn: Turn
    units: tuple[UnitName, ...]
    entry: tuple[str, ...] = ()
    markers: Count = 0
    reduced_efficiency: bool = False
    release: Signed | None = None
    group: Annotated[str, Named("group")] = ""

    @property
    def by_hex(self) -> bool:
        """Whether `entry` names hexes."""
        return not set(self.entry) <= {*BEACHES, *AREAS}


@frozen(kw_only=True)
class _Group:
    group: str
    release: Signed
    entry: tuple[Annotated[str, Named("entry area")], ...]


def read_formations(pack: Pack) -> dict[str, Formation]:
    """The formations, by id."""
    ids = [row.id for row in pack.rows("formations.csv", Formation, key="id")]
    pack.needs.define("formation", ids, "formations.csv")

    def check(row: Formation) -> Formation:
        return evolve(row, corps=row.corps and cells.one_of("corps", ids, row.corps))

    return {row.id: row for row in pack.rows("formations.csv", Formation, check, key="id")}


def read_arrivals(pack: Pack) -> list[Arrival]:
    """Every schedule's rows. Those of a reinforcement group take its entry and release number."""
    groups = {row.group: row for row in pack.rows("groups.csv", _Group, key="group")}
    pack.needs.define("group", groups, "groups.csv")

    def check(row: Arrival) -> Arrival:
        if group := groups.get(row.group):
            return evolve(row, entry=group.entry, release=group.release)
        if not (row.entry or row.group):
            raise ValueError("an arrival needs an entry or a group")
        if row.entry and not any(character.isdigit() for character in row.entry[0]):
            boxes = (cells.one_of("entry", (*BEACHES, *AREAS), box) for box in row.entry)
            return evolve(row, entry=tuple(boxes))
        return row

    arrivals = [
        evolve(row, entry=pack.needs.find("hex", row.entry, "arrivals.csv")) if row.by_hex else row
        for row in pack.rows("arrivals.csv", Arrival, check)
    ]
    pack.needs.define("schedule", (row.schedule for row in arrivals), "arrivals.csv")
    pack.needs.require("schedule", "west-coast")
    return arrivals
