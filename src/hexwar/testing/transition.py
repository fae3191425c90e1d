"""One action under test, and what the invariants share."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

from hexwar.engine import Action, Match, State
from hexwar.errors import IllegalAction

T = TypeVar("T")


class Transition:
    """One action under test, which is given to each check.

    Making one plays the action in the match.

    Attributes:
        before: The state before the action.
        action: The action.
        after: The state after it.
        rng: Random numbers for a check that takes samples. They depend only on the turn, the phase
            and the action, so a failure still happens when the playout is made simpler.
    """

    def __init__(self, match: Match[Any], action: Action) -> None:
        self.before: State[Any, Any] = match.state
        self.action = action
        self.rng = Random(0)
        self.twin = _copied(self.before)
        """A deep copy of `before`, made before anything was applied to it."""
        with _accepting(action):
            match.apply(action)
        self.after: State[Any, Any] = match.state

    def check(self, invariant: "Invariant") -> None:
        """Run one check on this action. It gets the same samples whatever ran before it."""
        self.rng.seed(f"{self.before.turn} {self.before.phase} {self.action}")
        invariant(self)

    def some(self, items: Sequence[T], most: int) -> list[T]:
        """Return a random sample of at most `most` items."""
        return self.rng.sample(items, min(most, len(items)))

    @cached_property
    def alternatives(self) -> dict[Action, State[Any, Any]]:
        """The states after a few of the legal actions, with at least one for each verb."""
        actions = self.before.actions()
        by_verb = {action.verb: action for action in self.some(actions, len(actions))}
        tried = dict.fromkeys([*by_verb.values(), *self.some(actions, 3)])
        return {action: applied(self.before, action) for action in tried}


Invariant: TypeAlias = Callable[[Transition], None]


def require(truth: object, complaint: str) -> None:
    """Raise `AssertionError` with the complaint, unless something is true."""
    __tracebackhide__ = True
    if not truth:
        raise AssertionError(complaint)


@contextmanager
def _accepting(action: Action) -> Iterator[None]:
    try:
        yield
    except IllegalAction as refusal:
        raise AssertionError(f"'{action}' is listed, but refused: {refusal}") from refusal


def applied(state: State[Any, Any], action: Action) -> State[Any, Any]:
    """Return the state after a listed action. Raises `AssertionError` if it is refused."""
    with _accepting(action):
        return state.apply(action)


def _copied(state: State[Any, Any]) -> State[Any, Any]:
    try:
        copy: State[Any, Any] = pickle.loads(pickle.dumps(state.replace(trail=None)))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise AssertionError(f"the state does not survive pickle: {error}") from error
    return copy
