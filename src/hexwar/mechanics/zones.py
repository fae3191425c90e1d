"""Zones of control. What a zone does is a `Hindrance`."""

from hexwar.grid import Crossings, Grid, HexSet


def zone_of_control(grid: Grid, *groups: tuple[HexSet, Crossings]) -> HexSet:
    """Return the hexes in the zones of control of some groups of units.

    Each group is a pair: the hexes that it stands in, and the steps over which its zones extend.
    """
    zone = grid.nowhere
    for hexes, extends in groups:
        zone |= extends.leading_from(hexes)
    return zone
