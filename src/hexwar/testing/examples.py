"""Helpers for example tests."""

from textwrap import dedent
from typing import Any, TypeVar

from hexwar.engine import Action, Game, Match, Position, State
from hexwar.errors import IllegalAction, UsageError
from hexwar.packs.text import parse_toml

S = TypeVar("S", bound=State[Any, Any])


def position(game: Game[S], text: str) -> S:
    """Return the state of a position that is given as TOML text, which may be indented."""
    return game.position(Position.from_plain(parse_toml("the position", dedent(text))))


def play(state: S, *script: Action | str) -> S:
    """Play some actions and dice, for a test.

    Args:
        state: Where to begin.
        *script: Actions and rolls, as in `"attack 0303, roll 4"`. Forced choices may be named or
            left out.

    Returns:
        The state after them. Its `events` are those of the whole script.

    Raises:
        IllegalAction: The rules refuse an action.

    Examples:
        >>> import hexwar.testing
        >>> state = hexwar.load("salerno").start("tournament")
        >>> hexwar.testing.play(state, "place N1, place S2").phase
        'german movement'
    """
    match = Match(state, seed=0, auto_roll=False)
    events = match.script(_actions(script))
    return match.state.replace(events=events) if match.history else state


def assert_refused(state: State[Any, Any], *script: Action | str, rule: str) -> None:
    """Assert that the rules refuse a script's last action, after the others are played.

    Args:
        state: Where to begin.
        *script: Actions and rolls, as for `play`.
        rule: The number of the rule that should refuse it.

    Raises:
        AssertionError: The action is allowed, or is refused under another rule.

    Examples:
        >>> import hexwar.testing
        >>> state = hexwar.load("salerno").start("tournament")
        >>> script = "place N1, place S2, select GE-I79, move 2715"
        >>> hexwar.testing.assert_refused(state, script, rule="5.1")
    """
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
