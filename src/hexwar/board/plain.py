"""A board as plain data, for a front end to draw."""

from typing import TYPE_CHECKING, Any

from attrs import asdict

if TYPE_CHECKING:
    from hexwar.board.board import Board

_DECIMALS = 4


def plain_board(board: "Board") -> dict[str, Any]:
    """Return what `Board.to_plain` does."""
    grid, key = board.grid, board.key
    centres = {hex: complex(*grid.centre(hex)) for hex in grid.hexes}
    first = next(iter(centres))
    corners = [complex(*at) - centres[first] for at in grid.numbering.corners(grid.axial(first))]
    points = [centre + corner for centre in centres.values() for corner in corners]
    origin = complex(min(at.real for at in points), min(at.imag for at in points))
    size = _point(complex(max(at.real for at in points), max(at.imag for at in points)) - origin)
    return {
        "width": size["x"],
        "height": size["y"],
        "corners": [_point(corner) for corner in corners],
        "hexes": [_hex(board, hex, centre - origin) for hex, centre in centres.items()],
        "hexsides": [
            {"hexes": list(side), "features": sorted(features)}
            for side, features in sorted(board.layout.hexsides.items())
            if features
        ],
        "boxes": [{"name": name, "touches": list(hexes)} for name, hexes in board.boxes.values()],
        "key": {
            "terrain": dict(key.terrain),
            "features": {name: asdict(stroke) for name, stroke in key.features.items()},
            "tags": {name: asdict(badge) for name, badge in key.tags.items()},
            "water": list(key.water),
        },
        "provenance": str(board.provenance),
    }


def _hex(board: "Board", hex: str, centre: complex) -> dict[str, Any]:
    terrain, tags, name = board[hex]
    return {"hex": hex, **_point(centre), "terrain": terrain, "name": name, "tags": sorted(tags)}


def _point(at: complex) -> dict[str, float]:
    return {"x": round(at.real, _DECIMALS), "y": round(at.imag, _DECIMALS)}
