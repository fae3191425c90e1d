"""Where the enemy's stacks could go in their next move, for any way that a side may stand."""

from functools import lru_cache
from typing import NamedTuple

from hexwar.board import CostGraph
from hexwar.board.costs import Cost
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.errors import MissingRules
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage
from hexwar.values import map_cache


class Range(NamedTuple):
    """The hexes that a stack can `enter`, and the stacks that it can then `strike`."""

    enter: HexSet
    strike: list[Hex]


class Raider:
    """An enemy stack that can attack. Every hex beside a stack in its way is taken to stop it."""

    def __init__(self, evaluation: Evaluation, hex: Hex) -> None:
        state, grid = evaluation.state, evaluation.grid
        self.hex, self.attack = hex, evaluation.raiders[hex]
        self._home = grid.set([hex])
        leader = max(state.units.at(hex), key=lambda unit: evaluation.might(unit).attack)
        try:
            self._ground = _open_ground(state.passage(leader).costs, hex, state.allowance(leader))
        except MissingRules:
            self._ground = self._home.within(1)
        self.sphere = self._ground.within(1)
        self._longest = max(grid.distance(hex, other) for other in self._ground)
        self._known: dict[int, Range] = {}

    def range(self, stacks: HexSet) -> Range:
        """How far it gets against stacks in these hexes."""
        key = stacks.mask & self.sphere.mask
        if key not in self._known:
            ground, zone = self._ground - stacks, stacks.adjacent()
            entered = edge = self._home
            for _ in range(self._longest):
                edge = (edge.adjacent() & ground) - entered
                entered |= edge
                if not (edge := edge - zone):
                    break
            self._known[key] = Range(entered, list(entered.adjacent() & stacks))
        return self._known[key]


@map_cache(2048)
def _open_ground(costs: CostGraph, hex: Hex, allowance: Cost) -> HexSet:
    grid = costs.board.grid
    return grid.set([hex, *(p for p in _passage(costs).reach(hex, allowance) if p in grid)])


_passage = lru_cache(maxsize=32)(Passage)
