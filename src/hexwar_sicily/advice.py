"""Hints for bots."""

from hexwar.engine import Action, Advice, Blow, Might, verbs
from hexwar.engine.verbs import FORTIFY, RESUPPLY
from hexwar.grid import Hex
from hexwar.procedures import blow_of
from hexwar_sicily.combat.support import POINTS
from hexwar_sicily.logistics.air import FLY, JUMP
from hexwar_sicily.logistics.engineering import DEMOLISH, RELOCATE, REPAIR, Relocate
from hexwar_sicily.logistics.naval import SAIL, AlliedSailing, Interdict
from hexwar_sicily.logistics.ports import allied_ports, friendly_ports
from hexwar_sicily.model.scenario import SicilyScenario
from hexwar_sicily.model.tables import effects
from hexwar_sicily.model.units import ALLIED, AXIS, INVASION, ITALY, SicilyUnit
from hexwar_sicily.movement.moving import REVEAL
from hexwar_sicily.movement.zones import in_axis_air_zone
from hexwar_sicily.special.evacuation import EVACUATE
from hexwar_sicily.special.follow_up import STAGE
from hexwar_sicily.special.invasion import LAND, RAID, Landing
from hexwar_sicily.special.plans import CANCEL, PLAN, SCHEDULE, SICILY, PlanInvasion
from hexwar_sicily.special.setup import GROUP_B
from hexwar_sicily.special.strategy import evacuation_merit, invasion_merit, stakes
from hexwar_sicily.special.victory import objectives
from hexwar_sicily.state import SicilyState

_USUAL_POINTS = 3
_BEACH_RANGE = 4
_RAIDING_RANGE = 8
_MOST_UNSUPPLIED = 3
_GIVES_WAY = 0.7
_ALWAYS = (REPAIR, RESUPPLY)
_NEVER = (SCHEDULE, CANCEL, STAGE, EVACUATE, REVEAL, RAID, FLY)
_AS_IN_HISTORY = (verbs.CHOOSE(GROUP_B), verbs.CHOOSE(SICILY), PLAN("husky_2"))


class SicilyAdvice(Advice):
    """One invasion, with the strongest troops first; the rest follow by ship, and stay."""

    def goal(self, scenario: SicilyScenario) -> str:
        *higher, lowest = sorted(scenario.levels, key=lambda level: -level.points)
        levels = "".join(f"{each.points} or more, {each.winner} {each.name}; " for each in higher)
        return (
            f"The Allied points after turn {scenario.last_turn} decide: "
            f"{levels}fewer, {lowest.winner} {lowest.name}."
        )

    def might(self, state: SicilyState, unit: SicilyUnit) -> Might:
        attack, defense, move, _ = unit.values
        if unit.artillery:
            return Might(0, defense, unit.counter.support / (1 + unit.shaken))
        return Might(attack / (1 + unit.shaken) if move else 0, defense)

    def merit(self, state: SicilyState, action: Action) -> float | None:
        verb, target = action
        if verb == RELOCATE:
            return _relocation(state, state.unit(target))
        if verb == verbs.PLACE and isinstance(state.step, Relocate | AlliedSailing):
            unit = state.unit(state.step.unit)
            if unit.shore and target in state.board.ports:
                return _added_capacity(state, unit, target)
            return -1 if in_axis_air_zone(state, target) else None
        if verb == verbs.PLACE and isinstance(state.step, Landing):
            opposed = state.board.arrows[target] in state.occupied(AXIS)
            return -1 if opposed and state.unit(state.step.unit).shore else None
        if verb in (LAND, SAIL):
            unit = state.unit(target)
            return 1 + unit.values.attack + unit.steps if _wanted_ashore(state, unit) else -1
        if verb == verbs.SUPPORT and target in POINTS:
            return 1 / (1 + abs(POINTS[target][1] - _USUAL_POINTS))
        if verb == JUMP:  # Elsewhere a bad landing costs victory points.
            return 1 if state.rules.introductory else -1
        if isinstance(state.step, Interdict):
            return 1 if int(target) == _blockade(state, state.step.arm) else -1
        if verb == verbs.LEAD:  # The lead takes the first loss, and an elite step costs points.
            costly = state.unit(target).elite and not state.rules.introductory
            return 1 if costly else 2 + max(state.efficiency(target, in_combat=True), 0)
        if verb in (FORTIFY, DEMOLISH):
            near = target in state.occupied(ALLIED).adjacent().adjacent()
            if verb == DEMOLISH:
                return 1 if near else -1
            return len(state.units.at(target)) * (near + (target in objectives(state)))
        if verb == PLAN and isinstance(state.step, PlanInvasion):
            return -1
        if verb in _ALWAYS or action in _AS_IN_HISTORY:
            return 1
        return -1 if verb in _NEVER else None

    def planned_merit(self, state: SicilyState, action: Action) -> float | None:
        if action.verb == verbs.SELECT and _in_reserve(state, state.unit(action.target)):
            return -1
        merits = (invasion_merit, evacuation_merit, self.merit)
        return next((m for merit in merits if (m := merit(state, action)) is not None), None)

    def blow(self, state: SicilyState, code: str) -> Blow:
        """A defender may refuse to retreat (9.6.7)."""
        blow = blow_of(*effects(code))
        return blow._replace(clears=_GIVES_WAY * blow.clears)

    def stakes(self, state: SicilyState, side: str) -> dict[Hex, float]:
        return stakes(state, side)


