"""Work that is done once for a position, however many steps ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def per_position(function: F) -> F:
    """Remember `function(state, *arguments)` while only the state's steps and events change.

    The arguments are positional and hashable. Only the latest position's answers are kept, and
    whoever is given one must not change it.
    """
    latest: tuple[Any, dict[Any, Any]] = (None, {})

    @wraps(function)
    def remembered(state: Any, *arguments: Any) -> Any:
        nonlocal latest
        (known, answers), position = latest, state.replace(stack=(), events=(), trail=None)
        # Two variants of one name are equal games, though their rules may differ.
        alike = known and known.units is state.units and known.game is state.game
        if not (alike and known == position):
            answers = {}
            latest = position, answers
        if arguments not in answers:
            answers[arguments] = function(state, *arguments)
        return answers[arguments]

    return cast(F, remembered)
