"""The attack that an SS panzer division owes in each turn of Epsom (PB6.101)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.declaration import joining_refusal
from hexwar_june6.markers import Attack
from hexwar_june6.places import ENTRY_BOXES
from hexwar_june6.routes import Move, Routes, move_refusal
from hexwar_june6.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State


def _owed(state: June6State) -> bool:
    """Whether the active division is on its last marker of the turn, and has yet to attack."""
    activation = state.activation
    formation = activation.formation
    if not activation.drawn or formation not in state.rules.must_attack:
        return False
    to_come = (*state.pool, *state.bought.get(GERMAN, ()))
    return not (activation.fighting or formation in state.attacked or formation in to_come)


def _attacks_from(state: June6State, unit: June6Unit, hex: Hex) -> bool:
    enemies = defended(state, ALLIED) & state.board.grid.neighbours(hex)
    if not enemies:
        return False
    there = state.note(origins=FrozenMap({unit.id: unit.place, **state.activation.origins}))
    there = there.put(hex, unit)
    return not all(joining_refusal(there, there.unit(unit), Attack(hex=enemy)) for enemy in enemies)


def _in_position(state: June6State, unit: June6Unit) -> bool:
    if not unit.hex or state.no_room(unit.hex, unit):
        return False
    return _attacks_from(state, unit, unit.hex)


def _can_close(ways: Routes) -> bool:
    return any(_attacks_from(ways.state, ways.unit, hex) for hex in ways.ends())


def _able(state: June6State, unit: June6Unit) -> bool:
    """Whether an active unit could attack, from where it stands or after its move."""
    if not (unit.hex or unit.box in ENTRY_BOXES):
        return False
    if _in_position(state, unit):
        return True
    return not move_refusal(state, unit) and _can_close(Routes(state, Move(unit.id)))


def _refusal(state: June6State) -> Refusal:
    return Refusal("PB6.101", f"{state.activation.formation} must attack once in this turn")


def ending_refusal(state: June6State) -> Refusal | None:
    """Why the activation may not end before the division has attacked."""
    units = state.units.each(state.activation.units)
    return _refusal(state) if _owed(state) and any(_able(state, u) for u in units) else None


def _falls_to(state: June6State, unit: June6Unit) -> bool:
    """Whether an attack is owed that no other unit could make."""
    if not _owed(state) or unit.id not in state.activation.units:
        return False
    others = state.units.each(id for id in state.activation.units if id != unit.id)
    return not any(_able(state, other) for other in others)


def resting_refusal(state: June6State, unit: June6Unit) -> Refusal | None:
    """Why a unit may not spend its activation on anything that rules out an attack."""
    return _refusal(state) if _falls_to(state, unit) and _able(state, unit) else None


class Duty:
    """What the attack that is owed forbids a move. It binds only the last unit that can make it."""

    def __init__(self, ways: Routes) -> None:
        self._ways = ways
        state, unit = ways.state, ways.unit
        bound = _falls_to(state, unit) and (_in_position(state, unit) or _can_close(ways))
        self.refusal = _refusal(state) if bound else None
        """Why the unit may not leave the map, ferry or move strategically."""

    def ends(self) -> list[Hex]:
        """The hexes in which the move may end."""
        ends = self._ways.ends()
        return [hex for hex in ends if not self.halt_refusal(hex)] if self.refusal else ends

    def halt_refusal(self, place: str) -> Refusal | None:
        """Why the move may not end in a place."""
        state, unit = self._ways.state, self._ways.unit
        if self.refusal and place in state.board.grid and _attacks_from(state, unit, place):
            return None
        return self.refusal

    def step_refusal(self, hex: Hex) -> Refusal | None:
        """Why a step leads to no attack."""
        ways = self._ways
        if not self.refusal or not (ways.refusal(hex) or self.halt_refusal(hex)):
            return None
        if ways.halts((ways.unit.place, hex)):
            return self.refusal
        onward = ways.after(hex).ends()
        return self.refusal if all(map(self.halt_refusal, onward)) else None
