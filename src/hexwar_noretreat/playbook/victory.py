"""Who wins each campaign and scenario (PB3, PB4)."""

from hexwar.engine import Line, Result
from hexwar_noretreat.base.model.key import NORTH
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.units import Kind
from hexwar_noretreat.base.special import victory
from hexwar_noretreat.playbook.state import NoRetreatState

DRAW = Result(None, "draw")


def check_victory(state: NoRetreatState) -> NoRetreatState:
    rules = state.rules
    if rules.victory == "campaign":
        return victory.check_victory(state)
    result = {"short": _short, "husky": _husky, "north": _north}[rules.victory](state)
    return state.finish(rules.rule, result) if result else state


def _over(state: NoRetreatState) -> bool:
    return state.turn == state.rules.last_turn


def _short(state: NoRetreatState) -> Result | None:
    sudden = victory.sudden_death(state)
    if not sudden and not _over(state):
        return None
    side = sudden or next((side for side in (ALLIED, GERMAN) if state.holds_rome(side)), None)
    if not side or (side == GERMAN and _unbroken_path(state)):
        return DRAW
    return state.victor(side, victory.SUDDEN_DEATH if sudden else "victory")


def _husky(state: NoRetreatState) -> Result | None:
    if state.turn == state.figure("husky armistice turn") and state.armistice:
        return state.victor(ALLIED, "victory")
    if not _over(state):
        return None
    troops = (u for u in state.units.on_map(ALLIED) if u.kind not in (Kind.AIRBORNE, Kind.COMMANDO))
    beyond = any(unit.hex not in state.board.hexes("malta_air") for unit in troops)
    return state.victor(ALLIED if beyond else GERMAN, "victory")


def _north(state: NoRetreatState) -> Result | None:
    if not _over(state):
        return None
    rules, board = state.rules, state.board
    held = board.hexes("town", "city") & board.hexes(NORTH) & state.allied_control
    towns = sum(board[hex].name not in rules.excepted_towns for hex in held)
    ahead = state.advantage == ALLIED and state.total >= rules.winning_total
    if ahead or towns >= rules.winning_towns:
        return state.victor(ALLIED, "victory")
    return DRAW if _unbroken_path(state) else state.victor(GERMAN, "victory")


def german_line(state: NoRetreatState) -> Line:
    """The Germans must bar each path from the south edge to the north, outside the Apennines."""
    board = state.board
    ground = board.land - board.hexes("apennine") - state.off_limits
    steps = board.grid.crossings - board.crossings("ridge")
    return Line(ground, steps, state.edge("south_edge"), state.edge("north_edge"))


def _unbroken_path(state: NoRetreatState) -> bool:
    return german_line(state).is_open(state.occupied(GERMAN) | state.zoc(GERMAN))
