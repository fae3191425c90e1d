"""Zones of control (11.0), and where each side's units stand."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwar.grid import Hex, HexSet
from hexwar.mechanics import zone_of_control
from hexwar_june6.model.places import June6Board
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit


class Front(NamedTuple):
    """A side's hexes: all that it holds, those with a combat unit, those with several units."""

    held: HexSet
    combat: HexSet
    crowded: HexSet
    zone: HexSet


def front_of(units: Iterable[June6Unit], board: June6Board) -> Front:
    """Where some units stand. Support units have no zone, nor do vehicles in roadless marsh."""
    index = board.grid.index
    held = crowded = on_foot = riding = 0
    for unit in units:
        if unit.hex:
            bit = 1 << index[unit.hex]
            crowded |= held & bit
            held |= bit
            if unit.counter.support:
                continue
            if unit.motorized:
                riding |= bit
            else:
                on_foot |= bit
    grid = board.grid
    zone = zone_of_control(
        grid, (HexSet(grid, on_foot), grid.crossings), (HexSet(grid, riding), board.motorized_zone)
    )
    return Front(HexSet(grid, held), HexSet(grid, on_foot | riding), HexSet(grid, crowded), zone)


def front(state: June6Fields, side: str) -> Front:
    """Where a side stands now."""
    return state.units.derived(side, front_of, state.board)


def defended(state: June6Fields, side: str) -> HexSet:
    """The hexes that a side would defend: its units', and the Allied beachheads (9.2)."""
    held = front(state, side).held
    return held | state.board.marked(state.beachheads) if side == ALLIED else held


def closed_to(state: June6Fields, side: str) -> HexSet:
    """The enemy's hexes, and those in its zones that hold no friendly unit."""
    enemy = front(state, state.enemy(side))
    return enemy.held | (enemy.zone - front(state, side).held)


def surrounded(state: June6Fields, hex: Hex, side: str) -> bool:
    """Whether every way out of a hex leads to the enemy or into an uncontested zone (22.31)."""
    ways_out = state.rivers.passable.leading_from(state.board.grid.within(hex, 0))
    return not ways_out - closed_to(state, side)
