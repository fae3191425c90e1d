"""Declaring attacks (8.1, 13.2.4)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.grid import Hex
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.series.declared import DeclareAttacks, DeclaredAttack
from hexwar_sicily.eligibility import cannot_attack
from hexwar_sicily.invasion import afloat
from hexwar_sicily.units import ALLIED, AXIS, SicilyUnit

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState


def begin_declaration(state: SicilyState) -> SicilyState:
    """The phasing side declares its attacks. Invaders that face the enemy need not."""
    return state.push(Declaring(), Then(_declare_landings))


def with_invaders(state: SicilyState, hex: Hex, attackers: tuple[str, ...]) -> tuple[str, ...]:
    """Some attackers, and all at sea that must attack the same hex."""
    invaders = [unit.id for unit in afloat(state, hex) if not cannot_attack(state, unit, hex)]
    return tuple(dict.fromkeys([*attackers, *invaders]))


@frozen
class Declaring(DeclareAttacks["SicilyState"]):
    """8.1.1: each attack is on one hex, and cannot be called off."""

    rule = "8.1.1"

    def cannot_attack(self, state: SicilyState, unit: SicilyUnit, hex: Hex) -> Refusal | None:
        return cannot_attack(state, unit, hex)

    def declare(self, state: SicilyState, attack: DeclaredAttack) -> SicilyState:
        attackers = with_invaders(state, attack.hexes[0], attack.attackers)
        return DeclareAttacks.declare(self, state, evolve(attack, attackers=attackers))


def _declare_landings(state: SicilyState) -> SicilyState:
    """13.2.4: an invasion hex's arrow is a declaration."""
    for hex in dict.fromkeys(unit.target for unit in afloat(state) if state.side == ALLIED):
        opposed = hex in state.occupied(AXIS) and not state.attack_on(hex)
        if opposed and with_invaders(state, hex, ()):
            state = Declaring().declare(state, DeclaredAttack((hex,)))
    return state
