"""The parts of a picture, each as the text of an SVG file, for a page that moves them about.

A point of `board.to_plain()`, times `RADIUS`, is the same point of `ground` and of `overlaid`.
"""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from hexwar.board import Board
from hexwar.pieces import Face, Unit, Units
from hexwar.render import shading
from hexwar.render.counters import hanging, printed
from hexwar.render.frame import RADIUS, Frame
from hexwar.render.margins import flow, key_to, legend
from hexwar.render.markers import standing
from hexwar.render.markup import STYLE, document, element, group, legible
from hexwar.render.page import layered_map
from hexwar.render.shading import Overlay

__all__ = ["RADIUS", "counter", "ground", "hex_markers", "key", "overlaid", "script"]


def ground(board: Board) -> str:
    """Return a map with no counter. Each layer is a group with its name in `data-layer`."""
    frame = Frame(board)
    return _fragment(layered_map(frame, Units[Unit](), {}, frame.width).drawing)


def counter(face: Face) -> str:
    """Return two groups around the origin: a counter, and the marks that hang from it."""
    return _fragment([group(printed(face)), group(hanging(face.marks))])


def hex_markers(words: Sequence[str]) -> str:
    """Return one group: the markers of a hex whose centre is the origin."""
    return _fragment([group(standing(words))])


def overlaid(board: Board, overlays: Sequence[Overlay]) -> str:
    """Return what some overlays put in the layers `tints` and `strokes` of `ground`."""
    frame = Frame(board)
    layers = {"tints": shading.tints, "strokes": shading.strokes}
    return _fragment(group(draw(frame, overlays), data_layer=name) for name, draw in layers.items())


def key(board: Board, width: float, overlays: Sequence[Overlay] = ()) -> str:
    """Return the key to some overlays, or with none the key to the map."""
    frame = Frame(board)
    keys = [key_to(overlay.title, shading.samples(frame, overlay), width) for overlay in overlays]
    return document(flow(keys, width) if keys else legend(frame, width))


def script() -> str:
    """Return the JavaScript module that piles counters on a map as a picture has them."""
    return files("hexwar.render").joinpath("drawing.js").read_text(encoding="utf-8")


def _fragment(parts: Iterable[Element]) -> str:
    return legible(tostring(element("svg", parts, **STYLE), encoding="unicode"))
