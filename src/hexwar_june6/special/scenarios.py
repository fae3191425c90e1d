"""What the scenario in play lays down: its turns, arrivals and playing areas (PB2 to PB6)."""

from typing import NamedTuple

from hexwar.grid import Grid, HexSet
from hexwar.values import map_cache
from hexwar_june6.model.charts import FixedTurn
from hexwar_june6.model.formations import Arrival
from hexwar_june6.model.map_key import NUMBERING
from hexwar_june6.model.places import June6Board
from hexwar_june6.model.scenario import Sector
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import June6Unit

INVASION_TURN = 1
WEST_COAST = "west-coast"


def invading(state: June6Fields) -> bool:
    """Whether this is the turn of 6 June."""
    return state.turn == INVASION_TURN and not state.rules.chart


def on_west_coast(state: June6Fields) -> bool:
    """Whether the variant of PB2.85 is in play."""
    return bool(state.options[WEST_COAST]) and not state.rules.chart


def fixed_turn(state: June6Fields) -> FixedTurn | None:
    """What the scenario's chart lays down for this turn, if it is not left to the dice."""
    return state.game.charts.fixed.get((state.rules.chart or "invasion", state.turn))


def arrival(state: June6Fields, unit: June6Unit) -> Arrival | None:
    """The row of the schedule that brings a unit."""
    schedules = state.game.schedules
    for name in (*([WEST_COAST] if on_west_coast(state) else []), *state.rules.schedules):
        if found := schedules.get((name, unit.id)):
            return found
    return None


def _sector(state: June6Fields, unit: June6Unit) -> Sector | None:
    for sector in state.rules.sectors:
        if not sector.units or unit.id in sector.units:
            return sector
    return None


def all_awake(state: June6Fields) -> bool:
    """Whether every part of the scenario has begun."""
    return state.turn >= state.rules.last_start


def dormant(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit's part of a combined scenario has yet to begin."""
    if all_awake(state):
        return False
    sector = _sector(state, unit)
    return sector is not None and state.turn < sector.first_turn


class Area(NamedTuple):
    """A playing area's `hexes`, those just `beyond` it, and the `exits` that leave it (8.13)."""

    hexes: HexSet
    beyond: HexSet
    exits: HexSet


@map_cache(64)
def _area(board: June6Board, rows: tuple[str, ...] | None) -> Area:
    hexes = board.grid.hexes
    if rows is not None:
        lines = (Grid.rectangle(NUMBERING, *row.split("-")) for row in rows)
        hexes = board.found(hex for line in lines for hex in line.hexes)
    edge = board.rim | (board.land - hexes).adjacent()
    return Area(hexes, hexes.adjacent() - hexes, hexes & edge)


def playing_area(state: June6Fields, unit: June6Unit) -> Area:
    """The part of the map that a unit may use. A made-up map is open to all."""
    sector = None if state.sketch and state.sketch.area else _sector(state, unit)
    return _area(state.board, sector.rows if sector else None)


def in_play(state: June6Fields) -> HexSet:
    """The hexes that any unit may use."""
    rows = tuple(row for sector in state.rules.sectors for row in sector.rows)
    made_up = state.sketch and state.sketch.area
    return _area(state.board, rows if rows and not made_up else None).hexes
