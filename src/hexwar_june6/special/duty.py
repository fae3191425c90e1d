"""The attack that an SS panzer division owes in each turn of Epsom (PB6.101)."""

from collections.abc import Iterable

from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.combat.declaration import joining_refusal
from hexwar_june6.model.markers import Attack
from hexwar_june6.model.places import ENTRY_BOXES
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.movement.routes import Routes, move_refusal
from hexwar_june6.movement.zones import defended


def is_owed(state: June6Fields) -> bool:
    """Whether the active division is on its last marker of the turn, and has yet to attack."""
    activation = state.activation
    formation = activation.formation
    if not activation.drawn or formation not in state.rules.must_attack:
        return False
    to_come = (*state.pool, *state.bought.get(GERMAN, ()))
    return not (activation.fighting or formation in state.attacked or formation in to_come)


def _attacks_from(state: June6Fields, unit: June6Unit, hex: Hex) -> bool:
    enemies = defended(state, ALLIED) & state.board.grid.neighbours(hex)
    if not enemies:
        return False
    there = state.note(origins=FrozenMap({unit.id: unit.place, **state.activation.origins}))
    there = there.put(hex, unit)
    return not all(joining_refusal(there, there.unit(unit), Attack(hex=enemy)) for enemy in enemies)


def _in_position(state: June6Fields, unit: June6Unit) -> bool:
    if not unit.hex or state.no_room(unit.hex, unit):
        return False
    return _attacks_from(state, unit, unit.hex)


def _can_close(state: June6Fields, unit: June6Unit, ends: Iterable[Hex]) -> bool:
    return any(_attacks_from(state, unit, hex) for hex in ends)


def _able(state: June6Fields, unit: June6Unit) -> bool:
    """Whether an active unit could attack, from where it stands or after its move."""
    if not (unit.hex or unit.box in ENTRY_BOXES):
        return False
    if _in_position(state, unit):
        return True
    return not move_refusal(state, unit) and _can_close(state, unit, Routes(state, unit))


def _refusal(state: June6Fields) -> Refusal:
    return Refusal("PB6.101", f"{state.activation.formation} must attack once in this turn")


def ending_refusal(state: June6Fields) -> Refusal | None:
    """Why the activation may not end before the division has attacked."""
    units = state.units.each(state.activation.units)
    return _refusal(state) if is_owed(state) and any(_able(state, u) for u in units) else None


def _is_last_able(state: June6Fields, unit: June6Unit) -> bool:
    """Whether an attack is owed that no other unit could make."""
    if not is_owed(state) or unit.id not in state.activation.units:
        return False
    others = state.units.each(id for id in state.activation.units if id != unit.id)
    return not any(_able(state, other) for other in others)


def resting_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """Why a unit may not spend its activation on anything that rules out an attack."""
    return _refusal(state) if _is_last_able(state, unit) and _able(state, unit) else None


class RoutesOnDuty(Routes):
    """The routes that leave the owed attack possible. It binds only the last unit that can make it.

    `duty` says why the unit may not leave the map, ferry or move strategically.
    """

    duty: Refusal | None = None

    def places(self) -> list[Hex]:
        state, unit, ends = self.state, self.unit, super().places()
        if _is_last_able(state, unit) and (
            _in_position(state, unit) or _can_close(state, unit, ends)
        ):
            self.duty = _refusal(state)
            return [hex for hex in ends if not self.duty_refusal(hex)]
        return ends

    def duty_refusal(self, place: str) -> Refusal | None:
        """Why the attack that is owed keeps the move from ending in a place."""
        state = self.state
        if self.duty and place in state.board.grid and _attacks_from(state, self.unit, place):
            return None
        return self.duty

    def end_refusal(self, hex: Hex) -> Refusal | None:
        return super().end_refusal(hex) or self.duty_refusal(hex)

    def step_refusal(self, place: str) -> Refusal | None:
        refusal = super().step_refusal(place)
        if refusal or not self.duty or place in self:
            return refusal
        onward = () if self.ends_move((self.origin, place)) else self.after(place)
        return self.duty if all(map(self.duty_refusal, onward)) else None
