"""Invariants of retreats."""

from typing import Any

from attrs import evolve, fields, has

from hexwar.analysis.combat_walk import end_of_phase, halted
from hexwar.analysis.measures import AnyState
from hexwar.engine.verbs import DROP, RETREAT, SELECT
from hexwar.errors import PluginError
from hexwar.testing.transition import Transition, require


def retreats_shun_zones(step: Transition) -> None:
    """No retreat may end alone in an enemy zone while another could end clear of them."""
    before, action = step.before, step.action
    ends = [other.target for other in before.actions() if other.verb == RETREAT]
    arrived = [u for u in step.after.units.at(action.target) if before.units[u.id].hex != u.hex]
    if action.verb == RETREAT and arrived:
        side = arrived[0].side
        zones = [before.zoc(enemy) for enemy in before.game.sides if enemy != side]
        exposed = [e for e in ends if any(e in z for z in zones) and e not in before.occupied(side)]
        shunned = not exposed or len(exposed) == len(ends)
        require(shunned, f"a retreat may end in an enemy zone, at {', '.join(exposed)}")


def stacks_retreat_as_their_units_may(step: Transition) -> None:
    """A stack's retreat ends only where each of its units could end one alone."""
    for state in _retreats(step):
        ends = _ends(state)
        arrived = state.apply(RETREAT(ends[0]), until=halted).units.at(ends[0])
        stack = [unit.id for unit in arrived if state.unit(unit).place != ends[0]]
        may_split = any(verb in (SELECT, DROP) and id in stack for verb, id in state.actions())
        for id in stack if len(stack) > 1 else ():
            own = _ends_alone(state, stack, id)
            # A stack that must keep together cannot take a better way that only one unit has.
            if own is not None and (may_split or set(own) <= set(ends)):
                barred = ", ".join(end for end in ends if end not in own)
                complaint = f"{', '.join(stack)} may retreat to {barred}, where {id} alone may not"
                require(not barred, complaint)


def _retreats(step: Transition) -> list[AnyState]:
    """Return the states that ask for a retreat, after the action or one of its alternatives."""
    found = []

    def watch(state: AnyState) -> bool:
        if halted(state) and _ends(state):
            found.append(state)
        return False

    for action, after in {**step.alternatives, step.action: step.after}.items():
        if _ends(after) or any(forced.verb == RETREAT for forced in after.forced):
            step.before.apply(action, until=watch)
    return found


def _ends_alone(state: AnyState, stack: list[str], id: str) -> list[str] | None:
    """Return where one unit of a stack could retreat alone; None if that cannot be asked."""
    waiting: Any = state.stack[0]
    for field in fields(type(waiting)) if has(type(waiting)) else ():
        named = getattr(waiting, field.name)
        if isinstance(named, tuple | frozenset) and set(named) == set(stack):
            alone = evolve(waiting, **{field.alias: type(named)([id])})
            try:
                return _ends(state.replace(stack=(alone, *state.stack[1:])))
            except PluginError:  # A dead end: the unit has no way at all.
                return []
    return None


def _ends(state: AnyState) -> list[str]:
    return [] if end_of_phase(state) else [a.target for a in state.actions() if a.verb == RETREAT]
