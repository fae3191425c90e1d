"""What a step costs (R13.1, R13.2)."""

from fractions import Fraction
from typing import NamedTuple

from hexwar.board import Cost, Crossing, cost_rule
from hexwar.rules import RuleList


class Mover(NamedTuple):
    """What movement costs depend on: each terrain's `costs`, and the cost along a `road`."""

    costs: tuple[tuple[str, int], ...]
    road: Fraction | None


@cost_rule("R13.1", "no unit enters a lake or the sea")
def terrain(step: Crossing[Mover], cost: Cost) -> Cost | None:
    costs = dict(step.mover.costs)
    if step.ground.terrain not in costs:
        return None
    cost += costs[step.ground.terrain]
    for feature in step.features:
        cost += costs.get(feature, 0)
    return cost


@cost_rule("R13.1", "only a road crosses an Apennine ridge")
def ridge(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if "ridge" in step.features and "road" not in step.features else cost


@cost_rule("R13.2", "a road has its own rate")
def road(step: Crossing[Mover], cost: Cost) -> Cost:
    on_road = "road" in step.features and "strait" not in step.features
    return step.mover.road if on_road and step.mover.road else cost


COST_RULES = RuleList(terrain, ridge, road, kind="cost rule")
