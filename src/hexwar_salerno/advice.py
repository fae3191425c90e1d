"""Hints for bots."""

from hexwar.engine import Advice, Might
from hexwar_salerno.state import SalernoState
from hexwar_salerno.units import SalernoUnit

_GUNS = 3


class SalernoAdvice(Advice):
    """Markers weaken a unit, and guns are worth having loaded."""

    def might(self, state: SalernoState, unit: SalernoUnit) -> Might:
        attack, defense, _, _ = unit.values
        fit = unit.good_order
        if unit.counter.asu:
            return Might(0, defense, _GUNS * (not unit.fired))
        hampered = unit.half_effective or not unit.supplied
        return Might(attack * fit / (1 + hampered), 0 if unit.routed else defense / (2 - fit))
