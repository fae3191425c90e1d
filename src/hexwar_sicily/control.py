"""Who controls which hex, and what passing through changes (3.2)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from hexwar.grid import Grid, HexSet
from hexwar.mechanics import Path, zone_of_control
from hexwar_sicily.places import CATANIA, MESSINA, PALERMO
from hexwar_sicily.scenario import area, victory_hexes
from hexwar_sicily.terrain import costs
from hexwar_sicily.units import ALLIED, AXIS, SicilyUnit
from hexwar_sicily.zones import zone

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState


_AIRFIELDS_FOR_SUPREMACY = 8


def controlled(state: SicilyState, side: str) -> HexSet:
    """The land that a side controls. It is all Axis at first (3.1)."""
    allied = _allied_land(state, _marked(state.board.grid, state.allied_control))
    return allied if side == ALLIED else area(state) - allied


@lru_cache(maxsize=64)
def _marked(grid: Grid, hexes: frozenset[str]) -> HexSet:
    return grid.set(hexes)


def _allied_land(state: SicilyState, marked: HexSet) -> HexSet:
    """What the Allies control, if they were the last to control the `marked` hexes."""
    allied, axis = zone(state, ALLIED), zone(state, AXIS)
    empty = (marked | (allied - axis)) - (axis - allied) - state.occupied(AXIS)
    return (empty | state.occupied(ALLIED)) & area(state)


def settle_control(state: SicilyState) -> SicilyState:
    """Mark the hexes as they are controlled now."""
    return _mark(state, controlled(state, ALLIED))


def _mark(state: SicilyState, now: HexSet) -> SicilyState:
    """Mark the hexes that the Allies control, and note the captures that have consequences."""
    before = _marked(state.board.grid, state.allied_control)
    if now == before:
        return state
    gained, lost = now - before, before - now
    state = state.replace(allied_control=state.allied_control.union(gained).difference(lost))
    for hex in (gained | lost) & victory_hexes(state):
        side = ALLIED if hex in gained else AXIS
        state = state.log("PB4.2", f"{state.board[hex].name or hex} comes under {side} control")
    if MESSINA in gained:
        state = state.replace(messina_bonus=state.game.charts.turn(state.turn).messina)
    if fallen := gained & (PALERMO, CATANIA):
        return state.replace(captured=state.captured.union(fallen))
    return state


def relocate(state: SicilyState, units: Sequence[SicilyUnit], path: Path) -> SicilyState:
    """Take some friends along a path. They take its hexes, and their undisputed zones (3.2)."""
    board, enemy = state.board, state.enemy(units[0].side)
    passed = board.land & path[:-1]
    zones = ((passed, costs(state, unit).crossings) for unit in units if unit.has_zone)
    swept = passed | (zone_of_control(board.grid, *zones) - board.cities - state.zoc(enemy))
    marked = _marked(board.grid, state.allied_control)
    state = state.put(path[-1], *units)
    return _mark(state, _allied_land(state, marked | swept if enemy == AXIS else marked - swept))


def holds_the_airfields(state: SicilyState) -> bool:
    """Whether the Allies control eight airfields (11.4.2, PB4.3)."""
    return len(controlled(state, ALLIED) & state.board.airfields) >= _AIRFIELDS_FOR_SUPREMACY
