"""Reaction movement (8.3)."""

from fractions import Fraction

from attrs import frozen

from hexwar.mechanics import Bar
from hexwar.procedures import Route, SelectMover
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import Nation, SicilyUnit
from hexwar_sicily.movement.moving import Moving, immobile
from hexwar_sicily.special.efficiency import EfficiencyCheck

_REACTION_RADIUS = 2
_FULL = Refusal("8.3.4", "a reaction may not end in a hex that is full")


@frozen
class Reactions(SelectMover[SicilyFields]):
    """8.3.1: motorized units near an attacked hex try to move, each once."""

    rule = "8.3.2"
    labels = FrozenMap({"select": "Try to react with {}"})

    def immobile(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if not unit.hex or not unit.motorized or unit.out_of_supply:
            return Refusal("8.3.1", f"{unit.id} is no supplied motorized unit on the map")
        if unit.evaded:
            return Refusal("8.3.1", f"{unit.id} has refused combat")
        distances = [state.board.grid.distance(unit.hex, a.hexes[0]) for a in state.attacks]
        if not 0 < min(distances, default=0) <= _REACTION_RADIUS:
            return Refusal("8.3.1", f"{unit.id} is not one or two hexes from an attack")
        if unit.nation is not Nation.GERMAN and unit.hex in state.zoc(state.enemy(unit.side)):
            return Refusal("8.3.1", f"{unit.id} is in an enemy zone")
        return immobile(state, unit)

    def begin(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        return state.push(ReactionCheck(unit.id))


@frozen
class ReactionCheck(EfficiencyCheck):
    """8.3.2: a unit that fails stays where it is."""

    rule = "8.3.1"

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        return state.push(React((unit.id,))) if passed else state.update(unit, moved=True)


def reaction_route(state: SicilyFields, unit: SicilyUnit) -> Route | None:
    """Where a unit could react to if it passed its check; None if it may not try."""
    if Reactions().immobile(state, unit):
        return None
    return _ReactionRoute(state, unit, state.allowance(unit))


class _ReactionRoute(Route):
    """8.3.4: a reaction may pass through a full hex, but only if it can get out again."""

    def __init__(self, state: SicilyFields, unit: SicilyUnit, left: Fraction | int) -> None:
        self.full = [hex for hex in state.occupied(unit.side) if state.no_room(hex, unit)]
        no_end = Bar(*_FULL, self.full)
        super().__init__(state.passage(unit), unit.place, left, no_end=no_end)

    def steps(self) -> list[str]:
        return [hex for hex in super().steps() if hex not in self.full or self._leads_on(hex)]

    def _leads_on(self, hex: str) -> bool:
        onward = self.passage.reach(hex, self.allowance - self.cost((self.origin, hex)))
        return not self.passage.stops(hex) and any(end not in self.full for end in onward)


@frozen
class React(Moving):
    """One unit's reaction move."""

    rule = "8.3.3"

    def cannot_join(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        return Refusal("8.3.1", "each unit checks and reacts alone")

    def route(self, state: SicilyFields, unit: SicilyUnit, left: Fraction | int) -> Route:
        return _ReactionRoute(state, unit, left)

    def unfinished(self, state: SicilyFields) -> Refusal | None:
        unit = state.unit(self.units[0])
        return _FULL if self.entered and state.no_room(unit.place, unit) else None
