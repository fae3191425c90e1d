"""Isolation, surrender, and the clearing of the turn's markers (3.8, 22.0)."""

from attrs import frozen

from hexwar.pieces import ids
from hexwar.procedures import Then
from hexwar_june6.activation.command import always_reduced, cohesion
from hexwar_june6.combat.losses import destroy, harm
from hexwar_june6.logistics.reinforcements import carry_over
from hexwar_june6.model.charts import Harm
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import June6Unit, Kind
from hexwar_june6.movement import control
from hexwar_june6.movement.zones import surrounded
from hexwar_june6.special.scenarios import dormant

_MOST_COHESION_TO_SURRENDER = 5
_UNIT_MARKERS = (
    *("pinned", "scattered", "fired", "re", "activated", "acted", "arrived"),
    *("attached", "spent", "engineers"),
)
_FOR_ONE_TURN = (
    *("air", "naval", "interdiction", "resources", "pool", "bought", "lead", "held_operations"),
    *("offensive", "activation", "activations", "attacked", "alerted", "hesitant", "replaced"),
    "plan",
)


def begin_end(state: June6Fields) -> June6Fields:
    """Every unit traces its line, and those without one suffer."""
    for unit in state.units.on_map():
        state = control.occupy(state, unit.place, unit)
    awake = (unit for unit in state.units.on_map() if not dormant(state, unit))
    cut_off = ids(unit for unit in awake if not state.in_supply(unit))
    freed = [unit for unit in state.units.on_map() if unit.isolated and unit.id not in cut_off]
    state = state.update(*freed, isolated=False).update(*cut_off, isolated=True)
    state = harm(state, state.units.each(cut_off), Harm.DIS1, "isolated", "22.21")
    wavering = [
        Surrender(unit.id)
        for unit in state.units.each(cut_off)
        if unit.hex and cohesion(state, unit) <= _MOST_COHESION_TO_SURRENDER
        if surrounded(state, unit.hex, unit.side)
    ]
    return state.push(*wavering, Then(_clean_up))


@frozen
class Surrender(D10Roll):
    """A surrounded, isolated unit gives up on a roll of twice its cohesion; a 9 counts as 10."""

    rule = "22.32"
    prompt = "roll for surrender"

    unit: str

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        unit = state.unit(self.unit)
        if roll + (roll == 9) >= 2 * cohesion(state, unit):
            return destroy(state, unit, self.rule, "surrendered")
        return state.log(self.rule, f"{unit.id} holds out")


def _has_no_troops(state: June6Fields, hq: June6Unit) -> bool:
    troops = [u for u in state.units.of(hq.side) if u.formation == hq.formation and not u.is_hq]
    return bool(troops) and not any(unit.alive for unit in troops)


def _clean_up(state: June6Fields) -> June6Fields:
    """The markers that last a turn come off (3.82 to 3.86)."""
    for unit in state.units:
        division = unit.kind is Kind.HQ and state.game.formations[unit.formation].division
        if division and unit.alive and _has_no_troops(state, unit):
            state = destroy(state, unit, "6.15", "its division is gone")
    state = state.unmark(*_UNIT_MARKERS)
    state = state.update(*(u for u in state.units.on_map() if always_reduced(state, u)), re=True)
    return carry_over(state.reset(*_FOR_ONE_TURN))
