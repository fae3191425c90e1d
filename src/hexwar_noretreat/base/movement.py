"""The movement and reserve phases (R13, R16)."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import CheckStacks, Offer, verbs
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.control import enter, new_sheet
from hexwar_noretreat.base.routes import routes
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import ALLIED, ENEMY, NoRetreatUnit


def begin_movement(state: BaseState) -> BaseState:
    return state.push(*map(MovementPhase, state.commands(state.side)), CheckStacks("R13.4"))


def begin_reserve(state: BaseState) -> BaseState:
    return state.push(
        *(MovementPhase(c, reserve=True) for c in state.commands(state.side)), CheckStacks("R13.4")
    )


@frozen
class MovementPhase(Order[BaseState]):
    """Each unit is `chosen` once. One that then stays where it is has not moved (R16.1)."""

    rule, prompt = "R13.1", "choose a unit to move, or end"
    reserve: bool = False
    chosen: frozenset[str] = frozenset()

    def offers(self, state: BaseState) -> Iterable[Offer]:
        yield verbs.SELECT.units(state, state.troops(self.command), self._select, unless=self._held)
        yield verbs.END.alone()

    def _held(self, state: BaseState, unit: NoRetreatUnit) -> Refusal | None:
        if unit.moved or unit.id in self.chosen:
            return Refusal("R16.1" if self.reserve else self.rule, f"{unit.id} has acted already")
        if not unit.counter.move:
            return Refusal(self.rule, f"{unit.id} is static")
        if self.reserve and unit.hex in state.zoc(ENEMY[unit.side]):
            return Refusal("R16.1", f"{unit.id} is in an enemy zone of control")
        return None

    def _select(self, state: BaseState, unit: NoRetreatUnit) -> BaseState:
        move = Moving(self.command, unit.id, state.allowance(unit))
        return state.push(move, evolve(self, chosen=self.chosen | {unit.id}))


@frozen
class Moving(Order[BaseState]):
    """One unit's move. Until it has `begun`, it can always go one hex."""

    rule, prompt = "R13.1", "move the unit"
    unit: str
    points: Fraction
    begun: bool = False

    def offers(self, state: BaseState) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        passage, here = state.passage(unit), unit.place
        if not (self.begun and passage.stops(here)):
            ways = routes(state, unit, self.points)

            def move(state: BaseState, hex: str) -> BaseState:
                path = ways.path(hex)
                assert path
                return self._follow(state, path)

            def why_not(state: BaseState, hex: str) -> Refusal:
                if hex in passage.reach(here, self.points) or hex in self._steps(state):
                    return Refusal("R13.3", f"a new map's defenders will bar the way to {hex}")
                return passage.out_of_reach(here, hex, self.points)

            yield verbs.MOVE.among(state, ways.places(begun=self.begun), move, why_not=why_not)
            yield verbs.STEP.among(
                state,
                self._steps(state),
                self._step,
                why_not=lambda state, hex: (
                    passage.refusal(here, hex) or passage.out_of_reach(here, hex, self.points)
                ),
            )
        yield verbs.DONE.alone()

    def _steps(self, state: BaseState) -> list[str]:
        unit = state.unit(self.unit)
        passage = state.passage(unit)
        if not self.begun:
            return passage.exits(unit.place)
        return [] if passage.stops(unit.place) else passage.exits(unit.place, self.points)

    def _step(self, state: BaseState, hex: str) -> BaseState:
        unit = state.unit(self.unit)
        if unit.side == ALLIED and (sheet := new_sheet(state, hex)):
            state = state.alert(sheet)
            if hex not in self._steps(state):  # The defenders who have just appeared bar the step.
                return state.push(self)
        # Asked now, since a town that stops the unit is its own once it has entered.
        passage = state.passage(unit)
        cost = self.points if passage.stops(hex) else passage.cost(unit.place, hex) or 0
        rest = evolve(self, points=max(self.points - cost, Fraction()), begun=True)
        return self._follow(state.push(rest), (unit.place, hex))

    def _follow(self, state: BaseState, path: Path) -> BaseState:
        state = state.update(self.unit, moved=True)
        state = state.log(self.rule, f"{self.unit} moves to {path[-1]}")
        return enter(state, state.unit(self.unit), path[1:])
