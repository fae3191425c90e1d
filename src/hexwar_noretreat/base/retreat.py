"""Retreat (R14.9)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Automatic, Offer, verbs
from hexwar_noretreat.base import zones
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.control import enter
from hexwar_noretreat.base.losses import lose_step
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import ENEMY, NoRetreatUnit


def _refuges(state: BaseState, unit: NoRetreatUnit) -> list[str]:
    """R14.9: hexes at the full distance, by a way that is clear of the enemy and its open zones.

    What would end a move ends a retreat, so the way does not pass an enemy town or marker (R2.11).
    """
    enemy, grid = ENEMY[unit.side], state.board.grid
    closed = state.occupied(enemy) | (state.zoc(enemy) - state.occupied(unit.side))
    front, stops = grid.set([unit.hex]), state.possessions(enemy) - [unit.place]
    for distance in range(1, state.figure("retreat") + 1):
        onward = zones.overland(state.board).leading_from(front - stops) - closed - state.off_limits
        front = onward & grid.ring(unit.place, distance)
    return [hex for hex in front if unit.counter.move and state.has_room(hex, unit)]


@frozen
class FallBack(Automatic[BaseState]):
    unit: str

    def run(self, state: BaseState) -> BaseState:
        unit = state.unit(self.unit)
        if not unit.hex:
            return state
        if not _refuges(state, unit):
            return lose_step(state, unit, "R14.9", "it cannot retreat")
        return state.push(Retreat(state.command_of(unit), unit.id))


@frozen
class Retreat(Order[BaseState]):
    rule, prompt = "R14.9", "retreat the unit"
    unit: str

    def offers(self, state: BaseState) -> Iterable[Offer]:
        yield verbs.RETREAT.among(state, _refuges(state, state.unit(self.unit)), self._go)

    def _go(self, state: BaseState, hex: str) -> BaseState:
        state = state.log(self.rule, f"{self.unit} retreats to {hex}")
        return enter(state, state.unit(self.unit), [hex])
