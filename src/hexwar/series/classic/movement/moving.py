"""The steps of a movement phase."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from attrs import field, frozen

from hexwar.engine import PhaseKind
from hexwar.procedures import MoveStack, Route, SelectMover
from hexwar.rules import Refusal
from hexwar.series.classic import control
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.series.classic.movement.routes import ClassicRoute
from hexwar.series.classic.movement.zones import hostile_zone


def begin_movement(state: Fields) -> Fields:
    """Begin a first or a second movement phase."""
    return control.settle(state).push(SelectUnit(rule=state.settings.movement.cite()))


@frozen
class SelectUnit(SelectMover[Fields]):
    """Choose the next unit to move."""

    rule: str = field(kw_only=True)  # type: ignore[misc]

    def candidates(self, state: Fields) -> Iterable[ClassicUnit]:
        settings, side = state.game.settings, state.side
        units = [unit for unit in state.units.of(side) if unit.hex and not unit.moved]
        classes = settings.sequence.second_movers
        if classes is not None and state.phase_kind is PhaseKind.MOTORIZED:
            units = [unit for unit in units if unit.counter.unit_class in classes]
        return units

    def no_candidate(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        if unit.side != state.side or unit.moved:
            return super().no_candidate(state, unit)
        if not unit.hex:
            return Refusal(self.rule, f"{unit.id} is not on the map")
        rule = state.settings.sequence.cite("second_movers")
        return Refusal(rule, f"{unit.counter.unit_class} has no second movement")

    def immobile(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        if not unit.movement:
            return Refusal(self.rule, f"{unit.id} has no movement points")
        zones = state.game.settings.zones
        if zones.kind == "lock" and unit.hex in hostile_zone(state, unit.side, "movement", unit.id):
            return Refusal(zones.cite("kind"), f"{unit.id} may not leave an enemy zone")
        return None

    def begin(self, state: Fields, unit: ClassicUnit) -> Fields:
        return state.push(Move((unit.id,), rule=self.rule))


@frozen
class Move(MoveStack[Fields]):
    """One unit's move, which must end within the stacking limit."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "move the selected unit, or be done"
    in_stacks: ClassVar[bool] = False

    def route(self, state: Fields, unit: ClassicUnit, left: Fraction | int) -> Route:
        return ClassicRoute(state, unit, left, begun=bool(self.entered))

    def unfinished(self, state: Fields) -> Refusal | None:
        unit = state.unit(self.units[0])
        return state.no_room(unit.place, unit) if self.entered else None
