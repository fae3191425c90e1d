"""Putting units on the map: the free set-up, reinforcements, and units that return from a box."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import field, frozen

from hexwar.board import CostGraph
from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import END, SELECT
from hexwar.grid import Hex, HexSet
from hexwar.pieces import DUE, ELIMINATED
from hexwar.procedures import PlaceUnit
from hexwar.rules import Refusal
from hexwar.series.classic import control
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import UNPLACED, ClassicUnit
from hexwar.series.classic.movement.routes import terrain_costs
from hexwar.values import FrozenMap, map_cache


def must_set_up(state: Fields) -> bool:
    """Return whether the phasing side has units to set up."""
    return bool(_unplaced(state))


def begin_set_up(state: Fields) -> Fields:
    """Begin a side's free set-up."""
    return state.push(BringOn(setting_up=True, rule=state.settings.sequence.cite("sets_up_first")))


def begin_reinforcements(state: Fields) -> Fields:
    """Begin a side's reinforcement phase."""
    return state.push(BringOn(setting_up=False, rule=state.settings.reinforcements.cite()))


def entry_hexes(state: Fields, unit: ClassicUnit) -> list[Hex]:
    """Return the hexes in which a unit that is off the map could be put now."""
    wanted = _area_of(state, unit)
    free = _open(state, unit, wanted)
    if unit.box == UNPLACED or state.settings.reinforcements.if_blocked == "wait":
        return free
    while not free and (wider := (wanted | wanted.adjacent()) & state.board.land) != wanted:
        free, wanted = _open(state, unit, wider - wanted), wider
    return free


def _area_of(state: Fields, unit: ClassicUnit) -> HexSet:
    groups = {UNPLACED: state.rules.setup, DUE: state.rules.arrivals}.get(unit.place, ())
    home = state.settings.reinforcements.home.get(unit.side, ())
    return state.area(next((group.hexes for group in groups if unit.id in group.units), home))


def _open(state: Fields, unit: ClassicUnit, hexes: HexSet) -> list[Hex]:
    enemy = state.enemy(unit.side)
    hexes -= state.occupied(enemy)
    if unit.box != UNPLACED and not state.settings.reinforcements.into_zones:
        hexes -= state.zoc(enemy)
    hexes &= _enterable(terrain_costs(state, unit.counter.unit_class))
    if state.game.stacking.refusal([unit]):
        return []
    full = state.game.stacking.full(state.units, hexes, unit)
    return [hex for hex in hexes if hex not in full]


@map_cache(64)
def _enterable(costs: CostGraph) -> HexSet:
    return costs.crossings.leading_from(costs.board.land)


def _due(state: Fields) -> list[ClassicUnit]:
    """Return the phasing side's units whose turn to arrive or to return has come."""
    turn = state.turn
    arrived = {id for group in state.rules.arrivals if group.turn <= turn for id in group.units}
    away = [unit for unit in state.units.of(state.side) if unit.box]
    return [u for u in away if (u.id in arrived if u.box == DUE else 0 < u.returns <= turn)]


def _unplaced(state: Fields) -> list[ClassicUnit]:
    return [unit for unit in state.units.at(UNPLACED) if unit.side == state.side]


@frozen
class BringOn(Decision[Fields]):
    """`select UNIT` for each unit that can come onto the map; then `end`."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "select a unit to put on the map"
    role = Role.PHASE
    labels = FrozenMap({"select": "Put {} on the map"})

    setting_up: bool

    def offers(self, state: Fields) -> Iterable[Offer]:
        waiting = _unplaced(state) if self.setting_up else _due(state)
        select = SELECT.units(
            state, waiting, self._select, unless=self._blocked, why_not=self._not_waiting
        )
        yield select
        may_wait = not self.setting_up and state.settings.reinforcements.may_delay
        rule = self.rule if self.setting_up else state.settings.reinforcements.cite("may_delay")
        early = Refusal(rule, "a unit has yet to be put on the map")
        yield END.alone(refusal=early if select.actions and not may_wait else None)

    def _select(self, state: Fields, unit: ClassicUnit) -> Fields:
        return state.push(Enter(unit.id, rule=self.rule), self)

    def _blocked(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        if entry_hexes(state, unit):
            return None
        rule = state.settings.reinforcements.cite("if_blocked")
        return Refusal(rule, f"none of {unit.id}'s hexes is open")

    def _not_waiting(self, state: Fields, unit: ClassicUnit) -> Refusal:
        return Refusal(self.rule, f"{unit.id} does not come onto the map in this phase")


@frozen
class Enter(PlaceUnit[Fields]):
    """`place HEX` for a unit that comes onto the map. One that was eliminated has one step."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "place the selected unit"
    role = Role.MOVE

    def places(self, state: Fields, unit: ClassicUnit) -> list[Hex]:
        return entry_hexes(state, unit)

    def beyond(self, state: Fields, unit: ClassicUnit, place: str) -> Refusal:
        if place not in _area_of(state, unit):
            return Refusal(self.rule, f"{place} is not one of {unit.id}'s hexes")
        return state.no_room(place, unit) or Refusal(self.rule, f"{place} is closed to {unit.id}")

    def send(self, state: Fields, unit: ClassicUnit, place: str) -> Fields:
        losses = unit.full_steps - 1 if unit.box == ELIMINATED else unit.losses
        state = super().send(state.update(unit, losses=losses, returns=0), unit, place)
        return control.take(state, unit.side, [place])
