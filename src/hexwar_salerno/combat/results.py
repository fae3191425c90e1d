"""Rolling an attack, and carrying out its result (8.3, 10.1, 19.3)."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Roll, Step
from hexwar.pieces import ids
from hexwar.procedures import ApplyResult, CombatRoll, Force, IfNeeded, Then
from hexwar_salerno.combat.battle import Attack, Battle, Occasion, aftermath, defending
from hexwar_salerno.combat.determined_defense import (
    Defense,
    eliminate_the_retreated,
    give_way,
    stand_or_retreat,
)
from hexwar_salerno.combat.losses import attacker_loss, defender_loss, disrupt
from hexwar_salerno.combat.retreat import FLIGHT_HEXES, Withdrawal
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import EFFECTS, Effect
from hexwar_salerno.model.units import Kind


@frozen
class GarrisonRoll(Roll[SalernoFields]):
    """A garrison finds out how strong it is, for this combat alone."""

    rule = "19.3"
    prompt = "roll for a garrison's strength"

    attack: Attack
    unit: str

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        strength = int(state.game.charts.garrison.rolled(roll, "defense"))
        if strength:
            state = state.log(self.rule, f"{self.unit} defends with {strength}")
        else:
            state = state.eliminate(self.unit, self.rule, "it has no strength")
        garrisons = self.attack.garrisons.set(self.unit, strength)
        return state.push(IfNeeded(Resolve(self.attack.replace(garrisons=garrisons))))


@frozen
class Resolve(CombatRoll[SalernoFields]):
    """The roll on the CRT. Odds that have sunk below 1:3 since they were declared stay there."""

    rule = "8.3"
    prompt = "roll on the combat results table"

    attack: Attack

    def battle(self, state: SalernoFields) -> Battle:
        return Battle(state, self.attack)

    def if_needed(self, state: SalernoFields) -> SalernoFields:
        """Roll for any garrison, and then for the attack, unless its result is certain."""
        attack, battle = self.attack, self.battle(state)
        for unit in battle.defenders if attack.occasion is not Occasion.OVERRUN else ():
            if unit.kind is Kind.GARRISON and unit.id not in attack.garrisons:
                return state.push(GarrisonRoll(attack, unit.id))
        odds = battle.odds()
        state = state.log(self.rule, f"attack on {attack.hex}: {odds}", trace=odds.trace)
        return self.rolled(state, 0) if odds.automatic else state.push(self)

    def report(self, state: SalernoFields, odds: Odds, roll: int) -> SalernoFields:
        text = f"the result is {odds.result(roll)}"
        return state.log("10.1", text, self.battle(state).fact(odds, roll))

    def apply(self, state: SalernoFields, odds: Odds, roll: int) -> SalernoFields:
        attack, defenders = self.attack, ids(defending(state, self.attack))
        code, _, colour = (odds.automatic or odds.cell(roll)).partition(" ")
        effect = EFFECTS[code]
        if _recon_slips_away(state, attack, code):
            effect, colour = effect._replace(defender_loss=False), "red"
        result = CombatResult(attack.hex, attack.attackers, defenders, code, attack, effect, colour)
        return state.push(result)


@frozen
class CombatResult(ApplyResult[SalernoFields]):
    """Carry out a result's `effect`. The `colour` of its cell hinders a determined defense."""

    attack: Attack
    effect: Effect
    colour: str

    def effects(self, state: SalernoFields) -> tuple[Effect, Effect]:
        return self.effect, self.effect

    def losses(self, state: SalernoFields, force: Force) -> Iterable[Step[Any]]:
        picker = (
            state.side if force.attacking != self.effect.enemy_picks else state.enemy(state.side)
        )
        if self.effect.attacker_loss if force.attacking else self.effect.defender_loss:
            yield Then(attacker_loss if force.attacking else defender_loss, self.attack, picker)

    def retreats(self, state: SalernoFields, force: Force) -> Iterable[Step[Any]]:
        if force.attacking:
            return
        if self.result == "Dis":
            yield Then(_disrupt_defenders, self.attack)
        elif self.effect.retreat:
            defense = Defense(self.attack, self.effect, orange=self.colour == "orange")
            may_stand = self.colour != "red" and not self.effect.rout
            yield Then(stand_or_retreat if may_stand else give_way, defense)

    def aftermath(self, state: SalernoFields, attacker: Force) -> Iterable[Step[Any]]:
        """A defender that is told to retreat may hold, so its `Defense` begins any advance."""
        return [] if self.effect.retreat else [Then(aftermath, self.attack, self.effect)]


def _recon_slips_away(state: SalernoFields, attack: Attack, code: str) -> bool:
    """25.2: a lone reconnaissance unit gives ground instead of a step."""
    kinds = [unit.kind for unit in state.units.at(attack.hex)]
    return bool(state.options["reconnaissance"]) and code in ("D1", "DS") and kinds == [Kind.RECON]


def _disrupt_defenders(state: SalernoFields, attack: Attack) -> SalernoFields:
    """A Dis result: those who were disrupted already break and run."""
    state = eliminate_the_retreated(state, attack)
    defenders = state.units.at(attack.hex)
    broken = ids([unit for unit in defenders if not unit.good_order])
    state = disrupt(state, [unit for unit in defenders if unit.good_order])
    return Withdrawal(broken, (FLIGHT_HEXES,), routs=True).start(state)
