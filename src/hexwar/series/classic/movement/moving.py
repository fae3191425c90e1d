"""The steps of a movement phase."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from attrs import field, frozen

from hexwar.engine import PhaseKind
from hexwar.mechanics import Path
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


def _is_locked(state: Fields, unit: ClassicUnit) -> bool:
    return unit.hex in hostile_zone(state, unit.side, "movement", unit.id)


@frozen
class SelectUnit(SelectMover[Fields]):
    """Choose the next unit to move."""

    rule: str = field(kw_only=True)  # type: ignore[misc]

    def candidates(self, state: Fields) -> Iterable[ClassicUnit]:
        settings, side = state.game.settings, state.side
        units = [u for u in state.units.of(side) if not u.moved and u.hex and u.counter.movement]
        classes = settings.sequence.second_movers
        if classes is not None and state.phase_kind is PhaseKind.MOTORIZED:
            units = [unit for unit in units if unit.counter.unit_class in classes]
        if settings.zones.kind == "lock":
            zone = state.zoc(state.enemy(side)).plain()
            units = [unit for unit in units if unit.hex not in zone or not _is_locked(state, unit)]
        return units

    def no_candidate(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        settings = state.settings
        if unit.side != state.side or unit.moved:
            return super().no_candidate(state, unit)
        if not unit.hex:
            return Refusal(self.rule, f"{unit.id} is not on the map")
        if not unit.counter.movement:
            return Refusal(self.rule, f"{unit.id} has no movement points")
        if settings.zones.kind == "lock" and _is_locked(state, unit):
            return Refusal(settings.zones.cite("kind"), f"{unit.id} may not leave an enemy zone")
        rule = settings.sequence.cite("second_movers")
        return Refusal(rule, f"{unit.counter.unit_class} has no second movement")

    immobile = None  # type: ignore[assignment]  # Every candidate may move.

    def begin(self, state: Fields, unit: ClassicUnit) -> Fields:
        return state.push(_new_move(unit.id, self.rule))


@lru_cache(maxsize=1024)
def _new_move(id: str, rule: str) -> "Move":
    return Move((id,), rule=rule)


@frozen
class Move(MoveStack[Fields]):
    """One unit's move, which must end within the stacking limit."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "move the selected unit, or be done"
    in_stacks: ClassVar[bool] = False

    def routes(self, state: Fields) -> Mapping[str, Route]:
        unit = state.units[self.units[0]]
        return {unit.id: self.route(state, unit, self.left(state, unit))}

    def route(self, state: Fields, unit: ClassicUnit, left: Fraction | int) -> Route:
        return ClassicRoute(state, unit, left, begun=bool(self.entered))

    def left(self, state: Fields, unit: ClassicUnit) -> Fraction | int:
        allowance = state.allowance(unit)
        return allowance - self.spent[unit.id] if self.spent else allowance

    def unfinished(self, state: Fields) -> Refusal | None:
        if not self.entered:
            return None
        unit = state.units[self.units[0]]
        return state.no_room(unit.place, unit)

    def walk(
        self, state: Fields, routes: Mapping[str, Route], paths: Mapping[str, Path], *, last: bool
    ) -> Fields:
        if not last:
            return super().walk(state, routes, paths, last=last)
        ((id, path),) = paths.items()  # What the move has cost matters to nobody.
        unit = state.units[id]
        return self.finish(self.travel(state, unit, path), unit)
