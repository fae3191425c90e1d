"""Whose decision it is, and who makes it for a seat that has left it to a bot."""

from collections.abc import Callable, Mapping, Sequence, Sized
from fractions import Fraction
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

from hexwar.engine.actions import Action
from hexwar.engine.history import Moment, played
from hexwar.engine.sequence import PhaseKind
from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE
from hexwar.engine.view import View
from hexwar.errors import IllegalAction, UnknownName, UsageError, WrongType

S = TypeVar("S", bound=State[Any, Any])


class Bot(Protocol):
    """Any object with a `choose` method, which picks an action from what its seat may know."""

    def choose(self, view: View) -> Action | str:
        """Return one of `view.actions()`, or its notation."""


Delegate: TypeAlias = Callable[[View], Action | str | Mapping[Any, Fraction | int] | None]
"""A function that returns an action, a weight for each of several, or None to ask the seat."""


def check_seat(state: State[Any, Any], seat: str) -> None:
    """Raise `UnknownName` unless a game has this seat."""
    if seat not in state.seats:
        raise UnknownName("seat", seat, state.seats)


def bots_by_seat(
    state: State[Any, Any], bots: Mapping[str, Bot] | Sequence[Bot]
) -> Mapping[str, Bot]:
    """Check the bots that `Match.play` is given, and return them by seat."""
    if not isinstance(bots, Mapping):
        if (count := len(bots) if isinstance(bots, Sized) else 1) != len(state.seats):
            raise UsageError(f"expected a bot for each of {', '.join(state.seats)}, not {count}")
        bots = dict(zip(state.seats, bots, strict=True))
    for seat, bot in bots.items():
        check_seat(state, seat)
        if not hasattr(bot, "choose"):
            raise WrongType(f"expected a bot for {seat}, such as RandomBot(), not {bot!r}")
    return bots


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


def played_by(state: S, action: Action | str, seat: str | None) -> Moment[S]:
    """Return the moment that a seat's action makes. A refusal rests only on what the seat knows."""
    check_turn(state, seat)
    try:
        return played(state, action)
    except IllegalAction as error:
        refusal = error
    if seat in state.seats and not state.result:
        state.view(seat).sample(Random(0)).apply(action)
    raise refusal


def out_of_turn(state: State[Any, Any], seat: str) -> bool:
    """Return whether the phase in play is part of an enemy's turn."""
    if not state.side:
        return False
    phasing = seat == state.seat_of(state.side) or any(
        state.owner(unit) == seat for unit in state.units.of(state.side)
    )
    # A reaction phase is the side's that reacts, but it falls in the other side's turn.
    return phasing == (state.phase_kind is PhaseKind.REACTION)


def as_delegate(given: Bot | Delegate) -> Delegate:
    """Return a bot's `choose`, or a policy as it is. Raises `WrongType` for anything else."""
    choose: Delegate = getattr(given, "choose", given)  # type: ignore[arg-type]
    if isinstance(given, type) or not callable(choose):
        raise WrongType(f"expected a bot or a function of a view, not {given!r}")
    return choose


def delegated(state: S, delegates: Mapping[str, Delegate], lot: str) -> Moment[S] | None:
    """Return the moment that the player's delegate makes, or None if the player must be asked.

    `lot` seeds the draw among weighted actions.
    """
    seat = state.player
    if seat is None or seat not in delegates or not out_of_turn(state, seat):
        return None
    choice = delegates[seat](state.view(seat))
    if isinstance(choice, Mapping):
        if not any(choice.values()) or min(choice.values()) < 0:
            raise UsageError("a policy's weights must be positive")
        (choice,) = Random(lot).choices(list(choice), list(choice.values()))
    try:
        return None if choice is None else played(state, choice)
    except IllegalAction as error:
        # The other seat may be shown this error, so the choice stands only in its cause.
        raise UsageError(f"the delegate of {seat} chose an action that is not allowed") from error
