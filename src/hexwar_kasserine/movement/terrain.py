"""What terrain and weather make a step cost (7.3, 7.5)."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hexwar.board import Board, Cost, CostGraph, Crossing, cost_rule
from hexwar.grid import Crossings, HexSet
from hexwar.rules import RuleList
from hexwar.values import map_cache
from hexwar_kasserine.model.charts import Charts, Rates, Weather
from hexwar_kasserine.model.key import PAVED, ROADS
from hexwar_kasserine.model.places import HOLDING_BOXES
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import Gait

_LEAVING_THE_MAP = 1


class Mover(NamedTuple):
    """What movement costs depend on: the unit's `gait`, the chart's `rates`, and `raining`.

    `gait.tiger` is set only once rain has bound the Tigers to the roads (16.3.2). An `interdicted`
    mover gets no road rate (11.2.6).
    """

    gait: Gait
    rates: Rates
    raining: bool
    interdicted: bool = False


def _features(step: Crossing[Mover]) -> frozenset[str]:
    """What lies on a step's hexside. A road in an entry hex runs on off the map (5.2.4, 8.3.3)."""
    if step.origin not in step.board.boxes or step.target in step.board.boxes:
        return step.features
    onward = step.board.grid.neighbours(step.target)
    return step.features.union(*(step.board.features(step.target, hex) for hex in onward))


def _by_road(step: Crossing[Mover]) -> bool:
    return not _features(step).isdisjoint(ROADS)


def _wadi_crossed(step: Crossing[Mover]) -> bool:
    """Whether a bridge or a dry ford takes the step over any wadi."""
    if "wadi" not in step.features or "bridge" in step.features:
        return True
    return "ford" in step.features and not step.mover.raining


@cost_rule("8.3.1", "a unit leaves the map only for a holding box")
def ground(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if not step.ground.terrain:
        return _LEAVING_THE_MAP if step.target in HOLDING_BOXES else None
    rates = step.mover.rates
    cost += getattr(rates, step.ground.terrain)
    if step.ground.terrain == "mountain" and step.mover.gait.mountain:
        cost = max(cost - 1, 0)  # 16.6.2
    if "woods" not in step.ground.tags and "escarpment" not in step.features:
        return cost
    on_track = _by_road(step) and _wadi_crossed(step)
    washed_out = step.mover.raining and step.features.isdisjoint(PAVED)  # 7.5.3
    if not on_track:
        cost += rates.woods * ("woods" in step.ground.tags)
    if not on_track or washed_out:
        cost += rates.escarpment * ("escarpment" in step.features)
    return cost


@cost_rule("7.3.2", "roads and trails")
def roads(step: Crossing[Mover], cost: Cost) -> Cost:
    mover, features = step.mover, _features(step)
    if not features or mover.interdicted or not _wadi_crossed(step):
        return cost
    rates = [getattr(mover.rates, road) for road in PAVED if road in features]
    if "trail" in features and not mover.raining:
        open_ground = step.ground.terrain == "clear" and "woods" not in step.ground.tags
        rates.append(mover.rates.trail_clear if open_ground else mover.rates.trail_other)
    return min([cost, *rates])


@cost_rule("7.3.3", "these vehicles cannot cross a wadi here")
def wadis(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if "wadi" not in step.features or "bridge" in step.features:
        return cost
    gait, rates, forded = step.mover.gait, step.mover.rates, "ford" in step.features
    if gait.motorized and (step.mover.raining or not (forded or gait.wades)):
        return None
    return cost + (rates.ford if forded else rates.wadi)


@cost_rule("7.3.5", "armor and guns need a road into a mountain or over an escarpment")
def heights(step: Crossing[Mover], cost: Cost) -> Cost | None:
    steep = step.ground.terrain == "mountain" or "escarpment" in step.features
    return None if steep and step.mover.gait.heavy and not _by_road(step) else cost


@cost_rule("16.3.2", "since the rain, Tigers keep to primary and secondary roads")
def tigers(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.mover.gait.tiger and _features(step).isdisjoint(PAVED) else cost


COST_RULES = RuleList(ground, roads, wadis, heights, tigers, kind="cost rule")


def costs(state: KasserineFields, gait: Gait, interdicted: bool = False) -> CostGraph:
    """The cost graph for a gait in this turn's weather."""
    game = state.game
    return cost_graph(
        game.costs, game.charts, state.board, state.weather, state.has_rained, gait, interdicted
    )


@map_cache(128)
def cost_graph(
    costs: Callable[[Board, Mover], CostGraph],
    charts: Charts,
    board: Board,
    weather: Weather,
    has_rained: bool,
    gait: Gait,
    interdicted: bool = False,
) -> CostGraph:
    """The cost graph for a gait in some weather. `costs` is the game's method."""
    raining = weather is Weather.RAIN
    if gait.tiger and not (has_rained or raining):
        gait = gait._replace(tiger=False)
    rates = charts.rates[weather, gait.motorized]
    return costs(board, Mover(gait, rates, raining, interdicted))


def climbs(state: KasserineFields, gait: Gait) -> Crossings:
    """The steps into a mountain or over an escarpment that stop a gait (7.3.5).

    Heavy units take them only by road or trail, and mountain troops climb on (16.6.1).
    """
    if gait.heavy or gait.mountain:
        return Crossings(state.board.grid)
    return _climbs(state.board, state.raining)


@lru_cache(maxsize=16)
def _climbs(board: Board, raining: bool) -> Crossings:
    steep = board.grid.crossings.into(board.hexes("mountain")) | board.crossings("escarpment")
    return steep - board.crossings(*(PAVED if raining else ROADS))  # 5.1.5


@lru_cache(maxsize=16)
def summits(board: Board, steep: Crossings) -> HexSet:
    """The mountains that only `steep` steps enter. They stop a unit from the map's edge too."""
    return board.hexes("mountain") - (board.grid.crossings - steep).leading_from(board.grid.hexes)
