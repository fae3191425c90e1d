"""Choosing among actions that belong to no plan."""

from collections.abc import Sequence
from random import Random

from hexwar.analysis.greedy.foresight import Foresight
from hexwar.analysis.greedy.goals import alarm
from hexwar.analysis.greedy.march import best_place
from hexwar.analysis.greedy.outlook import Outlook
from hexwar.analysis.greedy.probes import arrivals, declining
from hexwar.engine import Action
from hexwar.engine.verbs import END, LOSE, PLACE

LEAST_GAIN = 0.01
"""What an action must gain to be better than doing nothing."""

_BRANCHES = 6
_MOST_CANDIDATES = 12


def best_going(outlook: Outlook, going: Sequence[Action], named: str) -> Action | None:
    """Pick a place for the side's own units; None if it is something else that goes there.

    A unit off the map that has just been `named` may be sent now, and arrive later.
    """
    state, side = outlook.state, outlook.side
    stay = declining(state.actions())
    going = [action for action in going if (outlook.merit(action) or 0) >= 0] or going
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
    return by_place.get(best_place(outlook, ids, list(by_place), may_stay=bool(stay)), stay)


def gains(
    outlook: Outlook, actions: Sequence[Action], decline: Action | None, rng: Random
) -> dict[Action, float]:
    """What some of the actions gain over declining, by the game's advice or by looking ahead."""
    seed = rng.getrandbits(32)
    width = 1 if all(action.verb == LOSE for action in actions) else _BRANCHES

    def foreseen(action: Action) -> float:
        return Foresight(outlook, seed).follow([action]).gain(width)

    advised = {a: merit for a in actions if (merit := outlook.merit(a)) is not None}
    tried = _likeliest(outlook, [action for action in actions if action not in advised], rng)
    idle = foreseen(decline) if tried and decline and decline.verb != END else 0
    return {action: foreseen(action) - idle for action in tried} | advised


def _likeliest(outlook: Outlook, actions: list[Action], rng: Random) -> list[Action]:
    """As many actions as there is time for: places near the enemy first, others by chance."""

    def urgency(action: Action) -> float:
        near = alarm(outlook, action.target) if action.target in outlook.grid else 1
        return near * (1 + outlook.prizes.get(action.target, 0))

    if len(actions) > _MOST_CANDIDATES:
        actions = rng.sample(actions, len(actions))
    return sorted(actions, key=urgency, reverse=True)[:_MOST_CANDIDATES]
