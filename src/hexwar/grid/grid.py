"""A finite set of numbered hexes."""

from collections.abc import Iterable
from typing import TypeAlias

from hexwar.errors import UnknownName, UsageError
from hexwar.grid.axial import DIRECTIONS, Axial
from hexwar.grid.numbering import Numbering
from hexwar.grid.sets import Crossings, HexSet
from hexwar.values import map_cache

Hex: TypeAlias = str
"""A hex's printed number, such as `"2816"`."""

Hexside: TypeAlias = tuple[Hex, Hex]
"""The edge between two adjacent hexes, as their numbers with the lower first."""


def hexside(a: Hex, b: Hex) -> Hexside:
    """Return the hexside between two hexes, whichever is given first."""
    return (a, b) if a < b else (b, a)


class Grid:
    """The hexes of one map, with their neighbours and distances. It knows no terrain.

    Each hex has an index in a padded axial layout, so that a step in one direction always adds
    the same offset, and a whole set of hexes takes that step with one bit shift.

    Attributes:
        hexes: Every hex, as a `HexSet`.
        nowhere: The empty `HexSet`.
        crossings: Every step from a hex to its neighbour.
    """

    def __init__(self, numbering: Numbering, hexes: Iterable[Hex]) -> None:
        self.numbering = numbering
        self._axial = {hex: numbering.parse(hex) for hex in hexes}
        self._named = {axial: hex for hex, axial in self._axial.items()}
        if len(self._named) != len(self._axial):
            raise UsageError("two numbers name the same hex")
        lowest_q = min((q for q, _ in self._named), default=0)
        lowest_r = min((r for _, r in self._named), default=0)
        width = max((r for _, r in self._named), default=0) - lowest_r + 3
        self.index = {
            hex: (q - lowest_q) * width + r - lowest_r
            for (q, r), hex in sorted(self._named.items())
        }
        self.numbers = [""] * (max(self.index.values(), default=0) + 1)
        for hex, index in self.index.items():
            self.numbers[index] = hex
        self.offsets = tuple(dq * width + dr for dq, dr in DIRECTIONS)
        self._directions = {offset: direction for direction, offset in enumerate(self.offsets)}
        self._neighbours = {
            hex: tuple(filter(None, (self._named.get(near) for near in axial.neighbours())))
            for hex, axial in self._axial.items()
        }
        self.hexes = self.set(self.index)
        self.nowhere = HexSet(self)
        self.crossings = Crossings(self, [self.hexes.mask] * 6).into(self.hexes)

    @classmethod
    def rectangle(cls, numbering: Numbering, first: Hex, last: Hex) -> "Grid":
        """Return a grid of the hexes between two opposite corners."""
        corners = [numbering.column_and_row(numbering.parse(hex)) for hex in (first, last)]
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        return cls(
            numbering, (numbering.format(numbering.axial(c, r)) for c in columns for r in rows)
        )

    def __contains__(self, hex: object) -> bool:
        return hex in self.index

    def resolve(self, number: str | int) -> Hex:
        """Return a hex's standard number, such as `0101` for `101`, or raise `UnknownName`.

        Where sheets overlap, it also takes the hex's number on the other sheet.
        """
        if number in self.index:
            return str(number)
        try:
            return self._named[self.numbering.parse(number)]
        except LookupError:
            raise UnknownName("hex", number, self.index) from None

    def axial(self, hex: Hex) -> Axial:
        """Return a hex's axial coordinates."""
        return self._axial.get(hex) or self._axial[self.resolve(hex)]

    def at(self, axial: Axial) -> Hex | None:
        """Return the hex at these coordinates, or None if it is off the map."""
        return self._named.get(axial)

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """Return the adjacent hexes that are on the map."""
        return self._neighbours.get(hex) or self._neighbours[self.resolve(hex)]

    def direction(self, origin: Hex, target: Hex) -> int | None:
        """Return the direction, 0 to 5, from `origin` to `target`; None unless adjacent."""
        if origin not in self.index or target not in self.index:
            return None
        return self._directions.get(self.index[target] - self.index[origin])

    def distance(self, a: Hex, b: Hex) -> int:
        """Return the straight distance in hexes."""
        q, r = self._axial.get(a) or self.axial(a)
        s, t = self._axial.get(b) or self.axial(b)
        return (abs(q - s) + abs(r - t) + abs(q - s + r - t)) // 2

    def ring(self, hex: Hex, radius: int) -> tuple[Hex, ...]:
        """Return the hexes exactly `radius` away, in order around the centre."""
        return self._on_map(self.axial(hex).ring(radius))

    def within(self, hex: Hex, radius: int) -> HexSet:
        """Return the hexes at most `radius` away, the centre included."""
        return _disc(self, hex, radius)

    def line(self, a: Hex, b: Hex) -> tuple[Hex, ...]:
        """Return the hexes on the straight line between two, both included.

        Where it runs along a hexside at the map's edge, it takes the hex that is on the map.
        """
        start, end = self.axial(a), self.axial(b)
        sides = zip(start.line(end), start.line(end, other_side=True), strict=True)
        return self._on_map(usual if usual in self._named else other for usual, other in sides)

    def centre(self, hex: Hex, size: float = 1.0) -> tuple[float, float]:
        """Return a hex's centre on the page; see `Numbering.centre`."""
        return self.numbering.centre(self.axial(hex), size)

    def hexsides(self) -> list[Hexside]:
        """Return every hexside between two hexes of the map."""
        return [(a, b) for a in self.index for b in self._neighbours[a] if a < b]

    def set(self, places: Iterable[str | None]) -> HexSet:
        """Return a `HexSet` of these hexes. Anything that is not a hex of the map is left out."""
        mask = 0
        for index in map(self.index.get, places):  # type: ignore[arg-type]
            if index is not None:
                mask |= 1 << index
        return HexSet(self, mask)

    def across(self, hexsides: Iterable[tuple[Hex, Hex]]) -> Crossings:
        """Return the steps over these hexsides, in both directions."""
        return self.steps(step for a, b in hexsides for step in ((a, b), (b, a)))

    def steps(self, steps: Iterable[tuple[Hex, Hex]]) -> Crossings:
        """Return these `(origin, target)` pairs as `Crossings`, in that direction only."""
        masks = [0] * 6
        for origin, target in steps:
            direction = self.direction(origin, target)
            if direction is None:
                raise UsageError(f"hexes {origin} and {target} do not touch")
            masks[direction] |= 1 << self.index[origin]
        return Crossings(self, masks)

    def _on_map(self, hexes: Iterable[Axial]) -> tuple[Hex, ...]:
        return tuple(filter(None, map(self._named.get, hexes)))


@map_cache(1)
def shared_grid(numbering: Numbering, hexes: tuple[Hex, ...]) -> Grid:
    """Return the latest grid again if it is the same: a map's reader and its board both need it."""
    return Grid(numbering, hexes)


@map_cache(4096)
def _disc(grid: Grid, centre: Hex, radius: int) -> HexSet:
    """Lay a run of bits on each line of the layout that the disc crosses."""
    width, mask = grid.offsets[0], 0
    q, r = divmod(grid.index[grid.resolve(centre)], width)
    for line in range(max(q - radius, 0), min(q + radius, len(grid.numbers) // width) + 1):
        first = max(r - radius + max(q - line, 0), 0)
        last = min(r + radius - max(line - q, 0), width - 1)
        mask |= (1 << max(last - first + 1, 0)) - 1 << line * width + first
    return HexSet(grid, mask & grid.hexes.mask)
