"""Whose decision it is."""

from typing import Any

from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE
from hexwar.errors import IllegalAction, UnknownName


def check_seat(state: State[Any, Any], seat: str) -> None:
    """Raise `UnknownName` unless a game has this seat."""
    if seat not in state.seats:
        raise UnknownName("seat", seat, state.seats)


def check_turn(state: State[Any, Any], seat: str | None) -> None:
    """Raise `IllegalAction` if a seat is named, and another seat or chance is to act."""
    if seat is None or seat == state.player:
        return
    if seat != CHANCE:
        check_seat(state, seat)
    if not state.result:
        # The phase's rule, since the waiting step may be a secret of the other seat.
        rule = state.game.sequence[state.phase].rule
        raise IllegalAction(rule, f"{state.player} must act now, not {seat}")
