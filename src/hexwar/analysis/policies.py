"""The decisions on the way to an outcome: by a policy, or the best for a measure.

Each is a function of the deciding seat's view, so none can rest on a secret or on a later roll.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias, TypeVar

from hexwar.analysis.combat_walk import CombatWalk, Point, distinct_chances
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.measures import AnyState, Measure, as_number
from hexwar.engine import Action, Bot, View
from hexwar.engine.verbs import ADVANCE, DONE, END, MOVE, PASS, RETREAT, SELECT, STEP
from hexwar.errors import TooLarge, UnknownName, UsageError, WrongType

S = TypeVar("S", bound=AnyState)

Policy: TypeAlias = Bot | Callable[[View], Action | str | Mapping[Any, Any] | None]
"""A bot, or a function of a view: it gives an action, actions with weights, or None to abstain."""

Policies: TypeAlias = Policy | Mapping[str, Policy]
"""One policy for all, or one for each of some seats."""

Aims: TypeAlias = Mapping[str, Callable[[S], Any]]
"""For each of some seats, the measure that it wants to be high."""

Branches: TypeAlias = Sequence[tuple[Action, Fraction]]
_Worth: TypeAlias = tuple[Fraction, ...]

_CERTAIN = Fraction(1)
_GUESSES = 16
_MOVES = (ADVANCE, MOVE, RETREAT, SELECT, STEP)


class Plain:
    """The default policy for the choices within a combat.

    It advances into hexes that the enemy held at `start`, declines whatever else is optional, and
    otherwise takes the first action.
    """

    def __init__(self, start: AnyState) -> None:
        self._held = {side: start.occupied(side) for side in start.game.sides}

    def choose(self, view: View) -> Action:
        """Return this policy's choice among a view's actions."""
        actions, state = view.actions(), view.known
        if END() in actions:
            return END()
        enemy = (hexes for side, hexes in self._held.items() if state.seat_of(side) != view.seat)
        vacated = [hex for hexes in enemy for hex in hexes if not state.units.at(hex)]
        declining = [action for action in actions if action.verb in (DONE, PASS)]
        advancing = [a for a in actions if a.verb == ADVANCE and a.target in vacated]
        selecting = [a for a in actions if a.verb == SELECT] if vacated and declining else []
        return (advancing or selecting or declining or actions)[0]

    def moves(self, view: View) -> Action | None:
        """Choose only in a retreat or an advance, and return None for any other choice.

        As the `policy` of `outcomes`, this leaves the rest to `best`, and shortens its search.
        """
        return self.choose(view) if any(a.verb in _MOVES for a in view.actions()) else None


class Budget:
    """Counts the actions that a question plays."""

    def __init__(self, limit: int, advice: str) -> None:
        self._left, self._limit, self._advice = limit, limit, advice

    def spend(self, actions: int = 1) -> None:
        """Count some, or raise `TooLarge`."""
        self._left -= actions
        if self._left < 0:
            raise TooLarge(
                f"this question needs more than {self._limit:,} actions: raise `limit`, "
                f"stop sooner with `until`, or {self._advice}"
            )


class Decider:
    """Says what happens at each point of a walk, and with what chance."""

    def __init__(
        self,
        walk: CombatWalk,
        start: AnyState,
        policy: Policies | None,
        best: Aims[Any] | None,
        limit: int,
    ) -> None:
        seats, best = start.seats, best or {}
        if not isinstance(best, Mapping):
            raise WrongType("`best` maps a seat to the measure that it wants to be high")
        policies = policy if isinstance(policy, Mapping) else dict.fromkeys(seats, policy)
        for seat in (*policies, *best):
            if seat not in seats:
                raise UnknownName("seat", seat, seats)
        for given in policies.values():
            if isinstance(given, str | type):
                raise WrongType(f"a policy is a bot or a function of a view, not {given!r}")
        self._walk, self._plain = walk, Plain(start)
        self._policies: dict[str, Any] = {s: getattr(p, "choose", p) for s, p in policies.items()}
        self._measures = [m if isinstance(m, Measure) else Measure(m) for m in best.values()]
        # Which measure each seat heeds, and whether it wants that high or low.
        self._aims = dict.fromkeys(seats, (0, -1)) | {seat: (n, 1) for n, seat in enumerate(best)}
        self._budget = Budget(limit, "spare the search with `policy=Plain(state).moves`")
        self._solved: dict[Point, tuple[Action, _Worth]] = {}
        self._guessed: dict[tuple[View, object], Action] = {}

    def branches(self, point: Point) -> Branches:
        """Return the actions that may come next."""
        if settled := self._without_search(point):
            return settled
        try:
            return [(self._best(point), _CERTAIN)]
        except RecursionError:
            raise TooLarge("the best choice lies too many actions deep: stop sooner") from None

    def _without_search(self, point: Point) -> Branches:
        state = point.state
        if action := self._walk.given(point):
            return [(action, _CERTAIN)]
        if chances := distinct_chances(state):
            return chances
        policy = self._policies.get(state.player or "")
        choice = policy(_view(state)) if policy else None
        if choice is None:
            return [] if self._measures else [(self._plain.choose(_view(state)), _CERTAIN)]
        weights = choice if isinstance(choice, Mapping) else {choice: 1}
        if not any(weights.values()) or min(weights.values()) < 0:
            raise UsageError("a policy's weights must be positive")
        mixed = ((Action.parse(str(a)), Fraction(w)) for a, w in weights.items() if w)
        return list(Distribution(mixed).items())

    def _best(self, point: Point) -> Action:
        view = _view(point.state)
        if view.known == point.state:
            return self._solve(point)[0]
        # The seat lacks a secret: it weighs each action over states drawn from its view alone.
        key = (view, (point.script, point.progress))
        if key not in self._guessed:
            rng, (which, sign) = Random(0), self._aims[view.seat]
            guesses = Counter(view.sample(rng) for _ in range(_GUESSES))

            def merit(action: Action) -> Fraction:
                worths = (
                    count * self._worth_of(point._replace(state=guess), action)[which]
                    for guess, count in guesses.items()
                )
                return sign * sum(worths, Fraction(0))

            self._guessed[key] = max(self._in_order(view), key=merit)
        return self._guessed[key]

    def _in_order(self, view: View) -> list[Action]:
        """Return the plain choice comes first, and so wins a tie."""
        return list(dict.fromkeys([self._plain.choose(view), *view.actions()]))

    def _solve(self, point: Point) -> tuple[Action, _Worth]:
        """Return the best action and its worth, if nothing were secret from here on."""
        if (best := self._solved.get(point)) is None:
            view = _view(point.state)
            which, sign = self._aims[view.seat]
            measure = self._measures[which]
            for action in self._in_order(view):
                worth = self._worth_of(point, action)
                if best is None or sign * worth[which] > sign * best[1][which]:
                    best = action, worth
                if worth[which] == (measure.highest if sign > 0 else measure.lowest):
                    break
            assert best
            self._solved[point] = best
        return best

    def _worth_of(self, point: Point, action: Action) -> _Worth:
        self._budget.spend()
        point = self._walk.after(point, action)
        if self._walk.ended(point):
            return tuple(as_number(m(point.state), "a measure in `best`") for m in self._measures)
        if not (branches := self._without_search(point)):
            return self._solve(point)[1]
        parts = [[p * each for each in self._worth_of(point, then)] for then, p in branches]
        return tuple(sum(column, Fraction(0)) for column in zip(*parts, strict=True))


def _view(state: AnyState) -> View:
    return state.view(state.player or "")
