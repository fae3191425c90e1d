"""The part of a board that is drawn, and where its hexes lie on the page."""

from collections.abc import Iterable

from hexwar.board import Board
from hexwar.errors import UsageError
from hexwar.grid import Hex, HexSet
from hexwar.render.markup import polygon

RADIUS = 40.0
"""Pixels from a hex's centre to a corner. A `Stroke`'s width is in the same pixels."""

SAMPLE = 0.36
"""The size of a hex in a key."""


class Frame:
    """The `hexes` of a board that a picture shows, with the top left of them all at the origin."""

    def __init__(self, board: Board, area: str | Iterable[Hex] | None = None) -> None:
        self.board = board
        self.hexes = _cropped(board, area)
        if not self.hexes:
            raise UsageError("the area to draw holds no hex of the map")
        grid = board.grid
        first = grid.axial(next(iter(self.hexes)))
        middle = complex(*grid.numbering.centre(first, RADIUS))
        self.outline = [complex(*at) - middle for at in grid.numbering.corners(first, RADIUS)]
        """A hex's corners, measured from its centre."""
        centres = {hex: complex(*grid.centre(hex, RADIUS)) for hex in grid.index}
        points = [centres[hex] + corner for hex in self.hexes for corner in self.outline]
        origin = complex(min(at.real for at in points), min(at.imag for at in points))
        self.width = max(at.real for at in points) - origin.real
        self.height = max(at.imag for at in points) - origin.imag
        self.centres = {hex: centre - origin for hex, centre in centres.items()}

    def hexagon(self, centre: complex = 0, size: float = 1) -> str:
        """Return the path data of a hexagon, `size` times as large as a hex."""
        return polygon(*(centre + corner * size for corner in self.outline))

    def hexagons(self, hexes: Iterable[Hex], size: float = 1) -> str:
        """Return the path data of some hexes."""
        return "".join(self.hexagon(self.centres[hex], size) for hex in hexes)

    def sides(self, hex: Hex) -> list[tuple[Hex | None, complex, complex]]:
        """Return, for each side of a hex, the hex beyond it or None, and the side's two ends."""
        grid, corners = self.board.grid, [self.centres[hex] + corner for corner in self.outline]
        beyond = map(grid.at, grid.axial(hex).neighbours())
        return [(other, corners[n - 1], corners[n]) for n, other in enumerate(beyond)]


def _cropped(board: Board, area: str | Iterable[Hex] | None) -> HexSet:
    grid, numbering = board.grid, board.grid.numbering
    if area is None:
        return grid.hexes
    if not isinstance(area, str):
        return grid.set(map(grid.resolve, area))
    # A corner need not be on the map, whose edge may be ragged.
    corners = [numbering.column_and_row(numbering.parse(hex)) for hex in numbering.area(area)]
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    places = {hex: numbering.column_and_row(grid.axial(hex)) for hex in grid.hexes}
    return grid.set(hex for hex, (c, r) in places.items() if c in columns and r in rows)
