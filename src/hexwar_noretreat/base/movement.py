"""The movement and reserve phases (R13, R16)."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import CheckStacks, Offer, verbs
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar_noretreat.base.cards import Order
from hexwar_noretreat.base.control import enter, new_sheet
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.base.units import ALLIED, ENEMY, GERMAN, NoRetreatUnit


def begin_movement(state: BaseState) -> BaseState:
    return state.push(*map(MovementPhase, state.commands(state.side)), CheckStacks("R13.4"))


def begin_reserve(state: BaseState) -> BaseState:
    return state.push(
        *(MovementPhase(c, reserve=True) for c in state.commands(state.side)), CheckStacks("R13.4")
    )


@frozen
class MovementPhase(Order[BaseState]):
    rule, prompt = "R13.1", "choose a unit to move, or end"
    reserve: bool = False

    def offers(self, state: BaseState) -> Iterable[Offer]:
        yield verbs.SELECT.units(state, state.troops(self.command), self._select, unless=self._held)
        yield verbs.END.alone()

    def _held(self, state: BaseState, unit: NoRetreatUnit) -> Refusal | None:
        if unit.moved:
            return Refusal("R16.1" if self.reserve else self.rule, f"{unit.id} has acted already")
        if not unit.counter.move:
            return Refusal(self.rule, f"{unit.id} is static")
        if self.reserve and unit.hex in state.zoc(ENEMY[unit.side]):
            return Refusal("R16.1", f"{unit.id} is in an enemy zone of control")
        return None

    def _select(self, state: BaseState, unit: NoRetreatUnit) -> BaseState:
        move = Moving(self.command, unit.id, state.allowance(unit))
        return state.update(unit, moved=True).push(move, self)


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
            reach = passage.reach(here, self.points)
            steps = passage.exits(here, self.points if self.begun else None)

            def move(state: BaseState, hex: str) -> BaseState:
                return self._go(state, reach.path(hex) if hex in reach else (here, hex), last=True)

            def why_not(state: BaseState, hex: str) -> Refusal:
                return passage.out_of_reach(here, hex, self.points)

            yield verbs.MOVE.among(state, dict.fromkeys([*reach, *steps]), move, why_not=why_not)
            yield verbs.STEP.among(
                state,
                steps,
                lambda state, hex: self._go(state, (here, hex), last=False),
                why_not=lambda state, hex: passage.refusal(here, hex) or why_not(state, hex),
            )
        yield verbs.DONE.alone()

    def _go(self, state: BaseState, path: Path, *, last: bool) -> BaseState:
        unit = state.unit(self.unit)
        for taken, hex in enumerate(path[1:] if unit.side == ALLIED else (), start=1):
            sheet = new_sheet(state, hex)
            # Where defenders appear on a new map, the unit halts short of it and chooses again.
            if sheet and state.alert(sheet).occupied(GERMAN) != state.occupied(GERMAN):
                return self._follow(state, path[:taken], last=False).alert(sheet)
        return self._follow(state, path, last=last)

    def _follow(self, state: BaseState, path: Path, *, last: bool) -> BaseState:
        unit = state.unit(self.unit)
        if len(path) == 1:
            return state.push(self)
        if not last:
            # Asked now, since a town that stops the unit is its own once it has entered.
            passage = state.passage(unit)
            cost = self.points if passage.stops(path[-1]) else passage.cost(*path) or 0
            state = state.push(evolve(self, points=max(self.points - cost, Fraction()), begun=True))
        return enter(state.log(self.rule, f"{unit.id} moves to {path[-1]}"), unit, path[1:])
