"""Zones of control (R13.3)."""

from hexwar.board import Board
from hexwar.grid import Crossings, HexSet
from hexwar.mechanics import zone_of_control
from hexwar.values import map_cache
from hexwar_noretreat.base.model.places import overland
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import Kind, NoRetreatUnit


def zone(units: list[NoRetreatUnit], board: Board) -> HexSet:
    """R13.3: every unit but a fort has a zone, which does not cross a strait."""
    held = board.grid.set([u.hex for u in units if u.hex and u.kind is not Kind.FORT])
    return zone_of_control(board.grid, (held, _zone_crossings(board)))


@map_cache(64)
def _zone_crossings(board: Board) -> Crossings:
    return overland(board) - board.crossings("strait")


def unopposed_zones(state: BaseFields, side: str) -> HexSet:
    """The hexes in the enemy's zones of control that hold no unit of a side."""
    return state.zoc(state.enemy(side)) - state.occupied(side)
