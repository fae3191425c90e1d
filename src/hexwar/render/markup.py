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
    """An element. `stroke_width` stands for `stroke-width` and `class_` for `class`."""
    made = Element(tag)
    made.extend(list(children))
    for name, value in attributes.items():
        if value is not None:
            spelt = _number(value) if isinstance(value, float) else str(value)
            made.set(name.rstrip("_").replace("_", "-"), spelt)
    return made


def group(children: Iterable[Element], at: complex = 0, **attributes: object) -> Element:
    """Elements that are moved or styled together."""
    return element("g", children, transform=f"translate({xy(at)})" if at else None, **attributes)


def line(d: str, colour: str, width: float, **attributes: object) -> Element:
    """An unfilled path."""
    return element("path", d=d, fill="none", stroke=colour, stroke_width=width, **attributes)


def shape(d: str, colour: str, **attributes: object) -> Element:
    """A filled path."""
    return element("path", d=d, fill=colour, **attributes)


def rectangle(corner: complex, width: float, height: float, **attributes: object) -> Element:
    """A rectangle with its top left corner here."""
    return element("rect", x=corner.real, y=corner.imag, width=width, height=height, **attributes)


def text(words: str, at: complex, size: float, **attributes: object) -> Element:
    """One line of text, with its baseline at a point."""
    made = element("text", x=at.real, y=at.imag, font_size=size, **attributes)
    made.text = words
    return made


def plate(words: str, middle: complex, size: float, ink: str, **ground: object) -> list[Element]:
    """A line of bold text on a rounded rectangle that fits it."""
    width, height = plate_width(words, size), size + 4
    return [
        rectangle(middle - complex(width, height) / 2, width, height, rx=4, **ground),
        text(
            words, middle + size * 0.36j, size, fill=ink, font_weight="bold", text_anchor="middle"
        ),
    ]


def plate_width(words: str, size: float) -> float:
    """How wide a `plate` is."""
    return text_width(words, size) + 7


def tooltip(words: str) -> Element:
    """What a browser shows while the pointer rests on the parent element."""
    made = element("title")
    made.text = words
    return made


def text_width(words: str, size: float) -> float:
    """About how wide a line of text is."""
    return len(words) * size * _LETTER_WIDTH


def fitted(words: str, size: float, width: float) -> float:
    """The largest font size, up to `size`, at which a line fits a width."""
    return min(size, width / text_width(words or " ", 1))


def letters_in(width: float, size: float) -> int:
    """About how many letters fit a width."""
    return int(width / text_width(" ", size))


def xy(point: complex) -> str:
    """A point as path data spells it."""
    return f"{_number(point.real)} {_number(point.imag)}"


def polyline(*points: complex) -> str:
    """Path data for straight lines through some points."""
    return "M" + " ".join(map(xy, points))


def polygon(*points: complex) -> str:
    """Path data for a closed shape."""
    return polyline(*points) + "Z"


def document(page: Block) -> str:
    """The text of an SVG file."""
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
    return legible(tostring(root, encoding="unicode")) + "\n"


def legible(markup: str) -> str:
    """Markup without the characters that no XML file may hold."""
    return _NOT_XML.sub("\ufffd", markup)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"
