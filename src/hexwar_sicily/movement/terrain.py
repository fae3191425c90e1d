"""What terrain costs, and what it forbids (7.3, 7.4)."""

from typing import NamedTuple

from hexwar.board import Cost, CostGraph, Crossing, cost_rule
from hexwar.rules import Refusal, RuleList
from hexwar_sicily.model.key import ROADS
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.tables import Charts
from hexwar_sicily.model.units import ITALY, SicilyUnit
from hexwar_sicily.movement.area import off_limits

HEIGHTS = ("mountain", "alpine")
_BUILT_UP = frozenset({"town", "city"})


class Mover(NamedTuple):
    """What movement costs depend on: the `charts`, `mud`, and a `motorized` or `heavy` unit.

    A heavy unit is armor, artillery or towed.
    """

    charts: Charts
    motorized: bool = False
    heavy: bool = False
    mud: bool = False

    def rate(self, terrain: str) -> Cost | None:
        """A row of the terrain effects chart; None if it is prohibited."""
        column = f"{'motorized' if self.motorized else 'foot'} {'mud' if self.mud else 'dry'}"
        return self.charts.rates[terrain, column]


def road_of(step: Crossing[Mover]) -> str | None:
    """The better road that a step follows."""
    return next((road for road in ROADS if road in step.features), None) if step.features else None


def _by_road_from_italy(step: Crossing[Mover]) -> bool:
    """A road in a hex of the north edge runs on to Italy."""
    if step.origin != ITALY:
        return False
    board, hex = step.board, step.target
    return any(board.features(hex, near) & {*ROADS} for near in board.neighbours(hex))


@cost_rule("7.1.8", "land units keep to the land")
def sea(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.ground.terrain == "sea" or "sea" in step.features else cost


@cost_rule("7.3.5", "armor and artillery enter mountain and alpine hexes only by road")
def heights(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if not step.mover.heavy or step.ground.terrain not in HEIGHTS or road_of(step):
        return cost
    return cost if _by_road_from_italy(step) else None


@cost_rule("7.3.1", "the terrain is prohibited")
def terrain(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if step.target == ITALY or _by_road_from_italy(step):
        return cost + 1  # 7.6.6, 7.6.7
    road = road_of(step)  # 7.3.3
    rate = step.mover.rate(road or step.ground.terrain)
    for built_up in () if road else step.ground.tags & _BUILT_UP:
        other = step.mover.rate(built_up)
        rate = None if rate is None or other is None else max(rate, other)
    return None if rate is None else cost + (1 if step.origin == ITALY else rate)


@cost_rule("7.3.4", "the river has no bridge")
def river(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if "river" not in step.features or road_of(step):
        return cost
    rate = step.mover.rate("river")
    return None if rate is None else cost + rate


COST_RULES = RuleList(sea, heights, terrain, river, kind="cost rule")


def costs(state: SicilyFields, unit: SicilyUnit) -> CostGraph:
    """What each step on an empty board costs a unit in this weather (7.4)."""
    return state.game.costs(state.board, Mover(state.game.charts, *unit.counter.wheels, state.mud))


def impassable(state: SicilyFields, unit: SicilyUnit, origin: str, target: str) -> Refusal | None:
    """Why a unit could not take a step even if nobody stood in its way."""
    return costs(state, unit).refusal(origin, target) or closed(state, unit, target)


def closed(state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
    """Why the scenario keeps a unit out of a place."""
    for bar in off_limits(state, unit):
        if place in bar.places:
            return Refusal(bar.rule, bar.reason)
    return None
