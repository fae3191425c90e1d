"""Invariants of movement: its questions can be played, and `move` is as good as any `step`s."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from attrs import fields

from hexwar.analysis.combat_walk import end_of_phase, halted
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, State
from hexwar.engine.verbs import DONE, MOVE, SELECT, STEP
from hexwar.mechanics import Path
from hexwar.testing.transition import Transition, require

_PLACES_TRIED = 3
_STEPS_TRIED = 10
_DICE = "a roll"


class _Move:
    """The move of a unit that has just been selected. It makes no forced choice by itself."""

    def __init__(self, step: Transition) -> None:
        self.unit = step.before.unit(step.action.target)
        self.start = step.before.apply(step.action, until=halted)
        self.places = [] if end_of_phase(self.start) else _targets(self.start, MOVE)

    @classmethod
    def begun_by(cls, step: Transition) -> "_Move | None":
        """Return the move that an action begins; None if it begins none or has no `passage`."""
        answers = type(step.before).passage is not State.passage
        move = cls(step) if answers and step.action.verb == SELECT else None
        return move if move and move.places else None

    def is_under_way(self, state: AnyState) -> bool:
        """Return whether the player is to choose the next step of this move."""
        same_depth = len(state.stack) == len(self.start.stack)
        return same_depth and type(state.stack[0]) is type(self.start.stack[0])

    def is_over(self, state: AnyState) -> bool:
        return len(state.stack) < len(self.start.stack)

    def ended(self, state: AnyState) -> AnyState | None:
        """Return the state once the unit has stopped where it is; None if it cannot."""
        if self.is_under_way(state) and DONE() in state.actions():
            state = _after(state, DONE())
        return state if self.is_over(state) else None

    def walks(self, place: str, rng: Random) -> Iterator[tuple[Path, AnyState]]:
        """Yield some paths of steps to a place, straightest first, with their last states."""
        grid = self.start.board.grid
        pending: list[tuple[int, float, Path, AnyState]] = []

        def branch(path: Path, state: AnyState) -> None:
            for onward in (there for there in _targets(state, STEP) if there not in path):
                if onward == place:
                    heappush(pending, (0, rng.random(), (*path, onward), state))
                elif onward in grid and place in grid:
                    length = 2 * grid.distance(onward, place) + len(path)
                    heappush(pending, (length, rng.random(), (*path, onward), state))

        branch((self.unit.place,), self.start)
        for _ in range(_STEPS_TRIED):
            if not pending:
                return
            *_, path, state = heappop(pending)
            state = _after(state, STEP(path[-1]))
            if path[-1] != place and self.is_under_way(state):
                branch(path, state)
            elif state.unit(self.unit).place == place and (end := self.ended(state)):
                yield path, end

    def marks(self, end: AnyState) -> set[str]:
        """Return the fields of friendly units that the move changed, and any roll it caused."""
        changed = {
            f"{unit.id}'s {field.name}"
            for unit in self.start.units.of(self.unit.side)
            if unit != (later := end.unit(unit))
            for field in fields(type(unit))
            if field.name not in ("hex", "box")
            and getattr(unit, field.name) != getattr(later, field.name)
        }
        return changed | {_DICE} if not self.is_over(end) and end.chances() else changed

    def markers(self, end: AnyState) -> set[str]:
        """Return the game's own fields of the state that the move has changed."""
        names = {field.name for field in fields(type(end))} - {f.name for f in fields(State)}
        return {name for name in names if getattr(end, name) != getattr(self.start, name)}

    def price(self, path: Path) -> tuple[int, Fraction | int]:
        """Return a sort key for a path's cost: the steps with no cost in points, then the rest.

        If there are such steps, as by sea, the rest is the length, and otherwise the points.
        """
        unit = self.start.unit(self.unit)
        costs = [self.start.passage(unit).cost(*pair) for pair in pairwise(path)]
        if special := costs.count(None):
            return special, len(costs)
        return 0, min(sum(filter(None, costs)), self.start.allowance(unit))


def reach_can_be_played(step: Transition) -> None:
    """A selected unit may `move` to each place in its `reach`, and `step` along each `path`."""
    if not (move := _Move.begun_by(step)):
        return
    id, reach = move.unit.id, step.before.reach(move.unit)
    barred = sorted(set(reach) - set(move.places))
    require(not barred, f"{id}'s reach has {', '.join(barred)}, where it may not move")
    for place in step.some(list(reach), _PLACES_TRIED):
        path = step.before.path(move.unit, place) or ()
        ends = path[:1] + path[-1:] == (move.unit.place, place)
        require(ends, f"{id} can reach {place}, but its path there is {path or None}")
        if _targets(move.start, STEP):
            _follow(move, path)


def _follow(move: _Move, path: Path) -> None:
    """Step along a path, until its end or until something else must be settled."""
    state, complaint = move.start, f"{move.unit.id}'s path {' '.join(path)} cannot be played"
    for here, there in pairwise(path):
        if not (move.is_under_way(state) or move.is_over(state)):
            return
        if state.unit(move.unit).place != here or _moved_others(move, state):
            return
        goes_on = move.is_under_way(state) and STEP(there) in state.actions()
        require(goes_on, f"{complaint}: there is no step from {here} to {there}")
        state = _after(state, STEP(there))


def _moved_others(move: _Move, state: AnyState) -> bool:
    """Return whether the move has shifted enemy units, which `path` cannot foresee."""
    others = (unit for unit in move.start.units if unit.side != move.unit.side)
    return any(state.unit(unit).place != unit.place for unit in others)


def moves_match_steps(step: Transition) -> None:
    """`move` to a place never suffers or spends more than some path of `step`s to it."""
    if not (move := _Move.begun_by(step)):
        return
    for place in step.some(move.places, _PLACES_TRIED):
        end = _after(move.start, MOVE(place))
        marks, taken = move.marks(end), step.before.path(move.unit, place)
        for path, other in move.walks(place, step.rng):
            rival, fewer = f"the steps {' '.join(path)}", move.marks(other)
            extra = ", ".join(sorted(marks - fewer))
            require(not fewer < marks, f"'move {place}' suffers more than {rival}: {extra}")
            # A dearer path is the right one if it avoids something, and harmless if it ends alike.
            no_worse = fewer == marks and move.markers(other) <= move.markers(end)
            if taken and no_worse and other != end:
                cheap = move.price(taken) <= move.price(path)
                require(cheap, f"'move {place}' by {' '.join(taken)} spends more than {rival}")


def _after(state: AnyState, action: Action) -> AnyState:
    return state.apply(action, until=halted)


def _targets(state: AnyState, verb: str) -> list[str]:
    return [action.target for action in state.actions() if action.verb == verb]
