"""The loss of a step from any cause, with the victory points that it scores (3.8, PB4.4)."""

from hexwar.engine import facts
from hexwar.pieces import ELIMINATED
from hexwar.procedures import lose_step
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, Nation, SicilyUnit
from hexwar_sicily.special.victory import award

_STEPS_A_POINT = 3
_ALLIED_VETERAN, _GERMAN_VETERAN = 6, 5


def reduce(
    state: SicilyFields, unit: SicilyUnit, rule: str, in_transit: bool = False
) -> SicilyFields:
    """Take one step from a unit."""
    if unit.steps == 1:
        return eliminate(state, unit, rule, "it loses its last step", in_transit)
    return lose_step(_score(state, unit, in_transit), unit, rule)


def eliminate(
    state: SicilyFields, unit: SicilyUnit, rule: str, cause: str, in_transit: bool
) -> SicilyFields:
    """Destroy a unit whole, and score each of its steps."""
    state = state.log(rule, f"{unit.id} is eliminated: {cause}", facts.eliminate(unit))
    for _ in range(unit.steps):
        state = _score(state, unit, in_transit)
    return state.remove(unit, ELIMINATED)


def _score(state: SicilyFields, unit: SicilyUnit, in_transit: bool) -> SicilyFields:
    """Score the loss of one of a unit's steps, before it is taken."""
    rating = unit.values.efficiency if unit.proved else unit.counter.efficiency
    if unit.shore:
        return award(state, "PB4.4.3", "shore unit eliminated")
    if unit.elite:
        mixed = unit.hex and not all(other.elite for other in state.units.at(unit.hex))
        return award(state, "PB4.4.2", "elite step among others" if mixed else "elite step")
    if unit.side == ALLIED:
        return _tally(state, unit.side) if rating >= _ALLIED_VETERAN else state
    if unit.nation is not Nation.GERMAN:  # PB4.4.4
        return state
    if unit.out_of_supply or in_transit:
        return award(state, "PB4.4.5", "German step cut off or in transit")
    return _tally(state, unit.side) if rating >= _GERMAN_VETERAN else state


def _tally(state: SicilyFields, side: str) -> SicilyFields:
    steps = (state.steps_lost.get(side, 0) + 1) % _STEPS_A_POINT
    state = state.replace(steps_lost=state.steps_lost.set(side, steps))
    if steps:
        return state
    if side == ALLIED:
        return award(state, "PB4.4.1", "three Allied steps")
    return award(state, "PB4.4.5", "three German steps")
