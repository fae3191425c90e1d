"""Zones of control. What a zone does is a `Hindrance`."""

from hexwar.grid import Crossings, Grid, HexSet


def zone_of_control(grid: Grid, *groups: tuple[HexSet, Crossings]) -> HexSet:
    """The joint zone of some groups: each is the hexes it holds and the hexsides it sees over."""
    zone = grid.nowhere
    for hexes, extends in groups:
        zone |= extends.leading_from(hexes)
    return zone
