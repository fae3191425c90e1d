"""The layers of hex tags: towns, ports and the like, and outlined areas."""

from collections.abc import Iterator
from itertools import cycle
from xml.etree.ElementTree import Element

from hexwar.board import Badge, Board
from hexwar.grid import Hex
from hexwar.render.frame import Frame
from hexwar.render.markup import INK, PAPER, group, line, polyline, shape

_FILLED = {
    "dot": "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
    "blocks": "M-13-9h8v7h-8ZM-3-13h7v11h-7ZM6-8h8v6h-8ZM-11 1h9v7h-9ZM0 1h6v11h-6ZM8 1h6v7h-6Z",
    "trees": "M-17 8l6-13 6 13ZM-6-1l6-13 6 13ZM5 8l6-13 6 13ZM-5 15l5-11 5 11Z",
    "star": "M0-8 2-2.6 7.6-2.5 3.2 1 4.7 6.5 0 3.3-4.7 6.5-3.2 1-7.6-2.5-2-2.6Z",
    "cross": "M-1.2-7h2.4v4l6 3v2l-6-1v3l2 2v1h-6.4v-1l2-2v-3l-6 1v-2l6-3Z",
    "flag": "M-5-8h1.8l10 4-10 4v8h-1.8Z",
}
_ANCHOR = "M0-4V6.5M-3-2H3M-5.5 2Q-4.5 6.5 0 6.5T5.5 2M0-4a1.5 1.5 0 1 1 .1 0"
_SETTLEMENTS = ("dot", "blocks")
_CENTRED = (*_SETTLEMENTS, "trees")
# Beside a counter, so that these stay in sight when the hex is occupied.
_SIDE_SPOTS = (-30 + 0j, 30 + 0j, -25 - 16j, 25 - 16j, -25 + 16j, 25 + 16j)
_AREA_INSET = 0.12


def badges(frame: Frame) -> Iterator[Element]:
    """Yield each tag's icon in its hex."""
    for hex in frame.hexes:
        spots, tags = cycle(_SIDE_SPOTS), frame.board[hex].tags
        for name, badge in frame.board.key.tags.items():
            if name in tags and badge.shape not in ("area", "none"):
                at = frame.centres[hex] + (0 if badge.shape in _CENTRED else next(spots))
                yield group(icon(badge), at, data_tag=name)


def areas(frame: Frame) -> Iterator[Element]:
    """Yield a dotted line just inside each area's border, so that it hides no river."""
    for name, badge in frame.board.key.tags.items():
        if badge.shape != "area":
            continue
        inside, border = frame.board.hexes(name), []
        for hex in inside & frame.hexes:
            for other, start, end in frame.sides(hex):
                if other and other not in inside:
                    ends = (at + (frame.centres[hex] - at) * _AREA_INSET for at in (start, end))
                    border.append(polyline(*ends))
        if border:
            yield group([_dotted("".join(border), badge.colour)], data_tag=name)


def icon(badge: Badge) -> list[Element]:
    """Return a badge, drawn around the origin."""
    if badge.shape == "area":
        return [_dotted("M-14 0H15", badge.colour)]
    if badge.shape == "anchor":
        return [line(_ANCHOR, PAPER, 3.6), line(_ANCHOR, badge.colour, 1.6)]
    outline = _FILLED[badge.shape]
    return [line(outline, PAPER, 2.2), shape(outline, badge.colour)]


def is_settled(board: Board, hex: Hex) -> bool:
    """Return whether a town or a city is drawn in a hex."""
    tags = board.key.tags
    return any(tags[tag].shape in _SETTLEMENTS for tag in board[hex].tags if tag in tags)


def _dotted(course: str, colour: str) -> Element:
    dots = [line(course, INK, 4.6, opacity="0.7"), line(course, colour, 3.2)]
    return group(dots, stroke_dasharray="0.1 7")
