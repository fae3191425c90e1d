"""The combat phase: each declared attack, from its support to its roll (12.5)."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve, frozen

from hexwar import procedures
from hexwar.combat import Odds
from hexwar.engine import Action, Decision, Offer, Role, facts
from hexwar.engine.verbs import DONE, DROP
from hexwar.pieces import ids
from hexwar.procedures import IfAny, Then
from hexwar.rules import Refusal
from hexwar.series.declared import CommitSupport, DeclaredAttack, ResolveAttacks, Reveal
from hexwar.values import FrozenMap
from hexwar_kasserine.combat import eligibility
from hexwar_kasserine.combat.advance import Advance
from hexwar_kasserine.combat.air import CloseSupport, fly_support
from hexwar_kasserine.combat.artillery import ONE_GUN, PlaceFire, fires_alone, lift_all
from hexwar_kasserine.combat.battle import BONUSES, ROMMEL, Battle, in_hand
from hexwar_kasserine.combat.emergency_supply import CombatRelief
from hexwar_kasserine.combat.results import Outcome, stand_down
from hexwar_kasserine.model.state import Combat, KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS, KasserineUnit
from hexwar_kasserine.movement.rommel import rommel_follows


def begin_combat(state: KasserineFields) -> KasserineFields:
    """Begin a side's combat phase. Every barrage marker is placed before the first combat."""
    state = CombatPhase().if_needed(lift_all(state, state.side))
    return state.push(IfAny(PlaceFire(state.side, barrage=True))) if state.attacks else state


@frozen
class CombatPhase(ResolveAttacks[KasserineFields]):
    """The attacker picks the next combat."""

    rule = "12.1.3"

    def fight(self, state: KasserineFields, attack: DeclaredAttack) -> KasserineFields:
        state = state.replace(combat=Combat(attack)).push(Then(_end_combat))
        battle = in_hand(state)
        if not battle.defenders:
            state = state.log("12.1.2", f"{attack} finds nobody to fight")
            advance = Advance(ids(battle.declared), vacated=attack.hexes)
            return state.push(advance, *rommel_follows(state, battle.declared))
        return state.push(
            IfAny(PickTargets()),
            IfAny(CombatRelief()),
            IfAny(CloseSupport(ALLIED)),
            IfAny(CloseSupport(AXIS)),
            Then(fly_support),
            IfAny(ClaimBonuses(state.side)),
            Then(_reveal_forces),
        )


