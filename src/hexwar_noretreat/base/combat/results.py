"""The combat roll and its result (R14.3, R14.7)."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from hexwar import procedures
from hexwar.combat import Odds
from hexwar.engine import Decision, Offer, Role, Step, verbs
from hexwar.grid import Hex
from hexwar.packs.results import RESULTS, ResultEffect
from hexwar.pieces import ids
from hexwar.procedures import ApplyCodedResult, Force, IfNeeded, Then
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.advance import end_combat
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.combat.eligibility import cannot_attack
from hexwar_noretreat.base.combat.losses import Loss, lose_step
from hexwar_noretreat.base.combat.retreat import Retreat
from hexwar_noretreat.base.model import tables
from hexwar_noretreat.base.model.attack import Attack
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import Kind, NoRetreatUnit
from hexwar_noretreat.base.special.untried import reveal


def engage(state: BaseFields, attack: Attack) -> BaseFields:
    """Make a finished attack the one in hand. Its untried units are revealed before the roll."""
    units = (*state.units.each(attack.attackers), *state.units.at(attack.hex))
    state = state.replace(attack=attack.replace(engaged=frozenset(map(state.command_of, units))))
    return state.push(*(Then(reveal, u.id) for u in units if u.untried), CombatRoll(attack.hex))


@frozen
class CombatRoll(procedures.CombatRoll[BaseFields]):
    rule, prompt = "R14.3", "roll for the attack"
    by_result = True
    hex: str

    def battle(self, state: BaseFields) -> Battle:
        assert state.attack
        return Battle(state, state.attack)

    def apply(self, state: BaseFields, odds: Odds, roll: int) -> BaseFields:
        battle = self.battle(state)
        attackers, defenders = ids(battle.attackers), ids(battle.defenders)
        return state.push(CombatResult(self.hex, attackers, defenders, odds.result(roll)))


@frozen
class CombatResult(ApplyCodedResult[BaseFields]):
    """R14.7: a result does what results.csv says."""

    rule = "R14.7"

    def effects(self, state: BaseFields) -> tuple[ResultEffect, ResultEffect]:
        fort = any(unit.kind is Kind.FORT for unit in state.units.each(self.defenders))
        cases = [tables.FORT] if fort and _forts_hold(state) else []
        attacker, defender = state.game.charts.results.effects(self.result, cases)
        return _with_distance(state, attacker), _with_distance(state, defender)

    def strength(self, state: BaseFields, unit: NoRetreatUnit, attacking: bool) -> int:
        return unit.strength

    def loss(self, units: tuple[str, ...], count: int) -> Loss:
        return Loss(units, count)

    def losses(self, state: BaseFields, force: Force) -> Iterable[Step[Any]]:
        each = ids(force.units) * force.effect.each
        shared = super().losses(state, force._replace(effect=force.effect._replace(each=0)))
        return [*(Then(_lose_step, unit, self.result) for unit in each), *shared]

    def retreat(self, units: tuple[str, ...], length: int) -> Iterable[Step[Any]]:
        return [IfNeeded(Retreat((unit,), length=length)) for unit in units]

    def send(self, state: BaseFields, unit: NoRetreatUnit, box: str) -> BaseFields:
        return super().send(state.update(unit, out_of_supply=False), unit, box)

    def aftermath(self, state: BaseFields, attacker: Force) -> Iterable[Step[Any]]:
        return [Then(end_combat)]

    def reactions(self, state: BaseFields, force: Force) -> Iterable[Step[Any]]:
        assert state.attack
        if tables.COUNTERBLOW in force.effect.extras:
            yield IfNeeded(PlaceCounterblow(ids(force.units)))
        if force.effect.counterattack and not state.attack.counterattack:
            yield IfNeeded(Counterattack(ids(force.units), ids(force.enemy)))


def _forts_hold(state: BaseFields) -> bool:
    """Whether the rows for forts count: they go with the series' codes, or with a user's own."""
    codes = {code for table in state.game.tables for code in table.chart.cells.values()}
    return RESULTS in state.game.pack.overrides or not codes <= tables.RECONSTRUCTED_CODES


def _with_distance(state: BaseFields, effect: ResultEffect) -> ResultEffect:
    usual = tables.USUAL_RETREAT in effect.extras
    return effect._replace(retreat=state.figure("retreat")) if usual else effect


def _lose_step(state: BaseFields, unit: str, cause: str) -> BaseFields:
    alive = state.survivors([unit])
    return lose_step(state, alive[0], "R14.7", cause) if alive else state


@frozen
class PlaceCounterblow(Decision[BaseFields]):
    """The owner of the `units` marks one of their hexes, which the enemy will have to attack."""

    rule, prompt = "R14.8", "place a counterblow marker"
    role = Role.COMBAT
    labels = FrozenMap({"place": "Put the counterblow marker on {}"})
    units: tuple[str, ...]

    def if_needed(self, state: BaseFields) -> BaseFields:
        return state.push(self) if self._hexes(state) else state

    def player(self, state: BaseFields) -> str:
        return state.owner(state.survivors(self.units)[0])

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.PLACE.among(state, self._hexes(state), self._mark)

    def _hexes(self, state: BaseFields) -> list[Hex]:
        held = state.board.grid.set(unit.hex for unit in state.survivors(self.units))
        return list(held - state.counterblows)

    def _mark(self, state: BaseFields, hex: Hex) -> BaseFields:
        state = state.replace(counterblows=state.counterblows | {hex})
        return state.log(self.rule, f"a counterblow marker is placed on {hex}")


@frozen
class Counterattack(Decision[BaseFields]):
    """The `units` may together attack one hex of their `enemies`, and terrain does not count."""

    rule, prompt = "R14.7", "counterattack, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"attack": "Counterattack {}"})
    units: tuple[str, ...]
    enemies: tuple[str, ...]

    def if_needed(self, state: BaseFields) -> BaseFields:
        return state.push(self) if self._hexes(state) else state

    def player(self, state: BaseFields) -> str:
        return state.owner(state.survivors(self.units)[0])

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.ATTACK.among(state, self._hexes(state), self._strike)
        yield verbs.PASS.alone()

    def _able(self, state: BaseFields, hex: Hex) -> list[NoRetreatUnit]:
        return [u for u in state.survivors(self.units) if not cannot_attack(state, u, hex)]

    def _hexes(self, state: BaseFields) -> list[Hex]:
        held = state.board.grid.set(unit.hex for unit in state.survivors(self.enemies))
        return [hex for hex in held if self._able(state, hex)]

    def _strike(self, state: BaseFields, hex: Hex) -> BaseFields:
        units = self._able(state, hex)
        command = state.command_of(units[0])
        attack = Attack(hex, ids(units), command=command, counterblow=True, counterattack=True)
        return engage(state.log(self.rule, f"{command} counterattacks {hex}"), attack)
