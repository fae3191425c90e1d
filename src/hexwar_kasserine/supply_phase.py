"""The supply status phase (6.1, 6.3.1, 10.4.2, 15.4.4)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic
from hexwar.pieces import ids
from hexwar_kasserine import control, supply
from hexwar_kasserine.asking import IfAny
from hexwar_kasserine.headquarters import TurnRelief
from hexwar_kasserine.strongpoints import BeginWorks
from hexwar_kasserine.units import ALLIED, AXIS

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


def begin_supply(state: KasserineState) -> KasserineState:
    """Reopen retaken sources, mark who is out of supply, and make the supplied ready again."""
    state = control.claim(state)
    lost = frozenset(
        hex
        for hex in state.lost_sources
        if hex not in supply.sources(state, control.holder(state, hex))
    )
    state = state.replace(lost_sources=lost)
    cut_off = supply.cut_off(state)
    for unit in cut_off:
        state = state.log("6.1.4", f"{unit.id} is out of supply")
    marked = [u for u in state.units if u.out_of_supply or u.exhausted]
    restored = [unit for unit in marked if unit.id not in ids(cut_off)]
    state = state.update(*restored, out_of_supply=False, exhausted=False)
    state = state.update(*cut_off, out_of_supply=True)
    state = state.update(*[u for u in state.units if u.fired or u.fresh], fired=False, fresh=False)
    building = (IfAny(BeginWorks(side)) for side in (AXIS, ALLIED))
    return state.push(IfAny(TurnRelief()), Restock(), *building)


@frozen
class Restock(Automatic["KasserineState"]):
    """15.4.4: at the end of the phase, a headquarters with a route to a real source is refilled."""

    def run(self, state: KasserineState) -> KasserineState:
        depleted = [unit for unit in state.units if unit.depleted]
        return state.update(*[hq for hq in depleted if supply.in_supply(state, hq)], depleted=False)
