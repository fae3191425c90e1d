"""Victory points and the levels of victory (17.0, PB4)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from hexwar.engine import Result
from hexwar.grid import Hex
from hexwar_sicily.scenario import area
from hexwar_sicily.units import ALLIED, Nation, SicilyUnit

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState

_STEPS_A_POINT = 3
_GOOD_PORT = 4
_AIRFIELDS_FOR_SUPREMACY = 8
_ALLIED_VETERAN, _GERMAN_VETERAN = 6, 5
_INTRODUCTORY_AWARDS = ("shore unit evacuated", "shore unit eliminated")


def victory_hexes(state: SicilyState) -> Mapping[str, int]:
    """The places that score under the scenario's conditions, whether or not they are in play."""
    return state.rules.objectives if state.rules.introductory else state.board.objectives


def holds_the_airfields(state: SicilyState) -> bool:
    """Whether the Allies control eight airfields (11.4.2, PB4.3)."""
    return len(state.controlled(ALLIED) & state.board.airfields) >= _AIRFIELDS_FOR_SUPREMACY


def objectives(state: SicilyState) -> dict[Hex, int]:
    """The hexes that score in this scenario."""
    land = area(state)
    return {hex: points for hex, points in victory_hexes(state).items() if hex in land}


def goals(state: SicilyState, side: str) -> dict[Hex, int]:
    """The objectives, the airfields (PB4.3), the good ports, and Allied shore units (PB4.4.3)."""
    worth = Counter(objectives(state))
    if not state.rules.introductory:
        ports = [port for port, capacity in state.board.ports.items() if capacity >= _GOOD_PORT]
        worth |= Counter((state.board.airfields | ports) & area(state))
    if side == ALLIED:
        for unit in state.units.on_map(ALLIED):
            if unit.shore and not unit.target:
                worth[unit.place] -= state.game.charts.awards["shore unit eliminated"]
    return dict(worth)


def total(state: SicilyState) -> int:
    """The Allied total: what has been awarded, and what the Allies hold now."""
    held = state.controlled(ALLIED)
    points = state.victory_points + sum(n for hex, n in objectives(state).items() if hex in held)
    if state.rules.introductory:
        return points
    airfields = state.game.charts.awards["eight airfields"] * holds_the_airfields(state)
    return points + airfields + state.messina_bonus * (state.board.messina in held)


def award(state: SicilyState, rule: str, item: str) -> SicilyState:
    """Score one line of the victory point chart."""
    if state.rules.introductory and item not in _INTRODUCTORY_AWARDS:
        return state
    points = state.game.charts.awards[item]
    state = state.replace(victory_points=state.victory_points + points)
    return state.log(rule, f"{points:+} VP: {item}")


def score_loss(state: SicilyState, unit: SicilyUnit, in_transit: bool) -> SicilyState:
    """Score the loss of one of a unit's steps, before it is taken."""
    rating = unit.values.efficiency if unit.proved else unit.counter.efficiency
    if unit.shore:
        return award(state, "PB4.4.3", "shore unit eliminated")
    if unit.elite:
        mixed = unit.hex and not all(other.elite for other in state.units.at(unit.hex))
        return award(state, "PB4.4.2", "elite step among others" if mixed else "elite step")
    if unit.side == ALLIED:
        return _tally(state, unit.side) if rating >= _ALLIED_VETERAN else state
    if unit.nation is not Nation.GERMAN:  # PB4.4.4
        return state
    if unit.out_of_supply or in_transit:
        return award(state, "PB4.4.5", "German step cut off or in transit")
    return _tally(state, unit.side) if rating >= _GERMAN_VETERAN else state


def _tally(state: SicilyState, side: str) -> SicilyState:
    steps = (state.steps_lost.get(side, 0) + 1) % _STEPS_A_POINT
    state = state.replace(steps_lost=state.steps_lost.set(side, steps))
    if steps:
        return state
    if side == ALLIED:
        return award(state, "PB4.4.1", "three Allied steps")
    return award(state, "PB4.4.5", "three German steps")


def check_victory(state: SicilyState) -> SicilyState:
    """End the game after its last turn."""
    if state.turn < state.rules.last_turn:
        return state
    points = total(state)
    levels = sorted(state.rules.levels, key=lambda level: -level.points)
    level = next((level for level in levels if points >= level.points), levels[-1])
    state = state.log("PB4.1", f"the Allies have {points} victory points")
    return state.finish("17.0", Result(level.winner, level.name))
