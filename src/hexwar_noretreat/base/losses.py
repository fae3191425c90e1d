"""Step losses and surrender (R14.7)."""

from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import (
    ALLIED,
    ENEMY,
    GERMAN,
    SURRENDERED,
    NoRetreatUnit,
)


def destroy(state: BaseState, unit: NoRetreatUnit, rule: str, cause: str) -> BaseState:
    """R14.7: a division that is destroyed out of supply surrenders, and the enemy scores."""
    if unit.regular and unit.out_of_supply:
        captors = state.engaged(ALLIED) if state.attack else ()
        nation = next(iter(captors), "") if unit.side == GERMAN else unit.nation
        state = state.remove(unit, SURRENDERED)
        points = state.figure("surrender")
        return state.award(ENEMY[unit.side], points, "R14.7", f"{unit.id} surrenders", nation)
    return state.eliminate(unit, rule, cause)


def lose_step(state: BaseState, unit: NoRetreatUnit, rule: str, cause: str) -> BaseState:
    """Reduce a unit, or destroy one that has a single step."""
    if unit.steps > 1:
        return state.update(unit, losses=1).log(rule, f"{unit.id} loses a step: {cause}")
    return destroy(state, unit, rule, cause)
