"""The reaction phase: combat refusal, and reaction movement (8.2, 8.3)."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.grid import Hex
from hexwar.mechanics import Bar, Passage, Path
from hexwar.pieces import ids
from hexwar.procedures import RetreatStack, Route, SelectMover, Then
from hexwar.rules import Refusal
from hexwar.series.declared import OfferEvasion
from hexwar_sicily.advance import occupy
from hexwar_sicily.checks import EfficiencyCheck, efficiency
from hexwar_sicily.movement import Moving, immobile
from hexwar_sicily.retreat import clear_paths, retreat_passage, toward_supply
from hexwar_sicily.units import ITALY, Nation, SicilyUnit

if TYPE_CHECKING:
    from hexwar_sicily.state import SicilyState

_LEAST_RATING_TO_EVADE = 5
_REACTION_RADIUS = 2
_FULL = Refusal("8.3.4", "a reaction may not end in a hex that is full")


def begin_reaction(state: SicilyState) -> SicilyState:
    """The defender answers the declared attacks, if there are any."""
    return state.push(Refuse(state.side), Reactions()) if state.attacks else state


def _escapes(state: SicilyState, units: Sequence[SicilyUnit]) -> list[Path]:
    """8.2.2 to 8.2.4: two hexes, clear of enemy zones, to a hex that is not to be attacked."""
    paths = [
        path
        for path in clear_paths(state, units)
        if (len(path) == 3 or path[-1] == ITALY) and not state.attack_on(path[-1])
    ]
    return toward_supply(state, units, paths)


@frozen
class Refuse(OfferEvasion["SicilyState"]):
    """8.2.1: a good, supplied, wholly motorized stack may refuse combat."""

    rule = "8.2.1"

    def cannot_evade(self, state: SicilyState, hex: Hex) -> Refusal | None:
        stack = state.units.at(hex)
        for unit in stack:
            poor = efficiency(state, unit) < _LEAST_RATING_TO_EVADE
            if poor or unit.out_of_supply or not unit.motorized:
                return Refusal(self.rule, f"{unit.id} is not motorized, supplied and rated 5")
        return None if _escapes(state, stack) else Refusal("8.2.4", f"{hex} has no way out")

    def attempt(self, state: SicilyState, hex: Hex) -> SicilyState:
        best = max(state.units.at(hex), key=lambda unit: efficiency(state, unit))
        return state.push(RefusalCheck(best.id))


@frozen
class RefusalCheck(EfficiencyCheck):
    """8.2.2: the best unit checks for the stack."""

    rule = "8.2.2"

    def checked(self, state: SicilyState, unit: SicilyUnit, passed: bool) -> SicilyState:
        stack = ids(state.units.at(unit.place))
        return state.push(Slip(stack), Then(_pursue, unit.place)) if passed else state


@frozen
class Slip(RetreatStack["SicilyState"]):
    """The whole stack retreats two hexes."""

    rule = "8.2.3"

    def passage(self, state: SicilyState, unit: SicilyUnit) -> Passage:
        return retreat_passage(state, unit)

    def ways(self, state: SicilyState, units: Sequence[SicilyUnit]) -> Sequence[Path]:
        return _escapes(state, units)

    def may_split(self, state: SicilyState) -> bool:
        return False

    def follow(self, state: SicilyState, path: Path) -> SicilyState:
        state = state.log("8.2.2", f"{', '.join(self.units)} refuses combat, to {path[-1]}")
        return state.relocate(state.units.each(self.units), path).update(*self.units, evaded=True)


def _pursue(state: SicilyState, hex: Hex) -> SicilyState:
    """8.2.2: the attack is off, and its units may take the hex."""
    attack = state.attack_on(hex)
    assert attack
    return occupy(state.without_attack(attack), hex, state.survivors(attack.attackers))


@frozen
class Reactions(SelectMover["SicilyState"]):
    """8.3.1: motorized units near an attacked hex try to move, each once."""

    rule = "8.3.2"

    def immobile(self, state: SicilyState, unit: SicilyUnit) -> Refusal | None:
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

    def begin(self, state: SicilyState, unit: SicilyUnit) -> SicilyState:
        return state.push(ReactionCheck(unit.id))


@frozen
class ReactionCheck(EfficiencyCheck):
    """8.3.2: a unit that fails stays where it is."""

    rule = "8.3.1"

    def checked(self, state: SicilyState, unit: SicilyUnit, passed: bool) -> SicilyState:
        return state.push(React((unit.id,))) if passed else state.update(unit, moved=True)


def reaction_route(state: SicilyState, unit: SicilyUnit) -> Route | None:
    """Where a unit could react to if it passed its check; None if it may not try."""
    if Reactions().immobile(state, unit):
        return None
    return _RoomyRoute(state, unit, state.allowance(unit))


class _RoomyRoute(Route):
    """8.3.4: a reaction may pass through a full hex, but only if it can get out again."""

    def __init__(self, state: SicilyState, unit: SicilyUnit, left: Fraction | int) -> None:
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

    def cannot_join(self, state: SicilyState, unit: SicilyUnit) -> Refusal | None:
        return Refusal("8.3.1", "each unit checks and reacts alone")

    def route(self, state: SicilyState, unit: SicilyUnit, left: Fraction | int) -> Route:
        return _RoomyRoute(state, unit, left)

    def unfinished(self, state: SicilyState) -> Refusal | None:
        unit = state.unit(self.units[0])
        return _FULL if self.entered and state.no_room(unit.place, unit) else None
