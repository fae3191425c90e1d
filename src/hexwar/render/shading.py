"""An overlay as plain data, and the layers that draw it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexwar.grid import Hex
from hexwar.pieces import Unit, Units
from hexwar.render.frame import SAMPLE, Frame
from hexwar.render.markup import INK, PAPER, group, line, plate, plate_width, polyline, shape

_RING = 0.9
_LABEL_SIZE = 11


class Tint(NamedTuple):
    """Hexes that are filled with a colour. The key lists the tint if it has a `meaning`."""

    meaning: str
    colour: str
    hexes: tuple[Hex, ...]
    opacity: float


class Lines(NamedTuple):
    """Lines in one style. Each course is a list of stops.

    A stop is one hex, for its centre, or two hexes, for the middle of the side between them.
    """

    meaning: str
    colour: str
    courses: tuple[tuple[tuple[Hex, ...], ...], ...]
    width: float


class Rings(NamedTuple):
    """Hexes picked out with a border."""

    meaning: str
    colour: str
    hexes: tuple[Hex, ...]


class Overlay(NamedTuple):
    """Colours, lines and labels to draw over a map.

    Make one with a function of `hexwar.render.overlays`.

    Attributes:
        title: The heading of its key.
        tints: Groups of hexes that are filled with a colour.
        lines: Groups of lines, each with its `meaning`, `colour`, `courses` and `width`.
        rings: Groups of hexes that have a coloured border.
        labels: Pairs of a hex and the text that is printed in it.
    """

    title: str
    tints: tuple[Tint, ...] = ()
    lines: tuple[Lines, ...] = ()
    rings: tuple[Rings, ...] = ()
    labels: tuple[tuple[Hex, str], ...] = ()


def tints(frame: Frame, overlays: Sequence[Overlay]) -> Iterator[Element]:
    """Yield the coloured hexes, which lie on the terrain and under everything else."""
    for tint in (tint for overlay in overlays for tint in overlay.tints):
        if outlines := frame.hexagons(_shown(frame, tint.hexes)):
            yield shape(outlines, tint.colour, opacity=str(tint.opacity), data_tint=tint.meaning)


def strokes(frame: Frame, overlays: Sequence[Overlay]) -> Iterator[Element]:
    """Yield the lines and rings, which lie under names and counters."""
    for overlay in overlays:
        for lines in overlay.lines:
            if legs := "".join(dict.fromkeys(_legs(frame, lines))):
                yield group(_outlined(legs, lines.colour, lines.width), data_lines=lines.meaning)
        for rings in overlay.rings:
            if borders := frame.hexagons(_shown(frame, rings.hexes), _RING):
                yield group(_outlined(borders, rings.colour, 3.5), data_rings=rings.meaning)


def labels(frame: Frame, overlays: Sequence[Overlay], units: Units[Unit]) -> Iterator[Element]:
    """Yield the labels: in the middle of an empty hex, or at the left edge of a counter."""
    for row, overlay in enumerate(overlay for overlay in overlays if overlay.labels):
        for number, words in overlay.labels:
            if (hex := frame.board.grid.resolve(number)) not in frame.hexes:
                continue
            width = plate_width(words, _LABEL_SIZE)
            at = frame.centres[hex] + row * 15j - (min(21 + width / 2, 40) if units.at(hex) else 0)
            parts = plate(words, 0, _LABEL_SIZE, INK, fill=PAPER, opacity="0.9")
            yield group(parts, at, data_label=hex)


def samples(frame: Frame, overlay: Overlay) -> Iterator[tuple[str, list[Element]]]:
    """Yield each meaning in an overlay, with a sample for the key."""
    small = frame.hexagon(size=SAMPLE)
    for meaning, colour, hexes, opacity in overlay.tints:
        if meaning and hexes:
            yield meaning, [shape(small, colour, opacity=str(opacity)), line(small, INK, 0.6)]
    for lines in overlay.lines:
        if any(_legs(frame, lines)):
            yield lines.meaning, _outlined(polyline(-12, 12), lines.colour, lines.width)
    for rings in overlay.rings:
        if _shown(frame, rings.hexes):
            yield rings.meaning, [line(small, rings.colour, 2.5)]


def _shown(frame: Frame, hexes: Sequence[Hex]) -> list[Hex]:
    return list(frame.hexes & map(frame.board.grid.resolve, hexes))


def _legs(frame: Frame, lines: Lines) -> Iterator[str]:
    """Yield each leg that lies in the frame. One that leaves it stops halfway."""
    resolve = frame.board.grid.resolve
    for leg in (leg for course in lines.courses for leg in pairwise(course)):
        ends = [sum(frame.centres[resolve(hex)] for hex in stop) / len(stop) for stop in leg]
        inside = [end for end, stop in zip(ends, leg, strict=True) if frame.hexes & stop]
        if inside:
            yield polyline(*inside, *([sum(ends) / 2] if len(inside) == 1 else []))


def _outlined(course: str, colour: str, width: float) -> list[Element]:
    return [line(course, PAPER, width + 2.4, opacity="0.8"), line(course, colour, width)]