@frozen
class PickTargets(Decision[KasserineFields]):
    """Anti-tank fire engages as much of the armor as its owner likes."""

    rule = "16.1.5"
    prompt = "drop an armored unit from the targets of the anti-tank fire, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"drop": "Do not fire on {}", "done": "Fire on the other targets"})

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        battle = in_hand(state)

        def last(_: KasserineFields, unit: KasserineUnit) -> Refusal | None:
            if sum(other.hex == unit.hex for other in battle.defenders) > 1:
                return None
            return Refusal(self.rule, f"{unit.id} is the last target in {unit.hex}")

        if battle.antitank:
            yield DROP.units(state, battle.defenders, self._spare, unless=last)
        yield DONE.alone()

    def _spare(self, state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
        state = state.amend(spared=(*state.combat.spared, unit.id))
        return state.push(self).log(self.rule, f"{unit.id} is not fired on")


@frozen
class ClaimBonuses(CommitSupport[KasserineFields]):
    """The attacker claims what it likes of Rommel's, the Tigers' and the mountain bonus."""

    rule = "12.5.5"
    prompt = "claim a bonus, or be done"
    labels = FrozenMap(
        {
            "support rommel": "Claim Rommel's bonus",
            "support tiger": "Claim the Tigers' bonus",
            "support mountain": "Claim the mountain bonus",
            "done": "Claim no more bonuses",
        }
    )

    def sources(self, state: KasserineFields) -> Iterable[str]:
        return BONUSES

    def cannot_commit(self, state: KasserineFields, source: str) -> Refusal | None:
        return eligibility.cannot_claim(in_hand(state), source)

    def proceed(self, state: KasserineFields) -> KasserineFields:
        if ROMMEL in self.committed:
            state = state.replace(rommel_turns=(*state.rommel_turns, state.turn))
        return state.amend(gambits=self.committed)

    def quote_odds(self, state: KasserineFields, action: Action) -> Odds | None:
        return in_hand(state.amend(gambits=self.committing(action))).odds()


@frozen
class RevealUntried(Reveal[KasserineFields]):
    """An untried unit's counter is drawn."""

    rule = "12.1.6"

    def pool(self, state: KasserineFields, unit: Any) -> Mapping[str, tuple[int, ...]]:
        return state.game.charts.untried


def _reveal_forces(state: KasserineFields) -> KasserineFields:
    """Turn up the untried units and the fire support markers."""
    battle, attack = in_hand(state), state.combat.attack
    if untried := [unit for unit in (*battle.declared, *battle.defenders) if unit.untried]:
        return state.push(RevealUntried(untried[0].id), Then(_reveal_forces))
    if not battle.attackers:
        return state.log("3.5.3", f"{attack} has no strength left, and is cancelled")
    if all(unit.counter.artillery for unit in battle.attackers):
        return state.log("12.3.4", f"{attack} has only artillery left, and is cancelled")
    attack = evolve(attack, table=eligibility.fought_by(state, attack, battle.attackers).table)
    guns = () if battle.antitank else [id for id in state.fire if state.fire[id] in attack.hexes]
    for id in guns:
        text = f"the marker on {state.fire[id]} is that of {id}"
        state = state.lift_fire(id).log("10.3.4", text, reveals=True)
    state = state.amend(attack=attack, guns=tuple(guns))
    return state.push(IfAny(HoldFire(state.enemy(state.side))), CombatRoll())


@frozen
class HoldFire(Decision[KasserineFields]):
    """Guns in a defending hex need not fire, and of several US or French guns only one may."""

    rule = "10.1.1"
    prompt = "drop a gun from the protective fire, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"drop": "Have {} hold its fire", "done": "Fire with the other guns"})

    side: str

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        battle = in_hand(state)
        rivals = list(filter(fires_alone, battle.covering))
        too_many = ONE_GUN if len(rivals) > 1 else None
        guns = [g for g in battle.covering if g.hex in battle.hexes or (too_many and g in rivals)]
        yield DROP.units(state, guns, self._hold)
        yield DONE.alone(refusal=too_many)

    def _hold(self, state: KasserineFields, gun: KasserineUnit) -> KasserineFields:
        state = state.amend(holding=(*state.combat.holding, gun.id))
        return state.log(self.rule, f"{gun.id} holds its fire").push(IfAny(self))


@frozen
class CombatRoll(procedures.CombatRoll[KasserineFields]):
    """The attacker rolls on the combat results table."""

    rule = "12.5.7"
    prompt = "roll for the attack"
    by_result = True

    def battle(self, state: KasserineFields) -> Battle:
        return in_hand(state)

    def report(self, state: KasserineFields, odds: Odds, roll: int) -> KasserineFields:
        text = f"{state.combat.attack}, {odds} on the {odds.table.name} table: {odds.result(roll)}"
        battle = in_hand(state)
        fact = facts.combat(battle.hexes, battle.attackers, battle.defenders, odds, roll)
        return state.log(self.rule, text, fact, trace=odds.trace)

    def apply(self, state: KasserineFields, odds: Odds, roll: int) -> KasserineFields:
        battle = in_hand(state)
        attackers, defenders = ids(battle.attackers), ids(battle.defenders)
        result = Outcome(battle.hex, attackers, defenders, odds.result(roll))
        return stand_down(state, battle).push(result)


def _end_combat(state: KasserineFields) -> KasserineFields:
    """Once the combat is over, a gun that fired and is cut off has its marker used up (10.2.4)."""
    guns = state.survivors(state.combat.fired)
    cut_off = [gun for gun in guns if not in_hand(state).supplied(gun)]
    return state.update(*cut_off, exhausted=True).replace(combat=Combat())
