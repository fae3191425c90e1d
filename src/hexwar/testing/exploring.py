"""Random play that favours attacks."""

from collections.abc import Mapping
from random import Random
from typing import Any

from hexwar.engine import Action, Match, State, verbs
from hexwar.testing.situations import one_in

_USUAL_WEIGHT = 4
_WEIGHTS: dict[str, int] = {
    verbs.ATTACK: 32,
    verbs.ADD: 32,
    verbs.STEP: 12,
    verbs.SELECT: 8,
    verbs.PASS: 3,
    verbs.DONE: 2,
    verbs.END: 2,
}
_GOING = (verbs.MOVE, verbs.STEP, verbs.ADVANCE)


def eager_action(state: State[Any, Any], rng: Random) -> Action:
    """Choose a legal action at random, favouring attacks and hexes beside the enemy.

    The verb is chosen first, so that rare verbs get their turn. All rolls are equally likely.
    """
    by_verb: dict[str, list[Action]] = {}
    for action in state.actions():
        by_verb.setdefault(action.verb, []).append(action)
    tickets = [verb for verb in by_verb for _ in range(_WEIGHTS.get(verb, _USUAL_WEIGHT))]
    verb = rng.choice(tickets) if len(by_verb) > 1 else tickets[0]
    actions = by_verb[verb]
    if verb in _GOING and one_in(rng, 2):
        enemies = (unit.hex for unit in state.units if unit.side != state.side)
        front = state.board.grid.set(enemies).adjacent()
        actions = [action for action in actions if action.target in front] or actions
    return rng.choice(actions)


def play_on(match: Match[Any], rng: Random, actions: int) -> Match[Any]:
    """Play at most this many actions of `eager_action`, and return the match."""
    for _ in range(actions):
        if match.state.result:
            break
        match.apply(eager_action(match.state, rng))
    return match


def happenings(match: Match[Any], notable: Mapping[str, str] | None = None) -> list[str]:
    """Return the names of what happened in a playout: `combat`, `retreat` and `pocket`.

    Each name in `notable` is added too, if an event cites its rule number.
    """
    states = [moment.state for moment in match.history] or [match.state]
    events = [event for state in states for event in state.events]
    played = [*(m.action for m in match.history), *(a for state in states for a in state.forced)]
    cited = {event.rule for event in events}
    found = {
        "combat": any(event.trace for event in events),
        "retreat": any(action.verb == verbs.RETREAT for action in played),
        "pocket": any(map(_has_pocket, {(s.turn, s.phase): s for s in states}.values())),
        **{name: rule in cited for name, rule in (notable or {}).items()},
    }
    return [name for name, seen in found.items() if seen]


def _has_pocket(state: State[Any, Any]) -> bool:
    """Return whether some stack has the enemy or its zone on all six sides."""
    for side in state.game.sides:
        own, ring = state.occupied(side), state.board.grid.nowhere
        for enemy in state.game.sides:
            if enemy != side:
                ring |= state.occupied(enemy) | state.zoc(enemy)
        if any(len((ring - own) & state.board.grid.neighbours(hex)) == 6 for hex in own):
            return True
    return False
