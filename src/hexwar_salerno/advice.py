"""Hints for bots."""

from hexwar.engine import Action, Advice, Blow, Might
from hexwar.engine.verbs import MOVE, RESUPPLY, SELECT
from hexwar.grid import Hex
from hexwar_salerno.model.scenario import SalernoScenario
from hexwar_salerno.model.tables import EFFECTS
from hexwar_salerno.model.units import ALLIED, SalernoUnit
from hexwar_salerno.movement.moving import MovementPhase, Moving
from hexwar_salerno.state import SalernoState

_GUNS = 3
_GATE = 0.4
_GIVES_WAY, _ROUTED = 0.7, 0.5


class SalernoAdvice(Advice):
    """Markers weaken a unit. Guns are worth having loaded, and keep to their escorts."""

    def goal(self, scenario: SalernoScenario) -> str:
        return (
            f"The Allies need {scenario.points_to_win} points after turn {scenario.last_turn}. "
            "A score far from a turn's benchmark ends the game sooner."
        )

    def might(self, state: SalernoState, unit: SalernoUnit) -> Might:
        attack, defense, _, _ = unit.values
        fit = unit.good_order
        if unit.counter.asu:
            return Might(0, defense, _GUNS * (not unit.fired))
        hampered = unit.half_effective or not unit.supplied
        return Might(attack * fit / (1 + hampered), 0 if unit.routed else defense / (2 - fit))

    def merit(self, state: SalernoState, action: Action) -> float | None:
        step = state.step
        if action.verb == RESUPPLY:
            return 1
        if action.verb == SELECT and isinstance(step, MovementPhase):
            return -1 if _well_sited(state, state.unit(action.target)) else None
        if action.verb == MOVE and isinstance(step, Moving):
            gun = state.unit(step.units[0])
            if gun.counter.asu and gun.hex and not _sheltered(state, gun, action.target):
                return -1
        return None

    def blow(self, state: SalernoState, code: str) -> Blow:
        """A defender who is not routed may make a determined defense (11.1)."""
        effect = EFFECTS[code]
        clears = 1 if effect.rout else _GIVES_WAY * bool(effect.retreat)
        return Blow(clears, effect.defender_loss + _ROUTED * effect.rout, effect.attacker_loss)

    def stakes(self, state: SalernoState, side: str) -> dict[Hex, float]:
        """The objectives, and the ways into each entry area that scores (23.1.4)."""
        gates = {
            hex: area.victory_points * _GATE
            for name, area in state.board.areas.items()
            for hex in state.board.boxes[name].touches
            if area.victory_points and side == ALLIED
        }
        return gates | dict(state.objectives(side))


def _sheltered(state: SalernoState, gun: SalernoUnit, place: str) -> bool:
    """A lost gun costs a victory point (23.1.2), so it stays with troops and out of the line."""
    escorted = any(unit.side == gun.side and not unit.counter.asu for unit in state.units.at(place))
    return escorted and place not in state.zoc(state.enemy(gun.side))


def _well_sited(state: SalernoState, unit: SalernoUnit) -> bool:
    """A move would disrupt a gun (17.3), so one that is safe and has targets stays."""
    if not (unit.counter.asu and unit.hex and _sheltered(state, unit, unit.hex)):
        return False
    in_range = state.board.grid.within(unit.hex, unit.counter.range)
    return bool(in_range & state.occupied(state.enemy(unit.side)))
