"""The automatic DS of the movement phase (8.7)."""

from hexwar.engine import Offer, Step
from hexwar.engine.verbs import ATTACK
from hexwar.grid import Hex
from hexwar_salerno.combat.battle import ASSUMED_GARRISON, Attack, Occasion, contributing, half
from hexwar_salerno.combat.declaration import declare, too_weak
from hexwar_salerno.combat.eligibility import adjacent_units, can_complete
from hexwar_salerno.model.state import Overrun, SalernoFields
from hexwar_salerno.model.tables import Effect
from hexwar_salerno.model.units import Kind, SalernoUnit


def _advance_later(state: SalernoFields, attack: Attack, effect: Effect) -> SalernoFields:
    overruns = (*state.overruns, Overrun(attack.hex, attack.attackers))
    return state.update(*attack.attackers, moved=True).replace(overruns=overruns)


def in_contact(state: SalernoFields) -> list[Hex]:
    """The enemy hexes that the phasing side touches, from the map or from an entry area."""
    board, side = state.board, state.side
    enemy, touched = state.occupied(state.enemy(side)), state.occupied(side).adjacent()
    for area in state.units.places & board.areas if enemy & board.gates else ():
        if any(unit.side == side for unit in state.units.at(area)):
            touched |= board.boxes[area].touches
    return list(enemy & touched)


def overrun_offer(state: SalernoFields, then: Step[SalernoFields]) -> Offer:
    """Offer each automatic DS that can be made now, and return to a step."""

    def attack(hex: Hex) -> Attack:
        return Attack(hex, occasion=Occasion.OVERRUN, follow_up=_advance_later)

    return ATTACK.among(
        state,
        [
            hex
            for hex in in_contact(state)
            if _outmatched(state, hex) and can_complete(state, attack(hex))
        ],
        lambda state, hex: declare(state.push(then), attack(hex)),
        why_not=lambda _, hex: too_weak(attack(hex)),
    )


def _outmatched(state: SalernoFields, hex: Hex) -> bool:
    """A quick test that spares most hexes the full one: is there anything like six to one?"""
    attack = 0
    for unit in adjacent_units(state, hex):
        if not (unit.fought or unit.marched) and unit.good_order:
            attack += unit.values.attack
    return attack > 0 and attack >= 6 * sum(map(_least_defense, contributing(state.units.at(hex))))


def _least_defense(unit: SalernoUnit) -> int:
    strength = ASSUMED_GARRISON if unit.kind is Kind.GARRISON else unit.values.defense
    return strength if unit.good_order else half(strength)
