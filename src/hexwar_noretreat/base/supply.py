"""Lines of supply (R12.1)."""

from typing import TYPE_CHECKING

from hexwar.grid import HexSet
from hexwar.mechanics import Supply
from hexwar_noretreat.base.units import ENEMY
from hexwar_noretreat.base.zones import _lines

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


def trace(state: "BaseState", side: str, sources: HexSet) -> Supply:
    """R12.1: a few hexes overland, then any way by road, clear of the enemy and its zones."""
    board, enemy = state.board, ENEMY[side]
    barred = state.occupied(enemy) | (state.zoc(enemy) - state.occupied(side)) | state.off_limits
    return _lines(board, sources, barred, state.figure("supply range"))
