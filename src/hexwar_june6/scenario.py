"""What a scenario lays down besides its set-up (PB2 to PB6)."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.grid import Grid, HexSet
from hexwar_june6.forces import Arrival
from hexwar_june6.key import NUMBERING
from hexwar_june6.places import June6Board
from hexwar_june6.tables import FixedTurn
from hexwar_june6.units import June6Unit

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

INVASION_TURN = 1
WEST_COAST = "west-coast"


@frozen(kw_only=True)
class Sector:
    """A playing area, as the ends of its `rows`. It holds its `units`, or else all the others."""

    rows: tuple[str, ...]
    units: frozenset[str] = frozenset()
    first_turn: int = 0


@frozen(kw_only=True)
class June6Scenario(Scenario):
    """A scenario's file. `schedules` picks rows of `arrivals.csv`; `chart`, `scenario_turns.csv`.

    The Allies win with `points_to_win`, and lose at once without `checkpoint_points` at the end of
    the `checkpoint` turn. The rest are special rules: the Germans are `cut_off` (PB4.9); any corps
    serves any division (PB6.41); some units attach without limit (PB6.42), stay `east_of_orne`
    (PB6.102), or are `resting` (PB6.103); unreleased units are put on the map (PB5.3.3); and the
    modes are forced (PB6.101).
    """

    victory: Literal[
        "campaign", "first-week", "cherbourg", "st-lo", "epsom", "caen", "epsom-caen"
    ] = "campaign"
    schedules: tuple[str, ...] = ()
    chart: str = ""
    sectors: tuple[Sector, ...] = ()
    points_to_win: int = 0
    major_victory: int = 0
    checkpoint: int = 0
    checkpoint_points: int = 0
    splitting: bool = True
    cut_off: bool = False
    shared_corps: bool = False
    freely_attached: tuple[str, ...] = ()
    east_of_orne: tuple[str, ...] = ()
    resting: tuple[str, ...] = ()
    resting_from: int = 0
    deploys_unreleased: bool = False
    must_stand: bool = False
    must_attack: tuple[str, ...] = ()

    @cached_property
    def last_start(self) -> int:
        """The turn on which the last of the sectors begins."""
        return max((sector.first_turn for sector in self.sectors), default=0)


def invading(state: June6State) -> bool:
    """Whether this is the turn of 6 June."""
    return state.turn == INVASION_TURN and not state.rules.chart


def on_west_coast(state: June6State) -> bool:
    """Whether the variant of PB2.85 is in play."""
    return bool(state.options[WEST_COAST]) and not state.rules.chart


def fixed_turn(state: June6State) -> FixedTurn | None:
    """What the scenario's chart lays down for this turn, if it is not left to the dice."""
    return state.game.charts.fixed.get((state.rules.chart or "invasion", state.turn))


def arrival(state: June6State, unit: June6Unit) -> Arrival | None:
    """The row of the schedule that brings a unit."""
    schedules = state.game.schedules
    for name in (*([WEST_COAST] if on_west_coast(state) else []), *state.rules.schedules):
        if found := schedules.get((name, unit.id)):
            return found
    return None


def _sector(state: June6State, unit: June6Unit) -> Sector | None:
    for sector in state.rules.sectors:
        if not sector.units or unit.id in sector.units:
            return sector
    return None


def all_awake(state: June6State) -> bool:
    """Whether every part of the scenario has begun."""
    return state.turn >= state.rules.last_start


def dormant(state: June6State, unit: June6Unit) -> bool:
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


@lru_cache(maxsize=64)
def _area(board: June6Board, rows: tuple[str, ...] | None) -> Area:
    hexes = board.grid.hexes
    if rows is not None:
        lines = (Grid.rectangle(NUMBERING, *row.split("-")) for row in rows)
        hexes = board.found(hex for line in lines for hex in line.hexes)
    edge = board.rim | (board.land - hexes).adjacent()
    return Area(hexes, hexes.adjacent() - hexes, hexes & edge)


def playing_area(state: June6State, unit: June6Unit) -> Area:
    """The part of the map that a unit may use. A made-up map is open to all."""
    sector = None if state.sketch and state.sketch.area else _sector(state, unit)
    return _area(state.board, sector.rows if sector else None)


def in_play(state: June6State) -> HexSet:
    """The hexes that any unit may use."""
    rows = tuple(row for sector in state.rules.sectors for row in sector.rows)
    made_up = state.sketch and state.sketch.area
    return _area(state.board, rows if rows and not made_up else None).hexes
