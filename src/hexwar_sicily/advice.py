"""Hints for bots."""

from hexwar.engine import Action, Advice, Might, verbs
from hexwar.grid import HexSet
from hexwar_sicily.air import FLY, JUMP, RESUPPLY
from hexwar_sicily.engineering import DEMOLISH, FORTIFY, RELOCATE, REPAIR, Relocate
from hexwar_sicily.evacuation import EVACUATE
from hexwar_sicily.invasion import LAND, RAID
from hexwar_sicily.movement import REVEAL
from hexwar_sicily.naval import SAIL, AlliedSailing, Interdict
from hexwar_sicily.plans import CANCEL, SCHEDULE
from hexwar_sicily.ports import allied_ports, friendly_ports, undamaged_capacity
from hexwar_sicily.special_movement import TRANSFER
from hexwar_sicily.state import SicilyState
from hexwar_sicily.support import POINTS
from hexwar_sicily.units import ALLIED, SicilyUnit

_USUAL_POINTS = 3
_GOOD_PORT = 4
_MOST_HUNGRY = 3
_ALWAYS = (REPAIR, RESUPPLY)
_NEVER = (SCHEDULE, CANCEL, TRANSFER, EVACUATE, REVEAL, RAID, FLY)


class SicilyAdvice(Advice):
    """One invasion, with the strongest troops first; the rest follow by ship, and stay."""

    def might(self, state: SicilyState, unit: SicilyUnit) -> Might:
        attack, defense, _, _ = unit.values
        if unit.artillery:
            return Might(0, defense, attack / (1 + unit.shaken))
        return Might(attack / (1 + unit.shaken), defense)

    def held(self, state: SicilyState, side: str) -> HexSet:
        return state.controlled(side)

    def merit(self, state: SicilyState, action: Action) -> float | None:
        verb, target = action
        if verb == RELOCATE:
            berths = [_berths(state, port) for port in friendly_ports(state, ALLIED)]
            return 1 if state.unit(target).beach and max(berths, default=0) >= _GOOD_PORT else -1
        if verb == verbs.PLACE and isinstance(state.step, Relocate | AlliedSailing):
            crew = state.unit(state.step.unit).shore and target in state.board.ports
            return _berths(state, target) if crew else None
        if verb in (LAND, SAIL):
            unit = state.unit(target)
            free = unit.counter.group in ("", *state.committed)  # A reserve costs victory points.
            fed = verb == LAND or unit.shore or not _short_of_supply(state, unit.side)
            return 1 + unit.values.attack + unit.steps if unit.box and free and fed else -1
        if verb == verbs.SUPPORT and target in POINTS:
            return 1 / (1 + abs(POINTS[target][1] - _USUAL_POINTS))
        if verb == JUMP:  # Elsewhere a bad landing costs victory points.
            return 1 if state.rules.introductory else -1
        if isinstance(state.step, Interdict):  # Every point is kept for combat.
            return 1 if target == "0" else -1
        if verb == verbs.LEAD:
            return max(state.efficiency(target, in_combat=True), 1)
        if verb in (FORTIFY, DEMOLISH):
            near = target in state.occupied(ALLIED).adjacent().adjacent()
            if verb == DEMOLISH:
                return 1 if near else -1
            return len(state.units.at(target)) * (near + (target in state.objectives(ALLIED)))
        return 1 if verb in _ALWAYS else -1 if verb in _NEVER else None


def _berths(state: SicilyState, port: str) -> int:
    """What a port would supply if it were opened."""
    return 0 if port in allied_ports(state) else undamaged_capacity(state, port)


def _short_of_supply(state: SicilyState, side: str) -> bool:
    return sum(unit.out_of_supply for unit in state.units.on_map(side)) > _MOST_HUNGRY
