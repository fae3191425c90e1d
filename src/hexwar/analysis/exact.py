"""Exact outcomes, from the code that plays the game."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any, TypeVar, cast

from hexwar.analysis.course import Course, Point
from hexwar.analysis.deciding import Budget, Decider, Policy
from hexwar.analysis.distribution import Distribution, QuestionError, TooLarge
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, Decision

S = TypeVar("S", bound=AnyState)

LIMIT = 20_000


def outcomes(
    state: S,
    script: Iterable[Action | str] = (),
    *,
    policy: Policy | Mapping[str, Policy] | None = None,
    best: Mapping[str, Callable[[S], Any]] | None = None,
    until: Callable[[S], bool] | None = None,
    limit: int = LIMIT,
    samples: int | None = None,
    seed: int = 0,
) -> Distribution[S]:
    """Every state in which a combat can end, with its exact chance.

    The `script` is played first: `state.attack_script(...)`, or nothing for a combat that is under
    way. `until` names another place to stop, such as `end_of_phase`.

    A decision follows the `policy`, which may differ by seat. Where that has no view, a seat in
    `best` makes its measure as high as it can, and any other makes the first measure as low; with
    no `best`, it plays `Plain`.

    A question that needs more than `limit` actions raises `TooLarge`, unless it may fall back on
    some `samples`.
    """
    if samples is not None and samples < 1:
        raise QuestionError(f"expected at least one sample, not {samples}")
    course, decider = _prepared(state, script, policy, best, until, limit)
    try:
        ends = _enumerated(course, decider, Budget(limit, "allow `samples`"))
    except TooLarge:
        if samples is None:
            raise
        rng = Random(seed)
        drawn = (_sampled(course, decider, limit, rng) for _ in range(samples))
        return Distribution(((cast(S, end), 1) for end in drawn), samples)
    return Distribution((cast(S, point.state), chance) for point, chance in ends)


def outcomes_by_choice(
    state: S,
    script: Iterable[Action | str] = (),
    *,
    policy: Policy | Mapping[str, Policy] | None = None,
    best: Mapping[str, Callable[[S], Any]] | None = None,
    until: Callable[[S], bool] | None = None,
    limit: int = LIMIT,
) -> dict[tuple[str, ...], Distribution[S]]:
    """The `outcomes` for each pair of a secret choice and the answer that is made blind to it.

    A key holds their notation in the order of play, and is shorter where play has no such choice.
    """
    course, decider = _prepared(state, script, policy, best, until, limit)
    table: dict[tuple[str, ...], list[tuple[S, Fraction]]] = {}
    for point, chance in _enumerated(course, decider, Budget(limit, "script a choice"), fork=True):
        key = tuple(str(action) for _, action in point.picks)
        table.setdefault(key, []).append((cast(S, point.state), chance))
    if not any(table):
        raise QuestionError("nobody makes a secret choice on the way: ask for `outcomes`")
    return {key: Distribution(table[key]) for key in sorted(table)}


def _prepared(
    state: AnyState, script: Iterable[Action | str], policy: Any, best: Any, until: Any, limit: int
) -> tuple[Course, Decider]:
    course = Course(state, script, until)
    if until is None and not script and course.ended(course.start):
        raise QuestionError(
            "no combat is under way: give a script, such as state.attack_script(hex, units)"
        )
    return course, Decider(course, state, policy, best, limit)


def _enumerated(
    course: Course, decider: Decider, budget: Budget, fork: bool = False
) -> list[tuple[Point, Fraction]]:
    """Spread the chances forward one action at a time, merging equal states."""
    ends, front = [], {course.start: Fraction(1)}
    while front:
        onward: dict[Point, Fraction] = {}
        for point, chance in front.items():
            if course.ended(point):
                ends.append((point, chance))
                continue
            seat, actions = point.state.player or "", point.state.actions()
            blind = fork and not point.script and _is_blind(point)
            for action, share in (
                dict.fromkeys(actions, 1).items() if blind else decider.branches(point)
            ):
                budget.spend()
                before = point._replace(picks=(*point.picks, (seat, action))) if blind else point
                after = course.after(before, action)
                onward[after] = onward.get(after, 0) + chance * share
        front = onward
    return ends


def _is_blind(point: Point) -> bool:
    """Whether this is the first secret choice, or another seat's answer while that is hidden."""
    state, step = point.state, point.state.step
    if not isinstance(step, Decision) or len(point.picks) > 1:
        return False
    if not point.picks:
        return step.secret
    seat = step.player(state)
    return seat != point.picks[0][0] and (step.secret or state.redacted(seat) != state)


def _sampled(course: Course, decider: Decider, limit: int, rng: Random) -> AnyState:
    point, budget = course.start, Budget(limit, "ask `simulate`")
    while not course.ended(point):
        budget.spend()
        actions, chances = zip(*decider.branches(point), strict=True)
        point = course.after(point, rng.choices(actions, chances)[0])
    return point.state
