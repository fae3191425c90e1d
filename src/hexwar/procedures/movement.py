"""Picking a unit, making up its stack, and moving it: in any phase in which units move."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Self

from attrs import evolve, field, frozen

from hexwar.engine import Action, Decision, Offer, Role, facts
from hexwar.engine.steps import S
from hexwar.engine.verbs import ADD, DONE, DROP, END, MOVE, SELECT, STEP
from hexwar.mechanics import Path
from hexwar.pieces import ELIMINATED
from hexwar.procedures.route import Route
from hexwar.rules import Refusal
from hexwar.values import FrozenMap


@frozen
class SelectMover(Decision[S]):
    """The main decision of a movement phase: `select UNIT` begins a move, and `end` ends it.

    Ending the phase clears every unit's `moved`.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "select a unit to move, or end the phase"
    role = Role.PHASE
    labels = FrozenMap({"select": "Select {} to move"})

    def candidates(self, state: S) -> Iterable[Any]:
        """Return the units to consider; by default, the phasing side's that have not moved."""
        return [u for u in state.units.of(state.side) if not u.moved and u.box != ELIMINATED]

    def no_candidate(self, state: S, unit: Any) -> Refusal | None:
        """Return why a unit is not among the `candidates`."""
        if unit.side != state.side:
            return Refusal(self.rule, f"it is the {state.phase} phase")
        return Refusal(self.rule, f"{unit.id} {'has moved already' if unit.moved else 'is lost'}")

    def immobile(self, state: S, unit: Any) -> Refusal | None:
        """Return why a candidate may not move now, or None. By default, some boxes have no exit."""
        if state.board.neighbours(unit.place):
            return None
        return Refusal(self.rule, f"{unit.id} is not on the map")

    def begin(self, state: S, unit: Any) -> S:
        """Push a unit's move: a `MoveStack`, or a check that leads to one."""
        return state.push(MoveStack((unit.id,)))

    def after(self, unit: Any) -> Self:
        """Return this step as it is after a unit has moved."""
        return self

    def end(self, state: S) -> S:
        """End the phase's moves."""
        return state.update(*[unit for unit in state.units if unit.moved], moved=False)

    def further_offers(self, state: S) -> Iterable[Offer]:
        """Return the game's other actions. Each pushes this step again if the phase goes on."""
        return ()

    def unfinished(self, state: S) -> Refusal | None:
        """Return why the phase may not end yet, or None. Refuse only if a unit can be selected."""
        return None

    def offers(self, state: S) -> Iterable[Offer]:
        select = SELECT.units(
            state,
            self.candidates(state),
            lambda state, unit: self.begin(state.push(self.after(unit)), unit),
            unless=self.immobile,
            why_not=self.no_candidate,
        )
        others = self.further_offers(state)
        return (select, *others, END.alone(self.end, refusal=self.unfinished(state)))


