"""The combat roll and its losses (9.4, 9.5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Automatic
from hexwar.pieces import ids
from hexwar.series import Effect
from hexwar.values import FrozenMap
from hexwar_sicily.battle import Battle
from hexwar_sicily.checks import TenSided
from hexwar_sicily.losses import Losses
from hexwar_sicily.tables import effects
from hexwar_sicily.units import SicilyUnit
from hexwar_sicily.withdrawal import GiveWay

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState


@frozen
class Resolve(Automatic["SicilyState"]):
    """Odds below 1:3 need no roll."""

    def run(self, state: SicilyState) -> SicilyState:
        odds = Battle(state, state.fight).odds()
        return _suffer(state, odds, odds.automatic) if odds.automatic else state.push(CombatRoll())


@frozen
class CombatRoll(TenSided):
    """The roll on the CRT."""

    rule = "9.4"
    prompt = "roll for the combat"

    def rolled(self, state: SicilyState, roll: int) -> SicilyState:
        odds = Battle(state, state.fight).odds()
        return _suffer(state, odds, odds.result(roll))


def _suffer(state: SicilyState, odds: Odds, code: str) -> SicilyState:
    combat = state.fight
    state = state.log("9.4", f"{combat.hex} is attacked, {odds}: {code}", trace=odds.trace)
    attackers = state.units.each(combat.attackers + combat.batteries)
    defenders = state.units.each(combat.defenders)
    attack, defense = effects(code)
    state = state.amend(steps=FrozenMap((u.id, u.steps) for u in (*attackers, *defenders)))
    state = state.amend(repulsed=attack.retreats)
    for effect, units in ((attack, attackers), (defense, defenders)):
        state = state.push(GiveWay(ids(units))) if effect.retreats else state
    for units, count, lead in (
        (attackers, _count(attack, _cannot_pay(defense, defenders), attackers), combat.lead),
        (
            defenders,
            _count(defense, _cannot_pay(attack, attackers), defenders),
            combat.defense_lead,
        ),
    ):
        # Where all are lost, the elite go first: they fell among the others (PB4.4.2).
        losers = ids(sorted(units, key=lambda unit: not unit.elite))
        state = Losses(losers, count, first=(lead,) if lead else ()).if_needed(state)
    return state


def _count(effect: Effect, spared: bool, units: Sequence[SicilyUnit]) -> int:
    return sum(unit.steps for unit in units) if effect.eliminated else effect.losses - spared


def _cannot_pay(effect: Effect, units: Sequence[SicilyUnit]) -> bool:
    """9.5.3: a side with fewer steps than its numbered loss spares the other side one."""
    return effect.losses > sum(unit.steps for unit in units)
