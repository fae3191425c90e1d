"""Zones of control (3.2) and command range (15.1)."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from hexwar.board import Board, CostGraph
from hexwar.grid import Crossings, Hex, HexSet
from hexwar.values import map_cache
from hexwar_kasserine.model.charts import Charts, Weather
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, Gait, KasserineUnit, Kind
from hexwar_kasserine.movement import terrain

COMMAND_RANGE = 4


class Front(NamedTuple):
    """Where a side's combat units stand, and their zones before strongpoints are counted.

    `dormant` is the zone that the units in the `reserves` hexes would have (8.2.3).
    """

    held: HexSet
    zone: HexSet
    reserves: HexSet
    dormant: HexSet


def front(state: KasserineFields, side: str) -> Front:
    """A side's front."""
    game = state.game
    # A bound method tells two variants of one name apart, and is quicker to hash than its game.
    return state.units.derived(
        side, _front, game.costs, game.charts, state.board, state.weather, state.has_rained
    )


def _front(
    units: list[KasserineUnit],
    price: Callable[[Board, terrain.Mover], CostGraph],
    charts: Charts,
    board: Board,
    weather: Weather,
    has_rained: bool,
) -> Front:
    grid = board.grid
    held, reserves = [], []
    groups: dict[tuple[Gait, bool], list[Hex]] = defaultdict(list)
    for unit in units:
        if (hex := unit.hex) and (counter := unit.counter).fights:
            held.append(hex)
            if unit.reserve:
                reserves.append(hex)
            if counter.exerts_zoc:
                groups[counter.gait, unit.reserve].append(hex)
    zones = {False: grid.nowhere, True: grid.nowhere}
    for (gait, reserve), hexes in groups.items():
        costs = terrain.cost_graph(price, charts, board, weather, has_rained, gait)
        zones[reserve] |= _zone_of(costs, *hexes)
    return Front(grid.set(held), zones[False], grid.set(reserves), zones[True])


@map_cache(64)
def _zone_of(costs: CostGraph, *hexes: Hex) -> HexSet:
    """The zone of the units of one gait. A move leaves those of the other gaits as they were."""
    return costs.crossings.leading_from(costs.board.grid.set(hexes))


def zone(state: KasserineFields, side: str) -> HexSet:
    """A side's zones, which do not reach into the enemy's strongpoints (14.1.3)."""
    hexes = front(state, side).zone
    return hexes - state.fortified(state.enemy(side)) if state.strongpoints else hexes


def zone_edges(state: KasserineFields, unit: KasserineUnit) -> Crossings:
    """The hexsides over which a unit's zone would extend: those it can move over (3.2.2)."""
    if not unit.counter.exerts_zoc:
        return Crossings(state.board.grid)
    return terrain.costs(state, unit.counter.gait).crossings


def threatens(state: KasserineFields, origin: Hex, hex: Hex) -> bool:
    """Whether any unit in one hex has its zone in an enemy's hex."""
    return any(
        not unit.reserve
        and state.strongpoints.get(hex) != state.enemy(unit.side)
        and (origin, hex) in zone_edges(state, unit)
        for unit in state.units.at(origin)
    )


def troops(state: KasserineFields, hex: Hex, side: str) -> list[KasserineUnit]:
    """A side's combat units in a hex."""
    return [unit for unit in state.units.at(hex) if unit.side == side and unit.counter.fights]


def headquarters(state: KasserineFields, side: str) -> list[KasserineUnit]:
    """A side's headquarters that function: those on the map (15.1.2)."""
    return state.units.derived(side, _headquarters)


def _headquarters(units: list[KasserineUnit]) -> list[KasserineUnit]:
    return [unit for unit in units if unit.hex and unit.counter.kind is Kind.HQ]


def commanding(state: KasserineFields, side: str, hexes: Collection[Hex]) -> list[KasserineUnit]:
    """A side's headquarters that have any of some hexes in range, whatever lies between."""
    within, staffs = state.board.grid.within, headquarters(state, side)
    return [hq for hq in staffs if any(hex in within(hq.place, COMMAND_RANGE) for hex in hexes)]


def rommel(state: KasserineFields) -> KasserineUnit | None:
    """Rommel, if he is on the map."""
    return state.units.derived(AXIS, _leader)


def _leader(units: list[KasserineUnit]) -> KasserineUnit | None:
    return next((unit for unit in units if unit.hex and unit.counter.kind is Kind.LEADER), None)
