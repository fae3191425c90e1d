"""A unit's move, the assault landing, and the price of strategic movement (8.0, PB1.8)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from hexwar.engine import Offer, Verb, facts
from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.pieces import WITHDRAWN
from hexwar.procedures import MoveStack
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import cohesion, members
from hexwar_june6.combat.losses import lose_step, step_loss
from hexwar_june6.model.places import ENTRY_BOXES
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import GERMAN, June6Unit, Kind
from hexwar_june6.movement import control, terrain
from hexwar_june6.movement.engineering import CallEngineers, ferry_refusal
from hexwar_june6.movement.routes import EXIT, Routes, allowance, strategic_refusal
from hexwar_june6.special.duty import RoutesOnDuty, is_owed, resting_refusal

CROSS = Verb("cross", "place", label="Cross the river to {}")
"""Cross a major river with the engineers' help (20.21)."""

STRATEGIC = Verb("strategic", label="Use strategic movement")
"""Make this move a strategic one (8.23)."""

_HEAVY_RESISTANCE = 10


def whole_move(state: June6Fields, unit: June6Unit, strategic: bool) -> Routes | None:
    """Return the routes of a move that a unit would begin now, or None if it could make none."""
    if not allowance(state, unit) or not (unit.hex or unit.box in ENTRY_BOXES):
        return None
    if strategic and (strategic_refusal(state, unit) or resting_refusal(state, unit)):
        return None
    return RoutesOnDuty(state, unit, strategic=strategic)


def reach(state: June6Fields, unit: June6Unit, strategic: bool) -> dict[str, Fraction]:
    """Return each hex in which such a move could end, with its cost."""
    return dict(whole_move(state, unit, strategic) or {})


