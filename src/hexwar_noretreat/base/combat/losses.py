"""Step losses and surrender (R14.7)."""

from attrs import frozen

from hexwar.engine import facts
from hexwar.procedures import TakeLosses
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import SURRENDERED, NoRetreatUnit


def destroy(state: BaseFields, unit: NoRetreatUnit, rule: str, cause: str) -> BaseFields:
    """R14.7: a division that is destroyed out of supply surrenders, and the enemy scores."""
    if unit.regular and unit.out_of_supply:
        captors = state.engaged(ALLIED) if state.attack else ()
        nation = next(iter(captors), "") if unit.side == GERMAN else unit.nation
        text, lost = f"{unit.id} is taken prisoner", facts.eliminate(unit, SURRENDERED)
        state = state.remove(unit, SURRENDERED).log("R14.7", text, lost)
        points = state.figure("surrender")
        return state.award(state.enemy(unit.side), points, "R14.7", f"{unit.id} surrenders", nation)
    return state.eliminate(unit, rule, cause)


def lose_step(state: BaseFields, unit: NoRetreatUnit, rule: str, cause: str) -> BaseFields:
    """Reduce a unit, or destroy one that has a single step."""
    if unit.steps > 1:
        state = state.update(unit, losses=1)
        return state.log(rule, f"{unit.id} loses a step: {cause}", facts.loss(unit))
    return destroy(state, unit, rule, cause)


@frozen
class Loss(TakeLosses[BaseFields]):
    """The first of a side's commands that is in the combat chooses the unit."""

    rule, prompt = "R14.7", "take a step from a unit"

    def player(self, state: BaseFields) -> str:
        return state.seat_for(state.engaged(state.unit(self.units[0]).side)[0])

    def lose(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        return lose_step(state, unit, self.rule, "combat")
