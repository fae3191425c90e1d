"""The formations, units and hexes that the playbook singles out, and the bots' plans."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from attrs import frozen

from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, cells
from hexwar_june6.model.map_key import NUMBERING


class Named(NamedTuple):
    """`named.csv`: for each special rule, whom or what it applies to."""

    cherbourg_command: tuple[str, ...]
    """The formations that keep to Cherbourg, and draw supply from it (PB1.11)."""
    set_up_in_caen: tuple[str, ...]
    """The formations whose units in Caen may set up in any of its hexes (PB1.12)."""
    utah_strongpoint: tuple[str, ...]
    """The hexes on or beside which the strongpoint behind Utah sets up (PB1.12)."""
    longer_drop: tuple[str, ...]
    """The divisions that may drop farther from their beach, north of the Douve (PB1.51)."""
    forward_defense: tuple[str, ...]
    """The divisions that the German's first chit brings forward (PB2.84)."""
    sent_east: tuple[str, ...]
    """The formations and groups that the Allies' sixth chit takes out of the game (PB2.84)."""
    lands_by_sea: tuple[str, ...]
    """The units that reinforce Cherbourg in its scenario's variant (PB4.10.2)."""


@frozen(kw_only=True)
class _NamedRow:
    role: str
    names: tuple[str, ...]


@frozen(kw_only=True)
class _PlanRow:
    formation: str
    places: tuple[str, ...]


def _checked(pack: Pack, file: str, kind: str, known: Collection[str], name: str) -> str:
    """A bundled file is not checked, since a user's other files may lack what it names."""
    return cells.one_of(kind, known, name) if file in pack.overrides else name


def read_named(pack: Pack, known: Collection[str]) -> Named:
    """Return `named.csv`. `known` holds every formation, group and unit."""

    def check(row: _NamedRow) -> _NamedRow:
        role = cells.one_of("role", Named._fields, row.role)
        if role == "utah_strongpoint":
            return _NamedRow(role=role, names=tuple(map(NUMBERING.tidy, row.names)))
        names = (_checked(pack, "named.csv", "name", known, name) for name in row.names)
        return _NamedRow(role=role, names=tuple(names))

    rows = pack.rows("named.csv", _NamedRow, check, key="role")
    given = [row.role for row in rows]
    if missing := [role for role in Named._fields if role not in given]:
        raise PackError(*(Fault("named.csv", f"row {role!r} is missing") for role in missing))
    return Named(**{row.role: row.names for row in rows})


def read_plans(
    pack: Pack, formations: Collection[str], towns: Collection[str]
) -> Mapping[str, tuple[str, ...]]:
    """Return the places that a bot sends each formation to in the campaign, in order."""

    def check(row: _PlanRow) -> _PlanRow:
        name = _checked(pack, "plans.csv", "formation", formations, row.formation)
        places = (_checked(pack, "plans.csv", "place", towns, place) for place in row.places)
        return _PlanRow(formation=name, places=tuple(places))

    rows = pack.rows("plans.csv", _PlanRow, check, key="formation")
    return {row.formation: row.places for row in rows}
