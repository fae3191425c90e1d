"""Victory points and the levels of victory (17.0, PB4)."""

from collections import Counter
from collections.abc import Mapping

from hexwar.engine import Result, facts
from hexwar.grid import Hex
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED
from hexwar_sicily.movement.area import area

_GOOD_PORT = 4
_AIRFIELDS_FOR_SUPREMACY = 8
_INTRODUCTORY_AWARDS = ("shore unit evacuated", "shore unit eliminated")


def victory_hexes(state: SicilyFields) -> Mapping[str, int]:
    """The places that score under the scenario's conditions, whether or not they are in play."""
    return state.rules.objectives if state.rules.introductory else state.board.objectives


def holds_the_airfields(state: SicilyFields) -> bool:
    """Whether the Allies control eight airfields (11.4.2, PB4.3)."""
    return len(state.controlled(ALLIED) & state.board.airfields) >= _AIRFIELDS_FOR_SUPREMACY


def objectives(state: SicilyFields) -> dict[Hex, int]:
    """The hexes that score in this scenario."""
    land = area(state)
    return {hex: points for hex, points in victory_hexes(state).items() if hex in land}


def goals(state: SicilyFields, side: str) -> dict[Hex, int]:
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


def total(state: SicilyFields) -> int:
    """The Allied total: what has been awarded, and what the Allies hold now."""
    held = state.controlled(ALLIED)
    points = state.victory_points + sum(n for hex, n in objectives(state).items() if hex in held)
    points += state.game.net_bonus(ALLIED)
    if state.rules.introductory:
        return points
    airfields = state.game.charts.awards["eight airfields"] * holds_the_airfields(state)
    return points + airfields + state.messina_bonus * (state.board.messina in held)


def award(state: SicilyFields, rule: str, item: str) -> SicilyFields:
    """Score one line of the victory point chart."""
    if state.rules.introductory and item not in _INTRODUCTORY_AWARDS:
        return state
    points = state.game.charts.awards[item]
    state = state.replace(victory_points=state.victory_points + points)
    return state.log(rule, f"{points:+} VP: {item}", facts.score(ALLIED, points))


def check_victory(state: SicilyFields) -> SicilyFields:
    """End the game after its last turn."""
    if state.turn < state.rules.last_turn:
        return state
    points = total(state)
    levels = sorted(state.rules.levels, key=lambda level: -level.points)
    level = next((level for level in levels if points >= level.points), levels[-1])
    state = state.log("PB4.1", f"the Allies have {points} victory points")
    return state.finish("17.0", Result(level.winner, level.name))
