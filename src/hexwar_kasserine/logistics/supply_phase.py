"""The supply status phase (6.1, 6.3.1, 10.4.2, 15.4.4)."""

from hexwar.pieces import ids
from hexwar.procedures import IfAny, Then
from hexwar_kasserine.combat.emergency_supply import TurnRelief
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS
from hexwar_kasserine.movement.control import CONTROL
from hexwar_kasserine.special.strongpoints import BeginWorks


def begin_supply(state: KasserineFields) -> KasserineFields:
    """Reopen retaken sources, mark who is out of supply, and make the supplied ready again."""
    state = CONTROL.settle(state)
    for side in state.game.sides:
        retaken = supply.sources(state, side) & CONTROL.held(state, side)
        state = state.replace(lost_sources=state.lost_sources.difference(retaken))
    cut_off = [unit for unit in state.units.on_map() if not supply.in_supply(state, unit)]
    for unit in cut_off:
        state = state.log("6.1.4", f"{unit.id} is out of supply")
    marked = [u for u in state.units if u.out_of_supply or u.exhausted]
    restored = [unit for unit in marked if unit.id not in ids(cut_off)]
    state = state.update(*restored, out_of_supply=False, exhausted=False)
    state = state.update(*cut_off, out_of_supply=True).unmark("fired", "fresh")
    building = (IfAny(BeginWorks(side)) for side in (AXIS, ALLIED))
    return state.push(IfAny(TurnRelief()), Then(_restock), *building)


def _restock(state: KasserineFields) -> KasserineFields:
    """15.4.4: at the end of the phase, a headquarters with a route to a real source is refilled."""
    depleted = [unit for unit in state.units if unit.depleted]
    return state.update(*[hq for hq in depleted if supply.in_supply(state, hq)], depleted=False)
