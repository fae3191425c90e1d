"""The combat roll and its losses (R14.3, R14.7)."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from hexwar.engine import Offer, Roll, Step, verbs
from hexwar_noretreat.base.advance import Conclude
from hexwar_noretreat.base.battle import Battle
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.losses import lose_step
from hexwar_noretreat.base.retreat import FallBack
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import NoRetreatUnit


@frozen
class CombatRoll(Roll[BaseState]):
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
