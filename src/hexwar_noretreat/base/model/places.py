"""Sets of hexes that the rules name: maps in play, their edges, towns and air cover."""

from hexwar.board import Board
from hexwar.grid import Crossings, Grid, HexSet
from hexwar.values import map_cache
from hexwar_noretreat.base.model.key import PLACES, SHEETS
from hexwar_noretreat.base.model.sides import ALLIED
from hexwar_noretreat.base.model.units import Depot


@map_cache(64)
def overland(board: Board) -> Crossings:
    """The steps from land to land that no trackless ridge closes."""
    closed = board.crossings("ridge") - board.crossings("road")
    return board.grid.crossings.out_of(board.land).into(board.land) - closed


@map_cache(64)
def out_of_play(board: Board, sheets: frozenset[str]) -> HexSet:
    """The hexes of the maps that are not on the table."""
    return board.hexes(*(sheet for sheet in SHEETS if sheet not in sheets))


@map_cache(64)
def edge(board: Board, sheets: frozenset[str], which: str) -> HexSet:
    """The `north_edge` or `south_edge` of the maps in play."""
    laid = [place for place, sheet in enumerate(SHEETS) if sheet in sheets]
    beyond = SHEETS[laid[-1] + 1 :] if which == "north_edge" else SHEETS[: laid[0]]
    rim = board.hexes(which) | board.hexes(*beyond).adjacent()
    return (rim & board.land) - out_of_play(board, sheets)


@map_cache(256)
def towns(
    board: Board, sheets: frozenset[str], allied_control: frozenset[str], side: str
) -> HexSet:
    """The towns and cities that a side controls, on some maps."""
    every = board.hexes("town", "city") - out_of_play(board, sheets)
    return every & allied_control if side == ALLIED else every - allied_control


@map_cache(64)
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


@map_cache(256)
def _around(grid: Grid, hexes: HexSet, radius: int) -> HexSet:
    """The grid is part of the key, since the same hexes on two maps make equal sets."""
    return hexes.within(radius)


@map_cache(64)
def air_range(board: Board, allied_control: frozenset[str], radius: int) -> HexSet:
    """R2.13: the hexes within a radius of an Allied airfield."""
    covered = board.grid.nowhere
    for hex in board.hexes("airfield") & allied_control:
        covered |= around(board.grid.set([hex]), radius)
    return covered
