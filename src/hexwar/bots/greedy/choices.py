"""Choosing among actions that belong to no plan."""

from collections.abc import Sequence
from random import Random

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.goals import alarm
from hexwar.bots.greedy.lookahead import Lookahead
from hexwar.bots.greedy.move_plan import best_place
from hexwar.bots.greedy.probes import arrivals, declining, destinations, has_room
from hexwar.engine import Action
from hexwar.engine.verbs import END, LOSE, PLACE

LEAST_GAIN = 0.01
"""What an action must gain to be better than doing nothing."""

_BRANCHES = 6
_MOST_CANDIDATES = 12


def advised(evaluation: Evaluation) -> Action | None:
    """The action that the game recommends most, but for one that sends a unit to a full hex."""
    good = {action: merit for action, merit in evaluation.merits.items() if merit and merit > 0}
    ranked = sorted(good, key=good.__getitem__, reverse=True)
    return next((action for action in ranked if not _overstacks(evaluation.state, action)), None)


def _overstacks(state: AnyState, action: Action) -> bool:
    if action.target not in state.units or state.unit(action.target).hex:
        return False
    unit, (_, going) = state.unit(action.target), destinations(state, action)
    return bool(going) and not any(has_room(state, then.target, unit) for then in going)


def best_going(evaluation: Evaluation, going: Sequence[Action], named: str) -> Action | None:
    """Pick a place for the side's own units; None if it is something else that goes there.

    A unit off the map that has just been `named` may be sent now, and arrive later.
    """
    state, side = evaluation.state, evaluation.side
    stay = declining(state.actions())
    going = [action for action in going if (evaluation.merits[action] or 0) >= 0] or going
    by_place = {action.target: action for action in going}
    if moved := arrivals(state, going[0], side):
        ids = [unit.id for unit in moved]
        if going[0].verb == PLACE and moved[0].place != going[0].target:  # It only passes through.
            by_place = {u.place: action for action in going for u in arrivals(state, action, side)}
    elif moved := arrivals(state, going[-1], side):
        ids = [unit.id for unit in moved]
    elif named in state.units and state.unit(named).box and state.unit(named).side == side:
        ids = [named]
    else:
        return None
    return by_place.get(best_place(evaluation, ids, list(by_place), may_stay=bool(stay)), stay)


def gains(
    evaluation: Evaluation, actions: Sequence[Action], decline: Action | None, rng: Random
) -> dict[Action, float]:
    """What some of the actions gain over declining, by the game's advice or by looking ahead."""
    seed = rng.getrandbits(32)
    width = 1 if all(action.verb == LOSE for action in actions) else _BRANCHES

    def foreseen(action: Action) -> float:
        return Lookahead(evaluation, seed).follow([action]).gain(width)

    # Whatever was recommended and could be done has been done already.
    known = {a: min(merit, 0) for a in actions if (merit := evaluation.merits[a]) is not None}
    tried = _likeliest(evaluation, [action for action in actions if action not in known], rng)
    idle = foreseen(decline) if tried and decline and decline.verb != END else 0
    return {action: foreseen(action) - idle for action in tried} | known


def _likeliest(evaluation: Evaluation, actions: list[Action], rng: Random) -> list[Action]:
    """As many actions as there is time for: places near the enemy first, others by chance."""

    def urgency(action: Action) -> float:
        near = alarm(evaluation, action.target) if action.target in evaluation.grid else 1
        return near * (1 + evaluation.prizes.get(action.target, 0))

    if len(actions) > _MOST_CANDIDATES:
        actions = rng.sample(actions, len(actions))
    return sorted(actions, key=urgency, reverse=True)[:_MOST_CANDIDATES]
