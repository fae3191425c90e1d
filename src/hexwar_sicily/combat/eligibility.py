"""Who may attack what, and who may lead (8.1, 9.3.2)."""

from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_sicily.combat.battle import attack_terms, total
from hexwar_sicily.model.markers import Combat, Fire
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import Nation, SicilyUnit
from hexwar_sicily.movement import terrain


def cannot_attack(
    state: SicilyFields, unit: SicilyUnit, hex: Hex, from_hex: str = ""
) -> Refusal | None:
    """Why a unit may not attack an adjacent hex, or join a counterattack led `from_hex`."""
    if unit.target not in ("", hex):
        return Refusal("13.2.4", f"{unit.id} may attack only {unit.target}")
    too_weak = not unit.untried and total(attack_terms(state, unit, hex, from_hex)) < 1
    if unit.artillery or too_weak:
        return Refusal("8.1.3", f"{unit.id} has no attack strength")
    british_airborne = unit.airborne and unit.command is Nation.BRITISH
    if state.rules.restricted and british_airborne and not unit.dropped:
        return Refusal("PB5.2.4", f"{unit.id} attacks only in the turn of its jump")
    if refusal := terrain.impassable(state, unit, unit.place, hex):
        return Refusal("8.1.4", f"{unit.id} could not enter {hex}: {refusal.reason}")
    return None


def cannot_lead(state: SicilyFields, combat: Combat, unit: SicilyUnit) -> Refusal | None:
    """Why an attacker's hex may not be the lead hex (9.3.2, 9.8.1)."""
    attackers = state.units.each(combat.attackers)
    if combat.from_hex:
        elsewhere = unit.hex != combat.from_hex
        return Refusal("9.8.1", "the stack that retreated leads") if elsewhere else None
    if any(other.target for other in attackers):
        return None if unit.target else Refusal("9.3.2", "an invasion hex is the lead hex")
    shaken = {other.hex for other in attackers if other.shaken}
    if unit.hex in shaken and any(other.hex not in shaken for other in attackers):
        return Refusal("9.3.2", "a stack that is supplied and in good order must lead")
    return None


def may_take_the_lead(combat: Combat, unit: SicilyUnit) -> bool:
    """Whether a unit may become its stack's lead unit once the result is known."""
    if unit.side == combat.side:
        return not unit.artillery  # 9.3.5
    supporting = unit.id in combat.fire.get(unit.side, Fire()).guns
    return not (supporting or unit.retreated)  # 9.3.6, 9.6.4
