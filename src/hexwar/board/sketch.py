"""A few hexes made up for a position."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from attrs import field, frozen

from hexwar.board.board import Ground, Layout
from hexwar.board.key import MapKey
from hexwar.errors import PositionError, UnknownName
from hexwar.grid import Grid, Hex, Numbering, hexside
from hexwar.values import FrozenMap

_ERASE = "none"


def _words(hexes: Mapping[str, str]) -> FrozenMap[str, str]:
    return FrozenMap(hexes)


def _chains(hexsides: Mapping[str, str | Sequence[str]]) -> FrozenMap[str, tuple[str, ...]]:
    return FrozenMap(
        (feature, tuple(chains.split() if isinstance(chains, str) else chains))
        for feature, chains in hexsides.items()
    )


@frozen
class Sketch:
    """A small made-up map for a position, or some changes to the game's own map.

    Attributes:
        area: Two corners of plain ground, as in `"0101-0808"`. If empty, the game's map is used.
        hexes: The terrain and tags of some hexes, as in `{"0303": "hill city"}`.
        hexsides: Chains of hexes with a feature between each pair, as in
            `{"river": "0303/0304", "road": "0101/0102/0103"}`. The feature `none` first erases what
            the game's map has there.
    """

    area: str = ""
    hexes: FrozenMap[str, str] = field(factory=dict, converter=_words)
    hexsides: FrozenMap[str, tuple[str, ...]] = field(factory=dict, converter=_chains)

    def layout(self, numbering: Numbering, key: MapKey, printed: Layout) -> Layout:
        """Return the map that this sketch describes."""
        if self.area:
            grid = Grid.rectangle(numbering, *numbering.area(self.area))
            hexes, sides = dict.fromkeys(grid.hexes, Ground(key.plain)), {}
        else:
            grid = Grid(numbering, printed.hexes)
            hexes, sides = dict(printed.hexes), dict(printed.hexsides)
        for number, words in self.hexes.items():
            hex = grid.resolve(number)
            hexes[hex] = _ground(hex, words.split(), key, hexes[hex].name)
        for feature in sorted(self.hexsides, key=lambda feature: feature != _ERASE):
            if feature != _ERASE and feature not in key.features:
                raise UnknownName("hexside feature", feature, key.features)
            for chain in self.hexsides[feature]:
                if "/" not in chain:
                    raise PositionError(
                        f"{feature}: write a hexside as two hexes with / between, not {chain!r}"
                    )
                for a, b in pairwise(map(grid.resolve, chain.split("/"))):
                    if grid.direction(a, b) is None:
                        raise PositionError(f"{feature}: hexes {a} and {b} do not touch")
                    before = sides.pop(hexside(a, b), frozenset())
                    if feature != _ERASE:
                        sides[hexside(a, b)] = before | {feature}
        return Layout(hexes, sides)


def _ground(hex: Hex, words: list[str], key: MapKey, name: str) -> Ground:
    for word in words:
        if word not in key.terrain and word not in key.tags:
            raise UnknownName("terrain or tag", word, (*key.terrain, *key.tags))
    terrain, *others = [word for word in words if word in key.terrain] or [key.plain]
    if others:
        raise PositionError(f"{hex} can have only one terrain, not {terrain} and {others[0]}")
    return Ground(terrain, frozenset(word for word in words if word in key.tags), name)
