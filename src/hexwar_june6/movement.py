"""A unit's move, the assault landing, and the price of strategic movement (8.0, PB1.8)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve, frozen

from hexwar.combat import D10_FROM_ZERO
from hexwar.engine import Decision, Offer, Roll, Verb, verbs
from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.pieces import WITHDRAWN
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6 import control, routes, terrain
from hexwar_june6.command import cohesion, members
from hexwar_june6.duty import Duty
from hexwar_june6.engineering import CallEngineers, ferry_refusal
from hexwar_june6.losses import LoseStep, lose_step
from hexwar_june6.routes import EXIT, Move, Routes
from hexwar_june6.units import GERMAN, June6Unit, Kind

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

CROSS = Verb("cross", "place")
"""Cross a major river with the engineers' help (20.21)."""

STRATEGIC = Verb("strategic")
"""Make this move a strategic one (8.23)."""

_HEAVY_RESISTANCE = 10


@frozen
class Moving(Decision["June6State"]):
    """One unit moves, at once or hex by hex."""

    rule: ClassVar[str] = "8.11"
    prompt: ClassVar[str] = "move the unit"

    move: Move

    def offers(self, state: June6State) -> Iterable[Offer]:
        ways = Routes(state, self.move)
        unit, move, duty = ways.unit, self.move, Duty(ways)
        yield verbs.MOVE.among(
            state,
            duty.ends(),
            lambda state, hex: self._go(state, ways, ways.best_path(hex), ends=True),
            why_not=lambda _, hex: ways.refusal(hex) or duty.refusal,
        )
        yield verbs.STEP.among(
            state,
            ways.steps,
            lambda state, hex: self._go(state, ways, (unit.place, hex), ends=False),
            unless=lambda _, hex: ways.step_refusal(hex) or duty.step_refusal(hex),
            why_not=lambda _, hex: (
                ways.passage.refusal(unit.place, hex)
                or Refusal("8.12", f"{unit.id} lacks the points to enter {hex}")
            ),
        )
        if unit.hex and unit.kind is not Kind.COMMANDO:
            banks = state.rivers.unbridged.leading_from(state.board.grid.within(unit.hex, 0))
            yield CROSS.among(
                state,
                banks,
                self._cross,
                unless=lambda state, hex: self._crossing_refusal(state, hex) or duty.refusal,
            )
        if not move.spent and not move.strategic:
            yield STRATEGIC.alone(
                lambda state: state.push(Moving(evolve(move, strategic=True))),
                refusal=routes.strategic_refusal(state, unit) or duty.refusal,
            )
        if ways.left >= 1 and terrain.may_exit(state, unit, unit.place):
            yield EXIT.alone(self._exit, refusal=duty.refusal)
        crowded = terrain.halt_refusal(state, unit.place, unit) if move.spent else None
        refusal = crowded or duty.halt_refusal(unit.place)
        yield verbs.DONE.alone(lambda state: _finish(state, unit), refusal=refusal)

    def _crossing_refusal(self, state: June6State, hex: Hex) -> Refusal | None:
        unit = state.unit(self.move.unit)
        if self.move.strategic:
            return Refusal("20.25", "a strategic move has no help from engineers")
        if refusal := ferry_refusal(state, unit):
            return refusal
        ways = Routes(state, self.move, ferried=True)
        if hex not in ways.steps:
            short = Refusal("20.24", f"{unit.id} lacks the points to cross to {hex}")
            return ways.passage.refusal(unit.place, hex) or short
        return terrain.halt_refusal(state, hex, unit)

    def _cross(self, state: June6State, hex: Hex) -> June6State:
        ways = Routes(state, self.move, ferried=True)
        call = CallEngineers.to_ferry(state, ways.unit)
        return self._go(state, ways, (ways.unit.place, hex), ends=False).push(call)

    def _go(self, state: June6State, ways: Routes, path: Path, *, ends: bool) -> June6State:
        unit, hex, activation = ways.unit, path[-1], state.activation
        state = state.put(hex, unit, acted=True, arrived=unit.arrived or not unit.hex)
        state = state.note(origins=FrozenMap({unit.id: path[0], **activation.origins}))
        if self.move.strategic and unit.id not in activation.strategic:
            state = state.note(strategic=(*activation.strategic, unit.id))
        state = state.log("8.23" if self.move.strategic else self.rule, f"{unit.id} moves to {hex}")
        state = control.traverse(state, unit, path[1:])
        for point in ways.delaying(path):
            state = control.remove_delay_point(state, point, "19.13")
        if unit.is_hq and unit.box:
            state = _take_command(state, unit)
        onward = None
        if not (ends or ways.halts(path)):
            onward = Moving(evolve(self.move, spent=self.move.spent + ways.cost(path)))
        if ways.wading:
            return state.push(Resistance(unit.id, unit.place, onward))
        return state.push(onward) if onward else _finish(state, unit)

    def _exit(self, state: June6State) -> June6State:
        unit = state.unit(self.move.unit)
        return state.put(WITHDRAWN, unit).log("8.13", f"{unit.id} leaves the map for good")


