"""The zones in which aircraft hinder movement (11.2.5 to 11.2.7)."""

from fractions import Fraction
from functools import lru_cache

from hexwar.board import Board, CostGraph
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Toll
from hexwar.values import map_cache
from hexwar_kasserine.model.key import ROADS
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALOFT

_ZONE_RADIUS = 2


def interdicted(state: KasserineFields, side: str) -> HexSet:
    """The hexes in which the enemy's aircraft hinder a side (11.2.5, 11.2.7)."""
    missions = [unit.mission for unit in state.units.at(ALOFT) if unit.side != side]
    return _zones(state.board, tuple(missions)) if missions else state.board.grid.nowhere


@lru_cache(maxsize=32)
def _zones(board: Board, missions: tuple[Hex, ...]) -> HexSet:
    targets = board.grid.set(missions)
    roads = board.crossings(*ROADS).leading_from(board.grid.hexes)
    return (targets | (targets.within(_ZONE_RADIUS) & roads)) - board.hexes("woods")


@map_cache(64)
def road_tolls(usual: CostGraph, interdicted: CostGraph, hexes: HexSet) -> tuple[Toll, ...]:
    """What it costs beyond the road rate to follow a road into a zone of interdiction."""
    board = usual.board
    gates = [(box.name, hex) for box in board.boxes.values() for hex in box.touches if hex in hexes]
    by_cost: dict[Fraction, list[tuple[str, str]]] = {}
    for step in (*board.crossings(*ROADS).into(hexes), *gates):
        slow, quick = interdicted.cost(*step), usual.cost(*step)
        if slow is not None and quick is not None and slow > quick:
            by_cost.setdefault(slow - quick, []).append(step)
    return tuple(Toll("11.2.6", "interdiction", n, steps=tuple(by_cost[n])) for n in by_cost)
