"""Hints for bots."""

from hexwar.engine import Action, Advice, Blow, Might, verbs
from hexwar.grid import Hex
from hexwar.procedures import blow_of, effects
from hexwar_kasserine.combat.advance import Advance
from hexwar_kasserine.combat.air import Interdict
from hexwar_kasserine.combat.emergency_supply import DEPLETE
from hexwar_kasserine.logistics.replacements import Rebuild
from hexwar_kasserine.model.scenario import KasserineScenario
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit, Kind
from hexwar_kasserine.movement.modes import DEPLOY, LIMBER
from hexwar_kasserine.movement.moving import MovementPhase
from hexwar_kasserine.movement.reserves import RESERVE
from hexwar_kasserine.movement.zones import troops
from hexwar_kasserine.special.strongpoints import RAZE, ChooseBuilder
from hexwar_kasserine.special.victory import objectives

_BATTLE_RANGE = 3
_KEY_PLACE = 2.5
_SHORT_GAME = 10
_HABITS: dict[str, float] = {RESERVE: 1, DEPLETE: 1, RAZE: -1}


class KasserineAdvice(Advice):
    """Guns deploy within range of the enemy, the Allies dig in and stay, and aircraft wait."""

    def goal(self, scenario: KasserineScenario) -> str:
        ways = "; or ".join(
            f"{goal.count} objectives"
            + (f", among them {' or '.join(goal.one_of)}," if goal.one_of else "")
            + f" at the end of turn {goal.first}"
            + (f" to {goal.last}" if goal.last > goal.first else "")
            + (f" under the {goal.plan} plan" if goal.plan else "")
            + (f" after entry option {goal.entry}" if goal.entry else "")
            for goal in scenario.goals
        )
        return f"The Axis must hold {ways}. Otherwise the Allies win."

    def might(self, state: KasserineFields, unit: KasserineUnit) -> Might:
        counter = unit.counter
        if counter.artillery or counter.kind is Kind.HQ:
            return Might(0, unit.defense, counter.barrage)
        return Might(unit.attack / (1 + unit.out_of_supply), unit.defense)

    def merit(self, state: KasserineFields, action: Action) -> float | None:
        if action.verb in (DEPLOY, LIMBER):
            gun = state.unit(action.target)
            wanted = gun.counter.kind is Kind.AIR_BASE or _faces_enemy(state, gun)
            return 1 if wanted == (action.verb == DEPLOY) else -1
        if action.verb == verbs.FORTIFY:
            return 1 if state.player == ALLIED and action.target in state.rules.objectives else -1
        if action.verb == verbs.SELECT and isinstance(state.step, ChooseBuilder | Rebuild):
            return 1
        if action.verb == verbs.SELECT and isinstance(state.step, Interdict):
            return -1
        if action.verb == verbs.SELECT and isinstance(state.step, MovementPhase | Advance):
            return -1 if _on_guard(state, state.unit(action.target)) else None
        return _HABITS.get(action.verb)

    def planned_merit(self, state: KasserineFields, action: Action) -> float | None:
        """In a short game, the Axis cannot spare a battalion for each place that it has taken."""
        moving = action.verb == verbs.SELECT and isinstance(state.step, MovementPhase)
        if moving and state.side != ALLIED and state.rules.last_turn <= _SHORT_GAME:
            return None
        return self.merit(state, action)

    def blow(self, state: KasserineFields, code: str) -> Blow:
        return blow_of(*effects(code))

    def stakes(self, state: KasserineFields, side: str) -> dict[Hex, float]:
        """No number of other places makes up for one that a goal names (18.1.5, 18.2.7).

        But in a long game the Axis does best to win early, with any places (18.2.6).
        """
        power = _KEY_PLACE if side == ALLIED or state.rules.last_turn <= _SHORT_GAME else 1
        return {hex: worth**power for hex, worth in objectives(state, side).items()}


def _on_guard(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether a unit should stay in a victory place.

    The Allies leave their two best defenders there. The Axis leaves one battalion on foot.
    """
    if unit.hex not in state.rules.objectives:
        return False
    stack = sorted(troops(state, unit.place, unit.side), key=lambda other: -other.defense)
    if unit.side == ALLIED:
        return unit.counter.kind is not Kind.HQ and unit in stack[:2]
    return unit in [other for other in stack if not other.counter.motorized][:1]


def _faces_enemy(state: KasserineFields, gun: KasserineUnit) -> bool:
    hexes = state.board.grid.within(gun.place, max(gun.counter.range, _BATTLE_RANGE))
    return bool(hexes & state.occupied(state.enemy(gun.side)))
