"""The land that a scenario is played on, and the hexes that it closes to a unit (PB5)."""

from functools import lru_cache

from hexwar.grid import HexSet
from hexwar.mechanics import Bar
from hexwar_sicily.model.key import NUMBERING
from hexwar_sicily.model.places import SicilyBoard
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit

_LAST_TURN_UNCONFINED = 8


def area(state: SicilyFields) -> HexSet:
    """The land that the scenario is played on."""
    rules = state.rules
    return _area(state.board, rules.corners, rules.calabria)


def off_limits(state: SicilyFields, unit: SicilyUnit) -> tuple[Bar, ...]:
    """The hexes that the scenario closes to a unit."""
    rules, board = state.rules, state.board
    outside = _outside(board, rules.corners, rules.calabria)
    late = state.turn > _LAST_TURN_UNCONFINED and board.palermo in state.captured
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
