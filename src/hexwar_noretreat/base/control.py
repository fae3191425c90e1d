"""What follows when a unit enters hexes (R2.11, R26.2.1)."""

from collections.abc import Sequence
from functools import lru_cache

from hexwar.board import Board
from hexwar.grid import HexSet
from hexwar_noretreat.base.cards import S
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import (
    ALLIED,
    NoRetreatUnit,
)
from hexwar_noretreat.key import MAINLAND, PLACES, SHEETS


def new_sheet(state: BaseState, hex: str) -> str | None:
    """The map that a hex lies on, if the Allies have yet to reach it."""
    tags = state.board[hex].tags
    for sheet in SHEETS:
        if sheet in tags and sheet not in state.alerted:
            return sheet
    return None


@lru_cache(maxsize=64)
def _eventful(board: Board, alerted: frozenset[str]) -> HexSet:
    """The hexes that a unit cannot pass unnoticed: places, and maps that are new to the Allies."""
    return board.hexes(*PLACES, *(sheet for sheet in SHEETS if sheet not in alerted))


def enter(state: S, unit: NoRetreatUnit, hexes: Sequence[str]) -> S:
    """Take a unit through some hexes, to stand in the last."""
    allied = unit.side == ALLIED
    eventful = _eventful(state.board, state.alerted)
    depots = [depot.at for depot in state.depots]
    for hex in [*(hex for hex in hexes[:-1] if hex in eventful or hex in depots), hexes[-1]]:
        state = state.put(hex, unit)
        if allied and (sheet := new_sheet(state, hex)):
            state = state.alert(sheet)
        if not PLACES.isdisjoint(state.board[hex].tags) and (hex in state.allied_control) != allied:
            state = state.capture(hex, unit)
        for index, depot in enumerate(() if allied else state.depots):
            if depot.at == hex:
                state = state.with_depot(index, back=state.turn + state.figure("marker delay"))
                state = state.log("R11.2", f"{unit.id} overruns the {depot.kind} marker in {hex}")
    if allied and not state.armistice:
        mainland = state.board.hexes(*MAINLAND)
        ashore = sum(other.place in mainland for other in state.units.on_map(ALLIED))
        if ashore >= state.figure("armistice landings"):
            state = state.declare_armistice()
    return state
