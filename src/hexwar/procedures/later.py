"""Work that waits on the stack until the steps above it are done."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol

from attrs import frozen

from hexwar.engine import Automatic, Decision
from hexwar.engine.verbs import DONE


@frozen(init=False)
class Then(Automatic[Any]):
    """A step that calls `function(state, *arguments)` when it reaches the top of the stack.

    Pass a function of a module, and no lambda or bound method: states are compared and pickled.
    """

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]

    def __init__(self, function: Callable[..., Any], *arguments: Hashable) -> None:
        self.__attrs_init__(function, arguments)

    def run(self, state: Any) -> Any:
        return self.function(state, *self.arguments)


class _Conditional(Protocol):
    def if_needed(self, state: Any) -> Any: ...


@frozen
class IfNeeded(Automatic[Any]):
    """A step that calls another step's `if_needed` when it reaches the top of the stack.

    Use it for a step whose units may be gone by then.
    """

    step: _Conditional

    def run(self, state: Any) -> Any:
        return self.step.if_needed(state)


@frozen
class IfAny(Automatic[Any]):
    """A step that pushes a `decision` only if that offers something besides `done`.

    Otherwise the `done` would be forced, and could be mistaken for the next one in a script.
    """

    decision: Decision[Any]

    def run(self, state: Any) -> Any:
        actions = (action for offer in self.decision.offers(state) for action in offer.actions)
        return state.push(self.decision) if any(a.verb != DONE for a in actions) else state
