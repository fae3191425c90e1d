"""Supply routes and their sources (5.3, 5.5.6)."""

from functools import lru_cache

from hexwar.board import Cost, CostGraph, Crossing, cost_rule
from hexwar.grid import Crossings, Hex, HexSet
from hexwar.mechanics import Bar, Passage, Supply, SupplyPolicy
from hexwar.values import map_cache
from hexwar_sicily.logistics.ports import allied_ports, beaches, friendly_ports, undamaged_capacity
from hexwar_sicily.model.places import SicilyBoard
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.tables import Charts
from hexwar_sicily.model.units import ALLIED, AXIS, Kind, SicilyUnit
from hexwar_sicily.movement.area import area
from hexwar_sicily.movement.control import CONTROL
from hexwar_sicily.movement.terrain import Mover, road_of

_OVERLAND_HEXES, _OVERLAND_HEXES_IN_MUD = 5, 4
_ALLIED_ROAD_POINTS = 40
_SICILY_CUT_OFF, _REGGIO_CUT_OFF = 2, 4


def climbs(unit: SicilyUnit) -> bool:
    """5.3.2: whether a unit may trace through alpine hexes off the roads."""
    return unit.kind in (Kind.MOUNTAIN, Kind.COMMANDO)


def north_edge(state: SicilyFields) -> HexSet:
    """The Axis source that has no limit."""
    return state.board.hexes("north_edge") & area(state)


def axis_ports(state: SicilyFields) -> dict[Hex, int]:
    """5.5.6: the Axis ports and their capacities, before any evacuation."""
    ports = {p: max(undamaged_capacity(state, p), 0) for p in friendly_ports(state, AXIS)}
    reggio = state.board.reggio
    if not state.rules.calabria or reggio not in state.board.ports:
        return ports
    if reggio in ports and reggio in routes(state, AXIS, north_edge(state)):
        return ports
    most = dict.fromkeys(state.board.sicily & ports, _SICILY_CUT_OFF) | {reggio: _REGGIO_CUT_OFF}
    return {port: min(units, most.get(port, units)) for port, units in ports.items()}


def port_capacities(state: SicilyFields, side: str) -> dict[Hex, int]:
    """How many units each of a side's working ports can supply."""
    if side == ALLIED:
        return allied_ports(state)
    shut = state.board.sicily if state.evacuating else ()  # 13.6.2
    return {port: 0 if port in shut else units for port, units in axis_ports(state).items()}


def trace(state: SicilyFields, side: str, climbing: bool = False) -> Supply:
    """Where a side has a route to any source that has some capacity."""
    grid = state.board.grid
    if state.rules.introductory:
        return _everywhere(state.board, area(state))
    ports = grid.set(port for port, units in port_capacities(state, side).items() if units)
    if side == AXIS:
        return routes(state, side, ports | north_edge(state), climbing=climbing)
    dumps = grid.set(hex for hex, units in beaches(state).items() if units)
    return routes(state, side, ports, dumps, climbing)


@map_cache(8)
def _everywhere(board: SicilyBoard, land: HexSet) -> Supply:
    """PB5.1.4: with no supply phase, each hex is its own source."""
    no_road, nowhere = Crossings(board.grid), board.grid.nowhere
    return SupplyPolicy(sources=land, overland=(), length=0, roads=no_road, barred=nowhere).trace()


def routes(
    state: SicilyFields,
    side: str,
    roadheads: HexSet,
    dumps: HexSet | None = None,
    climbing: bool = False,
) -> Supply:
    """The routes to some sources that feed a road net, and to `dumps` that do not (5.5.5)."""
    board, enemy = state.board, state.enemy(side)
    barred = CONTROL.claimed(state, enemy) | state.fortified(enemy) | (board.land - area(state))
    steps, roads = board.land_steps, board.roads
    if not climbing:
        steps -= steps.into(board.hexes("alpine")) - roads
    if side == ALLIED:
        roads = roads.out_of(_allied_net(board, state.game.charts, roadheads - barred, barred))
    policy = SupplyPolicy(
        sources=roadheads | (dumps or ()),
        overland=((steps, 1),),
        length=_OVERLAND_HEXES_IN_MUD if state.mud else _OVERLAND_HEXES,
        roads=roads,
        barred=barred,
    )
    return policy.shared()


@cost_rule("5.3.5", "a road net keeps to the roads")
def _by_road(step: Crossing[Mover], cost: Cost) -> Cost | None:
    road = road_of(step)
    return step.mover.rate(road) if road and "sea" not in step.features else None


@lru_cache(maxsize=16)
def _road_costs(board: SicilyBoard, charts: Charts) -> CostGraph:
    return CostGraph(board, [_by_road], Mover(charts))  # 5.3.6: mud does not shorten the net.


@map_cache(64)
def _allied_net(board: SicilyBoard, charts: Charts, ports: HexSet, barred: HexSet) -> HexSet:
    """5.3.5: the road hexes within 40 movement points of a port."""
    if not ports:
        return ports
    roads = Passage(_road_costs(board, charts), Bar("5.3.2", "the route is cut", barred))
    return ports | [hex for port in ports for hex in roads.reach(port, _ALLIED_ROAD_POINTS)]
