"""What a combat result does (13.1, 13.2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import Automatic
from hexwar.pieces import ids
from hexwar.rules import Refusal
from hexwar.series import Effect, effects
from hexwar_kasserine import eligibility
from hexwar_kasserine.advance import Advance
from hexwar_kasserine.battle import TIGER, Battle
from hexwar_kasserine.losses import Losses
from hexwar_kasserine.retreat import FULL_RETREAT, Retreat
from hexwar_kasserine.rommel import escorted
from hexwar_kasserine.tables import MOBILE
from hexwar_kasserine.units import KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


def apply_result(state: KasserineState, battle: Battle, result: str) -> KasserineState:
    """Push the losses, the retreats and the advance. The defender goes first in each (13.1.2)."""
    to_attacker, to_defender = effects(result)
    if battle.antitank:  # 16.1.5
        to_attacker = Effect()
    attackers, defenders = battle.attackers, battle.defenders
    mobile = battle.combat.attack.table == MOBILE
    state = _stand_down(state, battle)
    if not to_attacker.retreats and not battle.antitank:
        state = escorted(state, attackers).push(Advance(ids(attackers), battle.hexes, mobile))
    beside = state.board.grid.set(battle.hexes).adjacent()
    adjacent_guns = [gun for gun in battle.barrage if gun.hex in beside]  # 10.2.2, 13.1.3
    least = FULL_RETREAT if mobile else 1
    for units, effect, clear_of in (
        ([*attackers, *adjacent_guns], to_attacker, battle.hexes),
        (defenders, to_defender, ()),
    ):
        if effect.retreats:
            retreat = Retreat(ids(units), ids(units), least, clear_of=clear_of)
            state = retreat.start(escorted(state, units))
    first = [
        unit for gambit in battle.combat.gambits for unit in eligibility.spearhead(battle, gambit)
    ]
    rule = "16.3.1" if TIGER in battle.combat.gambits else "16.6.4"
    why = Refusal(rule, "the unit that earned the bonus takes the first loss")
    return state.push(
        _Suffer(Losses(ids(defenders), _count(to_defender, defenders, to_attacker, attackers))),
        _Suffer(
            Losses(
                ids(attackers),
                _count(to_attacker, attackers, to_defender, defenders),
                first=ids(first),
                why_first=why,
            )
        ),
    )


def _count(
    effect: Effect, units: Sequence[KasserineUnit], theirs: Effect, enemies: Sequence[KasserineUnit]
) -> int:
    """A side's step losses, less those that the other side has no steps to pay (13.2.4)."""
    if effect.eliminated:
        return sum(unit.steps for unit in units)
    unpaid = max(theirs.losses - sum(unit.steps for unit in enemies), 0)
    return max(effect.losses - unpaid, 0)


def _stand_down(state: KasserineState, battle: Battle) -> KasserineState:
    """Note the guns that fired (10.1.4), and use up those that stood without escort (10.3.2)."""
    guns = ids((*battle.barrage, *battle.protective_fire))
    state = state.replace(combat=evolve(state.combat, fired=guns))
    for id in guns:
        state = state.lift_fire(id).update(id, fired=True)
    for gun in battle.defenders:
        if gun.counter.artillery and not battle.is_escorted(gun):
            state = state.lift_fire(gun.id).update(gun, exhausted=True)
    return state


@frozen
class _Suffer(Automatic["KasserineState"]):
    losses: Losses

    def run(self, state: KasserineState) -> KasserineState:
        return self.losses.if_needed(state)
