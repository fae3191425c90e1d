"""What entering a hex does to it: control, beachheads, strongpoints (PB2.82, 9.2, 19.43)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from hexwar.combat import Chart
from hexwar.grid import Hex, HexSet
from hexwar_june6.places import CHERBOURG, June6Board
from hexwar_june6.scenario import in_play
from hexwar_june6.supply import sources
from hexwar_june6.units import ALLIED, GERMAN, June6Unit

if TYPE_CHECKING:
    from hexwar_june6.state import June6State


@lru_cache(maxsize=64)
def objective_hexes(board: June6Board, chart: Chart) -> dict[str, HexSet]:
    """The hexes of each place on the victory point chart."""
    return {name: board.named(name) for name in chart.rows if board.named(name)}


@lru_cache(maxsize=64)
def _notable(board: June6Board, chart: Chart) -> frozenset[Hex]:
    groups = (*objective_hexes(board, chart).values(), *board.beaches.values())
    return frozenset(hex for hexes in (*groups, board.hexes("strongpoint")) for hex in hexes)


def controlled(state: June6State, side: str) -> HexSet:
    """The hexes in the playing area whose control is marked, and that are a side's."""
    hexes = in_play(state) & _notable(state.board, state.game.charts.victory)
    # A unit that is set up in a hex has yet to mark it.
    allied = (hexes & (state.occupied(ALLIED) | state.allied_control)) - state.occupied(GERMAN)
    return allied if side == ALLIED else hexes - allied


def fortified(state: June6State, hex: Hex) -> bool:
    """Whether a printed strongpoint still stands in a hex."""
    return hex in state.board.hexes("strongpoint") and hex not in state.razed


def occupy(state: June6State, unit: June6Unit, hexes: Iterable[Hex]) -> June6State:
    """Let a unit take the hexes that it enters."""
    notable = _notable(state.board, state.game.charts.victory)
    for hex in hexes:
        if unit.side == ALLIED and hex in state.delay_points:
            state = remove_delay_point(state, hex, "19.12")
        if hex in notable:
            state = _take(state, unit, hex) if unit.side == ALLIED else _retake(state, hex)
    return state


def traverse(state: June6State, unit: June6Unit, hexes: Iterable[Hex]) -> June6State:
    """Let a unit pass through some hexes. A German takes a hex back only by stopping in it."""
    return occupy(state, unit, hexes) if unit.side == ALLIED else state


def prizes(state: June6State, unit: June6Unit, hexes: Iterable[Hex]) -> set[Hex]:
    """Those of some hexes in which a unit would gain something by passing through."""
    if unit.side != ALLIED:
        return set()

    def marks(state: June6State) -> tuple[frozenset[str], ...]:
        return state.delay_points, state.allied_control, state.razed, state.beachheads

    marked = _notable(state.board, state.game.charts.victory) | state.delay_points
    return {
        h for h in marked.intersection(hexes) if marks(occupy(state, unit, [h])) != marks(state)
    }


def enter(state: June6State, hex: Hex, *units: June6Unit) -> June6State:
    """Put units in a hex, and let them take it."""
    state = state.put(hex, *units)
    for unit in units:
        state = occupy(state, unit, [hex])
    return state


def remove_delay_point(state: June6State, hex: Hex, rule: str) -> June6State:
    """Take a delay point off the map for good."""
    state = state.replace(delay_points=state.delay_points - {hex})
    return state.log(rule, f"the delay point in {hex} is removed")


def _take(state: June6State, unit: June6Unit, hex: Hex) -> June6State:
    state = state.replace(allied_control=state.allied_control | {hex})
    if not unit.counter.support:
        if fortified(state, hex):
            state = state.replace(razed=state.razed | {hex})
            state = state.log("19.43", f"the strongpoint in {hex} is destroyed")
        if hex not in state.razed and hex in sources(state, ALLIED):
            state = state.replace(beachheads=state.beachheads | {hex})
    name = state.board[hex].name
    if name == CHERBOURG:
        state = state.replace(cherbourg_breached=True)
    place = objective_hexes(state.board, state.game.charts.victory).get(name)
    if place and name not in state.captured and not place - state.allied_control:
        state = state.replace(captured=state.captured.set(name, state.turn))
        state = state.log("PB2.82", f"the Allies take {name}")
    return state


def _retake(state: June6State, hex: Hex) -> June6State:
    if hex in state.beachheads:
        state = state.replace(beachheads=state.beachheads - {hex}, razed=state.razed | {hex})
        state = state.log("9.2", f"the beach at {hex} loses its defenders for good")
    if (name := state.board[hex].name) in state.captured:
        state = state.replace(captured=state.captured.without(name))
        state = state.log("PB2.82", f"the Germans retake {name}")
    return state.replace(allied_control=state.allied_control - {hex})
