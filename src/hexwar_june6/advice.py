"""Hints for bots."""

from hexwar.engine import Action, Advice, Blow, Might
from hexwar.engine.verbs import ATTACH, DETACH, MOVE, RESOLVE, SELECT
from hexwar.grid import Hex, HexSet
from hexwar_june6.activation.activating import FreeOperation, Initiative, Queue
from hexwar_june6.activation.command import commands
from hexwar_june6.activation.operations import Operations
from hexwar_june6.combat.battle import Battle
from hexwar_june6.combat.bombardment import (
    BOMBARD,
    FIRE,
    INTERDICT,
    MISSIONS,
    Aim,
    Missions,
    Strike,
)
from hexwar_june6.combat.resolution import Allot, AttackMode, DefenseMode
from hexwar_june6.logistics.recovery import RECOVER
from hexwar_june6.logistics.resources import OFFENSIVE, Purchase
from hexwar_june6.model.charts import Harm, Mode, effect
from hexwar_june6.model.markers import Attack
from hexwar_june6.model.scenario import June6Scenario
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement.control import fortified, objective_hexes
from hexwar_june6.movement.engineering import BLOW, BUILD
from hexwar_june6.movement.moving import STRATEGIC, Moving
from hexwar_june6.movement.zones import surrounded
from hexwar_june6.special.detachments import DISSOLVE
from hexwar_june6.special.marching import March, engaged
from hexwar_june6.special.pinning import air_target, rocket_target
from hexwar_june6.special.scenarios import invading
from hexwar_june6.special.setup import SHIFT
from hexwar_june6.state import June6State

_NEVER = (BLOW, BUILD, DISSOLVE, FIRE, INTERDICT, OFFENSIVE, DETACH)
_HABITS: dict[str, float] = {
    ATTACH: 1,
    RECOVER: 1,
    RESOLVE: 0,
    SHIFT: -1,
    **dict.fromkeys(_NEVER, -1),
}
_FIRST = 1000
_HARMS = {Harm.DIS1: 0.2, Harm.DIS2: 0.4, Harm.RED: 0.9}  # In steps.
_HOPELESS_ATTACK, _STRONG_ATTACK = -3, 3  # Die modifiers for an assault on units that stand.


_GOALS = {
    "campaign": "The Allies need {0.checkpoint_points} points after turn {0.checkpoint}, and "
    "{0.points_to_win} after turn {0.last_turn}; {0.major_victory} is a major victory.",
    "first-week": "The Allies need {0.points_to_win} points after turn {0.last_turn}.",
    "cherbourg": "The Allies must clear the map of Germans before turn {0.last_turn}.",
    "st-lo": "The Allies need a unit within two hexes of St-Lo after turn {0.last_turn}.",
    "epsom": "The Allies need three hexes south of the Odon after turn {0.last_turn}; two draw.",
    "caen": "The Allies must clear Caen west of the Orne by the end of turn {0.last_turn}. "
    "Any hex of Caen gives them a draw.",
    "epsom-caen": "The Allies need a bridgehead over the Odon, and then Caen west of the Orne. "
    "One of the two is a draw.",
}


