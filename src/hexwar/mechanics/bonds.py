"""Bonds: links between friendly stacks two hexes apart, which the enemy may not cross."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hexwar.grid import Crossings, Grid, Hex, HexSet
from hexwar.values import map_cache


class Bond(NamedTuple):
    """A link between two friendly stacks two hexes apart, which the enemy may not cross.

    Attributes:
        ends: Where the two stacks are.
        between: The one hex that the bond runs through, or the two whose hexside it runs along.
    """

    ends: tuple[str, str]
    between: tuple[Hex, ...]


class Bonds(NamedTuple):
    """All of one side's bonds.

    Attributes:
        each: Every `Bond`.
        hexes: The hexes that they close to the enemy.
        crossings: The steps over hexsides that they close to the enemy.
    """

    each: tuple[Bond, ...]
    hexes: HexSet
    crossings: Crossings


def find_bonds(
    anchors: HexSet,
    enemies: HexSet,
    holds: Callable[[Bond], bool] = lambda bond: True,
    further: Iterable[Bond] = (),
) -> Bonds:
    """Return the bonds between the stacks in `anchors`, and any `further` ones.

    A bond counts only if `holds` accepts it. It is broken if `enemies` stand in every hex between
    its ends.
    """
    grid = anchors.grid
    broken = set(enemies)
    bonds = tuple(
        bond
        for bond in (*_pairs(grid, anchors), *further)
        if not broken.issuperset(bond.between) and holds(bond)
    )
    return Bonds(
        bonds,
        grid.set(bond.between[0] for bond in bonds if len(bond.between) == 1),
        grid.across((bond.between[0], bond.between[1]) for bond in bonds if len(bond.between) == 2),
    )


@map_cache(64)
def _pairs(grid: Grid, anchors: HexSet) -> list[Bond]:
    """Return a bond for each pair of anchors that are two hexes apart."""
    ends = set(anchors)
    gaps: dict[tuple[str, str], list[Hex]] = {}
    for anchor in anchors:
        touching = grid.neighbours(anchor)
        for gap in touching:
            for other in grid.neighbours(gap):
                if other > anchor and other in ends and other not in touching:
                    gaps.setdefault((anchor, other), []).append(gap)
    return [
        Bond(pair, tuple(between))
        for pair, between in gaps.items()
        if len(between) == 2
        or grid.direction(pair[0], between[0]) == grid.direction(between[0], pair[1])
    ]
