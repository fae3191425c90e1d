"""NATO unit symbols. Each word adds its part to one frame, 24 by 14 around the origin."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hexwar.render.markup import INK, PAPER, line, rectangle, shape

_CROSSED = "M-12-7 12 7M-12 7 12-7"
_TRACK = "M-4-3.8h8a3.8 3.8 0 0 1 0 7.6h-8a3.8 3.8 0 0 1 0-7.6Z"
_SLASH = "M-12 7 12-7"
_MOBILITY = frozenset({"mechanized", "motorized", "airborne", "glider", "mountain"})

_LINES = {
    "infantry": _CROSSED,
    "armor": _TRACK,
    "mechanized": _TRACK,
    "motorized": "M0-7V7",
    "recon": _SLASH,
    "cavalry": _SLASH,
    "rocket": "M-3.5-2.5 0-5.5 3.5-2.5M-3.5 0 0-3 3.5 0",
    "airborne": "M-5 5.8Q-2.5 1.8 0 5.8Q2.5 1.8 5 5.8",
    "glider": "M-5 4.8H5",
    "engineer": "M-6 3V-2.5H6V3M0-2.5V3",
    "commando": "M-8 0H-3M-3-2.8V2.8",
    "antitank": "M-12 7 0-7 12 7",
    "antiair": "M-12 7Q0-6 12 7",
    "garrison": "M-8.5-4h17v8h-17Z",
    "fort": "M-8 4V-4h3.2v3h3.2v-3h3.2v3h3.2v-3H8V4Z",
    "supply": "M-12 3H12",
    "naval": "M0-5V5M-2.5-3H2.5M-5 1.5Q-4 5 0 5T5 1.5",
}
_FILLS = {
    "artillery": "M-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0Z",
    "rocket": "M-2 3a2 2 0 1 0 4 0a2 2 0 1 0-4 0Z",
    "commando": "M-3-1.5H4L9 0 4 1.5H-3Z",
    "mountain": "M-4 7 0 2 4 7Z",
    "air": "M-8-3.5 8 3.5V-3.5L-8 3.5Z",
    "headquarters": "M-12-7H12V-3H-12Z",
}


def symbol(words: str) -> Iterator[Element]:
    """Yield the frame, and the part for each word that has one."""
    parts = words.casefold().split()
    if parts and _MOBILITY.issuperset(parts):  # With no arm named, these mean infantry.
        parts.append("infantry")
    if "rocket" in parts:  # Its part has the artillery's dot already, lower down.
        parts = [part for part in parts if part != "artillery"]
    yield rectangle(-12 - 7j, 24, 14, fill=PAPER, stroke=INK, stroke_width=1.1)
    yield from (line(_LINES[part], INK, 1) for part in parts if part in _LINES)
    yield from (shape(_FILLS[part], INK) for part in parts if part in _FILLS)
