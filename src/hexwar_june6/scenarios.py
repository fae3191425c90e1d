"""What a scenario lays down besides its set-up (PB2 to PB6)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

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
    return next((s for s in state.rules.sectors if unit.id in s.units or not s.units), None)


def dormant(state: June6State, unit: June6Unit) -> bool:
    """Whether a unit's part of a combined scenario has yet to begin."""
    sector = _sector(state, unit)
    return sector is not None and state.turn < sector.first_turn


@lru_cache(maxsize=64)
def _hexes(board: June6Board, sector: Sector) -> HexSet:
    rows = (Grid.rectangle(NUMBERING, *row.split("-")) for row in sector.rows)
    return board.found(hex for row in rows for hex in row.hexes)


def playing_area(state: June6State, unit: June6Unit) -> HexSet:
    """The hexes that a unit may use. A made-up map is open to all."""
    sector = _sector(state, unit)
    if sector is None or (state.sketch and state.sketch.area):
        return state.board.grid.hexes
    return _hexes(state.board, sector)


def exits(state: June6State, unit: June6Unit) -> HexSet:
    """The hexes from which a unit can leave the map or its playing area (8.13)."""
    area = playing_area(state, unit)
    return area & (state.board.rim | (state.board.land - area).adjacent())
