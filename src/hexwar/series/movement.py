"""Picking a unit, making up its stack, and moving it: in any phase in which units move."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import ADD, DONE, DROP, END, MOVE, SELECT, STEP
from hexwar.mechanics import Path
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar.series.route import Route
from hexwar.series.state import S
from hexwar.values import FrozenMap


@frozen
class SelectMover(Decision[S]):
    """`select UNIT` or `end`. Ending clears every unit's `moved`."""

    prompt: ClassVar[str] = "select a unit to move, or end the phase"

    @abstractmethod
    def immobile(self, state: S, unit: Any) -> Refusal | None:
        """Why a unit of the moving side, which has not moved yet, may not move now."""

    @abstractmethod
    def begin(self, state: S, unit: Any) -> S:
        """Push a unit's move: a `MoveStack`, or a check that leads to one."""

    def further_offers(self, state: S) -> Iterable[Offer]:
        """The game's other actions. Each pushes this step again if the phase goes on."""
        return ()

    def unfinished(self, state: S) -> Refusal | None:
        """Why the phase may not end yet. It must leave some unit to select."""
        return None

    def offers(self, state: S) -> Iterable[Offer]:
        side = state.side
        fresh = [u for u in state.units if u.side == side and not u.moved and u.box != ELIMINATED]
        yield SELECT.units(state, fresh, self._select, unless=self.immobile, why_not=self._why_not)
        yield from self.further_offers(state)
        yield END.alone(self._end, refusal=self.unfinished(state))

    def _select(self, state: S, unit: Any) -> S:
        return self.begin(state.push(self), unit)

    def _why_not(self, state: S, unit: Any) -> Refusal:
        if unit.side != state.side:
            return Refusal(self.rule, f"it is the {state.phase} phase")
        return Refusal(self.rule, f"{unit.id} {'has moved already' if unit.moved else 'is lost'}")

    def _end(self, state: S) -> S:
        return state.update(*[unit for unit in state.units if unit.moved], moved=False)


@frozen
class MoveStack(Decision[S]):
    """`add UNIT` before the first step; then `step PLACE`, `drop UNIT`, `move PLACE` or `done`.

    A stack goes where each of its units can go on the allowance of the slowest. `spent` holds
    what each has paid, `entered` counts the places entered, and `halted` says that no step is left.
    """

    prompt: ClassVar[str] = "move the selected units, or be done"
    keeps_pace: ClassVar[bool] = False
    """Whether a unit that was dropped still holds the others to its allowance."""

    units: tuple[str, ...]
    spent: FrozenMap[str, Fraction] = field(default=FrozenMap(), kw_only=True)
    entered: int = field(default=0, kw_only=True)
    halted: bool = field(default=False, kw_only=True)
    dropped: tuple[str, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def cannot_join(self, state: S, unit: Any) -> Refusal | None:
        """Why an unmoved friend in the same place may not join the stack."""

    def allowance(self, state: S, unit: Any) -> Fraction | int:
        """A unit's allowance for this whole move."""
        return state.allowance(unit)

    def route(self, state: S, unit: Any, left: Fraction | int) -> Route:
        """Where a unit can go with the points `left`."""
        return Route(state.passage(unit), unit.place, left)

    def travel(self, state: S, unit: Any, path: Path) -> S:
        """Take one unit along a path."""
        return state.put(path[-1], unit).log(self.rule, f"{unit.id} moves to {path[-1]}")

    def finish(self, state: S, unit: Any) -> S:
        """End one unit's move. `spent` and `entered` are up to date."""
        return state.update(unit, moved=True)

    def further_offers(self, state: S) -> Iterable[Offer]:
        """The game's other actions. Each pushes this step again if the move goes on."""
        return ()

    def unfinished(self, state: S) -> Refusal | None:
        """Why the stack may not stop where it is. It counts only while there is a step to take."""
        return None

    def left(self, state: S, unit: Any) -> Fraction | int:
        """The points that one of the stack may still spend."""
        party = self.units + self.dropped if self.keeps_pace else self.units
        pace = min(self.allowance(state, other) for other in state.units.each(party))
        return pace - self.spent[unit.id] if unit.id in self.spent else pace

    def player(self, state: S) -> str:
        return state.seat_of(state.unit(self.units[0]).side)

    def offers(self, state: S) -> Iterable[Offer]:
        units = state.units.each(self.units)
        refusal = None
        if not self.halted:
            routes = {unit.id: self.route(state, unit, self.left(state, unit)) for unit in units}
            moves, steps = self._ways(routes, state)
            yield from (moves, steps)
            refusal = self.unfinished(state) if steps.actions else None
        if not self.entered and not self.spent:
            first = units[0]
            others = [
                unit
                for unit in state.units.at(first.place)
                if unit.side == first.side and not unit.moved and unit.id not in self.units
            ]
            yield ADD.units(state, others, self._add, unless=self.cannot_join)
        elif len(units) > 1 and not self.halted:
            yield DROP.units(state, units, self._drop)
        yield from self.further_offers(state)
        yield DONE.alone(self.finished, refusal=refusal)

    def finished(self, state: S) -> S:
        """End the whole stack's move."""
        for id in self.units:
            state = self.finish(state, state.unit(id))
        return state

    def _ways(self, routes: Mapping[str, Route], state: S) -> Iterable[Offer]:
        first, *others = routes.values()
        ends, steps = list(first), first.steps()
        for other in others:
            theirs = other.steps()
            ends, steps = [p for p in ends if p in other], [p for p in steps if p in theirs]

        def go(state: S, place: str) -> S:
            state, move = self._walk(state, routes, {id: r.path(place) for id, r in routes.items()})
            return move.finished(state)

        def step(state: S, place: str) -> S:
            state, move = self._walk(state, routes, dict.fromkeys(routes, (first.origin, place)))
            return state.push(move)

        def out_of_reach(state: S, place: str) -> Refusal | None:
            return next((r.refusal(place) for r in routes.values() if place not in r), None)

        def no_step(state: S, place: str) -> Refusal | None:
            barred = (route.passage.refusal(route.origin, place) for route in routes.values())
            return next(filter(None, barred), None) or out_of_reach(state, place)

        yield MOVE.among(state, ends, go, why_not=out_of_reach)
        yield STEP.among(state, steps, step, why_not=no_step)

    def _walk(
        self, state: S, routes: Mapping[str, Route], paths: Mapping[str, Path]
    ) -> tuple[S, "MoveStack[S]"]:
        spent = {id: self.spent.get(id, 0) + routes[id].cost(path) for id, path in paths.items()}
        for id, path in paths.items():
            state = self.travel(state, state.unit(id), path)
        return state, evolve(
            self,
            spent=self.spent.merged(spent),
            entered=self.entered + max(map(len, paths.values())) - 1,
            halted=any(routes[id].ends_move(path) for id, path in paths.items()),
        )

    def _add(self, state: S, unit: Any) -> S:
        return state.push(evolve(self, units=(*self.units, unit.id)))

    def _drop(self, state: S, unit: Any) -> S:
        others = tuple(id for id in self.units if id != unit.id)
        rest = evolve(self, units=others, dropped=(*self.dropped, unit.id))
        return self.finish(state.push(rest), unit)
