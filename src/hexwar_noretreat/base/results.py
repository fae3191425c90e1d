"""The combat roll, losses, retreat and advance (R14.7, R14.9, R14.10)."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, frozen

from hexwar.engine import Automatic, Offer, Roll, Step, verbs
from hexwar_noretreat.base import zones
from hexwar_noretreat.base.battle import Battle
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.control import enter, lose_step
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import ENEMY, NoRetreatUnit


@frozen
class Resolve(Roll[BaseState]):
    rule, prompt = "R14.3", "roll for the attack"
    hex: str

    def rolled(self, state: BaseState, roll: int) -> BaseState:
        assert state.attack
        battle = Battle(state, state.attack)
        odds, defenders = battle.odds(), battle.defenders
        result = odds.result(roll)
        state = state.log(self.rule, f"{self.hex}: {odds}, roll {roll}: {result}", trace=odds.trace)
        steps: list[Step[Any]] = []
        if result == "DD":
            for unit in defenders:
                state = lose_step(state, unit, "R14.7", result)
        if result in ("EX", "DL"):
            steps.append(_loss(state, defenders))
        if result in ("EX", "AL"):
            steps.append(_loss(state, battle.attackers))
        if result in ("DR", "DL", "DD"):
            steps += [FallBack(unit.id) for unit in defenders]
        return state.push(*steps, Conclude())


def _loss(state: BaseState, units: Sequence[NoRetreatUnit]) -> "Loss":
    return Loss(state.engaged(units[0].side)[0], tuple(unit.id for unit in units))


@frozen
class Loss(Order[BaseState]):
    rule, prompt = "R14.7", "take a step from a unit"
    units: tuple[str, ...]

    def offers(self, state: BaseState) -> Iterable[Offer]:
        units = state.units.each(self.units)
        yield verbs.LOSE.units(state, units, lambda s, u: lose_step(s, u, self.rule, "combat"))


def _refuges(state: BaseState, unit: NoRetreatUnit) -> list[str]:
    """R14.9: hexes at the full distance, by a way that is clear of the enemy and its open zones."""
    enemy, grid = ENEMY[unit.side], state.board.grid
    closed = state.occupied(enemy) | (state.zoc(enemy) - state.occupied(unit.side))
    front = grid.set([unit.hex])
    for distance in range(1, state.figure("retreat") + 1):
        onward = zones.overland(state.board).leading_from(front) - closed - state.off_limits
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
