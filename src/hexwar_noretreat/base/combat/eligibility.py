"""Who may attack what (R14.1)."""

from hexwar.rules import Refusal
from hexwar_noretreat.base.model import places
from hexwar_noretreat.base.model.sides import side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit


def cannot_attack(state: BaseFields, unit: NoRetreatUnit, hex: str) -> Refusal | None:
    """Why a unit could never attack a hex from where it stands."""
    if not (stack := state.units.at(hex)) or stack[0].side == unit.side:
        return Refusal("R14.1", f"{hex} holds no enemy of {unit.id}")
    if (unit.place, hex) not in places.overland(state.board) or hex in state.off_limits:
        return Refusal("R14.1", f"{unit.id} could not step into {hex}")
    if not unit.counter.move:
        return Refusal("R14.1", f"{unit.id} is static, and only defends")
    return None


def cannot_join(state: BaseFields, unit: NoRetreatUnit, command: str, hex: str) -> Refusal | None:
    """Why a command may not add a unit to an attack on a hex now."""
    if state.command_of(unit) != command:
        return Refusal("R14.1", f"{unit.id} is not under the {command} command")
    if unit.fought:
        return Refusal("R14.1", f"{unit.id} cannot attack again in this phase")
    return cannot_attack(state, unit, hex)


def can_attack(state: BaseFields, command: str, hex: str) -> bool:
    """Whether a command has any unit that could attack a hex now."""
    friends = state.occupied(side_of(command)) & state.board.grid.within(hex, 1)
    near = (unit for beside in friends for unit in state.units.at(beside))
    return any(not cannot_join(state, unit, command, hex) for unit in near)
