"""Zones of control, the edges of the maps in play, air cover and supply."""

from functools import lru_cache
from typing import TYPE_CHECKING

from hexwar.board import Board
from hexwar.grid import Crossings, HexSet
from hexwar.mechanics import Supply, SupplyPolicy, zone_of_control
from hexwar_noretreat.base.units import ALLIED, ENEMY, Kind, NoRetreatUnit
from hexwar_noretreat.key import SHEETS

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


@lru_cache(maxsize=64)
def overland(board: Board) -> Crossings:
    """The steps from land to land that no trackless ridge closes."""
    closed = board.crossings("ridge") - board.crossings("road")
    return board.grid.crossings.out_of(board.land).into(board.land) - closed


def zone(units: list[NoRetreatUnit], board: Board) -> HexSet:
    """R13.3: every unit but a fort has a zone, which does not cross a strait."""
    held = board.grid.set(unit.hex for unit in units if unit.kind is not Kind.FORT)
    return zone_of_control(board.grid, (held, overland(board) - board.crossings("strait")))


@lru_cache(maxsize=64)
def out_of_play(board: Board, sheets: frozenset[str]) -> HexSet:
    """The hexes of the maps that are not on the table."""
    return board.hexes(*(sheet for sheet in SHEETS if sheet not in sheets))


@lru_cache(maxsize=64)
def edge(board: Board, sheets: frozenset[str], which: str) -> HexSet:
    """The `north_edge` or `south_edge` of the maps in play."""
    laid = [place for place, sheet in enumerate(SHEETS) if sheet in sheets]
    beyond = SHEETS[laid[-1] + 1 :] if which == "north_edge" else SHEETS[: laid[0]]
    rim = board.hexes(which) | board.hexes(*beyond).adjacent()
    return (rim & board.land) - out_of_play(board, sheets)


@lru_cache(maxsize=256)
def towns(board: Board, allied_control: frozenset[str], side: str) -> HexSet:
    """The towns and cities that a side controls."""
    every = board.hexes("town", "city")
    return every & allied_control if side == ALLIED else every - allied_control


@lru_cache(maxsize=256)
def around(hexes: HexSet, radius: int) -> HexSet:
    """The hexes within a radius of some others."""
    return hexes.within(radius)


def air_range(state: "BaseState", figure: str) -> HexSet:
    """R2.13: the hexes within one of the two ranges of an Allied airfield."""
    covered = state.board.grid.nowhere
    for hex in state.board.hexes("airfield") & state.allied_control:
        covered |= around(state.board.grid.set([hex]), state.figure(figure))
    return covered


def trace(state: "BaseState", side: str, sources: HexSet) -> Supply:
    """R12.1: a few hexes overland, then any way by road, clear of the enemy and its zones."""
    board, enemy = state.board, ENEMY[side]
    barred = state.occupied(enemy) | (state.zoc(enemy) - state.occupied(side)) | state.off_limits
    return SupplyPolicy(
        sources=sources,
        overland=((overland(board), 1),),
        length=state.figure("supply range"),
        roads=board.crossings("road"),
        barred=barred,
        contested=board.grid.nowhere,
        road_barred=board.grid.nowhere,
    ).trace()
