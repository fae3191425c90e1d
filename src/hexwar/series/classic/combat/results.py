"""The roll, and what its result does: `results.csv` says what, and the settings say how."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from hexwar.combat import Odds
from hexwar.engine import Step
from hexwar.grid import Hex
from hexwar.packs.results import ResultEffect
from hexwar.pieces import ids, names
from hexwar.procedures import ApplyCodedResult, CombatRoll, Force, IfNeeded, Then
from hexwar.series.classic.combat.advance import Advance
from hexwar.series.classic.combat.battle import ClassicBattle
from hexwar.series.classic.combat.losses import Losses
from hexwar.series.classic.combat.retreat import Retreat
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.series.classic.movement.routes import terrain_costs


@frozen
class Fight(CombatRoll[Fields]):
    """The roll of an attack on some `hexes`, or of a counterattack `against` some units in them."""

    by_result = True

    rule: str = field(kw_only=True)  # type: ignore[misc]
    hexes: tuple[Hex, ...]
    attackers: tuple[str, ...]
    against: tuple[str, ...] = ()

    def if_needed(self, state: Fields) -> Fields:
        automatic = any(limit.result for table in state.game.tables for limit in table.limits)
        return super().if_needed(state) if automatic else state.push(self)

    def battle(self, state: Fields) -> ClassicBattle:
        against = state.units.each(self.against) or None
        return ClassicBattle(state, self.hexes, state.units.each(self.attackers), against)

    def apply(self, state: Fields, odds: Odds, roll: int) -> Fields:
        battle = self.battle(state)
        result = Outcome(
            battle.hex,
            ids(battle.in_contact),
            ids(battle.defenders),
            odds.result(roll),
            hexes=self.hexes,
            is_counterattack=bool(self.against),
            rule=state.settings.combat.cite("table"),
            retreat_rule=state.settings.retreat.cite(),
        )
        return state.update(*battle.attackers, *battle.defenders, fought=True).push(result)


@frozen
class Outcome(ApplyCodedResult[Fields]):
    """A combat's result. Units that bombarded are not among its `attackers`."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    hexes: tuple[Hex, ...] = field(kw_only=True)
    is_counterattack: bool = field(kw_only=True)
    retreat_rule: str = field(kw_only=True)

    def effects(self, state: Fields) -> tuple[ResultEffect, ResultEffect]:
        grounds = [state.board[hex] for hex in self.hexes if not self.is_counterattack]
        cases = [word for ground in grounds for word in (*sorted(ground.tags), ground.terrain)]
        return state.game.results.effects(self.result, cases)

    def strength(self, state: Fields, unit: ClassicUnit, attacking: bool) -> int:
        return unit.attack if attacking else unit.defense

    def loss(self, units: tuple[str, ...], count: int) -> Losses:
        return Losses(units, count, rule=self.rule)

    def retreat(self, units: tuple[str, ...], length: int) -> Iterable[Step[Any]]:
        return [IfNeeded(Retreat(units, length=length, rule=self.retreat_rule))]

    def send(self, state: Fields, unit: ClassicUnit, box: str) -> Fields:
        wait = state.settings.reinforcements.return_after.get(box)
        returns = 0 if wait is None else state.turn + wait
        return super().send(state.update(unit, returns=returns, supplied=True), unit, box)

    def aftermath(self, state: Fields, attacker: Force) -> Iterable[Step[Any]]:
        rules = state.settings.advance
        steps: list[Step[Any]] = []
        if rules.units != "none":
            steps.append(Then(_advance, _ids_and_places(attacker.units), self.hexes))
        if rules.units != "none" and rules.defenders:
            left = tuple(dict.fromkeys(unit.place for unit in attacker.units))
            steps.append(Then(_advance, _ids_and_places(attacker.enemy), left))
        return [*steps, Then(_forget_retreats)] if rules.along_retreat else steps

    def reactions(self, state: Fields, force: Force) -> Iterable[Step[Any]]:
        if self.is_counterattack or not force.effect.counterattack:
            return []
        return [Then(_counterattack, ids(force.units), ids(force.enemy), self.rule)]


def _ids_and_places(units: Iterable[ClassicUnit]) -> tuple[tuple[str, str], ...]:
    return tuple((unit.id, unit.place) for unit in units)


def _advance(state: Fields, stood: tuple[tuple[str, str], ...], hexes: tuple[Hex, ...]) -> Fields:
    """Offer the hexes that are empty to the units that still stand where they fought."""
    units = tuple(id for id, hex in stood if state.units[id].hex == hex)
    vacated = tuple(hex for hex in hexes if not state.units.at(hex))
    if not (units and vacated):
        return state
    return Advance(units, vacated=vacated, rule=state.settings.advance.cite()).if_needed(state)


def _forget_retreats(state: Fields) -> Fields:
    return state.replace(retreats=())


def _counterattack(
    state: Fields, friends: tuple[str, ...], enemies: tuple[str, ...], rule: str
) -> Fields:
    """Begin a counterattack by the friends that can reach an enemy, on each enemy reached."""
    pairs = [
        (unit, enemy)
        for unit in state.survivors(friends)
        for enemy in state.survivors(enemies)
        if unit.attack
        and terrain_costs(state, unit.counter.unit_class).cost(unit.place, enemy.place) is not None
    ]
    if not pairs:
        return state
    units, targets = (state.party(each) for each in zip(*pairs, strict=True))
    hexes = tuple(dict.fromkeys(enemy.place for enemy in targets))
    fight = Fight(hexes, ids(units), ids(targets), rule=rule)
    if refusal := fight.odds(state).refusal:
        return state.log(rule, f"there is no counterattack: {refusal.reason}")
    return fight.if_needed(state.log(rule, f"a counterattack is made by {names(units)}"))
