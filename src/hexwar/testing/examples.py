"""Helpers for example tests."""

from textwrap import dedent
from typing import Any, TypeVar

from hexwar.engine import Action, Game, Match, Position, State
from hexwar.errors import IllegalAction, UsageError
from hexwar.packs.text import parse_toml

S = TypeVar("S", bound=State[Any, Any])


def position(game: Game[S], text: str) -> S:
    """The state that a position leads to, given as a few lines of its TOML."""
    return game.position(Position.from_plain(parse_toml("the position", dedent(text))))


def play(state: S, *script: Action | str) -> S:
    """The state after some actions and scripted dice, as in `play(state, "attack 0303, roll 4")`.

    The script may name forced choices or leave them out. The state's `events` are those of the
    whole script.
    """
    match = Match(state, seed=0, auto_roll=False)
    events = match.script(_actions(script))
    return match.state.replace(events=events) if match.history else state


def assert_refused(state: State[Any, Any], *script: Action | str, rule: str) -> None:
    """Assert that a script's last action is refused under `rule`, after the others are played."""
    __tracebackhide__ = True
    if not (actions := _actions(script)):
        raise UsageError("assert_refused needs an action to try")
    *before, action = actions
    state = play(state, *before)
    try:
        state.apply(action)
    except IllegalAction as refusal:
        if refusal.rule != rule:
            raise AssertionError(
                f"'{action}' is not refused under {rule}, but: {refusal}"
            ) from None
    else:
        raise AssertionError(f"'{action}' is allowed, but {rule} should forbid it")


def _actions(script: tuple[Action | str, ...]) -> list[Action]:
    return [Action.parse(part) for line in script for part in str(line).split(",") if part.strip()]
