"""The invariant that retreats and advances obey a `Passage`, as moves do."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from hexwar.analysis.measures import AnyState
from hexwar.engine.verbs import ADVANCE, RETREAT
from hexwar.mechanics import Path
from hexwar.procedures import AdvanceAfterCombat, RetreatStack
from hexwar.testing.transition import Transition, require


def retreats_and_advances_obey_their_passage(step: Transition) -> None:
    """Each path of a retreat or an advance takes only steps that the unit's `passage` allows."""

    def watch(state: AnyState) -> bool:
        waiting: Any = state.stack[0] if state.stack else None
        for unit, path in _paths(state, waiting):
            passage = waiting.passage(state, unit)
            for here, there in pairwise(path):
                refusal = passage.refusal(here, there)
                way = f"{unit.id} may {waiting.prompt} from {here} to {there}"
                require(not refusal, f"{way}, though its passage says: {refusal}")
        return False

    for action, after in {**step.alternatives, step.action: step.after}.items():
        forced = any(later.verb in (RETREAT, ADVANCE) for later in after.forced)
        if forced or isinstance(after.step, RetreatStack | AdvanceAfterCombat):
            step.before.apply(action, until=watch)


def _paths(state: AnyState, waiting: Any) -> Iterator[tuple[Any, Path]]:
    """Yield each unit with each of its paths, if a procedure that names its judge is waiting."""
    if isinstance(waiting, RetreatStack) and _has_passage(waiting, RetreatStack, "ways"):
        paths = waiting.paths(state)
        yield from ((unit, path) for unit in state.units.each(waiting.units) for path in paths)
    advancing = isinstance(waiting, AdvanceAfterCombat)
    if advancing and _has_passage(waiting, AdvanceAfterCombat, "paths"):
        for unit in state.survivors(waiting.units):
            if unit.id not in waiting.advanced and not waiting.cannot_advance(state, unit):
                yield from ((unit, path) for path in waiting.paths(state, unit))


def _has_passage(step: Any, procedure: type, finder: str) -> bool:
    """Return False if a step overrides its path finder but not `passage`: it cannot be checked."""
    own = {n for n in ("passage", finder) if getattr(type(step), n) is not getattr(procedure, n)}
    return own != {finder}
