"""Zones of control, the edges of the maps in play, air cover, and the judge of a move."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from hexwar.board import Board
from hexwar.grid import Crossings, Grid, HexSet
from hexwar.mechanics import Bar, Close, Passage, Stop, zone_of_control
from hexwar_noretreat.base.terrain import Mover
from hexwar_noretreat.base.units import ALLIED, Depot, Kind, NoRetreatUnit
from hexwar_noretreat.key import PLACES, SHEETS

if TYPE_CHECKING:
    from hexwar_noretreat.base.game import BaseGame
    from hexwar_noretreat.base.state import BaseState


@lru_cache(maxsize=64)
def overland(board: Board) -> Crossings:
    """The steps from land to land that no trackless ridge closes."""
    closed = board.crossings("ridge") - board.crossings("road")
    return board.grid.crossings.out_of(board.land).into(board.land) - closed


def zone(units: list[NoRetreatUnit], board: Board) -> HexSet:
    """R13.3: every unit but a fort has a zone, which does not cross a strait."""
    held = board.grid.set([u.hex for u in units if u.hex and u.kind is not Kind.FORT])
    return zone_of_control(board.grid, (held, _zone_crossings(board)))


@lru_cache(maxsize=64)
def _zone_crossings(board: Board) -> Crossings:
    return overland(board) - board.crossings("strait")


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
def towns(
    board: Board, sheets: frozenset[str], allied_control: frozenset[str], side: str
) -> HexSet:
    """The towns and cities that a side controls, on some maps."""
    every = board.hexes("town", "city") - out_of_play(board, sheets)
    return every & allied_control if side == ALLIED else every - allied_control


@lru_cache(maxsize=64)
def possessions(
    board: Board, allied_control: frozenset[str], depots: tuple[Depot, ...], side: str
) -> HexSet:
    """The places that a side controls, and for the Allies the hexes of their markers too."""
    places = board.hexes(*PLACES)
    if side == ALLIED:
        return (places & allied_control) | [depot.at for depot in depots]
    return places - allied_control


def around(hexes: HexSet, radius: int) -> HexSet:
    """The hexes within a radius of some others."""
    return _around(hexes.grid, hexes, radius)


@lru_cache(maxsize=256)
def _around(grid: Grid, hexes: HexSet, radius: int) -> HexSet:
    """The grid is part of the key, since the same hexes on two maps make equal sets."""
    return hexes.within(radius)


def air_range(state: "BaseState", figure: str) -> HexSet:
    """R2.13: the hexes within one of the two ranges of an Allied airfield."""
    return _air_range(state.board, state.allied_control, state.figure(figure))


@lru_cache(maxsize=64)
def _air_range(board: Board, allied_control: frozenset[str], radius: int) -> HexSet:
    covered = board.grid.nowhere
    for hex in board.hexes("airfield") & allied_control:
        covered |= around(board.grid.set([hex]), radius)
    return covered


@lru_cache(maxsize=16)
def passage(
    game: "BaseGame",
    cost_rules: object,  # Part of the key only: two variants of one name may differ in it.
    board: Board,
    road_hexes: int,
    enemy: HexSet,
    zone: HexSet,
    possessions: HexSet,
    closed: HexSet,
) -> Passage:
    """R13: the judge of a move. A point buys `road_hexes` of road; with 0, roads are no help."""
    mover = Mover(tuple(game.charts.costs.items()), Fraction(1, road_hexes) if road_hexes else None)
    slips = board.grid.crossings.out_of(zone).into(zone)
    return Passage(
        game.costs(board, mover),
        Bar("R13.1", "the enemy holds that hex", enemy),
        Bar("R7.3", "that map is not in play", closed),
        Stop("R13.3", "an enemy zone of control ends the move", zone),
        Stop("R2.11", "an enemy town, port or marker ends the move", possessions),
        Close("R13.3", "no unit steps from one enemy zone hex to another", slips),
        rule="R13.1",
    )
