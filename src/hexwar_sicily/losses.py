"""Step losses, with the victory points that they score (3.8, 9.5.2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.procedures import TakeLosses, lose_step
from hexwar_sicily.units import SicilyUnit
from hexwar_sicily.victory import score_loss

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState


def reduce(
    state: SicilyState, unit: SicilyUnit, rule: str, in_transit: bool = False
) -> SicilyState:
    """Take one step from a unit."""
    if unit.steps == 1:
        return state.eliminate(unit, rule, "it loses its last step", in_transit)
    return lose_step(score_loss(state, unit, in_transit), unit, rule)


@frozen
class Losses(TakeLosses["SicilyState"]):
    """The owner shares out a side's losses."""

    rule = "9.5.3"

    def lose(self, state: SicilyState, unit: SicilyUnit) -> SicilyState:
        return reduce(state, unit, self.rule)
