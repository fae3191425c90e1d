"""Hints for bots: a unit far from the fighting marches to it, and does not guard the rear."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from hexwar.board import CostGraph
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Close, Passage
from hexwar_june6 import terrain
from hexwar_june6.command import formation_of
from hexwar_june6.rivers import Rivers
from hexwar_june6.routes import gates
from hexwar_june6.scenario import invading
from hexwar_june6.units import ALLIED, ENEMY, June6Unit

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

_ENGAGED_RANGE = 3
_NEAR_ENOUGH = 4  # Added to distances, so that a few hexes more do not outweigh an objective.
_PLANS = {
    "US-V": ("Isigny", "Caumont", "St-Lo"),
    "US-VII": ("Valognes", "Cherbourg", "Barneville", "Coutances"),
    "US-VIII": ("Carentan", "Barneville", "Coutances"),
    "US-XIX": ("Isigny", "Carentan", "St-Lo"),
    "BR-I": ("Caen",),
    "BR-VIII": ("Villers-Bocage", "Caen"),
    "BR-XXX": ("Bayeux", "Villers-Bocage", "Caen"),
    "GE-Lehr": ("Villers-Bocage", "Caen"),
    "GE-2Pz": ("Caumont", "Villers-Bocage"),
    "GE-17SS": ("Carentan", "St-Lo"),
    "GE-3FJ": ("St-Lo",),
}
"""The places that some formations make for in the campaign, much as they did in 1944."""


def engaged(state: June6State, side: str) -> HexSet:
    """The hexes in which a side's units are at the front."""
    hexes = state.occupied(ENEMY[side])
    for _ in range(_ENGAGED_RANGE):
        hexes = hexes.within(1)
    return hexes


@lru_cache(maxsize=64)
def _distances(costs: CostGraph, rivers: Rivers, goal: Hex) -> Mapping[str, Fraction]:
    passage = Passage(costs, Close("8.43", "that major river has no bridge", rivers.unbridged))
    return {goal: Fraction(0), **passage.reach(goal)}


def _planned(state: June6State, unit: June6Unit, wanted: list[Hex]) -> list[Hex]:
    """The hexes of the next place in the plan of a unit's corps or division, if it has one."""
    formation = formation_of(state, unit)
    for name in _PLANS.get(formation.corps or formation.id, ()):
        if hexes := [hex for hex in wanted if state.board[hex].name == name]:
            return hexes
    return []


def _goal(state: June6State, unit: June6Unit, start: Hex) -> Hex | None:
    """What the plan says, or else an objective that is dear, close by, and near the Allies."""
    grid, worth = state.board.grid, state.objectives(unit.side)
    wanted = [hex for hex in worth if state.board[hex].name not in state.captured]
    allies = list(state.occupied(ALLIED)) or [start]

    def need(hex: Hex) -> float:
        calm = min(grid.distance(hex, ally) for ally in allies) + _NEAR_ENOUGH
        return worth[hex] / calm / (grid.distance(start, hex) + _NEAR_ENOUGH) ** 2

    planned = [] if state.rules.chart else _planned(state, unit, wanted)
    return max(planned or wanted, key=need, default=None)


class March:
    """One unit's way to its objective."""

    def __init__(self, state: June6State, unit: June6Unit) -> None:
        self.state, self.unit = state, unit
        self._busy = engaged(state, unit.side) | state.objectives(unit.side)
        self._start = start = unit.hex or next(iter(gates(state, unit)), None)
        self._distances: Mapping[str, Fraction] = {}
        free = not (invading(state) or terrain.confined(state, unit))
        if start and free and (goal := _goal(state, unit, start)):
            self._distances = _distances(terrain.costs(state, unit), state.rivers, goal)

    @property
    def due(self) -> bool:
        """Whether the unit is in the rear, with a way to the front."""
        return self._start in self._distances and self.unit.hex not in self._busy

    @property
    def length(self) -> float:
        """The movement points from the unit to its objective."""
        return float(self._distances.get(self._start or "", inf))

    def merit(self, hex: Hex) -> float | None:
        """What a move gains. One at the front is for the bot to judge, unless it leaves it."""
        state, unit = self.state, self.unit
        if self._start not in self._distances:
            return None
        gain = self.length - self._distances.get(hex, inf)
        if not self.due:
            return -1 if gain < 0 and hex not in self._busy else None
        safe = hex not in state.zoc(ENEMY[unit.side]) and hex in state.supply(unit.side).hexes
        return gain if safe and gain > 0 else None

    def quicker_by_road(self) -> bool:
        """Whether strategic movement would gain more, and cost no losses."""
        state, unit = self.state, self.unit
        if not self.due or (unit.side != ALLIED and state.sky.attrition is not None):
            return False
        ordinary, strategic = (
            max((self.merit(hex) or 0 for hex in state.reach(unit, strategic=by_road)), default=0)
            for by_road in (False, True)
        )
        return strategic > ordinary
