"""The layer of markers that lie on hexes."""

from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from hexwar.grid import Hex
from hexwar.pieces import Unit, Units
from hexwar.render.counters import MARK_HEIGHT, SIDE
from hexwar.render.frame import Frame
from hexwar.render.markup import PAPER, fitted, group, rectangle, text

_COLOUR = "#7a1f3d"
_WIDTH = 46


def markers(
    frame: Frame, marked: Mapping[Hex, Sequence[str]], units: Units[Unit]
) -> Iterator[Element]:
    """Yield each hex's markers: above its counters, or else below its number."""
    for hex in frame.hexes:
        if words := marked.get(hex):
            drop = 0 if units.at(hex) else len(words) * MARK_HEIGHT
            yield group(marker_labels(words), frame.centres[hex] + drop * 1j, data_markers=hex)


def marker_labels(words: Sequence[str]) -> Iterator[Element]:
    """Yield marker labels, piled upward from the top of a counter at the origin."""
    for row, word in enumerate(words, start=1):
        top = (1 - SIDE / 2 - row * MARK_HEIGHT) * 1j
        yield rectangle(
            top - _WIDTH / 2,
            _WIDTH,
            MARK_HEIGHT,
            rx=4,
            fill=_COLOUR,
            stroke=PAPER,
            stroke_width=0.5,
        )
        yield text(word, top + 6.8j, fitted(word, 7, _WIDTH), fill=PAPER, text_anchor="middle")
