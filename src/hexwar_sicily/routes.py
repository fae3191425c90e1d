"""What the pieces on the board do to a move, and how far a unit may go (7.1, 7.2, 7.5)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexwar.mechanics import Bar, Hindrance, Passage, Stop, Toll
from hexwar.series import unheld_zones
from hexwar_sicily.scenario import off_limits
from hexwar_sicily.terrain import costs
from hexwar_sicily.units import ALLIED, ITALY, SicilyUnit

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState


_NO_ITALY = Bar("7.6.2", "the Italy box is closed to the unit", (ITALY,))


def reacting(state: SicilyState, unit: SicilyUnit) -> bool:
    """Whether this is the unit's reaction phase."""
    return state.phase == f"{unit.side} reaction"


def passage(state: SicilyState, unit: SicilyUnit) -> Passage:
    """The judge of a unit's steps in this phase."""
    enemy = state.enemy(unit.side)
    zone = state.zoc(enemy)
    hindrances: list[Hindrance] = [
        Bar("7.1.7", "the enemy holds that hex", state.occupied(enemy)),
        *off_limits(state, unit),
        Toll("16.2.3", "an enemy strongpoint", 1, entering=state.fortified(enemy)),
    ]
    if reacting(state, unit):
        stop = Stop("8.3.3", "an enemy zone ends a reaction", zone)
        hindrances += [unheld_zones(state, unit.side, "8.3.3"), stop, _NO_ITALY]
    else:
        hindrances.append(Toll("7.2.1", "an enemy zone of control", 1, entering=zone))
        hindrances += [_NO_ITALY] if unit.side == ALLIED else []
    return Passage.shared(costs(state, unit), *hindrances, rule="7.3.2")


def allowance(state: SicilyState, unit: SicilyUnit) -> int:
    """A unit's movement points in this phase. Each halving drops its fraction."""
    points = unit.values.move
    second_move = reacting(state, unit) or state.phase == f"{unit.side} motorized"
    for halved in (unit.out_of_supply, unit.disrupted, second_move, unit.landing_cost > 0):
        if halved:  # 5.2.3, 11.3.2, 7.5.2, 8.3.1, 13.2.3
            points //= 2
    return max(points - unit.landing_cost, 0)
