"""Hints for bots: a unit far from the fighting marches to it, and does not guard the rear."""

from collections.abc import Mapping
from functools import cached_property
from math import inf

from hexwar.board import CostGraph
from hexwar.grid import Grid, Hex, HexSet
from hexwar.mechanics import Passage
from hexwar.values import map_cache
from hexwar_june6.activation.command import formation_of
from hexwar_june6.model.rivers import Rivers
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit
from hexwar_june6.movement import moving, terrain
from hexwar_june6.movement.routes import gates
from hexwar_june6.special.scenarios import invading

_ENGAGED_RANGE = 3
_NEAR_ENOUGH = 4  # Added to distances, so that a few hexes more do not outweigh an objective.


def engaged(state: June6Fields, side: str) -> HexSet:
    """The hexes in which a side's units are at the front."""
    return _front(state.board.grid, state.occupied(state.enemy(side)))


@map_cache(4)
def _front(grid: Grid, hexes: HexSet) -> HexSet:
    for _ in range(_ENGAGED_RANGE):
        hexes = hexes.within(1)
    return hexes


@map_cache(64)
def _distances(costs: CostGraph, rivers: Rivers, goal: Hex) -> Mapping[str, float]:
    reach = Passage(costs, terrain.river_ban(rivers)).reach(goal)
    return {goal: 0.0} | {place: float(cost) for place, cost in reach.items()}


@map_cache(256)
def _range(grid: Grid, hexes: HexSet, goal: Hex) -> int:
    """How far the nearest of some hexes is from a goal."""
    return min(grid.distance(goal, hex) for hex in hexes)


def _planned(state: June6Fields, unit: June6Unit, wanted: list[Hex]) -> list[Hex]:
    """The hexes of the next place in the plan of a unit's corps or division, if it has one."""
    formation = formation_of(state, unit)
    for name in state.game.plans.get(formation.corps or formation.id, ()):
        if hexes := [hex for hex in wanted if state.board[hex].name == name]:
            return hexes
    return []


def _goal(state: June6Fields, unit: June6Unit, start: Hex) -> Hex | None:
    """What the plan says, or else an objective that is dear, close by, and near the Allies."""
    grid, worth = state.board.grid, state.objectives(unit.side)
    wanted = [hex for hex in worth if state.board.town(hex) not in state.captured]
    allies = state.occupied(ALLIED) or grid.set([start])

    def need(hex: Hex) -> float:
        calm = _range(grid, allies, hex) + _NEAR_ENOUGH
        return worth[hex] / calm / (grid.distance(start, hex) + _NEAR_ENOUGH) ** 2

    planned = [] if state.rules.chart else _planned(state, unit, wanted)
    return max(planned or wanted, key=need, default=None)


class March:
    """One unit's way to its objective."""

    def __init__(self, state: June6Fields, unit: June6Unit) -> None:
        self.state, self.unit = state, unit
        self._busy = engaged(state, unit.side) | state.objectives(unit.side)
        self._start = unit.hex or next(iter(gates(state, unit)), None)

    @cached_property
    def _distances(self) -> Mapping[str, float]:
        state, unit, start = self.state, self.unit, self._start
        free = not (invading(state) or terrain.confined(state, unit))
        if start and free and (goal := _goal(state, unit, start)):
            return _distances(terrain.costs(state, unit), state.rivers, goal)
        return {}

    @cached_property
    def _safe(self) -> HexSet:
        state, side = self.state, self.unit.side
        return state.supply(side).hexes - state.zoc(state.enemy(side))

    @cached_property
    def due(self) -> bool:
        """Whether the unit is in the rear, with a way to the front."""
        return self.unit.hex not in self._busy and self._start in self._distances

    @property
    def length(self) -> float:
        """The movement points from the unit to its objective."""
        return self._distances.get(self._start or "", inf)

    def merit(self, hex: Hex) -> float | None:
        """What a move gains. One at the front is for the bot to judge, unless it leaves it."""
        if self._start not in self._distances:
            return None
        gain = self.length - self._distances.get(hex, inf)
        if not self.due:
            return -1 if gain < 0 and hex not in self._busy else None
        return gain if gain > 0 and hex in self._safe else None

    def quicker_by_road(self) -> bool:
        """Whether strategic movement would gain more, and cost no losses."""
        state, unit = self.state, self.unit
        if not self.due or (unit.side != ALLIED and state.sky.attrition is not None):
            return False
        ordinary, strategic = (
            max((self.merit(hex) or 0 for hex in moving.reach(state, unit, by_road)), default=0)
            for by_road in (False, True)
        )
        return strategic > ordinary
