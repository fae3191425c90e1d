"""SVG as a tree of elements, so that no text can ever be read as markup.

A point is a complex number, `x + y * 1j`, with y downward.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

INK = "#26221c"
PAPER = "#f7f3e8"
FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans', sans-serif"
STYLE = {
    "xmlns": "http://www.w3.org/2000/svg",
    "font_family": FONTS,
    "fill": INK,
    "stroke_linecap": "round",
    "stroke_linejoin": "round",
}
"""The attributes of every drawing's root."""

# No font is embedded, so widths are estimated for the widest of those above.
_LETTER_WIDTH = 0.62
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Block(NamedTuple):
    """A drawing whose top left corner is at the origin."""

    drawing: Element
    width: float
    height: float


def element(tag: str, children: Iterable[Element] = (), /, **attributes: object) -> Element:
    """Return an element. `stroke_width` stands for `stroke-width` and `class_` for `class`."""
    made = Element(tag)
    made.extend(list(children))
    for name, value in attributes.items():
        if value is not None:
            written = _number(value) if isinstance(value, float) else str(value)
            made.set(name.rstrip("_").replace("_", "-"), written)
    return made


def group(children: Iterable[Element], at: complex = 0, **attributes: object) -> Element:
    """Return a group of elements that are moved or styled together."""
    return element("g", children, transform=f"translate({xy(at)})" if at else None, **attributes)


def line(d: str, colour: str, width: float, **attributes: object) -> Element:
    """Return an unfilled path."""
    return element("path", d=d, fill="none", stroke=colour, stroke_width=width, **attributes)


def shape(d: str, colour: str, **attributes: object) -> Element:
    """Return a filled path."""
    return element("path", d=d, fill=colour, **attributes)


def rectangle(corner: complex, width: float, height: float, **attributes: object) -> Element:
    """Return a rectangle with its top left corner here."""
    return element("rect", x=corner.real, y=corner.imag, width=width, height=height, **attributes)


def text(words: str, at: complex, size: float, **attributes: object) -> Element:
    """Return one line of text, with its baseline at a point."""
    made = element("text", x=at.real, y=at.imag, font_size=size, **attributes)
    made.text = words
    return made


def plate(words: str, middle: complex, size: float, ink: str, **ground: object) -> list[Element]:
    """Return a line of bold text on a rounded rectangle that fits it."""
    width, height = plate_width(words, size), size + 4
    return [
        rectangle(middle - complex(width, height) / 2, width, height, rx=4, **ground),
        text(
            words, middle + size * 0.36j, size, fill=ink, font_weight="bold", text_anchor="middle"
        ),
    ]


def plate_width(words: str, size: float) -> float:
    """Return how wide a `plate` is."""
    return text_width(words, size) + 7


def tooltip(words: str) -> Element:
    """Return what a browser shows while the pointer rests on the parent element."""
    made = element("title")
    made.text = words
    return made


def text_width(words: str, size: float) -> float:
    """Return about how wide a line of text is."""
    return len(words) * size * _LETTER_WIDTH


def fitted(words: str, size: float, width: float) -> float:
    """Return the largest font size, up to `size`, at which a line fits a width."""
    return min(size, width / text_width(words or " ", 1))


def letters_in(width: float, size: float) -> int:
    """Return about how many letters fit a width."""
    return int(width / text_width(" ", size))


def xy(point: complex) -> str:
    """Return a point as it is written in path data."""
    return f"{_number(point.real)} {_number(point.imag)}"


def polyline(*points: complex) -> str:
    """Return the path data of straight lines through some points."""
    return "M" + " ".join(map(xy, points))


def polygon(*points: complex) -> str:
    """Return the path data of a closed shape."""
    return polyline(*points) + "Z"


def document(page: Block) -> str:
    """Return the text of an SVG file."""
    width, height = round(page.width), round(page.height)
    root = element(
        "svg",
        [rectangle(0, width, height, fill=PAPER), page.drawing],
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        style="max-width:100%;height:auto",
        **STYLE,
    )
    return valid_xml(tostring(root, encoding="unicode")) + "\n"


def valid_xml(markup: str) -> str:
    """Replace the characters that an XML file may not hold."""
    return _NOT_XML.sub("\ufffd", markup)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"
