"""Declaring attacks (8.1, 13.2.4)."""

from attrs import evolve, frozen

from hexwar.grid import Hex
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.series.declared import DeclareAttacks, DeclaredAttack
from hexwar_sicily.combat.eligibility import cannot_attack
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, SicilyUnit
from hexwar_sicily.special.invasion import afloat


def begin_declaration(state: SicilyFields) -> SicilyFields:
    """The phasing side declares its attacks. Invaders that face the enemy need not."""
    return state.push(Declaring(), Then(_declare_landings))


def with_invaders(state: SicilyFields, hex: Hex, attackers: tuple[str, ...]) -> tuple[str, ...]:
    """Some attackers, and all at sea that must attack the same hex."""
    invaders = [unit.id for unit in afloat(state, hex) if not cannot_attack(state, unit, hex)]
    return tuple(dict.fromkeys([*attackers, *invaders]))


@frozen
class Declaring(DeclareAttacks[SicilyFields]):
    """8.1.1: each attack is on one hex, and cannot be called off."""

    rule = "8.1.1"

    def cannot_attack(self, state: SicilyFields, unit: SicilyUnit, hex: Hex) -> Refusal | None:
        return cannot_attack(state, unit, hex)

    def declare(self, state: SicilyFields, attack: DeclaredAttack) -> SicilyFields:
        attackers = with_invaders(state, attack.hexes[0], attack.attackers)
        return DeclareAttacks.declare(self, state, evolve(attack, attackers=attackers))


def _declare_landings(state: SicilyFields) -> SicilyFields:
    """13.2.4: an invasion hex's arrow is a declaration."""
    for hex in dict.fromkeys(unit.target for unit in afloat(state) if state.side == ALLIED):
        opposed = hex in state.occupied(AXIS) and not state.attack_on(hex)
        if opposed and with_invaders(state, hex, ()):
            state = Declaring().declare(state, DeclaredAttack((hex,)))
    return state
