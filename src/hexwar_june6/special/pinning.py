"""Hints for the planner: whom to pin with a bombardment."""

from collections.abc import Iterable

from hexwar.grid import Hex, HexSet
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.movement.terrain import ground_modifier
from hexwar_june6.special.marching import engaged

_A_SHORT_MARCH, _WORTH_PINNING = 4, 4
_IN_THE_OPEN = 6  # The faces of the die on which rockets pin a stack in clear terrain.
_THERE_ALREADY = 0.3  # A pinned stack can still attack what it stands beside (8.22).


def _objectives(state: June6Fields) -> HexSet:
    return state.board.grid.set(state.objectives(GERMAN))


def _free(state: June6Fields, hex: Hex) -> Iterable[June6Unit]:
    return (unit for unit in state.units.at(hex) if not unit.pinned)


def air_target(state: June6Fields, hex: Hex) -> float:
    """The strength of a German stack that could fall back into an unguarded objective, or -1."""
    objectives = _objectives(state)
    guards = [unit.place for unit in state.units.on_map(GERMAN) if not unit.counter.support]
    unguarded = objectives - state.occupied(ALLIED) - guards
    near = unguarded & state.board.grid.within(hex, _A_SHORT_MARCH)
    strength = sum(unit.values.strength for unit in _free(state, hex))
    at_the_front = hex in engaged(state, GERMAN) - objectives
    return strength if near and at_the_front and strength >= _WORTH_PINNING else -1


def rocket_target(state: June6Fields, hex: Hex) -> float:
    """How much Allied strength the rockets can hope to pin in a hex. It is always above 0."""
    strength = sum(unit.values.artillery or unit.values.strength for unit in _free(state, hex))
    exposure = _IN_THE_OPEN + ground_modifier(state, hex, "bombardment")
    arrived = hex in _objectives(state).adjacent()
    return 1 + max(exposure, 0) * strength * (_THERE_ALREADY if arrived else 1)
