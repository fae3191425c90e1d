"""The advance after combat (9.7, 13.2.5, 13.2.6)."""

from collections.abc import Sequence

from attrs import frozen

from hexwar.mechanics import Passage
from hexwar.pieces import ids
from hexwar.procedures import AdvanceAfterCombat
from hexwar.rules import Refusal
from hexwar_sicily.combat.counterattack import Counterattack
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, SicilyUnit
from hexwar_sicily.movement.routes import judge
from hexwar_sicily.special.evacuation import evacuate
from hexwar_sicily.special.invasion import afloat, go_ashore


def aftermath(state: SicilyFields) -> SicilyFields:
    """Push the advance and the counterattack; or, if the attack failed, evacuate its invaders."""
    combat, state = state.fight, state.replace(combat=None)
    invaders = afloat(state, combat.hex) if combat.side == ALLIED else []
    victors = state.survivors(combat.attackers)
    if state.units.at(combat.hex) or combat.last_stand or combat.repulsed or not victors:
        return evacuate(state, invaders)
    if not combat.from_hex:
        state = state.push(Counterattack(state.enemy(combat.side), combat.hex, combat.defenders))
    return occupy(state, combat.hex, victors)


def occupy(state: SicilyFields, hex: str, attackers: Sequence[SicilyUnit]) -> SicilyFields:
    """Invaders must enter the empty hex, and the attackers on land may."""
    on_land = ids(unit for unit in attackers if not unit.target)
    if attackers and attackers[0].side == ALLIED:
        state = go_ashore(state, afloat(state, hex), "13.2.6")
    return state.push(Advance(on_land, vacated=(hex,))) if on_land else state


@frozen
class Advance(AdvanceAfterCombat[SicilyFields]):
    """9.7.3: into the attacked hex and no further, whatever the enemy's zones."""

    rule = "9.7.2"

    def cannot_advance(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        return None if unit.values.move else Refusal("14.1.6", f"{unit.id} cannot move at all")

    def passage(self, state: SicilyFields, unit: SicilyUnit) -> Passage:
        return judge(state, unit)
