"""The reinforcements phase (5.2, 18.2.3, 18.2.5)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import PASS, SELECT
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar_kasserine import control, victory
from hexwar_kasserine.headquarters import Rebuild
from hexwar_kasserine.units import ALLIED, KasserineUnit, Kind

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

CORPS_RESERVE = "xix-reserve"


def begin_reinforcements(state: KasserineState) -> KasserineState:
    """Bring in who is due, take away who must leave, and see to the victory plan."""
    for unit in _due(state):
        if unit.group != CORPS_RESERVE:
            state = _arrive(state, unit)
    for unit in state.units:
        if 0 < unit.withdraws <= state.turn and unit.box not in (ELIMINATED, WITHDRAWN):
            state = state.remove(unit, WITHDRAWN).log("5.2.6", f"{unit.id} is withdrawn")
    state = control.release(state, (u for u in state.units if 0 < u.release <= state.turn))
    returning = [
        Rebuild(unit.id)
        for unit in state.units.at(ELIMINATED)
        if unit.counter.kind is Kind.HQ and 0 < unit.arrives <= state.turn
    ]
    return victory.plan_and_pry(state).push(*returning, CallUpReserve())


def _due(state: KasserineState) -> list[KasserineUnit]:
    return [unit for unit in state.units.at(DUE) if unit.entry and 0 < unit.arrives <= state.turn]


def _arrive(state: KasserineState, unit: KasserineUnit) -> KasserineState:
    state = state.put(unit.entry, unit, arrives=0, deployed=False)
    return state.log("5.2.1", f"{unit.id} arrives in the {unit.entry} box")


@frozen
class CallUpReserve(Decision["KasserineState"]):
    """One unit of the French XIX Corps reserve may come in each turn."""

    rule = "18.2.5"
    prompt = "select a unit of the XIX Corps reserve, or pass"
    side = ALLIED

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield SELECT.units(state, [u for u in _due(state) if u.group == CORPS_RESERVE], _arrive)
        yield PASS.alone()