@frozen
class Moving(MoveStack[June6Fields]):
    """One unit moves, at once or hex by hex."""

    rule = "8.11"
    prompt = "move the unit"

    strategic: bool = False

    def routes(self, state: June6Fields, *, ferried: bool = False) -> Mapping[str, RoutesOnDuty]:
        unit = state.unit(self.units[0])
        spent = self.spent.get(unit.id, 0)
        ways = RoutesOnDuty(state, unit, spent, strategic=self.strategic, ferried=ferried)
        return {unit.id: ways}

    def other_offers(self, state: June6Fields, routes: Mapping[str, Any]) -> Iterable[Offer]:
        (ways,) = routes.values()
        unit = ways.unit
        if unit.hex and unit.kind is not Kind.COMMANDO:
            yield CROSS.among(
                state,
                state.rivers.unbridged.leading_from(state.board.grid.within(unit.hex, 0)),
                self._cross,
                unless=lambda state, hex: self._crossing_refusal(state, hex) or ways.duty,
            )
        if not ways.spent and not self.strategic:
            yield STRATEGIC.alone(
                lambda state: state.push(evolve(self, strategic=True)),
                refusal=strategic_refusal(state, unit) or ways.duty,
            )
        if ways.allowance >= 1 and terrain.may_exit(state, unit, unit.place):
            yield EXIT.alone(self._exit, refusal=ways.duty)

    def unfinished(self, state: June6Fields) -> Refusal | None:
        unit = state.unit(self.units[0])
        if self.entered and (crowded := terrain.halt_refusal(state, unit.place, unit)):
            return crowded
        return self.routes(state)[unit.id].duty_refusal(unit.place) if is_owed(state) else None

    def travel(self, state: June6Fields, unit: June6Unit, path: Path) -> June6Fields:
        activation = state.activation
        state = state.note(origins=FrozenMap({unit.id: path[0], **activation.origins}))
        if self.strategic and unit.id not in activation.strategic:
            state = state.note(strategic=(*activation.strategic, unit.id))
        if not (unit.acted and unit.hex):
            state = state.update(unit, acted=True, arrived=unit.arrived or not unit.hex)
        rule = "8.23" if self.strategic else self.rule
        state = state.log(rule, f"{unit.id} moves to {path[-1]}", facts.move([unit], path))
        state = state.relocate([unit], path)
        return _take_command(state, unit) if unit.is_hq and unit.box else state

    def walk(
        self,
        state: June6Fields,
        routes: Mapping[str, Any],
        paths: Mapping[str, Path],
        *,
        last: bool,
    ) -> June6Fields:
        """Delay points that stop the unit go, and an assault landing meets the beach's defenses."""
        (ways,), (path,) = routes.values(), paths.values()
        state = self.travel(state, ways.unit, path)
        for point in ways.delaying(path):
            state = control.remove_delay_point(state, point, "19.13")
        onward = None if last or ways.ends_move(path) else self.after(routes, paths)
        if ways.wading:
            return state.push(Resistance(ways.unit.id, ways.origin, onward))
        return state.push(onward) if onward else self.finished(state)

    def finish(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        if unit.id not in state.activation.origins:  # Its move is spent, though it has stayed.
            return state.note(stayed=state.activation.stayed | {unit.id})
        if unit.side == GERMAN and unit.place in state.delay_points:
            state = control.remove_delay_point(state, unit.place, "19.15")
        return control.occupy(state, unit.place, unit)

    def _crossing_refusal(self, state: June6Fields, hex: Hex) -> Refusal | None:
        unit = state.unit(self.units[0])
        if self.strategic:
            return Refusal("20.25", "a strategic move has no help from engineers")
        if refusal := ferry_refusal(state, unit):
            return refusal
        ways = self.routes(state, ferried=True)[unit.id]
        if hex not in ways.affordable:
            short = Refusal("20.24", f"{unit.id} lacks the points to cross to {hex}")
            return ways.passage.refusal(unit.place, hex) or short
        return terrain.halt_refusal(state, hex, unit)

    def _cross(self, state: June6Fields, hex: Hex) -> June6Fields:
        unit, ferried = state.unit(self.units[0]), self.routes(state, ferried=True)
        call = CallEngineers.to_ferry(state, unit)
        return self.walk(state, ferried, {unit.id: (unit.place, hex)}, last=False).push(call)

    def _exit(self, state: June6Fields) -> June6Fields:
        return state.send(self.units[0], WITHDRAWN, "8.13", "leaves the map for good")


def _take_command(state: June6Fields, hq: June6Unit) -> June6Fields:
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
class Resistance(D10Roll):
    """A unit that lands on 6 June meets the beach's defenses."""

    rule = "PB1.81"
    prompt = "roll for the beach's resistance"

    unit: str
    beach: str
    onward: Moving | None

    def roll_modifier(self, state: June6Fields) -> int:
        on_the_beach = state.unit(self.unit).place in state.board.beaches[self.beach]  # PB1.85
        return state.game.charts.modifier(self.beach) if on_the_beach else 0

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        unit = state.unit(self.unit)
        roll += self.roll_modifier(state)
        if roll <= cohesion(state, unit):
            state = state.log("PB1.82", f"{unit.id} lands in good order")
            return state.push(self.onward) if self.onward else state
        state = state.update(unit, pinned=True).log("PB1.83", f"{unit.id} is pinned on the beach")
        if roll >= _HEAVY_RESISTANCE and not unit.counter.support:
            return lose_step(state, state.unit(unit), "PB1.84", "the beach's defenses")
        return state


@frozen
class Attrition(D10Roll):
    """Aircraft strafe a German formation that has used strategic movement."""

    rule = "8.31"
    prompt = "roll for strategic movement attrition"

    def roll_modifier(self, state: June6Fields) -> int:
        return state.sky.attrition or 0

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        steps = int(state.game.charts.attrition.rolled(roll + self.roll_modifier(state), "loss"))
        loss = step_loss(GERMAN, state.activation.strategic, self.rule, "strafed on the road")
        state = state.log(self.rule, f"strategic movement costs {steps or 'no'} step")
        return state.push(*[loss] * steps)


def end_movement(state: June6Fields) -> June6Fields:
    """Close the movement part of the activation, if it is still open."""
    if state.activation.fighting:
        return state
    state = state.note(fighting=True)
    strafed = state.side == GERMAN and state.sky.attrition is not None
    return state.push(Attrition()) if strafed and state.activation.strategic else state
