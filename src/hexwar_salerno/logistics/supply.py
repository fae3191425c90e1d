"""Lines of supply and of communication (16.2, 16.3, 16.5.1)."""

from attrs import evolve

from hexwar.grid import Crossings, Hex, HexSet
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar.values import map_cache
from hexwar_salerno.model.places import SalernoBoard
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, SalernoUnit
from hexwar_salerno.movement.control import beachheads, friendly_areas
from hexwar_salerno.movement.zones import bonds

_OVERLAND_HEXES = 5


def open_ports(state: SalernoFields) -> HexSet:
    """16.2.2: the Allied ports that are either garrisoned or clear of German zones."""
    threatened = state.zoc(GERMAN) - state.occupied(ALLIED)
    return (state.controlled(ALLIED) & state.board.ports) - threatened


def unlimited_sources(state: SalernoFields, side: str) -> HexSet:
    """A side's sources other than ports: its entry areas' hexes, and its beachheads."""
    board = state.board
    gates = [hex for area in friendly_areas(state, side) for hex in board.boxes[area].touches]
    return board.grid.set([*gates, *(u.hex for u in beachheads(state) if side == ALLIED)])


def trace(state: SalernoFields, side: str, goals: HexSet | None = None) -> Supply:
    """Where a side has a line of supply to its sources, or to other `goals`."""
    if goals is None:
        goals = unlimited_sources(state, side) | (open_ports(state) if side == ALLIED else ())
    enemy = state.enemy(side)
    cut = bonds(state, enemy)
    barred = state.occupied(enemy) | cut.hexes | state.controlled(enemy)
    contested = state.zoc(enemy) - state.occupied(side)
    return _trace(state.board, goals, barred, contested, cut.crossings)


@map_cache(256)
def _trace(
    board: SalernoBoard, goals: HexSet, barred: HexSet, contested: HexSet, cut: Crossings
) -> Supply:
    return SupplyPolicy(
        sources=goals,
        overland=((board.open_steps - board.marsh_steps - cut, 1), (board.marsh_steps - cut, 2)),
        length=_OVERLAND_HEXES,
        roads=(board.roads & board.land_steps) - cut,
        barred=barred,
        contested=contested,
        road_barred=contested,
    ).trace()


def isolated(state: SalernoFields, side: str, hex: Hex) -> bool:
    """16.5.1: a line of communication has any length, and may begin over a trackless mountain."""
    lines = evolve(trace(state, side).policy, length=None)
    if hex in lines.shared():
        return False
    board = state.board
    climbs = (board.trackless & board.land_steps).out_of(board.grid.set([hex]))
    climbs -= bonds(state, state.enemy(side)).crossings
    return hex not in evolve(lines, overland=(*lines.overland, (climbs, 1))).trace()


def in_supply(state: SalernoFields, unit: SalernoUnit) -> bool:
    """Whether a unit could draw supply at this moment. One that is off the map always can."""
    if unit.hex is None or unit.dropped:
        return True
    rationed = state.options["port-supply"] and not unit.supplied  # 25.3
    goals = unlimited_sources(state, unit.side) if rationed else None
    return unit.hex in trace(state, unit.side, goals)
