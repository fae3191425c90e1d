"""Work that is done once for a position, however many steps ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def per_position(function: F) -> F:
    """Cache `function(state, *arguments)` while only the state's steps and events change.

    Use it as a decorator. The arguments must be positional and hashable. Only the latest position's
    results are kept, and callers must not change them.
    """
    latest: tuple[Any, dict[Any, Any]] = (None, {})

    @wraps(function)
    def remembered(state: Any, *arguments: Any) -> Any:
        nonlocal latest
        known, answers = latest
        if state is not known:
            answers = answers if _same_position(state, known) else {}
            latest = state, answers
        if arguments not in answers:
            answers[arguments] = function(state, *arguments)
        return answers[arguments]

    return cast(F, remembered)


def _same_position(a: Any, b: Any) -> bool:
    # Two variants of one name are equal games, though their rules may differ.
    return bool(b and a.units is b.units and a.game is b.game and a.replace(stack=b.stack) == b)
