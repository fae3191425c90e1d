"""A map: ground in each hex, features on the hexsides, and boxes off the map."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from hexwar.board.key import MapKey
from hexwar.board.plain import plain_board
from hexwar.errors import UnknownName
from hexwar.grid import Crossings, Hex, HexSet, Hexside, Numbering, hexside
from hexwar.grid.grid import shared_grid
from hexwar.provenance import Provenance

_NOTHING: frozenset[str] = frozenset()


class Ground(NamedTuple):
    """What is in one hex: its `terrain`, its `tags` such as a town, and its `name`."""

    terrain: str
    tags: frozenset[str] = _NOTHING
    name: str = ""


class Box(NamedTuple):
    """A place off the map, with a `name`. Units can move between it and the hexes it `touches`."""

    name: str
    touches: tuple[Hex, ...] = ()


class Layout(NamedTuple):
    """A map as plain data, from which a `Board` is built.

    Attributes:
        hexes: The `Ground` of each hex.
        hexsides: The features of each hexside that has any.
        provenance: Where the map comes from.
    """

    hexes: Mapping[Hex, Ground]
    hexsides: Mapping[Hexside, frozenset[str]]
    provenance: Provenance = Provenance.USER


class _Indexes(dict[str, int]):
    """Each place's index, in any spelling that `Board.resolve` takes."""

    def __init__(self, board: "Board") -> None:
        super().__init__(board.index)
        self._board = board

    def __missing__(self, place: str) -> int:
        return self[self._board.resolve(place)]


class Board:
    """A map that never changes: hexes with their terrain, hexsides, and boxes off the map.

    `board[hex]` gives a hex's `Ground`. A *place* is a hex or a box.

    Attributes:
        grid: The hexes' geometry.
        key: The terrain, features and tags that the map may have.
        layout: The data from which the board was built.
        land: The hexes that are not water.
        places: Every hex and box, by its index. An unused index has an empty string.
        provenance: Where the map comes from.
    """

    def __init__(
        self, numbering: Numbering, key: MapKey, layout: Layout, boxes: Iterable[Box] = ()
    ) -> None:
        self.key = key
        self.layout = layout
        self.provenance = layout.provenance
        self.grid = shared_grid(numbering, tuple(layout.hexes))
        self.boxes = {
            box.name: Box(box.name, tuple(hex for hex in box.touches if hex in self.grid))
            for box in boxes
        }
        self.places = [*self.grid.numbers, *self.boxes]
        self.index = {place: index for index, place in enumerate(self.places) if place}
        self.index_of = _Indexes(self).__getitem__
        self._features: dict[tuple[str, str], frozenset[str]] = {}
        for (a, b), features in layout.hexsides.items():
            self._features[a, b] = self._features[b, a] = features
        self._neighbours = {hex: self.grid.neighbours(hex) for hex in layout.hexes}
        for box in self.boxes.values():
            self._neighbours[box.name] = box.touches
            for hex in box.touches:
                self._neighbours[hex] += (box.name,)
        self.box_mask = (1 << len(self.places)) - (1 << len(self.grid.numbers))
        # The hexes that each box touches, by the box's index.
        self.box_mouths = {
            self.index[name]: self.grid.set(touches)
            for name, touches in self.boxes.values()
            if touches
        }
        self._hexes = {
            word: self.grid.set(
                hex
                for hex, (terrain, tags, _) in layout.hexes.items()
                if word == terrain or word in tags
            )
            for word in (*key.terrain, *key.tags)
        }
        self._crossings = {
            feature: self.grid.across(side for side, on in layout.hexsides.items() if feature in on)
            for feature in key.features
        }
        self._unions: dict[tuple[str, ...], HexSet] = {}
        self.land = ~self.hexes(*key.water)

    def resolve(self, place: str | int) -> str:
        """Return the standard name of a hex or a box, or raise `UnknownName`."""
        if place in self.index:
            return str(place)
        try:
            return self.grid.resolve(place)
        except UnknownName:
            raise UnknownName("hex", place, self.index) from None

    def __getitem__(self, hex: Hex) -> Ground:
        return self.layout.hexes.get(hex) or self.layout.hexes[self.grid.resolve(hex)]

    def features(self, a: str, b: str) -> frozenset[str]:
        """Return the features, such as a river or a road, on the hexside between two places."""
        return self._features.get((a, b), _NOTHING)

    def neighbours(self, place: str) -> tuple[str, ...]:
        """Return the places that touch this one, boxes included."""
        return self._neighbours.get(place) or self._neighbours[self.resolve(place)]

    def hexes(self, *words: str) -> HexSet:
        """Return the hexes that have any of these terrains or tags."""
        found = self._unions.get(words)
        if found is None:
            found = self.grid.nowhere
            for word in words:
                if word not in self._hexes:
                    raise UnknownName("terrain or tag", word, self._hexes)
                found |= self._hexes[word]
            self._unions[words] = found
        return found

    def crossings(self, *features: str) -> Crossings:
        """Return the steps, either way, over hexsides that have any of these features."""
        found = Crossings(self.grid)
        for feature in features:
            if feature not in self._crossings:
                raise UnknownName("hexside feature", feature, self._crossings)
            found |= self._crossings[feature]
        return found

    def hexsides(self, *features: str) -> list[Hexside]:
        """Return the hexsides that have any of these features."""
        return sorted({hexside(*step) for step in self.crossings(*features)})

    def to_plain(self) -> dict[str, Any]:
        """Return the map as data for `json.dumps`: hexes with their centres, hexsides and boxes.

        The unit of length is the distance from a hex's centre to a corner, and y runs downward.
        """
        return plain_board(self)

    def _repr_svg_(self) -> str:
        from hexwar.render import svg

        return svg(self)
