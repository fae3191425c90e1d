"""The combat roll and its result (R14.3, R14.7)."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from hexwar import procedures
from hexwar.combat import Odds
from hexwar.engine import Step
from hexwar.pieces import ids
from hexwar.procedures import ApplyResult, Force, IfNeeded, Then, effects
from hexwar_noretreat.base.combat.advance import end_combat
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.combat.losses import Loss, lose_step
from hexwar_noretreat.base.combat.retreat import Retreat
from hexwar_noretreat.base.model.state import BaseFields

_EFFECTS = {"AL": "A1", "NE": "NE", "EX": "A1/D1", "DR": "DR", "DL": "D1R", "DD": "D1R"}


@frozen
class CombatRoll(procedures.CombatRoll[BaseFields]):
    rule, prompt = "R14.3", "roll for the attack"
    hex: str

    def battle(self, state: BaseFields) -> Battle:
        assert state.attack
        return Battle(state, state.attack)

    def apply(self, state: BaseFields, odds: Odds, roll: int) -> BaseFields:
        battle = self.battle(state)
        attackers, defenders = ids(battle.attackers), ids(battle.defenders)
        return state.push(CombatResult(self.hex, attackers, defenders, odds.result(roll)))


@frozen
class CombatResult(ApplyResult[BaseFields]):
    """R14.7: a side loses one step; but `DD` takes one from every defender."""

    def effects(self, state: BaseFields) -> tuple[procedures.Effect, procedures.Effect]:
        return effects(_EFFECTS[self.result])

    def losses(self, state: BaseFields, force: Force) -> Iterable[Step[Any]]:
        if not force.effect.losses:
            return []
        if self.result == "DD":
            return [Then(lose_step, unit, "R14.7", self.result) for unit in force.units]
        return [Loss(ids(force.units), force.effect.losses)]

    def retreats(self, state: BaseFields, force: Force) -> Iterable[Step[Any]]:
        length = state.figure("retreat")
        units = force.units if force.effect.retreats and length else []
        return [IfNeeded(Retreat((unit.id,), length=length)) for unit in units]

    def aftermath(self, state: BaseFields, attacker: Force) -> Iterable[Step[Any]]:
        return [Then(end_combat)]