@frozen
class MoveStack(Decision[S]):
    """The decisions of one move, by a unit or a stack.

    `add UNIT` adds to the stack before it moves. `move PLACE` goes by the cheapest path and ends
    the move. `step PLACE` goes one hex, `drop UNIT` leaves a unit behind, and `done` stops. A stack
    goes only where each of its units can, with the allowance of the slowest.

    Attributes:
        units: The ids of the moving units.
        spent: The movement points that each has spent.
        entered: How many places the stack has entered.
        halted: Whether it can go no further.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "move the selected units, or be done"
    role = Role.MOVE
    labels = FrozenMap({"add": "Add {} to the stack", "done": "End the move here"})
    in_stacks: ClassVar[bool] = True
    """Whether units may move together. If not, there is no `add`."""
    one_hex: ClassVar[bool] = False
    """Whether a unit can always go one hex, whatever that costs."""
    keeps_pace: ClassVar[bool] = False
    """Whether a unit that was dropped still holds the others to its allowance."""

    units: tuple[str, ...]
    spent: FrozenMap[str, Fraction] = field(default=FrozenMap(), kw_only=True)
    entered: int = field(default=0, kw_only=True)
    halted: bool = field(default=False, kw_only=True)
    dropped: tuple[str, ...] = field(default=(), kw_only=True)

    def cannot_join(self, state: S, unit: Any) -> Refusal | None:
        """Return why an unmoved friend in the same place may not join the stack, or None."""
        return None

    def not_here(self, state: S, unit: Any) -> Refusal | None:
        """Return why a unit that is elsewhere, has moved or is an enemy cannot be added."""
        return None

    def allowance(self, state: S, unit: Any) -> Fraction | int:
        """Return a unit's movement points for this whole move."""
        return state.allowance(unit)

    def route(self, state: S, unit: Any, left: Fraction | int) -> Route:
        """Return the `Route` of a unit that has `left` movement points to spend."""
        one_hex = self.one_hex and not self.entered
        return Route(state.passage(unit), unit.place, left, one_hex=one_hex)

    def travel(self, state: S, unit: Any, path: Path) -> S:
        """Take one unit along a path."""
        text = f"{unit.id} moves to {path[-1]}"
        return state.log(self.rule, text, facts.move([unit], path)).relocate([unit], path)

    def finish(self, state: S, unit: Any) -> S:
        """End one unit's move. `spent` and `entered` are up to date."""
        return state.update(unit, moved=True)

    def further_offers(self, state: S) -> Iterable[Offer]:
        """Return the game's other actions. Each pushes this step again if the move goes on."""
        return ()

    def unfinished(self, state: S) -> Refusal | None:
        """Return why the stack may not stop here, or None. It is asked only if it can go on."""
        return None

    def left(self, state: S, unit: Any) -> Fraction | int:
        """Return the movement points that one unit of the stack may still spend."""
        party = self.units + self.dropped if self.keeps_pace else self.units
        pace = min(self.allowance(state, other) for other in state.units.each(party))
        return pace - self.spent[unit.id] if unit.id in self.spent else pace

    def player(self, state: S) -> str:
        return state.owner(self.units[0])

    def routes(self, state: S) -> Mapping[str, Route]:
        """Return each unit's `route`, by its id. Units may share one."""
        units = state.units.each(self.units)
        return {unit.id: self.route(state, unit, self.left(state, unit)) for unit in units}

    def walk(
        self, state: S, routes: Mapping[str, Route], paths: Mapping[str, Path], *, last: bool
    ) -> S:
        """Take each unit along its path. Then end the move if that was the `last`, or ask again."""
        for id, path in paths.items():
            state = self.travel(state, state.unit(id), path)
        move = self.after(routes, paths)
        return move.finished(state) if last else state.push(move)

    def after(self, routes: Mapping[str, Route], paths: Mapping[str, Path]) -> Self:
        """Return this step as it is after each unit has paid for its path."""
        spent = {id: routes[id].cost(path) for id, path in paths.items()}
        for id in spent.keys() & self.spent:
            spent[id] += self.spent[id]
        return evolve(
            self,
            spent=self.spent.merged(spent),
            entered=self.entered + max(map(len, paths.values())) - 1,
            halted=any(routes[id].ends_move(path) for id, path in paths.items()),
        )

    def finished(self, state: S) -> S:
        """End the whole stack's move."""
        for id in self.units:
            state = self.finish(state, state.unit(id))
        return state

    def offers(self, state: S) -> Iterable[Offer]:
        routes = {} if self.halted else self.routes(state)
        if not routes:
            return (*self.other_offers(state, routes), DONE.alone(self.finished))
        moves, steps = self._ways(state, routes)
        done = DONE.alone(self.finished, refusal=self.unfinished(state) if steps.actions else None)
        return (moves, steps, *self.other_offers(state, routes), done)

    def other_offers(self, state: S, routes: Mapping[str, Route]) -> Iterable[Offer]:
        """Return `add`, `drop` and the `further_offers`. A halted move has no `routes`."""
        if self.in_stacks and not self.entered and not self.spent:
            first = state.unit(self.units[0])
            others = [
                unit
                for unit in state.units.at(first.place)
                if unit.side == first.side and not unit.moved and unit.id not in self.units
            ]
            yield ADD.units(
                state, others, self._add, unless=self.cannot_join, why_not=self.not_here
            )
        elif len(self.units) > 1 and not self.halted:
            yield DROP.units(state, state.units.each(self.units), self._drop)
        yield from self.further_offers(state)

    def move_costs(self, state: S, actions: Iterable[Action]) -> Mapping[Action, Fraction]:
        costs: dict[Action, Fraction] = {}
        listed = set(actions)
        for route in () if self.halted else self.routes(state).values():
            moves = {MOVE(place): cost for place, cost in route.costs().items()}
            steps = {STEP(place): route.cost((route.origin, place)) for place in route.steps()}
            for action, cost in (moves | steps).items():
                if action in listed:
                    costs[action] = max(cost, costs.get(action, cost))
        return costs

    def _ways(self, state: S, routes: Mapping[str, Route]) -> tuple[Offer, Offer]:
        first, *others = routes.values()
        ends: Iterable[str] = first
        steps = first.steps()
        for other in others:
            if other is not first:
                theirs = other.steps()
                ends, steps = [p for p in ends if p in other], [p for p in steps if p in theirs]

        def go(state: S, place: str) -> S:
            paths = {id: route.path(place) for id, route in routes.items()}
            return self.walk(state, routes, paths, last=True)

        def step(state: S, place: str) -> S:
            paths = dict.fromkeys(routes, (first.origin, place))
            return self.walk(state, routes, paths, last=False)

        def out_of_reach(state: S, place: str) -> Refusal | None:
            return next((r.refusal(place) for r in routes.values() if place not in r), None)

        def no_step(state: S, place: str) -> Refusal | None:
            return next(filter(None, (r.step_refusal(place) for r in routes.values())), None)

        moves = MOVE.among(state, ends, go, why_not=out_of_reach)
        return moves, STEP.among(state, steps, step, why_not=no_step)

    def _add(self, state: S, unit: Any) -> S:
        return state.push(evolve(self, units=(*self.units, unit.id)))

    def _drop(self, state: S, unit: Any) -> S:
        others = tuple(id for id in self.units if id != unit.id)
        rest = evolve(self, units=others, dropped=(*self.dropped, unit.id))
        return self.finish(state.push(rest), unit)
