"""Who holds the map's places and entry areas (16.3.4, 21.2), and the held garrison (19.2)."""

from collections.abc import Sequence
from typing import Any, TypeVar

from hexwar.engine import PhaseKind, facts
from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Path
from hexwar.procedures import Control
from hexwar.rules import Refusal
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, SalernoUnit

S = TypeVar("S", bound=SalernoFields)

EIGHTH_ARMY_TURN = 11
RELEASE_TURN = 3
_RELEASE_RANGE = 3


class _Control(Control[Any]):
    """16.3.4: a port, a city or an objective is the side's that last passed through it."""

    side = ALLIED
    marker = "allied_control"

    def places(self, state: SalernoFields) -> HexSet:
        return state.board.controlled


CONTROL: Control[Any] = _Control()


def beachheads(state: SalernoFields) -> list[SalernoUnit]:
    """The beachhead units that are ashore."""
    return state.units.derived(ALLIED, _beachheads)


def _beachheads(units: list[SalernoUnit]) -> list[SalernoUnit]:
    return [unit for unit in units if unit.counter.beachhead and unit.hex]


def germans_within(state: SalernoFields, hex: str, distance: int) -> bool:
    """Whether a German unit is this near a hex."""
    return not state.occupied(GERMAN).isdisjoint(state.board.grid.within(hex, distance))


def allied_areas(state: SalernoFields) -> frozenset[str]:
    """21.2.1: the entry areas that the Allies have taken, and the southern ones in their time."""
    southern = state.board.southern_areas
    arrived = state.turn > EIGHTH_ARMY_TURN or (
        state.turn == EIGHTH_ARMY_TURN
        and (state.side == ALLIED or state.phase_kind is PhaseKind.VICTORY)
    )
    taken = state.captured_areas
    return taken.union(southern) if arrived else taken.difference(southern)


def friendly_areas(state: SalernoFields, side: str) -> list[str]:
    """The entry areas that are friendly to a side."""
    allied = allied_areas(state)
    return [area for area in state.board.areas if (area in allied) == (side == ALLIED)]


def closed_areas(state: SalernoFields, units: Sequence[SalernoUnit]) -> list[Bar]:
    """The entry areas that a stack may not move or advance into."""
    board, allied = state.board, allied_areas(state)
    hostile = allied if units[0].side == GERMAN else frozenset(board.southern_areas) - allied
    closed = [Bar("21.2.1", "that entry area is the enemy's", hostile)] if hostile else []
    if units[0].side == ALLIED and not all(unit.counter.eighth_army for unit in units):
        reason = "of the Allies, only the Eighth Army uses the eastern areas"
        closed.append(Bar("21.2.2", reason, board.eastern_areas))
    return closed


def enter(
    state: S, units: Sequence[SalernoUnit], path: Path, rule: str, text: str, fact: facts.Fact
) -> S:
    """Take units along a path, and tell of that and of the places that they take (16.3.4)."""
    side, places = units[0].side, state.board.controlled & path
    taken = places and places - state.controlled(side)
    state = state.relocate(units, path).log(rule, text, fact)
    for hex in taken:
        state = state.log("16.3.4", f"{hex} passes to the {side} side", facts.control(side, [hex]))
    return state


def capture(state: S, area: str) -> S:
    """21.2.1: an entry area passes to the Allies, and the Germans in it are lost."""
    if area not in allied_areas(state):
        state = state.replace(captured_areas=state.captured_areas | {area})
        text = f"the Allies take entry area {area}"
        state = state.log("21.2.1", text, facts.control(ALLIED, [area]))
    for unit in state.units.at(area):
        if unit.side == GERMAN:
            state = state.eliminate(unit, "21.2.1", f"the Allies hold {area}")
    return state


def release(state: S, allies: HexSet) -> S:
    """19.2: free the Torre Annunziata garrison if it is time, or if these Allied hexes are near."""
    for unit, zone in release_zones(state):
        if allies & zone or state.turn >= RELEASE_TURN:
            state = state.update(unit, held=False).log("19.2", f"{unit.id} is released")
    return state


def release_zones(state: SalernoFields) -> list[tuple[SalernoUnit, HexSet]]:
    """19.2: each unit that is still held, with the hexes in which the Allies would free it."""
    grid = state.board.grid
    return [
        (unit, grid.within(unit.hex, _RELEASE_RANGE) if unit.hex else grid.nowhere)
        for unit in state.units.derived(GERMAN, _held)
    ]


def unreleased(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    """19.2: why a unit may not leave its hex of its own will yet."""
    held = unit.held and state.turn < RELEASE_TURN
    return Refusal("19.2", f"{unit.id} has not been released") if held else None


def _held(units: list[SalernoUnit]) -> list[SalernoUnit]:
    return [unit for unit in units if unit.held]
