"""What a scenario says beyond its set-up (PB5)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.grid import HexSet
from hexwar.mechanics import Bar
from hexwar.values import FrozenMap
from hexwar_sicily.key import NUMBERING
from hexwar_sicily.places import SicilyBoard
from hexwar_sicily.units import SicilyUnit

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState

_LAST_TURN_AT_LARGE = 8


@frozen
class Level:
    """A level of victory, for this many `points` or more. The lowest takes all below it."""

    points: int
    winner: Literal["allied", "axis"]
    name: str = "victory"


@frozen(kw_only=True)
class SicilyScenario(Scenario):
    """A scenario.

    An `introductory` one has no special events, supply or replacements, and scores only its own
    `objectives` and the loss of shore units (PB5.1). `restricted` brings in the limits of PB5.2.4,
    which keep the `confined` formations in the west. `initial` and `secondary` list the operations
    that may be planned. `arrivals` and `withdrawals` give units their turns.
    """

    levels: tuple[Level, ...]
    corners: tuple[str, ...] = ()
    calabria: bool = False
    introductory: bool = False
    objectives: FrozenMap[str, int] = FrozenMap()
    support_points: int | None = None
    first_follow_up: int | None = None
    air_transport: FrozenMap[str, int] = FrozenMap()
    airborne_assaults: FrozenMap[str, int] = FrozenMap()
    first_axis_assault: int = 1
    restricted: bool = False
    confined: tuple[str, ...] = ()
    initial: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    arrivals: FrozenMap[str, int] = FrozenMap()
    withdrawals: FrozenMap[str, int] = FrozenMap()
    historical_defences: FrozenMap[str, str] = FrozenMap()
    historical_landings: FrozenMap[str, str] = FrozenMap()


def area(state: SicilyState) -> HexSet:
    """The land that the scenario is played on."""
    rules = state.rules
    return _area(state.board, rules.corners, rules.calabria)


def off_limits(state: SicilyState, unit: SicilyUnit) -> tuple[Bar, ...]:
    """The hexes that the scenario closes to a unit."""
    rules, board = state.rules, state.board
    outside = _outside(board, rules.corners, rules.calabria)
    late = state.turn > _LAST_TURN_AT_LARGE and board.palermo in state.captured
    if late and unit.counter.formation in rules.confined:
        return outside, Bar("PB5.2.4", "the division is kept in the west", _east(board))
    return (outside,)


@lru_cache(maxsize=32)
def _area(board: SicilyBoard, corners: tuple[str, ...], calabria: bool) -> HexSet:
    land = board.land if calabria else board.sicily
    if not corners:
        return land
    columns, rows = zip(*map(_column_and_row, corners), strict=True)
    return board.grid.set(
        hex
        for hex in land
        for column, row in [_column_and_row(hex)]
        if min(columns) <= column <= max(columns) and min(rows) <= row <= max(rows)
    )


@lru_cache(maxsize=32)
def _outside(board: SicilyBoard, corners: tuple[str, ...], calabria: bool) -> Bar:
    rule, beyond = "PB5.1.1" if corners else "PB5.2.1", board.land - _area(board, corners, calabria)
    return Bar(rule, "that hex is outside the scenario's area", beyond)


@lru_cache(maxsize=32)
def _east(board: SicilyBoard) -> HexSet:
    _, last_row = _column_and_row(board.western_limit)
    return board.grid.set(hex for hex in board.land if _column_and_row(hex)[1] > last_row)


def _column_and_row(hex: str) -> tuple[int, int]:
    return NUMBERING.column_and_row(NUMBERING.parse(hex))
