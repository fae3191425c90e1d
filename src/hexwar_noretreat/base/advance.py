"""The end of a combat, and the advance (R14.10)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Automatic, Offer, verbs
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.control import enter
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import NoRetreatUnit


@frozen
class Conclude(Automatic[BaseState]):
    def run(self, state: BaseState) -> BaseState:
        attack = state.attack
        assert attack
        state = state.replace(attack=None)
        if attack.counterblow or state.units.at(attack.hex):
            return state
        return state.push(Advance(attack.command, attack.hex, attack.attackers))


@frozen
class Advance(Order[BaseState]):
    rule, prompt = "R14.10", "advance a unit into the vacated hex, or be done"
    hex: str
    units: tuple[str, ...]

    def offers(self, state: BaseState) -> Iterable[Offer]:
        able = [u for u in state.units.each(self.units) if u.hex and state.has_room(self.hex, u)]
        yield verbs.SELECT.units(state, able, self._advance)
        yield verbs.DONE.alone()

    def _advance(self, state: BaseState, unit: NoRetreatUnit) -> BaseState:
        state = state.push(evolve(self, units=tuple(id for id in self.units if id != unit.id)))
        return enter(state.log(self.rule, f"{unit.id} advances to {self.hex}"), unit, [self.hex])
