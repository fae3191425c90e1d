"""What terrain costs, and what it forbids (5.1 to 5.6)."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from hexwar.board import Cost, CostGraph, Crossing, cost_rule
from hexwar.rules import RuleList
from hexwar_salerno.model.key import ROADS
from hexwar_salerno.model.places import SalernoBoard
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import Charts
from hexwar_salerno.model.units import ALLIED, SalernoUnit


class Mover(NamedTuple):
    """What a stack's movement costs depend on. It pays the highest of its units' costs.

    `foot`, `mechanized`, `infantry` and `vehicle` describe its units, and `rain` the weather.
    `allied` is set only for a wholly mechanized stack. `tactical` is set for the first hex of a
    tactical move, which may ford a river or climb a mountain. `charts` has the costs.
    """

    charts: Charts
    foot: bool
    mechanized: bool
    infantry: bool
    vehicle: bool
    allied: bool = False
    tactical: bool = False
    rain: bool = False

    def rate(self, terrain: str) -> Cost:
        """A row of the terrain effects chart."""
        rates = self.charts.rates
        return max(
            rates[terrain, "non-mechanized"] if self.foot else 0,
            rates[terrain, "mechanized"] if self.mechanized else 0,
        )


def _road(step: Crossing[Mover]) -> str | None:
    """The better road that a step follows. One from an entry area joins any in its hex (21.3.2)."""
    if step.origin in step.board.boxes:
        on = cast(SalernoBoard, step.board).road_hexes
        return next((road for road in ROADS if step.target in on[road]), None)
    return next((road for road in ROADS if road in step.features), None) if step.features else None


@cost_rule("2.2.1", "land units keep to the land")
def sea(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.ground.terrain == "sea" or "sea" in step.features else cost


@cost_rule("5.1", "each hex has its terrain cost")
def terrain(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if step.target in step.board.boxes:
        return cost + 1  # 21.3.2
    return cost + step.mover.rate("city" if "city" in step.ground.tags else step.ground.terrain)


@cost_rule("22.4", "vehicles cannot ford a river in the rain")
def flood(step: Crossing[Mover], cost: Cost) -> Cost | None:
    swollen = step.mover.rain and "river" in step.features and not _road(step)
    return None if swollen and step.mover.vehicle else cost


@cost_rule("5.5", "vehicles ford a river only in the first hex of a tactical move")
def river(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if "river" not in step.features or _road(step):
        return cost
    return None if step.mover.vehicle and not step.mover.tactical else cost + 1


@cost_rule("5.6", "only infantry crosses a trackless mountain, as a tactical move's first hex")
def mountain(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if "mountain" not in step.features or _road(step):
        return cost
    if "pass" in step.features:
        return cost + step.mover.rate("pass")
    return cost if step.mover.tactical and not step.mover.vehicle else None


@cost_rule("5.2", "a road has its own rate")
def road(step: Crossing[Mover], cost: Cost) -> Cost | None:
    followed = _road(step)
    return step.mover.rate(followed) if followed else cost


@cost_rule("S2.3.4", "the Eighth Army's roads are slow")
def eighth_army_road(step: Crossing[Mover], cost: Cost) -> Cost | None:
    slow = step.mover.allied and "eighth_army_sector" in step.ground.tags and _road(step)
    return 1 if slow else cost


COST_RULES = RuleList(
    sea, terrain, flood, river, mountain, road, eighth_army_road, kind="cost rule"
)


def costs(state: SalernoFields, units: Sequence[SalernoUnit]) -> CostGraph:
    """The steps that a stack may take at any point of a move."""
    foot = mechanized = infantry = vehicle = False
    for unit in units:
        if unit.counter.vehicle:
            vehicle = mechanized = True
        elif unit.mechanized:
            infantry = mechanized = True
        else:
            infantry = foot = True
    allied = not foot and units[0].side == ALLIED
    mover = Mover(state.game.charts, foot, mechanized, infantry, vehicle, allied)
    return state.game.costs(state.board, mover)


def first_hex_costs(state: SalernoFields, units: Sequence[SalernoUnit]) -> CostGraph:
    """The steps that a stack may take as the first hex of a tactical move, for no points."""
    vehicle = any(unit.counter.vehicle for unit in units)
    infantry = not all(unit.counter.vehicle for unit in units)
    rain = vehicle and state.raining
    mover = Mover(state.game.charts, infantry, vehicle, infantry, vehicle, tactical=True, rain=rain)
    return state.game.costs(state.board, mover)


def scattered(
    state: SalernoFields, units: Sequence[SalernoUnit], origin: str, target: str
) -> list[SalernoUnit]:
    """Those of some units that a step leaves half effective (5.7)."""
    if not state.board.features(origin, target):
        return []
    return [unit for unit in units if costs(state, [unit]).refusal(origin, target)]
