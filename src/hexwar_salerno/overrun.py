"""The automatic DS of the movement phase (8.7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Offer, Step
from hexwar.engine.verbs import ATTACK
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_salerno.battle import ASSUMED_GARRISON, Attack, Occasion
from hexwar_salerno.declaration import declare, too_weak
from hexwar_salerno.eligibility import can_complete
from hexwar_salerno.tables import Effect
from hexwar_salerno.units import ENEMY, Kind

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


@frozen
class Overrun:
    """An automatic DS marker: these units advance from this hex when the combat phase ends."""

    hex: str
    units: tuple[str, ...]


@frozen
class _AdvanceLater:
    def follow(self, state: SalernoState, attack: Attack, effect: Effect) -> SalernoState:
        marker = Overrun(attack.hex, attack.attackers)
        return state.update(*attack.attackers, moved=True).replace(
            overruns=(*state.overruns, marker)
        )


def in_contact(state: SalernoState) -> list[Hex]:
    """The enemy hexes that the phasing side touches, from the map or from an entry area."""
    board, side, at = state.board, state.side, state.units.at
    manned = {area for area in board.areas for unit in at(area) if unit.side == side}
    gates = [hex for area in manned for hex in board.boxes[area].touches]
    return list(state.occupied(ENEMY[side]) & (state.occupied(side).adjacent() | gates))


def overrun_offer(state: SalernoState, then: Step[SalernoState]) -> Offer:
    """Offer each automatic DS that can be made now, and return to a step."""

    def refusal(state: SalernoState, hex: Hex) -> Refusal | None:
        attack = Attack(hex, Occasion.OVERRUN)
        return None if can_complete(state, attack) else too_weak(attack)

    return ATTACK.among(
        state,
        [hex for hex in in_contact(state) if _outmatched(state, hex)],
        lambda state, hex: declare(
            state.push(then), Attack(hex, Occasion.OVERRUN), _AdvanceLater()
        ),
        unless=refusal,
        why_not=lambda _, hex: too_weak(Attack(hex, Occasion.OVERRUN)),
    )


def _outmatched(state: SalernoState, hex: Hex) -> bool:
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
