"""What a combat result does (13.1, 13.2)."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from hexwar.engine import Step
from hexwar.pieces import ids
from hexwar.procedures import ApplyResult, Effect, Force, IfNeeded, effects
from hexwar.rules import Refusal
from hexwar_kasserine.combat.advance import Advance
from hexwar_kasserine.combat.battle import TIGER, Battle, in_hand
from hexwar_kasserine.combat.eligibility import spearhead
from hexwar_kasserine.combat.losses import Losses
from hexwar_kasserine.combat.retreat import FULL_RETREAT, Retreat
from hexwar_kasserine.model.charts import ANTITANK, MOBILE
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.movement.rommel import rommel_follows


@frozen
class Outcome(ApplyResult[KasserineFields]):
    """The losses, the retreats and the advance. The defender goes first in each (13.1.2)."""

    def effects(self, state: KasserineFields) -> tuple[Effect, Effect]:
        to_attacker, to_defender = effects(self.result)
        unharmed = state.combat.attack.table == ANTITANK  # 16.1.5
        return Effect() if unharmed else to_attacker, to_defender

    def losses(self, state: KasserineFields, force: Force) -> Iterable[Step[Any]]:
        bonuses = state.combat.gambits if force.attacking else ()
        first = ids(unit for bonus in bonuses for unit in spearhead(in_hand(state), bonus))
        rule = "16.3.1" if TIGER in bonuses else "16.6.4"
        why = Refusal(rule, "the unit that earned the bonus takes the first loss")
        yield IfNeeded(Losses(ids(force.units), _count(force), first=first, why_first=why))

    def retreats(self, state: KasserineFields, force: Force) -> Iterable[Step[Any]]:
        if not force.effect.retreats:
            return
        attack = state.combat.attack
        clear_of = attack.hexes if force.attacking else ()
        beside = state.board.grid.set(clear_of).adjacent()
        guns = [gun for gun in state.units.each(state.combat.fired) if gun.side == state.side]
        units = [*force.units, *(gun for gun in guns if gun.hex in beside)]  # 10.2.2, 13.1.3
        least = FULL_RETREAT if attack.table == MOBILE else 1
        yield IfNeeded(Retreat(ids(units), ids(units), least, clear_of=clear_of))
        yield from rommel_follows(state, units)

    def aftermath(self, state: KasserineFields, attacker: Force) -> Iterable[Step[Any]]:
        attack = state.combat.attack
        if not attacker.effect.retreats and attack.table != ANTITANK:
            yield Advance(self.attackers, attack.table == MOBILE, vacated=attack.hexes)
            yield from rommel_follows(state, attacker.units)


def _count(force: Force) -> int:
    """A side's step losses, less those that the other side has no steps to pay (13.2.4)."""
    if force.effect.eliminated:
        return sum(unit.steps for unit in force.units)
    unpaid = max(force.enemy_effect.losses - sum(unit.steps for unit in force.enemy), 0)
    return int(max(force.effect.losses - unpaid, 0))


def stand_down(state: KasserineFields, battle: Battle) -> KasserineFields:
    """Note the guns that fired (10.1.4), and use up those that stood without escort (10.3.2)."""
    guns = ids((*battle.barrage, *battle.protective_fire))
    state = state.amend(fired=guns)
    for id in guns:
        state = state.lift_fire(id).update(id, fired=True)
    for gun in battle.defenders:
        if gun.counter.artillery and not battle.is_escorted(gun):
            state = state.lift_fire(gun.id).update(gun, exhausted=True)
    return state
