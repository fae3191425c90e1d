"""What stands around the map: the heading, the legend, and trays of counters."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element

from hexwar.pieces import Unit, Units
from hexwar.render.badges import icon
from hexwar.render.counters import MARK_HEIGHT, SIDE, counter
from hexwar.render.features import stroked
from hexwar.render.frame import SAMPLE, Frame
from hexwar.render.markup import (
    INK,
    Block,
    fitted,
    group,
    letters_in,
    polyline,
    rectangle,
    shape,
    text,
    text_width,
)

_FAINT = "#6b6456"
_TRAY = "#ebe5d3"
_PADDING = 6


def flow(blocks: Iterable[Block], width: float, gap: float = 8) -> Block:
    """Lay out blocks from left to right like words, in as many rows as they need."""
    placed: list[Element] = []
    x = top = right = bottom = 0.0
    for block in blocks:
        if x and x + block.width > width:
            x, top = 0, bottom + gap
        placed.append(group([block.drawing], complex(x, top)))
        right, bottom = max(right, x + block.width), max(bottom, top + block.height)
        x += block.width + gap
    return Block(group(placed), right, bottom)


def heading(title: str, note: str, width: float) -> Block:
    """Return a title line, and a note in small print below it."""
    size = fitted(title, 22, width * 0.92)
    lines, height = (
        ([text(title, size * 1j, size, font_weight="bold")], size + 4) if title else ([], 0)
    )
    for words in wrap(note, letters_in(width, 11)):
        height += 15
        lines.append(text(words, height * 1j, 12, fill=_FAINT, font_style="italic"))
    return Block(group(lines, class_="heading"), width, height)


def legend(frame: Frame, width: float) -> Block:
    """Return the key to whatever the frame shows."""
    samples = ((name.replace("_", " "), sample) for name, sample in _samples(frame))
    return key_to("Key", samples, width)


def key_to(title: str, samples: Iterable[tuple[str, Iterable[Element]]], width: float) -> Block:
    """Return a key of meanings and their samples. Each sample is drawn around the origin."""
    entries = []
    for words, sample in samples:
        drawing = group([group(sample, 16 + 15j), text(words, 38 + 19j, 12)])
        entries.append(Block(drawing, 46 + text_width(words, 12), 30))
    return _section(title, entries or [Block(group(()), 0, 0)], width)


def boxes(frame: Frame, units: Units[Unit], width: float) -> Block:
    """Return the units in each box off the map."""
    trays = [
        _tray(box.replace("_", " "), units.at(box), width)
        for box in frame.board.boxes
        if units.at(box)
    ]
    return _section("Off the map", trays, width)


def spread_stacks(frame: Frame, units: Units[Unit], width: float) -> Block:
    """Return each stack laid out, since the map shows only its top counter."""
    trays = [_tray(hex, units.at(hex), width) for hex in frame.hexes if len(units.at(hex)) > 1]
    return _section("Stacks", trays, width)


def _section(title: str, blocks: Sequence[Block], width: float) -> Block:
    if not blocks:
        return Block(group(()), 0, 0)
    body = flow(blocks, width)
    parts = [text(title, 13j, 13, font_weight="bold", fill=_FAINT), group([body.drawing], 20j)]
    return Block(group(parts, data_section=title), width, body.height + 20)


def _samples(frame: Frame) -> Iterator[tuple[str, Iterable[Element]]]:
    board, key = frame.board, frame.board.key
    small_hex = frame.hexagon(size=SAMPLE)
    for name, colour in key.terrain.items():
        if board.hexes(name) & frame.hexes:
            yield name, [shape(small_hex, colour, stroke=INK, stroke_width=0.6)]
    for name, stroke in key.features.items():
        if board.crossings(name).out_of(frame.hexes):
            yield name, stroked(stroke, polyline(-13, 13), [(-13, 13)])
    for name, badge in key.tags.items():
        if badge.shape != "none" and board.hexes(name) & frame.hexes:
            yield name, icon(badge)


def _tray(label: str, units: Sequence[Unit], width: float) -> Block:
    middle = SIDE / 2 * (1 + 1j)
    counters = [
        Block(counter(unit, middle), SIDE, SIDE + MARK_HEIGHT * len(unit.face().marks))
        for unit in units
    ]
    inner = width - 2 * _PADDING
    body, size = flow(counters, inner, gap=5), fitted(label, 11, inner)
    across = max(body.width, text_width(label, size) * 1.1) + 2 * _PADDING
    down = body.height + 20 + _PADDING
    parts = [
        rectangle(0, across, down, rx=4, fill=_TRAY, stroke=_FAINT, stroke_width=0.7),
        text(label, _PADDING + 14j, size, font_weight="bold"),
        group([body.drawing], _PADDING + 20j),
    ]
    return Block(group(parts, data_tray=label), across, down)
