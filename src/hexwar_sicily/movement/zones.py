"""Zones of control, and the air superiority zones (3.4, 11.4)."""

from collections.abc import Callable
from functools import lru_cache

from hexwar.board import CostGraph
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import zone_of_control
from hexwar_sicily.model.places import SicilyBoard
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.tables import Charts
from hexwar_sicily.model.units import ALLIED, AXIS, SicilyUnit
from hexwar_sicily.movement.terrain import Mover

_Costs = Callable[[SicilyBoard, Mover], CostGraph]


def zone(state: SicilyFields, side: str) -> HexSet:
    """The hexes into which a side's units exert a zone of control."""
    game = state.game
    # A bound method tells two variants of one name apart, and is quicker to hash than its game.
    return state.units.derived(side, _zone, game.costs, game.charts, state.board, state.mud)


def _zone(
    units: list[SicilyUnit], costs: _Costs, charts: Charts, board: SicilyBoard, mud: bool
) -> HexSet:
    posts = [(u.hex, u.counter.wheels) for u in units if u.hex and u.has_zone and not u.target]
    return _zone_of(tuple(posts), costs, charts, board, mud)


@lru_cache(maxsize=8)
def _zone_of(
    ashore: tuple[tuple[Hex, tuple[bool, bool]], ...],
    costs: _Costs,
    charts: Charts,
    board: SicilyBoard,
    mud: bool,
) -> HexSet:
    """Most changes to a unit are to its markers, and leave the zone as it was."""
    posts: dict[tuple[bool, bool], list[str]] = {}
    for hex, wheels in ashore:
        posts.setdefault(wheels, []).append(hex)
    groups = (
        (board.grid.set(hexes), costs(board, Mover(charts, *wheels, mud)).crossings)
        for wheels, hexes in posts.items()
    )
    return zone_of_control(board.grid, *groups) - board.cities


def air_superiority(state: SicilyFields, hex: str) -> str:
    """The side in whose air superiority zone a hex lies."""
    axis = not state.air_supremacy and "axis_air_zone" in state.board[hex].tags
    return AXIS if axis else ALLIED


def in_axis_air_zone(state: SicilyFields, *places: str) -> bool:
    """Whether any of some places is a hex of the Axis air superiority zone."""
    return any(air_superiority(state, hex) == AXIS for hex in places if hex in state.board.grid)
