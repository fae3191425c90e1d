"""The end of a combat, and the advance (R14.10)."""

from attrs import frozen

from hexwar.mechanics import Passage
from hexwar.procedures import AdvanceAfterCombat
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.passages import judge


def end_combat(state: BaseFields) -> BaseFields:
    """Clear the attack. Its units may enter a vacated hex, unless they met a counterblow."""
    attack = state.attack
    assert attack
    state = state.replace(attack=None)
    if attack.counterblow or state.units.at(attack.hex):
        return state
    return state.push(Advance(attack.attackers, vacated=(attack.hex,)))


@frozen
class Advance(AdvanceAfterCombat[BaseFields]):
    rule, prompt = "R14.10", "advance a unit into the vacated hex, or be done"

    def passage(self, state: BaseFields, unit: NoRetreatUnit) -> Passage:
        return judge(state, unit, self.rule)  # Zones of control do not hinder it.