def _blockade(state: SicilyState, arm: str) -> int:
    """Once the troops are ashore, the ships interdict units that wait to cross the strait."""
    mainland = (unit for unit in state.units.of(AXIS) if unit.values.move)
    waiting = any(unit.box == ITALY or unit.hex == state.board.reggio for unit in mainland)
    return state.naval_points if arm == "naval" and waiting and not state.operations else 0


def _in_reserve(state: SicilyState, unit: SicilyUnit) -> bool:
    """Whether it would cost victory points to bring a unit in (PB4.5)."""
    return bool(unit.box) and unit.counter.group not in ("", *state.committed)


def _wanted_ashore(state: SicilyState, unit: SicilyUnit) -> bool:
    """A reserve costs victory points, and each beach is one more hex to guard."""
    if not unit.box or _in_reserve(state, unit):
        return False
    if unit.shore and unit.box == INVASION:
        waiting = (other for other in state.units.at(INVASION) if not other.shore)
        return any(other.command is unit.command for other in waiting)
    if unit.shore:
        return _best_added_capacity(state, unit) > 0
    return sum(other.out_of_supply for other in state.units.on_map(unit.side)) <= _MOST_UNSUPPLIED


def _relocation(state: SicilyState, unit: SicilyUnit) -> int:
    """The gain in units supplied if a beach closes, and its crew goes to the best port."""
    if not unit.beach:
        return -1
    near = state.board.grid.set([unit.place]).within(_BEACH_RANGE)
    neighbours = [other for other in state.units.on_map(ALLIED) if other.hex in near]
    troops = sum(not other.shore for other in neighbours)
    served = min(troops // sum(other.beach for other in neighbours), unit.counter.capacity)
    return _best_added_capacity(state, unit) + 1 - served


def _best_added_capacity(state: SicilyState, unit: SicilyUnit) -> int:
    ports = (port for port in friendly_ports(state, ALLIED) if port not in state.ports_joined)
    return max((_added_capacity(state, unit, port) for port in ports), default=-1)


def _added_capacity(state: SicilyState, unit: SicilyUnit, port: str) -> int:
    """How many more units a port would supply with this crew in it; -1 if that is not safe."""
    raiders = state.board.grid.set(u.place for u in state.units.on_map(AXIS) if u.values.move)
    guarded = any(other.values.attack for other in state.units.at(port))
    if not guarded and port in raiders.within(_RAIDING_RANGE):
        return -1
    joined = state.put(port, unit, port=True)
    return allied_ports(joined).get(port, 0) - allied_ports(state).get(port, 0)
