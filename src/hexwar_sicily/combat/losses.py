"""The step losses of a combat (9.5.2, 9.5.3)."""

from attrs import frozen

from hexwar.procedures import TakeLosses
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit
from hexwar_sicily.special.step_losses import reduce


@frozen
class Losses(TakeLosses[SicilyFields]):
    """The owner shares out a side's losses."""

    rule = "9.5.3"

    def lose(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        return reduce(state, unit, self.rule)
