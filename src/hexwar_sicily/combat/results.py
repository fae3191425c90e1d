"""The combat roll and its losses (9.4, 9.5)."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from hexwar.combat import D10, Odds
from hexwar.engine import Step
from hexwar.pieces import ids
from hexwar.procedures import ApplyResult, CombatRoll, Effect, Force, IfNeeded, Then
from hexwar.values import FrozenMap
from hexwar_sicily.combat.battle import Battle
from hexwar_sicily.combat.losses import Losses
from hexwar_sicily.combat.no_retreat import begin_retreats
from hexwar_sicily.model.markers import Fire
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.tables import effects
from hexwar_sicily.model.units import SicilyUnit


@frozen
class RollCombat(CombatRoll[SicilyFields]):
    """The roll on the CRT. Odds below 1:3 need none."""

    rule = "9.4"
    die = D10
    by_result = True

    def battle(self, state: SicilyFields) -> Battle:
        return Battle(state, state.fight)

    def report(self, state: SicilyFields, odds: Odds, roll: int) -> SicilyFields:
        text = f"{state.fight.hex} is attacked, {odds}: {odds.result(roll)}"
        return state.log(self.rule, text, self.battle(state).fact(odds, roll), trace=odds.trace)

    def apply(self, state: SicilyFields, odds: Odds, roll: int) -> SicilyFields:
        combat, code = state.fight, odds.result(roll)
        attackers = combat.attackers + combat.batteries
        steps = FrozenMap((u.id, u.steps) for u in state.units.each(attackers + combat.defenders))
        # Of all that led to the roll, only which guns fired still matters (9.3.6). To forget the
        # rest lets the analysis merge the combats that differed in it.
        fire = FrozenMap((side, Fire(given.guns)) for side, given in combat.fire.items())
        state = state.amend(
            steps=steps, repulsed=effects(code)[0].retreats, uncoordinated=(), fire=fire
        )
        return state.push(Outcome(combat.hex, attackers, combat.defenders, code))


@frozen
class Outcome(ApplyResult[SicilyFields]):
    """9.5: the losses and the retreats."""

    def effects(self, state: SicilyFields) -> tuple[Effect, Effect]:
        return effects(self.result)

    def losses(self, state: SicilyFields, force: Force) -> Iterable[Step[Any]]:
        if not force.attacking:  # Attackers that are wiped out go before the defender chooses.
            attacker = Force(force.enemy, force.enemy_effect, True, force.units, force.effect)
            if (losses := _losses(state, attacker)).count >= _steps(attacker.units):
                yield IfNeeded(losses)
        yield IfNeeded(_losses(state, force))

    def retreats(self, state: SicilyFields, force: Force) -> Iterable[Step[Any]]:
        return [Then(begin_retreats, ids(force.units))] if force.effect.retreats else []

    def aftermath(self, state: SicilyFields, attacker: Force) -> Iterable[Step[Any]]:
        return []  # The advance is on the stack already, since it may come without a roll (13.2.7).


def _steps(units: Iterable[SicilyUnit]) -> int:
    return sum(unit.steps for unit in units)


def _losses(state: SicilyFields, force: Force) -> Losses:
    """9.5.3: a side with fewer steps than its numbered loss spares the other side one."""
    spared = force.enemy_effect.losses > _steps(force.enemy)
    count = _steps(force.units) if force.effect.eliminated else force.effect.losses - spared
    lead = state.fight.lead if force.attacking else state.fight.defense_lead
    # Where all are lost, the elite go first: they fell among the others (PB4.4.2).
    losers = ids(sorted(force.units, key=lambda unit: not unit.elite))
    return Losses(losers, count, first=(lead,) if lead else ())
