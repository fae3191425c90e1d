"""One attack in any game: declaring it, giving it support, and working out how it can end."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from inspect import signature
from random import Random
from typing import NamedTuple

from hexwar.analysis.assignment import Assignment, best_assignment
from hexwar.analysis.combat_walk import CombatWalk, Point, between_combats, shows_odds
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.exact import Question
from hexwar.analysis.lines import idle
from hexwar.analysis.measures import AnyState
from hexwar.analysis.policies import Decider, Policy
from hexwar.analysis.ranking import strength
from hexwar.combat import Odds
from hexwar.engine import Action, State, View
from hexwar.engine.verbs import ADD, ATTACK, DONE, LEAD, PASS, SUPPORT
from hexwar.errors import IllegalAction, UnknownName, UsageError

REFUSED = (IllegalAction, UnknownName, UsageError)
"""The errors with which a game turns down an attack that is put to it."""

_GROUPS_TRIED = 16
_LONGEST_COMBAT = 300
_LIMIT, _SAMPLES = 3_000, 60


class Engagement(NamedTuple):
    """A combat that has been played up to its first roll.

    Attributes:
        script: Both sides' actions so far.
        declaration: The attacker's part, up to where another must act.
        deferred: Whether the attack is fought once all have been declared.
        support: All that the attacker gives, before that roll or after it.
        rest: The question of how it ends. The attacker gives its support, and all else is `Plain`.
    """

    script: tuple[Action, ...]
    declaration: tuple[Action, ...]
    deferred: bool
    support: tuple[str, ...]
    rest: Question

    def ends(self) -> Distribution[AnyState]:
        """Return each way in which it can end. Very many are sampled, and the answer says so."""
        return self.rest.ends(_SAMPLES)


class Fight(NamedTuple):
    """An attack that play accepts."""

    hex: str
    attackers: tuple[str, ...]
    odds: Odds
    played: Engagement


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
        played = engage(state, declaration, support)
    except REFUSED:
        return None
    # The rules may force more units into the attack.
    group = list(dict.fromkeys([*group, *(id for verb, id in played.declaration if verb == ADD)]))
    odds = odds_of(state, hex, group, played.support) or odds_of(state, hex, group)
    return Fight(hex, tuple(group), odds, played) if odds and not odds.refusal else None


def _supporting(side: str, support: Collection[str]) -> Policy | None:
    def policy(view: View) -> Action | None:
        offered = (a for a in view.actions() if a.verb == SUPPORT and a.target in support)
        return next(offered, None) if view.seat == view.known.seat_of(side) else None

    return policy if support else None


def engage(
    state: AnyState, opening: Sequence[Action], allowed: Collection[str] | None
) -> Engagement:
    """Play a combat from its `opening` actions, with the support that is `allowed`, or with all.

    Some support is asked for only after a roll, so this looks on until the odds are known.
    """
    walk, rng = CombatWalk(state, opening, None), Random(0)
    point, attacker = walk.start, walk.start.state.player
    script: list[Action] = []
    declaration: list[Action] = []
    given: list[str] = []
    late: list[str] = []
    declaring, deferred, first_roll = True, False, None
    for _ in range(_LONGEST_COMBAT):
        now = point.state
        if walk.ended(point):
            break
        if not first_roll and now.chances() and not point.script:
            first_roll = point
        left = None if allowed is None else Counter(allowed) - Counter(given)
        if declaring and script:
            deferred = between_combats(now)
            declaring = now.player == attacker and not deferred and not shows_odds(now)
        if first_roll and (shows_odds(now) or (left is not None and not left and not declaring)):
            break
        action = _support(point, left) if now.player == attacker else None
        if action:
            given.append(action.target)
            late += [action.target] * bool(first_roll)
        elif given and point.script[:1] in ((DONE(),), (PASS(),)) and _list_is_closed(point):
            point = point._replace(script=point.script[1:])
            continue
        action = action or _given(walk, point) or idle(now, rng)
        script += [action] * (not first_roll)
        declaration += [action] * declaring
        point = walk.after(point, action)
    decider = Decider(walk, state, _supporting(state.side, late), None, _LIMIT)
    rest = Question(walk, first_roll or point, decider, _LIMIT)
    return Engagement(tuple(script), tuple(declaration), deferred, tuple(given), rest)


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
