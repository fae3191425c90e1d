"""The formations, units and hexes that the playbook singles out, and the bots' plans."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from attrs import frozen

from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, declared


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
    role: Annotated[str, declared.Named("role", among=Named._fields)]
    names: tuple[str, ...] = ()


@frozen(kw_only=True)
class _PlanRow:
    formation: Annotated[str, declared.Named("formation", optional=True)]
    places: tuple[Annotated[str, declared.Named("town", optional=True)], ...]


def read_named(pack: Pack) -> Named:
    """Return `named.csv`, or raise `PackError`."""
    rows = {row.role: row.names for row in pack.rows("named.csv", _NamedRow, key="role")}
    if missing := [role for role in Named._fields if role not in rows]:
        raise PackError(*(Fault("named.csv", f"row {role!r} is missing") for role in missing))
    kinds = dict.fromkeys(rows, "formation or unit") | {"utah_strongpoint": "hex"}
    return Named(*(pack.needs.find(kinds[role], rows[role], "named.csv") for role in Named._fields))


def read_plans(pack: Pack) -> Mapping[str, tuple[str, ...]]:
    """Return the places that a bot sends each formation to in the campaign, in order."""
    return {row.formation: row.places for row in pack.rows("plans.csv", _PlanRow, key="formation")}
