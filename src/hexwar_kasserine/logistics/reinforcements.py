"""The reinforcements phase (5.2, 18.2.3, 18.2.5)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import PASS, SELECT
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar.values import FrozenMap
from hexwar_kasserine.logistics.replacements import Rebuild
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit, Kind
from hexwar_kasserine.movement import control
from hexwar_kasserine.special import victory


def begin_reinforcements(state: KasserineFields) -> KasserineFields:
    """Bring in and withdraw units, release garrisons, and draw the victory plan when it is due."""
    for unit in _due(state):
        if unit.group not in state.game.reserve_groups:
            state = _arrive(state, unit)
    for unit in state.units:
        if 0 < unit.withdraws <= state.turn and unit.box not in (ELIMINATED, WITHDRAWN):
            state = state.withdraw(unit, "5.2.6")
    state = control.release(state, (u for u in state.units if 0 < u.release <= state.turn))
    returning = [
        Rebuild(unit.id)
        for unit in state.units.at(ELIMINATED)
        if unit.counter.kind is Kind.HQ and 0 < unit.arrives <= state.turn
    ]
    return victory.draw_and_decrypt(state).push(*returning, CallUpReserve())


def _due(state: KasserineFields) -> list[KasserineUnit]:
    return [unit for unit in state.units.at(DUE) if unit.entry and 0 < unit.arrives <= state.turn]


def _arrive(state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
    state = state.put(unit.entry, unit, arrives=0, deployed=False)
    return state.log_placed("5.2.1", f"{unit.id} arrives in the {unit.entry} box", unit)


@frozen
class CallUpReserve(Decision[KasserineFields]):
    """One unit of the French XIX Corps reserve may come in each turn."""

    rule = "18.2.5"
    prompt = "select a unit of the XIX Corps reserve, or pass"
    role = Role.OTHER
    labels = FrozenMap({"select": "Call up {}", "pass": "Call up no unit"})
    side = ALLIED

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        waiting = [unit for unit in _due(state) if unit.group in state.game.reserve_groups]
        yield SELECT.units(state, waiting, _arrive)
        yield PASS.alone()
