"""Sudden death, and the end of a campaign (R20)."""

from hexwar_noretreat.base.model.decisions import S
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.special.leaders import was_dismissed

SUDDEN_DEATH = "sudden death victory"


def sudden_death(state: BaseFields) -> str | None:
    """R20.8: the side that wins at once, if any."""
    month, total = state.month, state.total
    if state.advantage == ALLIED:
        return ALLIED if month.german_win and total > state.high_water else None
    # PB1.D: the Germans lose control of Rome with its first hex.
    if was_dismissed(state, GERMAN) and state.board.hexes("rome") & state.allied_control:
        return ALLIED
    if not month.german_win:
        return None
    if total >= month.german_win:
        return GERMAN
    # The total falls as Rome does; the checks phase then passes the advantage instead.
    return ALLIED if total <= month.allied_win and not state.holds_rome(ALLIED) else None


def check_victory(state: S) -> S:
    """R20.2: at the end, the Allies need the advantage and a total above the high-water mark."""
    if side := sudden_death(state):
        return state.finish("R20.8", state.victor(side, SUDDEN_DEATH))
    if state.turn < state.rules.last_turn:
        return state
    won = state.advantage == ALLIED and state.total > state.high_water
    return state.finish("R20.2", state.victor(ALLIED if won else GERMAN, "victory"))