def _finish(state: June6State, mover: June6Unit) -> June6State:
    unit = state.unit(mover)
    if unit.id not in state.activation.origins:  # Its move is spent, though it has stayed.
        return state.note(stayed=state.activation.stayed | {unit.id})
    if unit.side == GERMAN and unit.place in state.delay_points:
        state = control.remove_delay_point(state, unit.place, "19.15")
    return control.occupy(state, unit, [unit.place])


def _take_command(state: June6State, hq: June6Unit) -> June6State:
    """7.24: the units that came before their headquarters join its activation at once."""
    activation = state.activation
    if activation.formation != hq.formation or not activation.efficient:
        return state
    waiting = [
        unit.id
        for unit in members(state, hq.formation)
        if unit.hex and unit.id not in activation.units and not (unit.isolated or unit.scattered)
    ]
    state = state.update(*waiting, re=False, activated=True)
    return state.note(units=(*activation.units, *waiting))


@frozen
class Resistance(Roll["June6State"]):
    """A unit that lands on 6 June meets the beach's defenses."""

    rule: ClassVar[str] = "PB1.81"
    prompt: ClassVar[str] = "roll for the beach's resistance"
    die = D10_FROM_ZERO

    unit: str
    beach: str
    onward: Moving | None

    def rolled(self, state: June6State, roll: int) -> June6State:
        unit = state.unit(self.unit)
        if unit.place in state.board.beaches[self.beach]:  # PB1.85
            roll += state.game.charts.modifier(self.beach)
        if roll <= cohesion(state, unit):
            state = state.log("PB1.82", f"{unit.id} lands in good order")
            return state.push(self.onward) if self.onward else state
        state = state.update(unit, pinned=True).log("PB1.83", f"{unit.id} is pinned on the beach")
        if roll >= _HEAVY_RESISTANCE and not unit.counter.support:
            return lose_step(state, state.unit(unit), "PB1.84", "the beach's defenses")
        return state


@frozen
class Attrition(Roll["June6State"]):
    """Aircraft strafe a German formation that has used strategic movement."""

    rule: ClassVar[str] = "8.31"
    prompt: ClassVar[str] = "roll for strategic movement attrition"
    die = D10_FROM_ZERO

    def rolled(self, state: June6State, roll: int) -> June6State:
        steps = int(state.game.charts.attrition.rolled(roll + (state.sky.attrition or 0), "loss"))
        loss = LoseStep(GERMAN, state.activation.strategic, self.rule, "strafed on the road")
        state = state.log(self.rule, f"strategic movement costs {steps or 'no'} step")
        return state.push(*[loss] * steps)


def end_movement(state: June6State) -> June6State:
    """Close the movement part of the activation, if it is still open."""
    if state.activation.fighting:
        return state
    state = state.note(fighting=True)
    strafed = state.side == GERMAN and state.sky.attrition is not None
    return state.push(Attrition()) if strafed and state.activation.strategic else state
