"""Invariants of combat: `analysis.attacks` lists what play accepts, at the odds that play uses."""

from collections.abc import Iterable
from random import Random

from hexwar.analysis.combat_walk import CombatWalk, between_combats, halted, shows_odds
from hexwar.analysis.measures import AnyState
from hexwar.analysis.questions import Attack, attacks
from hexwar.combat import Stage, Term
from hexwar.engine import Action, Decision
from hexwar.engine.verbs import ADD, ATTACK, DONE, PASS
from hexwar.errors import MissingRules, TooLarge, UsageError
from hexwar.testing.situations import one_in
from hexwar.testing.transition import Transition, require

_MOST_ATTACKERS = 3
_MOST_ACTIONS = 60
_DECLINING = (PASS(), DONE())


def quoted_odds_are_played(step: Transition) -> None:
    """A listed attack is fought at its quoted odds, if nothing is added, rolled or revealed."""
    if not (hex := _target(step)) or not step.before.units.at(hex):
        return
    state = step.before
    beside = [unit for place in state.board.neighbours(hex) for unit in state.units.at(place)]
    friends = [unit for unit in beside if unit.side == state.side]
    try:
        listed = attacks(state, hex, among=step.some(friends, _MOST_ATTACKERS)).legal
    except MissingRules:
        return
    for attack in step.some(listed, 1):
        quoted, fought = _totals(attack.odds.trace), _fought_at(state, attack)
        require(
            not fought or quoted in fought,
            f"the attack of {', '.join(attack.attackers)} on {hex} is quoted at {quoted}, "
            f"but fought at {' or '.join(sorted(fought))}",
        )


def accepted_attacks_are_listed(step: Transition) -> None:
    """An attack that play accepts is among the legal ones of `attacks`."""
    if not (hex := _target(step)) or not (added := _declared(step.before, hex, step.rng)):
        return
    state, complaint = step.before, f"play accepts the attack of {', '.join(added)} on {hex}"
    # Asking about a few units is quick, but it would not show that a distant one is overlooked.
    beside = all(state.unit(id).place in state.board.neighbours(hex) for id in added)
    for among in (added, None) if beside else (None,):
        try:
            found = attacks(state, hex, among=among)
        except (MissingRules, TooLarge):
            return
        for attack in found.legal:
            if {action.target for action in attack.script if action.verb == ADD} == set(added):
                return
    why = next((why for group, why in found.refused.items() if set(group) == set(added)), None)
    raise AssertionError(
        f"{complaint}, but it is not listed: {why.error() if why else 'it is overlooked'}"
    )


def _target(step: Transition) -> str | None:
    """Return the hex of an attack that the action begins, as against one that it widens."""
    state = step.before
    widens = any(action.verb == ADD for action in state.actions()) or DONE() in state.actions()
    begins = step.action.verb == ATTACK and (between_combats(state) or not widens)
    return step.action.target if begins else None


def _declared(state: AnyState, hex: str, rng: Random) -> list[str]:
    """Declare a small attack at random, and return the units added; none if it is given up."""
    added: list[str] = []
    state, complete = state.apply(ATTACK(hex), until=halted), False
    for _ in range(_MOST_ACTIONS):
        if state.result or shows_odds(state) or between_combats(state) or state.chances():
            return added if complete else []
        actions = state.actions()
        joining = [action for action in actions if action.verb == ADD]
        enough = DONE() in actions and (len(added) >= _MOST_ATTACKERS or one_in(rng, 2))
        if joining and not complete and not enough:
            action = rng.choice(joining)
            added.append(action.target)
        else:
            action = _plainest(actions)[0]
        if action == PASS() and not complete:
            return []
        complete = complete or action == DONE()
        state = state.apply(action, until=halted)
    return []


def _fought_at(state: AnyState, attack: Attack) -> set[str]:
    """Return the odds that an attack can have if all options are declined; none if unknown."""
    walk = CombatWalk(state, attack.script, until=None)
    # A secret that is chosen on the way is tried in every form, so its reveal is no surprise.
    pending, found = [(walk.start, False)], set[str]()
    for _ in range(_MOST_ACTIONS):
        if not pending:
            return found
        point, chose_in_secret = pending.pop()
        state = point.state
        if any(event.reveals for event in state.events) and not chose_in_secret:
            break
        if shows_odds(state):
            found.add(_odds_shown(state))
            continue
        # The combat's own roll shows the same odds whatever it is. Any other may change them.
        rolled = {_odds_shown(state.apply(roll, until=halted)) for roll, _ in state.chances()}
        if walk.ended(point) or len(rolled) > 1 or "" in rolled:
            break
        try:
            given = walk.given(point)
        except UsageError:  # It waits for other attacks, which may change its odds.
            break
        tried = (given,) if given else _plainest(state.actions())
        chose_in_secret |= len(tried) > 1 and isinstance(state.step, Decision) and state.step.secret
        for action in tried:
            pending.append((walk.after(point, action), chose_in_secret))
    return set()


def _plainest(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Return the action that declines, or else all of them."""
    return next(((action,) for action in _DECLINING if action in actions), actions)


def _odds_shown(state: AnyState) -> str:
    """Return the totals of the first odds that the last action had worked out, if any."""
    traces = (e.trace for e in state.events if any(term.stage is Stage.RATIO for term in e.trace))
    return next(map(_totals, traces), "")


def _totals(trace: Iterable[Term]) -> str:
    totals = dict.fromkeys((Stage.ATTACK, Stage.DEFENSE, Stage.SHIFT, Stage.DRM), 0)
    for term in trace:
        if term.stage in totals:
            totals[term.stage] += term.value
    return "{} against {} (shift {:+}, die {:+})".format(*totals.values())
