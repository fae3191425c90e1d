"""Who may attack what (R14.1)."""

from typing import TYPE_CHECKING

from hexwar.rules import Refusal
from hexwar_noretreat.base import zones
from hexwar_noretreat.base.units import NoRetreatUnit

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


def cannot_attack(state: "BaseState", unit: NoRetreatUnit, hex: str) -> Refusal | None:
    """Why a unit could never attack a hex from where it stands."""
    if not (stack := state.units.at(hex)) or stack[0].side == unit.side:
        return Refusal("R14.1", f"{hex} holds no enemy of {unit.id}")
    if (unit.place, hex) not in zones.overland(state.board) or hex in state.off_limits:
        return Refusal("R14.1", f"{unit.id} could not step into {hex}")
    if not unit.counter.move:
        return Refusal("R14.1", f"{unit.id} is static, and only defends")
    return None
