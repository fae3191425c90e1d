"""The combat phase: each declared attack, from its support to its roll (12.5)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from hexwar.engine import Automatic, Decision, Offer, Roll
from hexwar.engine.verbs import DONE, DROP
from hexwar.pieces import ids
from hexwar.rules import Refusal
from hexwar.series import CommitSupport, DeclaredAttack, ResolveAttacks, Reveal
from hexwar_kasserine import eligibility
from hexwar_kasserine.advance import Advance
from hexwar_kasserine.air import CloseSupport, FlySupport
from hexwar_kasserine.artillery import ONE_GUN, PlaceFire, fires_alone, lift_all
from hexwar_kasserine.asking import IfAny
from hexwar_kasserine.battle import GAMBITS, ROMMEL, Battle, Combat
from hexwar_kasserine.headquarters import CombatRelief
from hexwar_kasserine.results import apply_result
from hexwar_kasserine.rommel import escorted
from hexwar_kasserine.units import ALLIED, AXIS, ENEMY, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


def begin_combat(state: KasserineState) -> KasserineState:
    """Begin a side's combat phase. Every barrage marker is placed before the first combat."""
    state = CombatPhase().if_needed(lift_all(state, state.side))
    return PlaceFire(state.side, barrage=True).if_able(state) if state.attacks else state


def _battle(state: KasserineState) -> Battle:
    return Battle(state, state.combat, state.side)


@frozen
class CombatPhase(ResolveAttacks["KasserineState"]):
    """The attacker picks the next combat."""

    rule = "12.1.3"

    def fight(self, state: KasserineState, attack: DeclaredAttack) -> KasserineState:
        state = state.replace(combat=Combat(attack)).push(EndCombat())
        battle = _battle(state)
        if not battle.defenders:
            state = state.log("12.1.2", f"{attack} finds nobody to fight")
            return escorted(state, battle.declared).push(
                Advance(ids(battle.declared), attack.hexes)
            )
        return state.push(
            IfAny(PickTargets()),
            IfAny(CombatRelief()),
            IfAny(CloseSupport(ALLIED)),
            IfAny(CloseSupport(AXIS)),
            FlySupport(),
            IfAny(Gambits(state.side)),
            ShowHands(),
        )


@frozen
class PickTargets(Decision["KasserineState"]):
    """Anti-tank fire engages as much of the armor as its owner likes."""

    rule = "16.1.5"
    prompt = "drop an armored unit from the targets of the anti-tank fire, or be done"

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        battle = _battle(state)

        def last(_: KasserineState, unit: KasserineUnit) -> Refusal | None:
            if sum(other.hex == unit.hex for other in battle.defenders) > 1:
                return None
            return Refusal(self.rule, f"{unit.id} is the last target in {unit.hex}")

        if battle.antitank:
            yield DROP.units(state, battle.defenders, self._spare, unless=last)
        yield DONE.alone()

    def _spare(self, state: KasserineState, unit: KasserineUnit) -> KasserineState:
        combat = evolve(state.combat, spared=(*state.combat.spared, unit.id))
        return state.replace(combat=combat).push(self).log(self.rule, f"{unit.id} is not fired on")


@frozen
class Gambits(CommitSupport["KasserineState"]):
    """The attacker claims what it likes of Rommel's, the Tigers' and the mountain bonus."""

    rule = "12.5.5"
    prompt = "claim a bonus, or be done"

    def sources(self, state: KasserineState) -> Iterable[str]:
        return GAMBITS

    def cannot_commit(self, state: KasserineState, source: str) -> Refusal | None:
        return eligibility.cannot_claim(_battle(state), source)

    def proceed(self, state: KasserineState) -> KasserineState:
        if ROMMEL in self.committed:
            state = state.replace(rommel_turns=(*state.rommel_turns, state.turn))
        return state.replace(combat=evolve(state.combat, gambits=self.committed))


@frozen
class Try(Reveal["KasserineState"]):
    """An untried unit shows its strengths."""

    rule = "12.1.6"

    def pool(self, state: KasserineState, unit: Any) -> Mapping[str, tuple[int, ...]]:
        return state.game.charts.untried


@frozen
class ShowHands(Automatic["KasserineState"]):
    """Turn up the untried units and the fire support markers."""

    def run(self, state: KasserineState) -> KasserineState:
        battle, attack = _battle(state), state.combat.attack
        if untried := [unit for unit in (*battle.declared, *battle.defenders) if unit.untried]:
            return state.push(Try(untried[0].id), self)
        if not battle.attackers:
            return state.log("3.5.3", f"{attack} has no strength left, and is cancelled")
        if all(unit.counter.artillery for unit in battle.attackers):
            return state.log("12.3.4", f"{attack} has only artillery left, and is cancelled")
        attack = evolve(attack, table=eligibility.fought_by(state, attack, battle.attackers).table)
        guns = (
            () if battle.antitank else [id for id in state.fire if state.fire[id] in attack.hexes]
        )
        for id in guns:
            text = f"the marker on {state.fire[id]} is that of {id}"
            state = state.lift_fire(id).log("10.3.4", text, reveals=True)
        state = state.replace(combat=evolve(state.combat, attack=attack, guns=tuple(guns)))
        return state.push(IfAny(HoldFire()), CombatRoll())


@frozen
class HoldFire(Decision["KasserineState"]):
    """Guns in a defending hex need not fire, and of several US or French guns only one may."""

    rule = "10.1.1"
    prompt = "drop a gun from the protective fire, or be done"

    def player(self, state: KasserineState) -> str:
        return ENEMY[state.side]

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        battle = _battle(state)
        rivals = list(filter(fires_alone, battle.covering))
        too_many = ONE_GUN if len(rivals) > 1 else None
        guns = [g for g in battle.covering if g.hex in battle.hexes or (too_many and g in rivals)]
        yield DROP.units(state, guns, self._hold)
        yield DONE.alone(refusal=too_many)

    def _hold(self, state: KasserineState, gun: KasserineUnit) -> KasserineState:
        combat = evolve(state.combat, holding=(*state.combat.holding, gun.id))
        state = state.replace(combat=combat).log(self.rule, f"{gun.id} holds its fire")
        return state.push(IfAny(self))


@frozen
class CombatRoll(Roll["KasserineState"]):
    """The attacker rolls on the combat results table."""

    rule = "12.5.7"
    prompt = "roll for the attack"

    def rolled(self, state: KasserineState, roll: int) -> KasserineState:
        battle = _battle(state)
        odds = battle.odds()
        result = odds.result(roll)
        text = f"{state.combat.attack}, {odds} on the {odds.table.name} table: {result}"
        return apply_result(state.log(self.rule, text, trace=odds.trace), battle, result)


@frozen
class EndCombat(Automatic["KasserineState"]):
    """Once the combat is over, a gun that fired and is cut off has its marker used up (10.2.4)."""

    def run(self, state: KasserineState) -> KasserineState:
        battle = _battle(state)
        cut_off = [gun for gun in state.survivors(state.combat.fired) if not battle.supplied(gun)]
        return state.update(*cut_off, exhausted=True).replace(combat=Combat())
