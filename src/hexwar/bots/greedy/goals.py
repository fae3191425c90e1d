"""Which objective each unit heads for, and how far off it is."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from statistics import geometric_mean, median
from typing import NamedTuple

from hexwar.board import Board, CostGraph
from hexwar.board.costs import Row
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.errors import MissingRules
from hexwar.grid import Hex
from hexwar.mechanics.reach import search
from hexwar.pieces import Unit
from hexwar.values import map_cache

FAR = 200.0
"""The distance from a place that no way leads out of."""

_DEFENDERS_RANGE = 2
_TO_TAKE, _TO_KEEP = 2.5, 0.6  # The strength wanted for each point of the enemy's.
_SECOND_CONCERN = 0.6  # An attacker's care for keeping, and a defender's for taking.
_DETOUR = 3
_NEAR = 1.5
_BEST_COVER = 2.0


class Heading(NamedTuple):
    """The `distances` to a goal by the board's index, and how near is near enough.

    A unit that `screens` its goal wants to stand on the way from that enemy hex, `span` away.
    """

    distances: Sequence[float]
    cover: Sequence[float]
    slack: float = 0
    screens: Hex | None = None
    span: float = 0


def alarm(evaluation: Evaluation, hex: Hex) -> float:
    """How soon the enemy could be in a hex: from 1, at once, down toward 0."""
    nearest = min(map(evaluation.ranges(hex).__getitem__, evaluation.raiders), default=FAR)
    return 1 / (1 + (nearest / evaluation.enemy_pace) ** 4)


class Goals:
    """Shares units out among the objectives: the nearer, the dearer and the less well served."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        self._urgency: dict[Hex, float] = {}
        self._wanted: dict[Hex, float] = {}
        own = evaluation.state.occupied(evaluation.side)
        self._kept = {hex for hex in evaluation.prizes if hex in evaluation.held or hex in own}
        for hex, prize in (evaluation.prizes or dict.fromkeys(evaluation.enemies, 1.0)).items():
            kept, ranges = hex in self._kept, evaluation.ranges(hex)
            near = [
                might.attack if kept else might.defense
                for enemy, might in evaluation.enemies.items()
                if ranges[enemy] <= _DEFENDERS_RANGE + kept
            ]
            concern = _SECOND_CONCERN if kept == evaluation.attacking else 1
            self._urgency[hex] = prize * concern * (alarm(evaluation, hex) if kept else 1)
            self._wanted[hex] = evaluation.step_strength + sum(near) * (
                _TO_KEEP if kept else _TO_TAKE
            )
        # A unit does more toward a goal that takes less.
        to_take = {hex: wanted for hex, wanted in self._wanted.items() if hex not in self._kept}
        usual = geometric_mean(to_take.values() or [1])
        for hex, wanted in to_take.items():
            self._urgency[hex] *= usual / wanted

    def assign(self, options: Mapping[Unit, Sequence[str]]) -> dict[str, Heading]:
        """A heading for each of these units, nearest first. The others serve where they stand."""
        evaluation, board = self._evaluation, self._evaluation.state.board
        index, costs = board.index, {unit.id: self._costs(unit) for unit in options}
        if not self._urgency:
            nowhere = [0.0] * len(board.places)
            return {unit.id: Heading(nowhere, _cover(board, costs[unit.id])) for unit in options}
        sent = dict.fromkeys(self._urgency, 0.0)
        for hex in sent:
            for unit in evaluation.state.units.at(hex):
                if unit.side == evaluation.side and unit.id not in costs:
                    sent[hex] += evaluation.might(unit).defense
        need = {goal: self._need(goal, sent[goal]) for goal in sent}
        fields = {c: {goal: _distances(board, c, goal) for goal in sent} for c in {*costs.values()}}
        away: dict[str, dict[Hex, float]] = {}
        for unit, places in options.items():
            starts = [index[place] for place in ([unit.hex] if unit.hex else places)]
            away[unit.id] = {
                goal: min(map(field.__getitem__, starts))
                for goal, field in fields[costs[unit.id]].items()
            }
        headings = {}
        for unit in sorted(options, key=lambda u: (not u.hex, min(away[u.id].values()))):
            appeal = {goal: need[goal] / (far + 3) ** 2 for goal, far in away[unit.id].items()}
            goal, might = max(appeal, key=appeal.__getitem__), evaluation.might(unit)
            heading = Heading(fields[costs[unit.id]][goal], _cover(board, costs[unit.id]))
            if goal in self._kept and might.attack and evaluation.raiders:
                nearest = min(evaluation.raiders, key=lambda hex: heading.distances[index[hex]])
                span = heading.distances[index[nearest]]
                heading = heading._replace(slack=max(span - 1, _NEAR), screens=nearest, span=span)
            elif not might.attack:
                heading = heading._replace(slack=_NEAR)
            sent[goal] += might.defense if goal in self._kept else might.attack
            need[goal] = self._need(goal, sent[goal])
            headings[unit.id] = heading
        return headings

    def _need(self, goal: Hex, sent: float) -> float:
        return self._urgency[goal] * exp(-sent / self._wanted[goal])

    def _costs(self, unit: Unit) -> CostGraph | None:
        try:
            return self._evaluation.state.passage(unit).costs
        except MissingRules:
            return None


@lru_cache(maxsize=32)
def _ways_back(costs: CostGraph) -> tuple[list[Row], float]:
    """The steps turned round, but for those that pass through a box, and a usual step's cost."""
    hexes = len(costs.board.grid.numbers)
    rows: list[list[tuple[int, int]]] = [[] for _ in costs.rows]
    for origin, row in enumerate(costs.rows):
        for target, cost in row:
            if target < hexes:
                rows[target].append((origin, cost))
    paid = [cost for row in rows for _, cost in row if cost]
    return [tuple(row) for row in rows], min(median(paid or [1]), 1.5 * costs.scale)


@map_cache(128)
def _cover(board: Board, costs: CostGraph | None) -> Sequence[float]:
    """What each place multiplies a defense by, on the guess that slow ground is good to hold."""
    if costs is None:
        return [1.0] * len(board.places)
    rows, _ = _ways_back(costs)
    entries = [tuple([cost for _, cost in row]) or (0,) for row in rows]
    cover = {e: min(max(median(e) / costs.scale, 1) ** 0.5, _BEST_COVER) for e in set(entries)}
    return array("d", map(cover.__getitem__, entries))


# A sweep plays a dozen packs by turns, and each has a few hundred of these. An array is small.
@map_cache(4096)
def _distances(board: Board, costs: CostGraph | None, goal: Hex) -> Sequence[float]:
    """How many usual steps each place is from a goal, on an empty board."""
    found: dict[int, int] = {}
    usual = 1.0
    if costs:
        rows, usual = _ways_back(costs)
        found, _ = search(
            rows, board.index[goal], 1 << 40, names=range(len(rows)), cheapest=[0] * len(rows)
        )
    distances = array("d", _as_the_crow_flies(board, goal, _DETOUR if costs else 1))
    for index, cost in found.items():
        distances[index] = cost / usual
    return distances


@map_cache(256)
def _as_the_crow_flies(board: Board, goal: Hex, detour: int) -> Sequence[float]:
    """A guess at each place's distance from a goal, for those from which no way leads there."""
    grid = board.grid
    return array("d", [grid.distance(p, goal) * detour if p in grid else FAR for p in board.places])
