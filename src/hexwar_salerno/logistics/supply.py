"""Lines of supply and of communication (16.2, 16.3, 16.5.1)."""

from attrs import evolve

from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Supply, SupplyPolicy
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


def sources(state: SalernoFields, side: str) -> HexSet:
    """All of a side's supply sources."""
    unlimited = unlimited_sources(state, side)
    return unlimited | open_ports(state) if side == ALLIED else unlimited


def policy(state: SalernoFields, side: str, goals: HexSet | None = None) -> SupplyPolicy:
    """What a side's lines of supply may do, on their way to its sources or to other `goals`."""
    board, enemy = state.board, state.enemy(side)
    cut = bonds(state, enemy)
    contested = state.zoc(enemy) - state.occupied(side)
    return SupplyPolicy(
        sources=sources(state, side) if goals is None else goals,
        overland=(
            (board.open_steps - board.marsh_steps - cut.crossings, 1),
            (board.marsh_steps - cut.crossings, 2),
        ),
        length=_OVERLAND_HEXES,
        roads=(board.roads & board.land_steps) - cut.crossings,
        barred=state.occupied(enemy) | cut.hexes | state.controlled(enemy),
        contested=contested,
        road_barred=contested,
    )


def trace(state: SalernoFields, side: str, goals: HexSet | None = None) -> Supply:
    """Where a side has a line of supply to its sources, or to other `goals`."""
    return policy(state, side, goals).shared()


def isolated(state: SalernoFields, side: str, hex: Hex) -> bool:
    """16.5.1: a line of communication has any length, and may begin over a trackless mountain."""
    lines = evolve(policy(state, side), length=None)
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
