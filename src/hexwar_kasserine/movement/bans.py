"""The places that are closed alike to a move, a retreat and an advance."""

from hexwar.mechanics import Bar, Passage
from hexwar_kasserine.model.places import SOUTH, out_of_bounds
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit
from hexwar_kasserine.movement import terrain


def everywhere(
    state: KasserineFields, unit: KasserineUnit, rule: str, *, arriving: bool = False
) -> list[Bar]:
    """Return the bans on a unit. `rule` is cited for the enemy's hexes.

    The southern entry area is open to a unit that is `arriving` by it, and then closed (18.2.5).
    """
    found = [Bar("18.1.2", "that is outside the scenario", out_of_bounds(state.board, state.area))]
    shut_out = state.south_closed or (unit.fresh and unit.entry == SOUTH)
    if unit.side == ALLIED and shut_out and not arriving:
        found.append(south(state, "the southern entry area is closed to the unit"))
    return [*found, Bar(rule, "the enemy holds that hex", state.occupied(state.enemy(unit.side)))]


def after_combat(state: KasserineFields, unit: KasserineUnit, rule: str, *further: Bar) -> Passage:
    """Return the `Passage` of a retreat or an advance: a move's terrain and bans, on the map."""
    bans = (closed_boxes(state, rule), *everywhere(state, unit, rule), *further)
    return Passage.shared(terrain.costs(state, unit.counter.gait), *bans, rule=rule)


def south(state: KasserineFields, reason: str) -> Bar:
    """Return a ban on the southern entry area."""
    return Bar("18.2.5", reason, state.board.hexes("south_entry"))


def closed_boxes(state: KasserineFields, rule: str) -> Bar:
    """Return the ban on leaving the map."""
    return Bar(rule, "that box is closed to the unit", tuple(state.board.boxes))
