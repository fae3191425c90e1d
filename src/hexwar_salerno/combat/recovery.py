"""The recovery phase (13.4, 13.5)."""

from attrs import frozen

from hexwar.engine import Roll
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import Kind, Order, SalernoUnit

_SHELTER = 2


def begin_recovery(state: SalernoFields) -> SalernoFields:
    """Take the phasing side's markers off, and rally its units: by a roll in an enemy zone."""
    own = state.units.of(state.side)
    marked = [unit for unit in own if unit.half_effective or unit.trucked or unit.replaced]
    state = state.update(*marked, half_effective=False, trucked=False, replaced=False)
    zone = state.zoc(state.enemy(state.side))
    shaken = [unit for unit in own if not unit.good_order]
    for unit in shaken:
        if unit.hex not in zone:
            state = _rally(state, unit, "13.4")
    return state.push(*(RallyRoll(unit.id) for unit in shaken if unit.hex in zone))


def _rally(state: SalernoFields, unit: SalernoUnit, rule: str) -> SalernoFields:
    order = Order.DISRUPTED if unit.routed else Order.GOOD
    return state.update(unit, order=order).log(rule, f"{unit.id} recovers a level")


@frozen
class RallyRoll(Roll[SalernoFields]):
    """One unit's roll on the rally table."""

    rule = "13.5"
    prompt = "roll to rally a unit"

    unit: str

    def roll_modifier(self, state: SalernoFields) -> int:
        unit = state.units[self.unit]
        beachhead = any(other.kind is Kind.BEACHHEAD for other in state.units.at(unit.place))
        return unit.quality + _SHELTER * (beachhead or unit.place in state.board.cities)

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        unit = state.units[self.unit]
        roll += self.roll_modifier(state)
        if state.game.charts.rally.rolled(roll, "rallies") == "yes":
            return _rally(state, unit, self.rule)
        return state.log(self.rule, f"{unit.id} does not recover")
