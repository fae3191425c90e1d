"""The movement and reserve phases (R13, R16)."""

from collections.abc import Iterable, Mapping
from typing import Self

from attrs import evolve, frozen

from hexwar.engine import CheckStacks, PhaseKind
from hexwar.mechanics import Path
from hexwar.procedures import MoveStack, Route, SelectMover
from hexwar.rules import Refusal
from hexwar_noretreat.base.model.decisions import ByCommand
from hexwar_noretreat.base.model.sides import ALLIED
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.control import new_sheet
from hexwar_noretreat.base.movement.routes import UnitRoute


def begin_movement(state: BaseFields) -> BaseFields:
    reserve = state.phase_kind is PhaseKind.RESERVE
    phases = (MovementPhase(command, reserve) for command in state.commands(state.side))
    return state.push(*phases, CheckStacks("R13.4"))


@frozen
class MovementPhase(ByCommand[BaseFields], SelectMover[BaseFields]):
    """Each unit is `chosen` once. One that then stays where it is has not moved (R16.1)."""

    rule, prompt = "R13.1", "choose a unit to move, or end"
    command: str
    reserve: bool = False
    chosen: frozenset[str] = frozenset()

    def candidates(self, state: BaseFields) -> Iterable[NoRetreatUnit]:
        return [u for u in state.troops(self.command) if not (u.moved or u.id in self.chosen)]

    def no_candidate(self, state: BaseFields, unit: NoRetreatUnit) -> Refusal:
        if unit in state.troops(self.command):
            return Refusal("R16.1" if self.reserve else self.rule, f"{unit.id} has acted already")
        return Refusal(self.rule, f"{unit.id} is not on the map under the {self.command} command")

    def immobile(self, state: BaseFields, unit: NoRetreatUnit) -> Refusal | None:
        if not unit.counter.move:
            return Refusal(self.rule, f"{unit.id} is static")
        if self.reserve and unit.hex in state.zoc(state.enemy(unit.side)):
            return Refusal("R16.1", f"{unit.id} is in an enemy zone of control")
        return None

    def begin(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        return state.push(Moving((unit.id,)))

    def after(self, unit: NoRetreatUnit) -> Self:
        return evolve(self, chosen=self.chosen | {unit.id})

    def end(self, state: BaseFields) -> BaseFields:
        return state  # R16.1: a unit that has moved has no reserve move.


@frozen
class Moving(MoveStack[BaseFields]):
    """One unit's move."""

    rule, prompt = "R13.1", "move the unit"
    in_stacks = False

    def routes(self, state: BaseFields) -> Mapping[str, Route]:
        unit, begun = state.unit(self.units[0]), self.entered > 0
        route = UnitRoute(state, unit, self.left(state, unit), begun=begun)
        halted = begun and route.passage.stops(unit.place)  # New defenders have appeared nearby.
        return {} if halted else {unit.id: route}

    def walk(
        self,
        state: BaseFields,
        routes: Mapping[str, Route],
        paths: Mapping[str, Path],
        *,
        last: bool,
    ) -> BaseFields:
        """A step on to a new map first brings on its defenders, who may bar it (R13.6.9)."""
        unit = state.unit(self.units[0])
        path = paths[unit.id]
        if not last and unit.side == ALLIED and (sheet := new_sheet(state, path[-1])):
            state = state.alert(sheet)
            routes = self.routes(state)
            if not routes or path[-1] not in routes[unit.id].steps():
                return state.push(self)
        # The rest of the move waits for any decision that entering the hex brings.
        state = state if last else state.push(self.after(routes, paths))
        return self.travel(state.update(unit, moved=True), unit, path)

    def finish(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        return state  # Only `walk` marks a unit as moved.
