"""The automatic DS of the movement phase (8.7)."""

from hexwar.engine import Offer, Step
from hexwar.engine.verbs import ATTACK
from hexwar.grid import Hex
from hexwar_salerno.combat.battle import ASSUMED_GARRISON, Attack, Occasion
from hexwar_salerno.combat.declaration import declare, too_weak
from hexwar_salerno.combat.eligibility import can_complete
from hexwar_salerno.model.state import Overrun, SalernoFields
from hexwar_salerno.model.tables import Effect
from hexwar_salerno.model.units import Kind


def _advance_later(state: SalernoFields, attack: Attack, effect: Effect) -> SalernoFields:
    overruns = (*state.overruns, Overrun(attack.hex, attack.attackers))
    return state.update(*attack.attackers, moved=True).replace(overruns=overruns)


def in_contact(state: SalernoFields) -> list[Hex]:
    """The enemy hexes that the phasing side touches, from the map or from an entry area."""
    board, side, at = state.board, state.side, state.units.at
    manned = {area for area in board.areas for unit in at(area) if unit.side == side}
    gates = [hex for area in manned for hex in board.boxes[area].touches]
    return list(state.occupied(state.enemy(side)) & (state.occupied(side).adjacent() | gates))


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
    at, side = state.units.at, state.side
    least = (
        ASSUMED_GARRISON if unit.kind is Kind.GARRISON else unit.values.defense
        for unit in at(hex)
        if unit.good_order and not unit.counter.asu
    )
    defense = sum(least)
    around = [u for near in state.board.neighbours(hex) for u in at(near) if u.side == side]
    return sum([unit.values.attack for unit in around if not unit.fought]) >= max(6 * defense, 1)
