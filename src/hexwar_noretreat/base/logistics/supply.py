"""Lines of supply (R12.1)."""

from functools import lru_cache

from hexwar.board import Board
from hexwar.grid import HexSet
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar_noretreat.base.model.places import overland
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.movement.zones import unopposed_zones


def trace(state: BaseFields, side: str, sources: HexSet) -> Supply:
    """R12.1: a few hexes overland, then any way by road, clear of the enemy and its zones."""
    board, enemy = state.board, state.enemy(side)
    barred = state.occupied(enemy) | unopposed_zones(state, side) | state.off_limits
    return _lines(board, sources, barred, state.figure("supply range"))


@lru_cache(maxsize=16)
def _lines(board: Board, sources: HexSet, barred: HexSet, length: int) -> Supply:
    return SupplyPolicy(
        sources=sources,
        overland=((overland(board), 1),),
        length=length,
        roads=board.crossings("road"),
        barred=barred,
    ).trace()
