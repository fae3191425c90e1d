"""Finding out what a decision is about, by trying its actions on a sample."""

from collections.abc import Iterable
from random import Random

from hexwar.analysis.combat_walk import between_combats, end_of_phase, halted
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, Verb
from hexwar.engine.verbs import (
    ADVANCE,
    ATTACK,
    DONE,
    END,
    LEAD,
    MOVE,
    PASS,
    PLACE,
    RESOLVE,
    RETREAT,
    SUPPORT,
)
from hexwar.pieces import Unit
from hexwar.procedures import ChooseTarget, SelectMover
from hexwar.series import ResolveAttacks

GOING = (MOVE, ADVANCE, RETREAT, PLACE)
"""The verbs that send something to a place."""

_DECLINING = (END, DONE, PASS)
_LONGEST_PROBE = 8


def fighting_verb(state: AnyState) -> Verb:
    """The verb with which this decision would pick a combat to weigh."""
    return RESOLVE if state.stack and isinstance(state.stack[0], ResolveAttacks) else ATTACK


def at_rest(state: AnyState) -> bool:
    """Whether nothing is in hand: no move or combat, and no duty that keeps the phase from ending.

    A duty to pick the next fight does not count, but one to resolve the step's own attack does.
    """
    if end_of_phase(state):
        return True
    if not between_combats(state):
        return False
    # A phase's menu is dear, and the shared steps say what it holds.
    match state.stack[0]:
        case ChooseTarget() | ResolveAttacks():
            return True
        case SelectMover() as step if not step.unfinished(state):
            return True
    return any(action.verb in (END, ATTACK) for action in state.actions())


def declining(actions: Iterable[Action]) -> Action | None:
    """The action that does nothing, if there is one."""
    return next((action for action in actions if action.verb in _DECLINING), None)


def default_choice(state: AnyState, rng: Random) -> Action:
    """What either side is taken to do: fight with all that it has, and decline the rest."""
    actions = state.actions()
    if len(actions) == 1:
        return actions[0]
    fighting = [action for action in actions if action.verb in (SUPPORT, LEAD)]
    if not fighting and (decline := declining(actions)):
        return decline
    if going := [action for action in actions if action.verb in GOING]:
        return rng.choice(going)
    options = fighting or rng.sample(actions, len(actions))
    return max(options, key=lambda action: state.game.advice.merit(state, action) or 0)


def has_room(state: AnyState, place: str, unit: Unit) -> bool:
    """Whether a unit could join its friends in a place without overstacking."""
    return place not in state.board.grid or not state.no_room(place, unit)


def destinations(state: AnyState, select: Action) -> tuple[AnyState, list[Action]]:
    """The state once a unit is selected, and the actions that send it somewhere.

    If it must first pass a roll, it is taken to pass.
    """
    chosen = state.apply(select, until=halted)
    rolls = () if end_of_phase(chosen) else chosen.chances()
    for later in (chosen.apply(roll, until=halted) for roll, _ in rolls) if rolls else [chosen]:
        actions = () if at_rest(later) else later.actions()
        if going := [action for action in actions if action.verb in GOING]:
            return later, going
    return chosen, []


def changed_units(state: AnyState, later: AnyState) -> list[tuple[Unit, Unit]]:
    """Each unit that has changed, as it was and as it is."""
    return [(old, new) for old, new in zip(state.units, later.units, strict=True) if old is not new]


def arrivals(state: AnyState, going: Action, side: str) -> list[Unit]:
    """A side's units that an action moves, as they stand afterwards, with middling dice."""
    later, rng = state.apply(going, until=halted), Random(0)
    for _ in range(_LONGEST_PROBE):
        moved = [
            new
            for old, new in changed_units(state, later)
            if new.side == side and new.steps and new.place != old.place
        ]
        if moved or at_rest(later):
            return moved
        actions = later.actions()
        then = actions[len(actions) // 2] if later.chances() else default_choice(later, rng)
        later = later.apply(then, until=halted)
    return []
