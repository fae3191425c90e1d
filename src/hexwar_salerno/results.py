"""Rolling an attack, and carrying out its result (8.3, 10.1, 19.3)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import Automatic, Roll, Step
from hexwar_salerno.battle import Attack, Battle, Occasion, contributing, defending
from hexwar_salerno.determined_defense import Defense, stand_or_retreat
from hexwar_salerno.losses import AttackerLoss, disrupt, pick_loss
from hexwar_salerno.retreat import FLIGHT_HEXES, BeginRetreat, Withdrawal
from hexwar_salerno.sequel import Aftermath, Sequel
from hexwar_salerno.tables import EFFECTS, Effect
from hexwar_salerno.units import ENEMY, Kind

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


@frozen
class Resolve(Automatic["SalernoState"]):
    """Roll for any garrison, and then for the attack, unless its result is certain."""

    attack: Attack
    sequel: Sequel

    def run(self, state: SalernoState) -> SalernoState:
        attack, battle = self.attack, Battle(state, self.attack)
        if attack.occasion is not Occasion.OVERRUN:
            for unit in battle.defenders:
                if unit.kind is Kind.GARRISON and unit.id not in attack.garrisons:
                    return state.push(GarrisonRoll(attack, self.sequel, unit.id))
        odds = battle.odds()
        state = state.log("8.3", f"attack on {attack.hex}: {odds}", trace=odds.trace)
        if odds.automatic:
            return _carry_out(state, attack, self.sequel, odds.automatic)
        return state.push(CombatRoll(attack, self.sequel))


@frozen
class GarrisonRoll(Roll["SalernoState"]):
    """A garrison finds out how strong it is, for this combat alone."""

    rule = "19.3"
    prompt = "roll for a garrison's strength"

    attack: Attack
    sequel: Sequel
    unit: str

    def rolled(self, state: SalernoState, roll: int) -> SalernoState:
        strength = int(state.game.charts.garrison.rolled(roll, "defense"))
        if strength:
            state = state.log(self.rule, f"{self.unit} defends with {strength}")
        else:
            state = state.eliminate(self.unit, self.rule, "it has no strength")
        garrisons = self.attack.garrisons.set(self.unit, strength)
        return state.push(Resolve(evolve(self.attack, garrisons=garrisons), self.sequel))


@frozen
class CombatRoll(Roll["SalernoState"]):
    """The roll on the CRT. Odds that have sunk below 1:3 since they were declared stay there."""

    rule = "8.3"
    prompt = "roll on the combat results table"

    attack: Attack
    sequel: Sequel

    def rolled(self, state: SalernoState, roll: int) -> SalernoState:
        cell = Battle(state, self.attack).odds().cell(roll)
        return _carry_out(state, self.attack, self.sequel, cell)


def _carry_out(state: SalernoState, attack: Attack, sequel: Sequel, cell: str) -> SalernoState:
    code, _, colour = cell.partition(" ")
    effect = EFFECTS[code]
    state = state.log("10.1", f"the result is {code}")
    if code == "Dis":
        return _shake(state, attack)
    steps: list[Step[SalernoState]] = []
    if _recon_slips_away(state, attack, code):
        colour = "red"
    elif effect.defender_loss:
        steps.append(DefenderLoss(attack, state.side if effect.enemy_picks else ENEMY[state.side]))
    if effect.attacker_loss:
        picker = ENEMY[state.side] if effect.enemy_picks else state.side
        steps.append(AttackerLoss(attack.main_force, attack.attackers, picker))
    return state.push(*steps, Yield(attack, sequel, effect, colour))


def _recon_slips_away(state: SalernoState, attack: Attack, code: str) -> bool:
    """25.2: a lone reconnaissance unit gives ground instead of a step."""
    kinds = [unit.kind for unit in state.units.at(attack.hex)]
    return bool(state.options["reconnaissance"]) and code in ("D1", "DS") and kinds == [Kind.RECON]


def _shake(state: SalernoState, attack: Attack) -> SalernoState:
    """A Dis result: those who were disrupted already break and run."""
    state = _spend_the_retreated(state, attack)
    defenders = state.units.at(attack.hex)
    broken = tuple(unit.id for unit in defenders if not unit.good_order)
    state = disrupt(state, [unit for unit in defenders if unit.good_order])
    return state.push(BeginRetreat(Withdrawal(broken, (FLIGHT_HEXES,), routs=True)))


def _spend_the_retreated(state: SalernoState, attack: Attack) -> SalernoState:
    for unit in state.units.at(attack.hex):
        if unit.retreated and attack.occasion is Occasion.REGULAR:
            state = state.eliminate(unit, "12.5", "it has retreated once already")
    return state


@frozen
class DefenderLoss(Automatic["SalernoState"]):
    """10.2.2: a defender that lent strength loses a step, or else any other, artillery last."""

    attack: Attack
    picker: str

    def run(self, state: SalernoState) -> SalernoState:
        defenders = defending(state, self.attack)
        troops = [unit for unit in defenders if not unit.counter.asu]
        guns = [unit for unit in defenders if not unit.routed]
        return pick_loss(state, self.picker, contributing(troops), troops, guns, defenders)


@frozen
class Yield(Automatic["SalernoState"]):
    """The part of a result that moves the defender."""

    attack: Attack
    sequel: Sequel
    effect: Effect
    colour: str

    def run(self, state: SalernoState) -> SalernoState:
        if not self.effect.retreat:
            return state.push(Aftermath(self.attack, self.sequel, self.effect))
        defense = Defense(self.attack, self.sequel, self.effect, orange=self.colour == "orange")
        if self.colour == "red" or self.effect.rout:
            return defense.give_way(state)
        return stand_or_retreat(state, defense)
