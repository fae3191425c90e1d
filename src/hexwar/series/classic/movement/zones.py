"""Where zones of control and bonds lie."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hexwar.board import Board
from hexwar.grid import Crossings, HexSet
from hexwar.mechanics import Bar, Bond, Bonds, Close, Hindrance, find_bonds
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.values import map_cache

if TYPE_CHECKING:
    from hexwar.series.classic.game import ClassicGame


def zone(state: Fields, side: str) -> HexSet:
    """Return the hexes in a side's zones of control."""
    return state.units.derived(side, zone_of, state.game, state.board)


def zone_of(units: list[ClassicUnit], game: "ClassicGame", board: Board) -> HexSet:
    """Return the joint zone of some units."""
    if game.settings.zones.kind == "none":
        return board.grid.nowhere
    return extent(game, board).leading_from(anchors(units, game, board))


def anchors(units: Iterable[ClassicUnit], game: "ClassicGame", board: Board) -> HexSet:
    """Return the hexes of those units whose class has a zone."""
    without = game.settings.zones.none_for
    return board.grid.set([unit.hex for unit in units if unit.counter.unit_class not in without])


@map_cache(64)
def extent(game: "ClassicGame", board: Board) -> Crossings:
    """Return the steps over which a zone extends. It passes where a bridge does."""
    key, chart = board.key, game.terrain
    blocking = [name for name, row in chart.items() if row.blocks_zones]
    spans = ("bridge", "road") if game.settings.movement.roads_bridge else ("bridge",)
    bridges = board.crossings(*[name for name, row in chart.items() if row.kind in spans])
    closed = board.crossings(*[name for name in blocking if name in key.features]) - bridges
    shut = board.hexes(*[name for name in blocking if name not in key.features])
    return (board.grid.crossings - closed).into(board.land - shut)


def hostile_zone(state: Fields, side: str, purpose: str, without: str = "") -> HexSet:
    """Return the enemy's zones, less the hexes in which friends negate them for a purpose.

    The unit whose id is `without` negates nothing.
    """
    hexes = state.zoc(state.enemy(side))
    if purpose not in state.game.settings.zones.friends_negate:
        return hexes
    return hexes - friendly_hexes(state, side, without)


def friendly_hexes(state: Fields, side: str, without: str) -> HexSet:
    """Return the hexes that a side would hold without one of its units."""
    hexes = state.occupied(side)
    place = state.units[without].hex if without else None
    return hexes - [place] if place and len(state.units.at(place)) == 1 else hexes


def bonds(state: Fields, side: str) -> Bonds:
    """Return a side's bonds. One holds only where the zones of both its ends reach."""
    nowhere = state.board.grid.nowhere
    if not state.settings.zones.bonds:
        return find_bonds(nowhere, nowhere)
    ends = state.units.derived(side, anchors, state.game, state.board)
    breakers = state.occupied(state.enemy(side)) & ends.adjacent()
    return _bonds(ends, breakers, extent(state.game, state.board))


@map_cache(64)
def _bonds(ends: HexSet, breakers: HexSet, reach: Crossings) -> Bonds:
    def holds(bond: Bond) -> bool:
        return any(all((end, gap) in reach for end in bond.ends) for gap in bond.between)

    return find_bonds(ends, breakers, holds)


def bond_hindrances(state: Fields, side: str) -> tuple[Hindrance, ...]:
    """Return what the enemy's bonds close to a side."""
    if not state.settings.zones.bonds:
        return ()
    rule, theirs = state.settings.zones.cite("bonds"), state.bonds(state.enemy(side))
    return (
        Bar(rule, "an enemy bond runs through that hex", theirs.hexes),
        Close(rule, "an enemy bond runs along that hexside", theirs.crossings),
    )
