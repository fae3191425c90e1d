"""Supply sources and lines of communication (5.2, 5.3)."""

from functools import reduce
from operator import or_

from hexwar.grid import HexSet
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar.values import map_cache
from hexwar_june6.activation.command import army
from hexwar_june6.model.formations import Army
from hexwar_june6.model.places import CHERBOURG, COMMONWEALTH_BEACHES, OMAHA, UTAH
from hexwar_june6.model.rivers import Rivers
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.movement.zones import closed_to
from hexwar_june6.special.scenarios import on_west_coast

_OVERLAND_HEXES = 2


def omaha_open(state: June6Fields) -> bool:
    """PB2.85: after a landing on the west coast, Omaha must first be taken from the land."""
    return not on_west_coast(state) or not state.board.beaches[OMAHA] - state.allied_control


def beaches(state: June6Fields, nation: Army) -> HexSet:
    """The beach hexes of one of the Allied armies (5.23)."""
    names = list(COMMONWEALTH_BEACHES)
    if nation is Army.US:
        names = [UTAH, state.west_beach, OMAHA if omaha_open(state) else ""]
    return reduce(or_, [state.board.beaches[name] for name in names if name])


def sources(state: June6Fields, side: str) -> HexSet:
    """The sources that serve a whole side, or either of its armies."""
    if side == ALLIED:
        return beaches(state, Army.US) | beaches(state, Army.COMMONWEALTH)
    return state.board.grid.nowhere if state.rules.cut_off else state.board.hexes("german_supply")


def trace(state: June6Fields, side: str, goals: HexSet) -> Supply:
    """Where a side has a line of communication to some sources (5.31, 5.32)."""
    return _trace(state.rivers, side, goals, closed_to(state, side))


@map_cache(64)
def _trace(rivers: Rivers, side: str, goals: HexSet, barred: HexSet) -> Supply:
    board, steps = rivers.board, rivers.passable
    roads = board.roads & steps
    if side == ALLIED:
        roads |= steps.into(goals).out_of(board.road_hexes)
    return SupplyPolicy(
        sources=goals,
        overland=((steps, 1),),
        length=_OVERLAND_HEXES,
        roads=roads,
        barred=barred,
    ).trace()


def lines_of(state: June6Fields, unit: June6Unit) -> Supply:
    """The lines to the sources that one unit may use."""
    if unit.side == ALLIED:
        return trace(state, ALLIED, beaches(state, army(state, unit)))
    goals = sources(state, GERMAN)
    if unit.formation in state.game.named.cherbourg_command and not state.cherbourg_breached:
        goals |= state.board.named(CHERBOURG)
    return trace(state, GERMAN, goals)
