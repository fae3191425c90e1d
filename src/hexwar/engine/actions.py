"""An action is a verb and at most one target. An offer lists some, and plays or refuses them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias, TypeVar

from hexwar.pieces import Unit
from hexwar.rules import Refusal

if TYPE_CHECKING:
    from hexwar.engine.state import State

S = TypeVar("S", bound="State[Any, Any]")
U = TypeVar("U", bound=Unit)

Takes: TypeAlias = Literal["nothing", "unit", "place", "word"]
_Judge: TypeAlias = Callable[[Any, Any], Refusal | None] | None

_ACTIONS_KEPT_A_VERB = 1 << 14


class Action(NamedTuple):
    """One decision, roll or draw: a `verb` and at most one `target`.

    `str(action)` is its notation, such as `move 2707`.
    """

    verb: str
    target: str = ""

    @classmethod
    def parse(cls, notation: str) -> "Action":
        """Return the action for a notation such as `move 2707`. It need not be legal."""
        verb, _, target = " ".join(notation.split()).partition(" ")
        return cls(verb.casefold(), target)

    def __str__(self) -> str:
        return f"{self.verb} {self.target}" if self.target else str(self.verb)

    def __repr__(self) -> str:
        return f"<Action {self}>"


class _Actions(dict[str, Action]):
    """One verb's actions by target. A menu lists hundreds, too many to make afresh."""

    def __init__(self, verb: str) -> None:
        self._verb = verb

    def __missing__(self, target: str) -> Action:
        if len(self) >= _ACTIONS_KEPT_A_VERB:
            self.clear()
        action = self[target] = Action(self._verb, target)
        return action


class Offer(NamedTuple):
    """The legal actions of one verb in a step. Make one with a method of `Verb`.

    Attributes:
        verb: The verb.
        actions: The legal actions.
        play: A function of a state and a target, which returns the next state.
        explain: A function of a state and any other target, which returns why it is refused.
    """

    verb: "Verb"
    actions: list[Action]
    play: Callable[[Any, str], Any]
    explain: Callable[[Any, str], Refusal | None]


_offer = partial(tuple.__new__, Offer)  # Twice as quick as `Offer(...)`.


def _go_on(state: S, target: str) -> S:
    return state


def _no_reason(state: object, target: str) -> None:
    return None


def _without_target(then: Callable[[S], S], state: S, target: str) -> S:
    return then(state)


def _with_unit(then: Callable[[S, Any], S], state: S, id: str) -> S:
    return then(state, state.units[id])


def _always(refusal: Refusal, state: object, target: str) -> Refusal:
    return refusal


def _target_refusal(
    pool: list[str], unless: _Judge, why_not: _Judge, state: object, target: str
) -> Refusal | None:
    judge = unless if target in pool else why_not
    return judge(state, target) if judge else None


def _unit_refusal(
    pool: Sequence[Unit], unless: _Judge, why_not: _Judge, state: "State[Any, Any]", id: str
) -> Refusal | None:
    judge = unless if any(unit.id == id for unit in pool) else why_not
    return judge(state, state.units[id]) if judge else None


class Verb(str):
    """The first word of an action, such as `move`. Call it with a target to make an `Action`.

    Its methods make an `Offer`. In them, `then` plays the action. `unless` may return a `Refusal`
    for a candidate, which is then not listed. `why_not` returns the refusal for a unit, place or
    word that is not a candidate.

    Attributes:
        takes: Its kind of target: `nothing`, a `unit`, a `place` or a `word`.
        label: What a player sees for its actions, with `{}` for the target's name.
    """

    takes: Takes
    label: str
    _action: Callable[[str], Action]

    def __new__(cls, word: str, takes: Takes = "nothing", *, label: str = "") -> Self:
        verb = super().__new__(cls, word)
        verb.takes, verb.label = takes, label
        verb._action = _Actions(verb).__getitem__
        return verb

    def __reduce__(self) -> tuple[Any, ...]:
        return Verb, (str(self), self.takes), {"label": self.label}

    def __call__(self, target: str | int = "") -> Action:
        return self._action(str(target))

    def alone(
        self, then: Callable[[S], S] | None = None, *, refusal: Refusal | None = None
    ) -> Offer:
        """Offer the verb with no target, unless there is a `refusal`. `then` may be left out."""
        play = partial(_without_target, then) if then else _go_on
        if refusal:
            return _offer((self, [], play, partial(_always, refusal)))
        return _offer((self, [self._action("")], play, _no_reason))

    def among(
        self,
        state: S,
        candidates: Iterable[str],
        then: Callable[[S, str], S],
        *,
        unless: Callable[[S, str], Refusal | None] | None = None,
        why_not: Callable[[S, str], Refusal | None] | None = None,
    ) -> Offer:
        """Offer the verb with each candidate place or word."""
        action = self._action
        if unless is None:
            return _offer((self, [*map(action, candidates)], then, why_not or _no_reason))
        pool, actions = [*candidates], []
        for target in pool:  # A comprehension would cost every call its closure.
            if not unless(state, target):
                actions.append(action(target))
        return _offer((self, actions, then, partial(_target_refusal, pool, unless, why_not)))

    def units(
        self,
        state: S,
        candidates: Iterable[U],
        then: Callable[[S, U], S],
        *,
        unless: Callable[[S, U], Refusal | None] | None = None,
        why_not: Callable[[S, U], Refusal | None] | None = None,
    ) -> Offer:
        """Offer the verb with each candidate unit. The callbacks get the unit, not its id."""
        action, pool, actions = self._action, [*candidates], []
        for unit in pool:
            if not (unless and unless(state, unit)):
                actions.append(action(unit.id))
        play = partial(_with_unit, then)
        return _offer((self, actions, play, partial(_unit_refusal, pool, unless, why_not)))
