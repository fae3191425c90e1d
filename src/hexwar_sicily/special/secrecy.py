"""What the Axis may not know: the operation on each face-down invasion marker (13.1.2)."""

from random import Random

from attrs import evolve

from hexwar.engine import HIDDEN
from hexwar_sicily.model.markers import DUMMY, Plan
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED
from hexwar_sicily.special.plans import ChooseOperation, operations


def redacted(state: SicilyFields, seat: str) -> SicilyFields:
    """The state as a seat knows it. A scenario without planning has no secret."""
    if seat == ALLIED or not state.plans or not state.rules.secondary:
        return state
    return state.replace(plans=tuple(evolve(plan, operation=HIDDEN) for plan in state.plans))


def resampled(state: SicilyFields, seat: str, rng: Random) -> SicilyFields:
    """A redacted state with each face-down marker as something that it could be."""
    second_to_come = any(isinstance(s, ChooseOperation) and s.paired for s in state.stack)
    paired = second_to_come or sum(plan.turn == 1 for plan in state.plans) > 1
    plans: list[Plan] = []
    for plan in state.plans:
        names = operations(state, plan.turn, paired, plans) or [DUMMY]
        plans.append(
            evolve(plan, operation=rng.choice(names)) if plan.operation == HIDDEN else plan
        )
    return state.replace(plans=tuple(plans))
