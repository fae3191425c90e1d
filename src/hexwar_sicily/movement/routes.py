"""What the pieces on the board do to a move, and how far a unit may go (7.1, 7.2, 7.5)."""

from hexwar.engine import PhaseKind
from hexwar.mechanics import Bar, Hindrance, Passage, Stop, Toll
from hexwar.series.declared import unheld_zones
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, ITALY, SicilyUnit
from hexwar_sicily.movement.area import off_limits
from hexwar_sicily.movement.terrain import costs

_NO_ITALY = Bar("7.6.2", "the Italy box is closed to the unit", (ITALY,))
_SECOND_MOVES = (PhaseKind.REACTION, PhaseKind.MOTORIZED)


def in_phase(state: SicilyFields, unit: SicilyUnit, kind: PhaseKind) -> bool:
    """Whether this is a phase of some kind, and belongs to the unit's side."""
    return state.side == unit.side and state.phase_kind is kind


def judge(state: SicilyFields, unit: SicilyUnit, *hindrances: Hindrance) -> Passage:
    """Return a unit's costs with the bans on every move, retreat and advance, and any others."""
    enemy = Bar("7.1.7", "the enemy holds that hex", state.occupied(state.enemy(unit.side)))
    bans = [enemy, *off_limits(state, unit), *([_NO_ITALY] if unit.side == ALLIED else [])]
    return Passage.shared(costs(state, unit), *bans, *hindrances, rule="7.3.2")


def passage(state: SicilyFields, unit: SicilyUnit) -> Passage:
    """Return the `Passage` of a unit's move in this phase."""
    enemy = state.enemy(unit.side)
    zone = state.zoc(enemy)
    strongpoints = Toll("16.2.3", "an enemy strongpoint", 1, entering=state.fortified(enemy))
    if in_phase(state, unit, PhaseKind.REACTION):
        unheld = unheld_zones(state, unit.side, "8.3.3")
        stop = Stop("8.3.3", "an enemy zone ends a reaction", zone)
        return judge(state, unit, strongpoints, unheld, stop, _NO_ITALY)
    zones = Toll("7.2.1", "an enemy zone of control", 1, entering=zone)
    return judge(state, unit, strongpoints, zones)


def allowance(state: SicilyFields, unit: SicilyUnit) -> int:
    """A unit's movement points in this phase. Each halving drops its fraction."""
    points = unit.values.move
    second_move = state.side == unit.side and state.phase_kind in _SECOND_MOVES
    for halved in (unit.out_of_supply, unit.disrupted, second_move, unit.landing_cost > 0):
        if halved:  # 5.2.3, 11.3.2, 7.5.2, 8.3.1, 13.2.3
            points //= 2
    return max(points - unit.landing_cost, 0)
