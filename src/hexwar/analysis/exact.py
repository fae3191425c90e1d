"""Exact outcomes, from the code that plays the game."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import add
from random import Random
from typing import Any, TypedDict, TypeVar, Unpack, cast

from hexwar.analysis.combat_walk import CombatWalk, Point, Script
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.measures import AnyState
from hexwar.analysis.policies import Aims, Budget, Decider, Policies
from hexwar.engine import Action, Decision, State
from hexwar.engine.seeds import seeded
from hexwar.errors import TooLarge, UsageError, WrongType

S = TypeVar("S", bound=AnyState)

_LIMIT = 20_000


class _Keywords(TypedDict, total=False):
    policy: Policies | None
    best: Aims[Any] | None
    until: Callable[[Any], bool] | None
    limit: int


def outcomes(
    state: S,
    script: Script = (),
    *,
    policy: Policies | None = None,
    best: Aims[S] | None = None,
    until: Callable[[S], bool] | None = None,
    limit: int = _LIMIT,
    samples: int | None = None,
    seed: int = 0,
) -> Distribution[S]:
    """Follow a combat through every roll and draw.

    Args:
        state: Where to begin.
        script: Actions to play first, such as `state.attack_script(...)`; none for a combat that
            is under way.
        policy: Who makes the choices on the way: a bot or a function of a view, or one by seat.
        best: A measure by seat, which that seat makes as high as it can where the policy abstains.
            Any other seat makes the first measure low. With none, choices are `Plain`.
        until: Another place to stop, such as `end_of_phase`.
        limit: The most actions to play.
        samples: How many combats to play at random if the limit is too low.
        seed: The seed for those samples.

    Returns:
        Every state in which the combat can end, with its exact chance.

    Raises:
        IllegalAction: The rules refuse the script.
        TooLarge: The limit is too low, and no `samples` are allowed.

    Examples:
        >>> import hexwar
        >>> units = {"US-142": "2715", "GE-I79": "2816", "GE-IIb2": "2816"}
        >>> state = hexwar.load("salerno").position(turn=3, phase="german combat", units=units)
        >>> attack = state.attack_script("2715", ["GE-I79", "GE-IIb2"])
        >>> ends = hexwar.analysis.outcomes(state, attack)
        >>> ends.mean(hexwar.analysis.steps_lost(state, "german"))
        Fraction(1, 3)
    """
    if samples is not None and samples < 1:
        raise UsageError(f"expected at least one sample, not {samples}")
    question = _asked(state, script, policy, best, until, limit)
    return cast(Distribution[S], question.ends(samples, seed))


def outcomes_by_choice(
    state: S, script: Script = (), **keywords: Unpack[_Keywords]
) -> dict[tuple[str, ...], Distribution[S]]:
    """Work out a combat's `outcomes` for each secret choice and each answer to it.

    The answer is the choice that another seat makes without seeing the secret one. The keywords
    are `policy`, `best`, `until` and `limit`, as for `outcomes`.

    Returns:
        The outcomes by the notation of the choices, in the order of play. A key is shorter where
        play has no such choice.

    Raises:
        UsageError: Nobody makes a secret choice on the way.
    """
    question = _asked(state, script, **keywords)
    table: dict[tuple[str, ...], list[tuple[S, Fraction]]] = {}
    for point, chance in question.enumerated("script a choice", fork=True):
        key = tuple(str(action) for _, action in point.picks)
        table.setdefault(key, []).append((cast(S, point.state), chance))
    if not any(table):
        raise UsageError("nobody makes a secret choice on the way: ask for `outcomes`")
    return {key: Distribution(table[key]) for key in sorted(table)}


def _asked(
    state: AnyState,
    script: Script,
    policy: Policies | None = None,
    best: Aims[Any] | None = None,
    until: Callable[[Any], bool] | None = None,
    limit: int = _LIMIT,
) -> "Question":
    if not isinstance(state, State):
        raise WrongType(f"expected a state, such as match.state, not {state!r}")
    walk = CombatWalk(state, script, until)
    if until is None and not script and walk.ended(walk.start):
        raise UsageError(
            "no combat is under way: give a script, such as state.attack_script(hex, units)"
        )
    return Question(walk, walk.start, Decider(walk, state, policy, best, limit), limit)


class Question:
    """A walk from some point on, who decides along it, and how much work it may take."""

    def __init__(self, walk: CombatWalk, start: Point, decider: Decider, limit: int) -> None:
        self._walk, self._start, self._decider, self._limit = walk, start, decider, limit

    def ends(self, samples: int | None, seed: int = 0) -> Distribution[AnyState]:
        """Return every end with its chance; or, if that is too much work, so many `samples`."""
        try:
            ends = self.enumerated("allow `samples`")
        except TooLarge:
            if samples is None:
                raise
            rng = seeded(seed)
            return Distribution(((self._sampled(rng), 1) for _ in range(samples)), samples=samples)
        return Distribution((point.state, chance) for point, chance in ends)

    def usual_end(self) -> AnyState:
        """Return the end in which every die gives a middling roll."""
        point = self._start
        while not self._walk.ended(point):
            branches = point.state.chances() or self._decider.branches(point)
            point = self._walk.after(point, branches[len(branches) // 2][0])
        return point.state

    def enumerated(self, advice: str, *, fork: bool = False) -> list[tuple[Point, Fraction]]:
        """Spread the chances forward one action at a time, merging equal states."""
        walk, budget = self._walk, Budget(self._limit, advice)
        ends, front = [], [(self._start, Fraction(1))]
        while front:
            onward: dict[Point, list[Fraction]] = {}
            for point, chance in front:
                if walk.ended(point):
                    ends.append((point, chance))
                    continue
                branches = self._branches(point, fork)
                budget.spend(len(branches))
                for before, action, share in branches:
                    part = chance if share == 1 else chance * share
                    onward.setdefault(walk.after(before, action), []).append(part)
            front = [(point, reduce(add, parts)) for point, parts in onward.items()]
        return ends

    def _sampled(self, rng: Random) -> AnyState:
        """Play once with random dice, and return the last state."""
        point, budget = self._start, Budget(self._limit, "ask `simulate`")
        while not self._walk.ended(point):
            budget.spend()
            actions, chances = zip(*self._decider.branches(point), strict=True)
            point = self._walk.after(point, rng.choices(actions, chances)[0])
        return point.state

    def _branches(self, point: Point, fork: bool) -> list[tuple[Point, Action, Fraction]]:
        """Return what may come next. With `fork`, every blind choice is noted and followed."""
        if not (fork and not point.script and _is_blind(point)):
            return [(point, action, share) for action, share in self._decider.branches(point)]
        seat = point.state.player or ""
        return [
            (point._replace(picks=(*point.picks, (seat, action))), action, Fraction(1))
            for action in point.state.actions()
        ]


def _is_blind(point: Point) -> bool:
    """Return whether this is the first secret choice, or an answer made without seeing it."""
    state, step = point.state, point.state.step
    if not isinstance(step, Decision) or len(point.picks) > 1:
        return False
    if not point.picks:
        return step.secret
    seat = step.player(state)
    return seat != point.picks[0][0] and (step.secret or state.redacted(seat) != state)
