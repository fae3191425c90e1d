"""What follows when a unit enters hexes (R2.11, R26.2.1)."""

from collections.abc import Sequence
from typing import Any

from hexwar.grid import HexSet
from hexwar.procedures import Control
from hexwar_noretreat.base.model.decisions import S
from hexwar_noretreat.base.model.key import PLACES, SHEETS
from hexwar_noretreat.base.model.sides import ALLIED
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.routes import eventful_sheets


class PlaceControl(Control[Any]):
    """R2.11: a place changes hands only when a unit enters it."""

    side, marker = ALLIED, "allied_control"

    def places(self, state: BaseFields) -> HexSet:
        return state.board.hexes(*PLACES)

    def claimed(self, state: BaseFields, side: str) -> HexSet:
        return state.board.grid.nowhere


CONTROL = PlaceControl()


def new_sheet(state: BaseFields, hex: str) -> str | None:
    """The map that a hex lies on, if the Allies have yet to reach it."""
    tags = state.board[hex].tags
    for sheet in SHEETS:
        if sheet in tags and sheet not in state.alerted:
            return sheet
    return None


def enter(state: S, unit: NoRetreatUnit, hexes: Sequence[str]) -> S:
    """Take a unit through some hexes, to stand in the last. Only that one may be the enemy's."""
    *passed, last = hexes
    if passed:
        eventful = state.board.hexes(*eventful_sheets(state, unit))
        passed = [hex for hex in passed if hex in eventful]
    for hex in (*passed, last):
        state = _arrive(state.put(hex, unit), unit, hex)
    return state


def _arrive(state: S, unit: NoRetreatUnit, hex: str) -> S:
    allied = unit.side == ALLIED
    if allied and (sheet := new_sheet(state, hex)):
        state = state.alert(sheet)
    if hex in CONTROL.places(state) and (hex in state.allied_control) != allied:
        state = CONTROL.take(state, unit.side, [hex]).capture(hex, unit)
    for index, depot in enumerate(() if allied else state.depots):
        if depot.at == hex:
            state = state.with_depot(index, back=state.turn + state.figure("marker delay"))
            state = state.log("R11.2", f"{unit.id} overruns the {depot.kind} marker in {hex}")
    if allied and not state.armistice and state.ashore() >= state.figure("armistice landings"):
        state = state.declare_armistice()
    return state
