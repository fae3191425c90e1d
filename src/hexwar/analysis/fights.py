"""One attack in any game: declaring it, giving it support, and working out how it can end."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from inspect import signature
from random import Random
from typing import NamedTuple

from attrs import asdict, define

from hexwar.analysis.assignment import Assignment, best_assignment
from hexwar.analysis.combat_walk import CombatWalk, Point, between_combats, shows_odds
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.exact import outcomes
from hexwar.analysis.lines import idle
from hexwar.analysis.measures import AnyState
from hexwar.analysis.policies import Decider, Policy
from hexwar.analysis.ranking import strength
from hexwar.combat import Odds
from hexwar.engine import Action, State, View
from hexwar.engine.verbs import ADD, ATTACK, DONE, LEAD, PASS, RESOLVE, SUPPORT
from hexwar.errors import IllegalAction, UnknownName, UsageError

REFUSED = (IllegalAction, UnknownName, UsageError)
"""The errors with which a game turns down an attack that is put to it."""

_GROUPS_TRIED = 16
_LONGEST_COMBAT = 300
_LIMIT, _SAMPLES = 3_000, 60


class Fight(NamedTuple):
    """An attack that play accepts. Its `script` runs up to the first roll, for both sides.

    `declaration` is the attacker's part, up to where another must act. A `deferred` attack is
    fought once all have been declared. `late_support` is that which is asked for after a roll.
    """

    hex: str
    attackers: tuple[str, ...]
    support: tuple[str, ...]
    odds: Odds
    script: tuple[Action, ...]
    declaration: tuple[Action, ...]
    deferred: bool
    late_support: tuple[str, ...]


@define
class _Rehearsal:
    """What happened as an attack was played through. See `Fight`."""

    script: tuple[Action, ...] = ()
    declaration: tuple[Action, ...] = ()
    deferred: bool = False
    support: tuple[str, ...] = ()
    late_support: tuple[str, ...] = ()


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


def strongest_first(state: AnyState, ids: Iterable[str]) -> list[str]:
    """Return some units' ids, in the order of their attack strengths."""
    return sorted(ids, key=lambda id: -state.game.advice.might(state, state.unit(id)).attack)


def strongest_group(
    state: AnyState, hex: str, able: Sequence[str], first_try: Collection[str]
) -> list[str]:
    """Return the fewest of some units that give the strongest attack found on a hex."""

    def worth(group: Assignment) -> object:
        odds = odds_of(state, hex, list(group))
        return odds and (*strength(odds), -len(group))

    start = {id: hex for id in able if id in first_try}
    return list(best_assignment({id: [hex] for id in able}, worth, _GROUPS_TRIED, [start]))


def rehearse(
    state: AnyState, hex: str, group: Sequence[str], support: Collection[str] | None = None
) -> Fight | None:
    """Play an attack up to its first roll, and return it; None if the rules refuse it.

    It takes this `support`, or by default all that is offered.
    """
    try:
        declaration = state.attack_script(hex, group)
    except REFUSED:  # Support may yet make up the odds.
        declaration = State.attack_script(state, hex, group)
    try:
        played = _played(state, declaration, support)
    except REFUSED:
        return None
    # The rules may force more units into the attack.
    group = list(dict.fromkeys([*group, *(id for verb, id in played.declaration if verb == ADD)]))
    odds = odds_of(state, hex, group, played.support) or odds_of(state, hex, group)
    if not odds or odds.refusal:
        return None
    return Fight(hex, tuple(group), odds=odds, **asdict(played, recurse=False))


def resolution(
    state: AnyState, hex: str, support: Collection[str]
) -> tuple[tuple[Action, ...], tuple[str, ...], tuple[str, ...]]:
    """Return the `script`, `support` and `late_support` to resolve a declared attack."""
    played = _played(state, [RESOLVE(hex)], support)
    return played.script, played.support, played.late_support


def ends_of(
    state: AnyState, script: Sequence[Action], support: Collection[str]
) -> Distribution[AnyState]:
    """Return the `outcomes` of a script. The attacker gives its `support`, and all else is `Plain`.

    A combat with very many ends is sampled, and the answer says so.
    """
    policy = _supporting(state.side, support)
    return outcomes(state, script, policy=policy, limit=_LIMIT, samples=_SAMPLES)


def usual_end(state: AnyState, script: Sequence[Action], support: Collection[str]) -> AnyState:
    """Return one of a script's `ends_of`: that in which every die gives a middling roll."""
    walk = CombatWalk(state, script, None)
    decider = Decider(walk, state, _supporting(state.side, support), None, _LIMIT)
    point = walk.start
    while not walk.ended(point):
        branches = decider.branches(point)
        point = walk.after(point, branches[len(branches) // 2][0])
    return point.state


def _supporting(side: str, support: Collection[str]) -> Policy | None:
    def policy(view: View) -> Action | None:
        offered = (a for a in view.actions() if a.verb == SUPPORT and a.target in support)
        return next(offered, None) if view.seat == view.known.seat_of(side) else None

    return policy if support else None


def _played(
    state: AnyState, declaration: Sequence[Action], allowed: Collection[str] | None
) -> _Rehearsal:
    """Play an attack until its odds are known. Support may be asked for after some rolls."""
    walk, rng, played = CombatWalk(state, declaration, None), Random(0), _Rehearsal()
    point, attacker = walk.start, walk.start.state.player
    declaring, rolled = True, False
    for _ in range(_LONGEST_COMBAT):
        now = point.state
        if walk.ended(point):
            break
        rolled = rolled or (bool(now.chances()) and not point.script)
        if rolled and shows_odds(now):
            break
        if declaring and played.script:
            played.deferred = between_combats(now)
            declaring = now.player == attacker and not played.deferred and not shows_odds(now)
        left = None if allowed is None else Counter(allowed) - Counter(played.support)
        action = _support(point, left) if now.player == attacker else None
        if action:
            played.support += (action.target,)
            played.late_support += (action.target,) * rolled
        elif (
            played.support and point.script[:1] in ((DONE(),), (PASS(),)) and _list_is_closed(point)
        ):
            point = point._replace(script=point.script[1:])
            continue
        action = action or _given(walk, point) or idle(now, rng)
        played.script += (action,) * (not rolled)
        played.declaration += (action,) * declaring
        point = walk.after(point, action)
    return played


def _support(point: Point, left: Collection[str] | None) -> Action | None:
    """Return the next support action that is allowed, once the attackers have been named."""
    if any(action.verb in (ATTACK, ADD, LEAD) for action in point.script):
        return None
    offered = (action for action in point.state.actions() if action.verb == SUPPORT)
    return next((action for action in offered if left is None or action.target in left), None)


def _list_is_closed(point: Point) -> bool:
    """Return whether the script's next `done` is needless, since a full list ends itself."""
    return point.script[0] not in point.state.actions()


def _given(walk: CombatWalk, point: Point) -> Action | None:
    try:
        return walk.given(point)
    except UsageError:  # Other attacks are compulsory, and must be declared first.
        return None
