"""The recovery phase (13.4, 13.5)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Roll
from hexwar_salerno.units import ENEMY, Kind, Order, SalernoUnit
from hexwar_salerno.zones import front

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

_SHELTER = 2


def begin_recovery(state: SalernoState) -> SalernoState:
    """Take the phasing side's markers off, and rally its units: by a roll in an enemy zone."""
    own = state.units.of(state.side)
    marked = [unit for unit in own if unit.half_effective or unit.trucked or unit.replaced]
    state = state.update(*marked, half_effective=False, trucked=False, replaced=False)
    zone = front(state, ENEMY[state.side]).zone
    shaken = [unit for unit in own if not unit.good_order]
    for unit in shaken:
        if unit.hex not in zone:
            state = _rally(state, unit, "13.4")
    return state.push(*(RallyRoll(unit.id) for unit in shaken if unit.hex in zone))


def _rally(state: SalernoState, unit: SalernoUnit, rule: str) -> SalernoState:
    order = Order.DISRUPTED if unit.routed else Order.GOOD
    return state.update(unit, order=order).log(rule, f"{unit.id} recovers a level")


@frozen
class RallyRoll(Roll["SalernoState"]):
    """One unit's roll on the rally table."""

    rule = "13.5"
    prompt = "roll to rally a unit"

    unit: str

    def rolled(self, state: SalernoState, roll: int) -> SalernoState:
        unit = state.units[self.unit]
        beachhead = any(other.kind is Kind.BEACHHEAD for other in state.units.at(unit.place))
        roll += unit.quality + _SHELTER * (beachhead or unit.place in state.board.cities)
        if state.game.charts.rally.rolled(roll, "rallies") == "yes":
            return _rally(state, unit, self.rule)
        return state.log(self.rule, f"{unit.id} does not recover")
