"""Counters, and the layer of stacks on the map."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from hexwar.pieces import Face, Unit, Units
from hexwar.render.frame import Frame
from hexwar.render.markup import INK, element, fitted, group, rectangle, text, tooltip
from hexwar.render.symbols import symbol

SIDE = 44
MARK_HEIGHT = 9

_CORNER = -SIDE / 2 * (1 + 1j)
_WHITE = "#ffffff"
_MARK = "#ffd84a"
_STACK_STEP = 3.5
_STACK_SPREAD = 9.0
_RGB = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)


def stacks(frame: Frame, units: Units[Unit]) -> Iterator[Element]:
    """Yield each hex's units as a pile, the first on top, with a count if there are several."""
    occupied = [hex for hex in frame.hexes if units.at(hex)]
    # From the foot of the page up, so that no stack covers the marks that hang from another.
    for hex in sorted(occupied, key=lambda hex: -frame.centres[hex].imag):
        yield group(_pile(units.at(hex)), frame.centres[hex], data_hex=hex)


def counter(unit: Unit, at: complex, *, marked: bool = True) -> Element:
    """Return one counter, centred on a point. Its marks hang below it."""
    face = unit.face()
    about = tooltip(counter_title(unit.id, face))
    parts = [about, *counter_face(face), *counter_marks(face.marks if marked else ())]
    return group(parts, at, text_anchor="middle", data_unit=unit.id)


def counter_title(id: str, face: Face) -> str:
    """Return a counter's id, values and marks as one line of text."""
    notes = [face.values, "reduced" if face.reduced else "", *face.marks]
    return ", ".join(filter(None, [f"{id}: {face.label}", *notes]))


def _pile(units: Sequence[Unit]) -> Iterator[Element]:
    below = len(units) - 1
    step = min(_STACK_STEP, _STACK_SPREAD / max(below, 1)) * (1 - 0.5j)
    top = -step * below / 2
    for depth in range(below, -1, -1):
        yield counter(units[depth], top + step * depth, marked=depth == 0)
    if below:
        at = top + SIDE / 2 + 1 - 2j
        yield element("circle", cx=at.real, cy=at.imag, r=6, stroke=_WHITE)
        yield text(
            str(len(units)), at + 3j, 8, fill=_WHITE, font_weight="bold", text_anchor="middle"
        )


def counter_face(face: Face) -> Iterator[Element]:
    """Yield a counter's face, without its marks, centred on the origin."""
    ink = _ink_on(face.colour)
    yield rectangle(_CORNER + 1.5 + 1.5j, SIDE, SIDE, rx=3, opacity="0.4")
    yield rectangle(_CORNER, SIDE, SIDE, rx=3, fill=face.colour, stroke=INK, stroke_width=0.8)
    if face.reduced:
        stripe = _CORNER.real + 0.4 + 9j
        yield rectangle(stripe, SIDE - 0.8, 10.5, fill=_WHITE, opacity="0.85", class_="reduced")
    yield text(face.label, -14.8j, fitted(face.label, 7, SIDE - 2), fill=ink)
    if face.size:
        yield text(face.size, -8.4j, fitted(face.size, 6, SIDE - 4), fill=ink, font_weight="bold")
    yield group(symbol(face.symbol), 0.2j)
    if face.values:
        size = fitted(face.values, 11, SIDE - 4)
        yield text(face.values, 18.3j, size, fill=INK if face.reduced else ink, font_weight="bold")


def counter_marks(marks: Sequence[str]) -> Iterator[Element]:
    """Yield the marks that hang below a counter at the origin."""
    for row, mark in enumerate(marks):
        top = (SIDE / 2 - 1 + row * MARK_HEIGHT) * 1j
        yield rectangle(top - 19, 38, MARK_HEIGHT, rx=2, fill=_MARK, stroke=INK, stroke_width=0.5)
        yield text(mark, top + 6.8j, fitted(mark, 7, 36))


def _ink_on(colour: str) -> str:
    """Return the colour for text: white on a dark counter, and black on any other."""
    if not _RGB.fullmatch(colour):
        return INK
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    return _WHITE if 0.299 * red + 0.587 * green + 0.114 * blue < 125 else INK