class June6Advice(Advice):
    """Activate the strongest formations, bring up the rear, and keep guns for combats."""

    # A bot asks about each of a decision's actions in turn, so the last answers are kept.
    _last_march: March | None = None
    _last_modes: tuple[June6State, tuple[Mode, Mode]] | None = None

    def goal(self, scenario: June6Scenario) -> str:
        return _GOALS[scenario.victory].format(scenario)

    def might(self, state: June6State, unit: June6Unit) -> Might:
        values = unit.values
        if unit.is_hq or values.artillery:
            return Might(0, values.strength, values.artillery)
        strength = values.strength / (1 if unit.steady else 1.5)
        return Might(strength, strength)

    def held(self, state: June6State, side: str) -> HexSet | None:
        if state.rules.chart:
            return None
        places = objective_hexes(state.board, state.game.charts.victory)
        taken = state.board.grid.set(h for name in state.captured for h in places.get(name, ()))
        return taken if side == ALLIED else ~taken

    def stakes(self, state: June6State, side: str) -> dict[Hex, float]:
        """Also each unguarded enemy headquarters, whose loss cripples its division (6.16)."""
        enemies = state.units.on_map(state.enemy(side))
        guarded = {unit.hex for unit in enemies if not unit.counter.support}
        exposed = (u.place for u in enemies if u.kind is Kind.HQ and u.hex not in guarded)
        return {**dict.fromkeys(exposed, 1), **state.objectives(side)}

    def merit(self, state: June6State, action: Action) -> float | None:
        verb, target = action
        match state.step:
            case Initiative() | Purchase() | Queue() | FreeOperation():
                return _engaged_strength(state, target) if target else None
            case Allot():
                return int(target)
            case AttackMode(attack=attack) | DefenseMode(attack=attack):
                return int(target in self._modes(state, attack))
            case Operations() if verb == SELECT:
                march = self._march(state, target)
                return 1 / (2 + march.length) if march.due else None
            case Moving(units=(mover,)) if verb == MOVE:
                return self._march(state, mover).merit(target)
            case Moving(units=(mover,)) if verb == STRATEGIC:
                return _FIRST if self._march(state, mover).quicker_by_road() else -1
        if verb == BOMBARD and not invading(state):
            return -1
        return _HABITS.get(verb)

    def _modes(self, state: June6State, attack: Attack) -> tuple[Mode, Mode]:
        last = self._last_modes
        if not (last and last[0] is state):
            last = self._last_modes = state, _best_modes(Battle(state, attack))
        return last[1]

    def planned_merit(self, state: June6State, action: Action) -> float | None:
        """Pin the enemy with bombardments, and fight only for ground that matters."""
        verb, target = action
        german = state.side == GERMAN
        match state.step:
            case Missions(struck=struck) if verb == BOMBARD and not invading(state):
                return -1 if target in struck else air_target(state, target)
            case Strike() if not invading(state):
                return MISSIONS[target][1]
            case Operations() if verb == FIRE and german:
                return _FIRST
            case Operations() if verb == RECOVER and not german and not self.turns_left(state):
                if _fit_for_a_last_attack(state, state.unit(target)):
                    return -1
            case Aim() if verb == BOMBARD and german:
                return rocket_target(state, target)
            case DefenseMode(attack=attack) if _may_yield(Battle(state, attack)):
                return int(target == Mode.RETREAT)
        return self.merit(state, action)

    def blow(self, state: June6State, code: str) -> Blow:
        attacker, defender = map(effect, code.split("/"))
        suffers, inflicts = (sum(_HARMS[h.harm] for h in e.hits) for e in (attacker, defender))
        return Blow(bool(defender.retreat), inflicts, suffers)

    def _march(self, state: June6State, id: str) -> March:
        march = self._last_march
        if not (march and march.state is state and march.unit.id == id):
            march = self._last_march = March(state, state.unit(id))
        return march


def _best_modes(battle: Battle) -> tuple[Mode, Mode]:
    """Assault unless that is hopeless. Give up ground that is of no account to a strong attack."""
    drm = battle.odds()[0].drm
    return (
        Mode.PROBE if drm <= _HOPELESS_ATTACK else Mode.ASSAULT,
        Mode.RETREAT if drm >= _STRONG_ATTACK and _may_yield(battle) else Mode.STAND,
    )


def _fit_for_a_last_attack(state: June6State, unit: June6Unit) -> bool:
    """13.12: a disordered unit can still attack, if it begins beside the enemy."""
    return unit.disorder == 1 and not unit.is_hq and unit.hex in state.occupied(GERMAN).adjacent()


def _may_yield(battle: Battle) -> bool:
    """Whether the defenders' hex is of no account, and they have a way out of it."""
    state, hex = battle.state, battle.hex
    dear = hex in state.objectives(battle.enemy) or fortified(state, hex) or battle.beachhead
    return not dear and not surrounded(state, hex, battle.enemy)


def _engaged_strength(state: June6State, name: str) -> float:
    """The strength of a formation, or of those of a marker. What is at the front counts double."""
    side, formations = state.player or "", state.game.formations
    front = engaged(state, side)
    return 1 + sum(
        unit.values.strength * (2 if unit.hex in front else 1)
        for id, units in commands(state, side).items()
        if name in (id, formations[id].marker)
        for unit in units
        if unit.hex
    )
