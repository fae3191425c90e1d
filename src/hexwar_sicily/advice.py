"""Hints for bots."""

from hexwar.engine import Action, Advice, Might, verbs
from hexwar.grid import HexSet
from hexwar_sicily.air import FLY, JUMP, RESUPPLY
from hexwar_sicily.engineering import DEMOLISH, FORTIFY, RELOCATE, REPAIR
from hexwar_sicily.evacuation import EVACUATE
from hexwar_sicily.invasion import LAND, RAID
from hexwar_sicily.movement import REVEAL
from hexwar_sicily.naval import SAIL, Interdict
from hexwar_sicily.plans import CANCEL, SCHEDULE
from hexwar_sicily.special_movement import TRANSFER
from hexwar_sicily.state import SicilyState
from hexwar_sicily.support import POINTS
from hexwar_sicily.units import ALLIED, SicilyUnit

_USUAL_POINTS = 3
_ALWAYS = (REPAIR, RESUPPLY)
_NEVER = (SCHEDULE, CANCEL, TRANSFER, EVACUATE, REVEAL, RELOCATE, RAID, FLY)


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
        if verb in (LAND, SAIL):
            unit = state.unit(target)
            free = unit.counter.group in ("", *state.committed)  # A reserve costs victory points.
            return 1 + unit.values.attack + unit.steps if unit.box and free else -1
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
