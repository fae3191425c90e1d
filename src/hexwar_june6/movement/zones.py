"""Zones of control (11.0), and the hexes that each side keeps from the other."""

from collections.abc import Iterable

from hexwar.grid import Hex, HexSet
from hexwar.mechanics import zone_of_control
from hexwar_june6.model.places import June6Board
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit


def zone_of(units: Iterable[June6Unit], board: June6Board) -> HexSet:
    """Some units' zone. Support units have none, nor do vehicles in roadless marsh."""
    grid, combat = board.grid, [unit for unit in units if unit.hex and not unit.counter.support]
    return zone_of_control(
        grid,
        (grid.set([unit.hex for unit in combat if not unit.motorized]), grid.crossings),
        (grid.set([unit.hex for unit in combat if unit.motorized]), board.motorized_zone),
    )


def defended(state: June6Fields, side: str) -> HexSet:
    """The hexes that a side would defend: its units', and the Allied beachheads (9.2)."""
    held = state.occupied(side)
    return held | state.board.marked(state.beachheads) if side == ALLIED else held


def closed_to(state: June6Fields, side: str) -> HexSet:
    """The enemy's hexes, and those in its zones that hold no friendly unit."""
    enemy = state.enemy(side)
    return state.occupied(enemy) | (state.zoc(enemy) - state.occupied(side))


def surrounded(state: June6Fields, hex: Hex, side: str) -> bool:
    """Whether every way out of a hex leads to the enemy or into an uncontested zone (22.31)."""
    ways_out = state.rivers.passable.leading_from(state.board.grid.within(hex, 0))
    return not ways_out - closed_to(state, side)
