"""Supply routes (6.1 to 6.3, 15.4.1, 16.5.4)."""

from collections.abc import Collection
from functools import lru_cache

from attrs import evolve

from hexwar.board import Board
from hexwar.grid import Crossings, Hex, HexSet
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar.procedures import per_position
from hexwar.values import FrozenMap, map_cache
from hexwar_kasserine.model.key import PAVED, ROADS
from hexwar_kasserine.model.places import out_of_bounds
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit, Nation

LONG_LINE, SHORT_LINE = 7, 4


def sources(state: KasserineFields, side: str) -> HexSet:
    """A side's supply sources, whether it holds them or not."""
    return sources_on(state.board, state.depots, side)


@lru_cache(maxsize=16)
def sources_on(board: Board, depots: FrozenMap[str, str], side: str) -> HexSet:
    """A side's supply sources on a map, with a scenario's further `depots`."""
    return board.hexes(f"{side}_supply") | [hex for hex in depots if depots[hex] == side]


@per_position
def trace(state: KasserineFields, side: str, french: bool = False, *cut: Hex) -> Supply:
    """Where a side's units can trace a route to a source, through none of the hexes `cut`."""
    open_sources, barred = sources(state, side), _barred(state, side)
    if state.lost_sources or cut:
        open_sources, barred = open_sources - state.lost_sources, barred | cut
    return _trace(state.board, open_sources, barred, state.raining, french, True)


def lines(state: KasserineFields, unit: KasserineUnit) -> Supply:
    """Where this unit could trace a route."""
    return trace(state, unit.side, unit.counter.nation is Nation.FRENCH)


def lines_without(state: KasserineFields, unit: KasserineUnit, party: Collection[str]) -> Supply:
    """Where a unit could trace a route once its `party` no longer holds its hex open (6.2.4)."""
    if unit.hex not in state.zoc(state.enemy(unit.side)) or any(
        other.counter.fights and other.id != unit.id and other.id not in party
        for other in state.units.at(unit.place)
    ):
        return lines(state, unit)
    return trace(state, unit.side, unit.counter.nation is Nation.FRENCH, unit.place)


def exempt(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether a unit needs no route: off the map (6.3.2), Rommel (15.5.3), von Koenen (16.4.2)."""
    return not unit.hex or not unit.counter.fights or state.is_commando(unit)


def in_supply(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether a unit is in supply at this moment."""
    return exempt(state, unit) or unit.hex in lines(state, unit)


@per_position
def emergency(state: KasserineFields, hq: KasserineUnit) -> Supply:
    """Where a supply line, with no road part, reaches a headquarters (15.4.1)."""
    source = state.board.grid.set([hq.hex])
    return _trace(state.board, source, _barred(state, hq.side), state.raining, False, False)


def combat_lines(state: KasserineFields, unit: KasserineUnit) -> Supply:
    """The lines to the source that a unit drew on for the combat in hand (13.3.8)."""
    depots = state.survivors(state.combat.depots) if unit.id in state.combat.relieved else ()
    reached = (line for hq in depots if unit.hex in (line := emergency(state, hq)))
    return next(reached, lines(state, unit))


@lru_cache(maxsize=64)
def route_length(supply: Supply, hex: Hex) -> int | None:
    """How many hexes lie between a hex and a source, by ways that supply can take (13.3.8)."""
    return next((n for n, layer in enumerate(_layers(supply)) if hex in layer), None)


@lru_cache(maxsize=8)
def _layers(supply: Supply) -> list[HexSet]:
    policy = supply.policy.otherwise or supply.policy
    steps = policy.overland[0][0] | policy.roads
    seen = front = policy.sources - policy.barred
    layers = []
    while front:
        layers.append(front)
        front = steps.leading_to(front - policy.barred) - seen
        seen |= front
    return layers


def _barred(state: KasserineFields, side: str) -> HexSet:
    enemy = state.enemy(side)
    unheld = state.zoc(enemy) - state.occupied(side)  # 6.2.4
    outside = out_of_bounds(state.board, state.area)
    return state.occupied(enemy) | unheld | state.fortified(enemy) | outside


@map_cache(64)
def _trace(
    board: Board, sources: HexSet, barred: HexSet, raining: bool, french: bool, by_road: bool
) -> Supply:
    dry_shod, overland, paved, tracks = _steps(board, raining)
    no_road = Crossings(board.grid)
    short = SupplyPolicy(
        sources=sources,
        overland=((overland, 1),),
        length=SHORT_LINE,
        roads=tracks if by_road else no_road,
        barred=barred,
    )
    if raining or french:
        return short.trace()
    roads = paved if by_road else no_road
    long = evolve(short, overland=((dry_shod, 1),), length=LONG_LINE, roads=roads, otherwise=short)
    return long.trace()


@lru_cache(maxsize=16)
def _steps(board: Board, raining: bool) -> tuple[Crossings, Crossings, Crossings, Crossings]:
    """A long line's steps and a short one's; then the roads that serve each (6.2.2)."""
    crossed = board.crossings("bridge") if raining else board.crossings("bridge", "ford")
    wadis = board.crossings("wadi") - crossed
    tracks = board.crossings(*(PAVED if raining else ROADS))
    every = board.grid.crossings
    overland = (
        every - board.crossings("escarpment") - (every.into(board.hexes("mountain")) - tracks)
    )
    dry_shod = overland - wadis
    return (
        dry_shod,
        dry_shod if raining else overland,
        board.crossings(*PAVED) - wadis,
        tracks - wadis,
    )
