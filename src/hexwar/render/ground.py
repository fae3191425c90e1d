"""The layers of terrain, hex grid, hex numbers, ways off the map and place names."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hexwar.render.frame import Frame
from hexwar.render.markup import (
    INK,
    PAPER,
    group,
    line,
    plate,
    plate_width,
    polyline,
    shape,
    text,
    text_width,
)

_SHORE = "#4b7fa3"
_ENTRANCE = "#4d4a63"
_NAME_LETTERS = 13


def terrain(frame: Frame) -> Iterator[Element]:
    """Yield each hex in its terrain's colour."""
    for name, colour in frame.board.key.terrain.items():
        if hexes := frame.hexes & frame.board.hexes(name):
            yield shape(frame.hexagons(hexes), colour, stroke=colour, data_terrain=name)


def grid(frame: Frame) -> Iterator[Element]:
    """Yield every hexside, with the shore and the edge of the picture picked out."""
    inner: list[str] = []
    shore: list[str] = []
    edge: list[str] = []
    land = frame.board.land
    for hex in frame.hexes:
        for other, start, end in frame.sides(hex):
            if other is None or other not in frame.hexes:
                edge.append(polyline(start, end))
            elif hex < other:
                (inner if (hex in land) == (other in land) else shore).append(polyline(start, end))
    yield line("".join(inner), INK, 0.7, opacity="0.28")
    yield line("".join(shore), _SHORE, 2.2)
    yield line("".join(edge), INK, 1.4, opacity="0.7")


def numbers(frame: Frame) -> Iterator[Element]:
    """Yield each hex's number, placed above any counter, and outlined to show over a road."""
    for name, colour in frame.board.key.terrain.items():
        hexes = frame.hexes & frame.board.hexes(name)
        yield group(
            (text(hex, frame.centres[hex] - 24.5j, 7.5) for hex in hexes),
            text_anchor="middle",
            fill_opacity="0.7",
            stroke=colour,
            stroke_width=2.6,
            paint_order="stroke",
        )


def entrances(frame: Frame) -> Iterator[Element]:
    """Yield a label and a bar along the map's edge for each box that touches the map."""
    for box in frame.board.boxes.values():
        if hexes := list(frame.hexes & box.touches):
            sides = (side for hex in hexes for side in frame.sides(hex))
            edge = "".join(polyline(start, end) for other, start, end in sides if other is None)
            words = box.name.replace("_", " ")
            middle = frame.centres[hexes[len(hexes) // 2]] - 15j
            at = _kept_inside(frame, middle, plate_width(words, 8))
            parts = [line(edge, _ENTRANCE, 5), *plate(words, at, 8, PAPER, fill=_ENTRANCE)]
            yield group(parts, data_box=box.name)


def names(frame: Frame) -> Iterator[Element]:
    """Yield the names of places at the foot of their hexes, and of waters across theirs."""
    for hex in frame.hexes:
        if name := frame.board[hex].name:
            draw = _place_name if hex in frame.board.land else _water_name
            yield group(draw(frame, frame.centres[hex], name), text_anchor="middle")


def _place_name(frame: Frame, centre: complex, name: str) -> Iterator[Element]:
    # Two lines, set smaller, just fit between a counter and the number of the hex below.
    lines = _two_lines_at_most(name)
    size, first = (9, centre + 31j) if len(lines) == 1 else (7.8, centre + 30j)
    for row, words in enumerate(lines):
        yield text(
            words,
            _kept_inside(frame, first + row * size * 1j, text_width(words, size)),
            size,
            font_weight="bold",
            stroke=PAPER,
            stroke_width=2.4,
            stroke_opacity="0.85",
            paint_order="stroke",
        )


def _two_lines_at_most(name: str) -> list[str]:
    words = name.split()
    if len(name) <= _NAME_LETTERS or len(words) < 2:
        return [name]
    breaks = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(breaks, key=lambda lines: max(map(len, lines)))


def _water_name(frame: Frame, centre: complex, name: str) -> Iterator[Element]:
    at = _kept_inside(frame, centre + 6j, text_width(name, 19))
    yield text(name, at, 17, font_style="italic", letter_spacing=1.5, fill=_SHORE)


def _kept_inside(frame: Frame, middle: complex, width: float) -> complex:
    half = min(width, frame.width) / 2
    return complex(min(max(middle.real, half), frame.width - half), middle.imag)
