"""Zones of control and their bonds (6.0, 7.0), and all else that bars a stack's way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexwar.board import CostGraph
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import (
    Bar,
    Bond,
    Bonds,
    Close,
    Hindrance,
    Passage,
    find_bonds,
    zone_of_control,
)
from hexwar.rules import Refusal
from hexwar.values import map_cache
from hexwar_salerno.model.places import SalernoBoard
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, SalernoUnit
from hexwar_salerno.movement.control import closed_areas, friendly_areas


class Front(NamedTuple):
    """Where one side stands. `fleeing` hexes hold nothing but units in full retreat."""

    zone: HexSet
    anchors: HexSet
    infantry_anchors: HexSet
    steady: HexSet
    fleeing: HexSet


def front(state: SalernoFields, side: str) -> Front:
    """A side's zone of control, and the hexes that can hold up a bond."""
    return state.units.derived(side, front_of, state.board)


def front_of(units: Iterable[SalernoUnit], board: SalernoBoard) -> Front:
    """6.1: a vehicle's zone crosses a mountain only by road or pass. 13.3.2: a rout has none."""
    grid = board.grid
    infantry = vehicles = anchors = infantry_anchors = routs = 0
    for unit in units:
        if not unit.hex:
            continue
        bit, counter, fit = 1 << grid.index[unit.hex], unit.counter, unit.good_order
        if not fit and unit.routed:
            routs |= bit
        elif counter.vehicle:
            vehicles |= bit
        else:
            infantry |= bit
        if fit and not (counter.silhouette or counter.asu):
            anchors |= bit
            infantry_anchors |= 0 if counter.vehicle else bit
    zone = zone_of_control(
        grid, (HexSet(grid, infantry), board.land_steps), (HexSet(grid, vehicles), board.open_steps)
    )
    steady = infantry | vehicles
    masks = anchors, infantry_anchors, steady, routs & ~steady
    return Front(zone, *(HexSet(grid, mask) for mask in masks))


def bonds(state: SalernoFields, side: str) -> Bonds:
    """A side's unbroken bonds."""
    own, board = front(state, side), state.board
    gaps, to_the_edge = _possible_bonds(board, own.anchors)
    areas = friendly_areas(state, side) if to_the_edge else []
    by_the_edge = tuple([bond for bond in to_the_edge if bond.ends[1] in areas])
    breakers = state.occupied(state.enemy(side)) & gaps
    return _bonds(board, own.anchors, own.infantry_anchors, breakers, by_the_edge)


@map_cache(128)
def _possible_bonds(board: SalernoBoard, anchors: HexSet) -> tuple[HexSet, list[Bond]]:
    """The only hexes in which an enemy could break a bond, and the bonds with an entry area."""
    to_the_edge = [bond for bond in board.edge_bonds if bond.ends[0] in anchors]
    every = find_bonds(anchors, board.grid.nowhere, further=to_the_edge).each
    return board.grid.set([gap for bond in every for gap in bond.between]), to_the_edge


@map_cache(128)
def _bonds(
    board: SalernoBoard,
    anchors: HexSet,
    infantry: HexSet,
    enemies: HexSet,
    by_the_edge: tuple[Bond, ...],
) -> Bonds:
    def holds(bond: Bond) -> bool:
        """7.6.1: a hexside bond may be pushed into either hex that the enemy does not hold."""
        ends = [end for end in bond.ends if end not in board.boxes]
        most_mountains = int(all(end in infantry for end in ends))
        return any(
            gap not in enemies
            and all((end, gap) in board.land_steps for end in ends)
            and sum((end, gap) in board.roadless_mountains for end in ends) <= most_mountains
            for gap in bond.between
        )

    return find_bonds(anchors, enemies, holds, by_the_edge)


def barriers(state: SalernoFields, side: str, vacated: Hex | None = None) -> tuple[Bar, Bar, Close]:
    """The enemy's stacks and bonds. No bond closes a `vacated` hex to an advance (14.4.2)."""
    enemy = state.enemy(side)
    enemy_bonds, open_hexes = bonds(state, enemy), state.occupied(side)
    hexes, crossings = enemy_bonds.hexes, enemy_bonds.crossings
    if vacated:
        hexes, open_hexes = hexes - [vacated], open_hexes | [vacated]
    # 7.3: whoever steps over a hexside bond toward a friend has just broken it.
    crossings = crossings and crossings - crossings.into(open_hexes)
    return (
        Bar("5.1", "the enemy holds that hex", state.occupied(enemy)),
        Bar("7.2", "an enemy bond runs through that hex", hexes),
        Close("7.2", "an enemy bond runs along that hexside", crossings),
    )


def barred(bars: Iterable[Bar], place: str) -> Refusal | None:
    """Why one of some bars closes a place to a voyage or a transit, which no passage judges."""
    return next((Refusal(bar.rule, bar.reason) for bar in bars if place in bar.places), None)


def bans(
    state: SalernoFields, units: Sequence[SalernoUnit], vacated: Hex | None = None
) -> list[Hindrance]:
    """Return what no move, retreat or advance of a stack may pass."""
    side = units[0].side
    found: list[Hindrance] = [*barriers(state, side, vacated)]
    if side == GERMAN and state.sector_abandoned:
        found.append(Bar("S2.3.7", "that sector has been given up", state.board.sector))
    found += [*closed_areas(state, units), *watched_exits(state, units[0])]
    if any(unit.routed for unit in units):
        cities = state.controlled(state.enemy(side)) & state.board.cities
        found.append(Bar("13.3.2", "a unit in full retreat enters no enemy city", cities))
    return found


def watched_exits(state: SalernoFields, unit: SalernoUnit) -> tuple[Close, ...]:
    """23.1.4: the steps that are closed to a German unit that shares its area with the Allies."""
    area = unit.box
    if not (area and unit.side == GERMAN and any(u.side == ALLIED for u in state.units.at(area))):
        return ()
    zone = state.zoc(ALLIED)
    steps = tuple((area, hex) for hex in state.board.neighbours(area) if hex in zone)
    return (Close("23.1.4", "with Allies in the area, no exit leads to their zone", steps),)


def beside(state: SalernoFields, hexes: HexSet) -> HexSet:
    """The hexes that touch these by land."""
    return state.board.land_steps.leading_from(hexes)


def passage(costs: CostGraph, *hindrances: Hindrance) -> Passage:
    """A passage, shared for as long as the enemy stands still."""
    return Passage.shared(costs, *hindrances, rule="5.1")
