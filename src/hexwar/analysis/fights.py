"""One attack in any game: declaring it, giving it support, and working out how it can end."""

from collections.abc import Collection, Iterable, Sequence
from inspect import signature
from random import Random
from typing import NamedTuple

from hexwar.analysis.combat_walk import CombatWalk, Point, between_combats, shows_odds
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.exact import outcomes
from hexwar.analysis.lines import idle
from hexwar.analysis.measures import AnyState
from hexwar.combat import Odds
from hexwar.engine import Action, State, View
from hexwar.engine.verbs import ADD, ATTACK, DONE, LEAD, PASS, SUPPORT
from hexwar.errors import IllegalAction, UnknownName, UsageError

REFUSED = (IllegalAction, UnknownName, UsageError)
"""The errors with which a game turns down an attack that is put to it."""

_LONGEST_COMBAT = 300
_LIMIT, _SAMPLES = 3_000, 60


class Fight(NamedTuple):
    """An attack that play accepts. Its `script` runs up to the first roll, for both sides.

    `declared` counts the actions that declare it, if it is fought later; otherwise it is 0.
    """

    hex: str
    attackers: tuple[str, ...]
    support: tuple[str, ...]
    odds: Odds
    script: tuple[Action, ...]
    declared: int


def odds_of(
    state: AnyState, hex: str, group: Sequence[str], support: Sequence[str] = ()
) -> Odds | None:
    """Return the odds of an attack, even if they are too low; None if the units may not make it."""
    choices = {"support": support} if support else {}
    if not group or (choices and "support" not in signature(state.odds).parameters):
        return None
    try:
        return state.odds(hex, group, **choices)
    except REFUSED:
        return None


def strength(odds: Odds) -> tuple[object, ...]:
    """Return a key that sorts attacks from the weakest to the strongest."""
    return not odds.refusal, odds.ratio.value, odds.drm, odds.attack


def strongest_first(state: AnyState, ids: Iterable[str]) -> list[str]:
    """Return some units' ids, in the order of their attack strengths."""
    return sorted(ids, key=lambda id: -state.game.advice.might(state, state.unit(id)).attack)


def rehearse(
    state: AnyState, hex: str, group: Sequence[str], support: Collection[str] | None = None
) -> Fight | None:
    """Return an attack with this `support`, or with all that is offered; None if it is refused."""
    try:
        declaration = state.attack_script(hex, group)
    except REFUSED:  # Support may yet make up the odds.
        declaration = State.attack_script(state, hex, group)
    try:
        script, given, declared = _played(state, declaration, support)
    except REFUSED:
        return None
    odds = odds_of(state, hex, group, given) or odds_of(state, hex, group)
    if not odds or odds.refusal:
        return None
    return Fight(hex, tuple(group), given, odds, script, declared)


def ends_of(
    state: AnyState, script: Sequence[Action], support: Collection[str]
) -> Distribution[AnyState]:
    """Return the `outcomes` of a script. The attacker gives its `support`, and all else is `Plain`.

    A combat with very many ends is sampled, and the answer says so.
    """
    side = state.side

    def supporting(view: View) -> Action | None:
        offered = (a for a in view.actions() if a.verb == SUPPORT and a.target in support)
        return next(offered, None) if view.seat == view.known.seat_of(side) else None

    policy = supporting if support else None
    return outcomes(state, script, policy=policy, limit=_LIMIT, samples=_SAMPLES)


def _played(
    state: AnyState, declaration: Sequence[Action], allowed: Collection[str] | None
) -> tuple[tuple[Action, ...], tuple[str, ...], int]:
    """Play an attack until its odds are known. Support may be asked for after some rolls."""
    walk, rng = CombatWalk(state, declaration, None), Random(0)
    point, attacker = walk.start, walk.start.state.player
    left = None if allowed is None else list(allowed)
    script: list[Action] = []
    given: list[str] = []
    declared, rolled = 0, False
    for _ in range(_LONGEST_COMBAT):
        now = point.state
        rolled = rolled or (bool(now.chances()) and not point.script)
        if walk.ended(point) or (rolled and shows_odds(now)):
            break
        if script and not (declared or rolled) and between_combats(now):
            declared = len(script)
        if now.player == attacker and (action := _support(point, left)):
            given.append(action.target)
            if left is not None:
                left.remove(action.target)
        elif given and point.script[:1] in ((DONE(),), (PASS(),)) and _is_past(point):
            point = point._replace(script=point.script[1:])
            continue
        else:
            action = _given(walk, point) or idle(now, rng)
        script += [] if rolled else [action]
        point = walk.after(point, action)
    return tuple(script), tuple(given), declared


def _support(point: Point, left: Collection[str] | None) -> Action | None:
    """Support waits until the attackers have been named."""
    if any(action.verb in (ATTACK, ADD, LEAD) for action in point.script):
        return None
    offered = (action for action in point.state.actions() if action.verb == SUPPORT)
    return next((action for action in offered if left is None or action.target in left), None)


def _is_past(point: Point) -> bool:
    """Whether the list that the script would close has closed itself, being full."""
    return point.script[0] not in point.state.actions()


def _given(walk: CombatWalk, point: Point) -> Action | None:
    try:
        return walk.given(point)
    except UsageError:  # Other attacks are compulsory, and must be declared first.
        return None
