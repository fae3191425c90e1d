"""Who holds the map's places and entry areas (16.3.4, 21.2), and what passing through changes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Path
from hexwar.rules import Refusal
from hexwar_salerno.units import ALLIED, GERMAN, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

S = TypeVar("S", bound="SalernoState")

EIGHTH_ARMY_TURN = 11
RELEASE_TURN = 3
_RELEASE_RANGE = 3


def controlled(state: SalernoState, side: str) -> HexSet:
    """The ports, cities and objectives that a side was the last to hold or pass through."""
    board = state.board
    allied = (state.occupied(ALLIED) | state.allied_control) - state.occupied(GERMAN)
    return board.controlled & allied if side == ALLIED else board.controlled - allied


def beachheads(state: SalernoState) -> list[SalernoUnit]:
    """The beachhead units that are ashore."""
    return state.units.derived(ALLIED, _beachheads)


def _beachheads(units: list[SalernoUnit]) -> list[SalernoUnit]:
    return [unit for unit in units if unit.counter.beachhead and unit.hex]


def germans_within(state: SalernoState, hex: str, distance: int) -> bool:
    """Whether a German unit is this near a hex."""
    return not state.occupied(GERMAN).isdisjoint(state.board.grid.within(hex, distance))


def area_owner(state: SalernoState, area: str) -> str:
    """The side to which an entry area is friendly."""
    if area.startswith("S"):
        arriving = state.side == ALLIED or state.phase == "victory"
        return ALLIED if state.turn + arriving > EIGHTH_ARMY_TURN else GERMAN
    return ALLIED if area in state.captured_areas else GERMAN


def friendly_areas(state: SalernoState, side: str) -> list[str]:
    """The entry areas that are friendly to a side."""
    return [area for area in state.board.areas if area_owner(state, area) == side]


def closed_areas(state: SalernoState, units: Sequence[SalernoUnit]) -> tuple[Bar, Bar]:
    """The entry areas that a stack may not move or advance into."""
    board, side = state.board, units[0].side
    guarded = board.areas_on["S"] if side == ALLIED else board.areas
    hostile = [area for area in guarded if area_owner(state, area) != side]
    fifth_army = side == ALLIED and not all(unit.counter.eighth_army for unit in units)
    east = board.areas_on["E"] if fifth_army else ()
    return (
        Bar("21.2.1", "that entry area is the enemy's", tuple(hostile)),
        Bar("21.2.2", "of the Allies, only the Eighth Army uses the eastern areas", east),
    )


def occupy(state: S, side: str, places: Iterable[str]) -> S:
    """Give a side control of some places."""
    if not (taken := state.board.controlled & places):
        return state
    held = state.allied_control
    now = held.union(taken) if side == ALLIED else held.difference(taken)
    return state.replace(allied_control=now)


def relocate(
    state: SalernoState, units: Sequence[SalernoUnit], path: Path, **changes: Any
) -> SalernoState:
    """Take units along a path, with all that their passing changes."""
    side, end = units[0].side, path[-1]
    for place in path[1:-1] if state.city_battles else ():
        state = state.put(place, *units)  # 11.6.3: a city battle ends as soon as contact is lost.
    state = occupy(state, side, path).put(end, *units, **changes)
    if side == ALLIED and state.turn < RELEASE_TURN:
        state = release(state, state.board.grid.set(path))
    if side == ALLIED and end in state.board.areas and end.startswith("E"):
        state = capture(state, end)
    return state


def capture(state: SalernoState, area: str) -> SalernoState:
    """21.2.1: an entry area passes to the Allies, and the Germans in it are lost."""
    if area_owner(state, area) == GERMAN:
        state = state.replace(captured_areas=state.captured_areas | {area})
        state = state.log("21.2.1", f"the Allies take entry area {area}")
    for unit in state.units.at(area):
        if unit.side == GERMAN:
            state = state.eliminate(unit, "21.2.1", f"the Allies hold {area}")
    return state


def release(state: SalernoState, allies: HexSet) -> SalernoState:
    """19.2: free the Torre Annunziata garrison if it is time, or if these Allied hexes are near."""
    for unit, zone in release_zones(state):
        if allies & zone or state.turn >= RELEASE_TURN:
            state = state.update(unit, held=False).log("19.2", f"{unit.id} is released")
    return state


def release_zones(state: SalernoState) -> list[tuple[SalernoUnit, HexSet]]:
    """19.2: each unit that is still held, with the hexes in which the Allies would free it."""
    grid = state.board.grid
    return [
        (unit, grid.within(unit.hex, _RELEASE_RANGE) if unit.hex else grid.nowhere)
        for unit in state.units.derived(GERMAN, _held)
    ]


def unreleased(state: SalernoState, unit: SalernoUnit) -> Refusal | None:
    """19.2: why a unit may not leave its hex of its own will yet."""
    held = unit.held and state.turn < RELEASE_TURN
    return Refusal("19.2", f"{unit.id} has not been released") if held else None


def _held(units: list[SalernoUnit]) -> list[SalernoUnit]:
    return [unit for unit in units if unit.held]
