"""The separate parts of a picture, each as SVG text, for a web page that moves them about.

A point of `board.to_plain()`, times `RADIUS`, is the same point of `ground` and of `overlaid`.
"""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from hexwar.board import Board
from hexwar.pieces import Face, Unit, Units
from hexwar.render import shading
from hexwar.render.counters import counter_face, counter_marks
from hexwar.render.frame import RADIUS, Frame
from hexwar.render.margins import flow, key_to, legend
from hexwar.render.markers import marker_labels
from hexwar.render.markup import STYLE, document, element, group, valid_xml
from hexwar.render.page import layered_map
from hexwar.render.shading import Overlay

__all__ = ["RADIUS", "counter", "ground", "hex_markers", "key", "overlaid", "script"]


def ground(board: Board) -> str:
    """Return a map with no counters, as SVG. Each layer is a group named by `data-layer`."""
    frame = Frame(board)
    return _fragment(layered_map(frame, Units[Unit](), {}, frame.width).drawing)


def counter(face: Face) -> str:
    """Return a counter as SVG: one group for its face, and one for the marks below it.

    The counter's centre is the origin.
    """
    return _fragment([group(counter_face(face)), group(counter_marks(face.marks))])


def hex_markers(words: Sequence[str]) -> str:
    """Return the markers of one hex as SVG: one group, with the hex's centre as origin."""
    return _fragment([group(marker_labels(words))])


def overlaid(board: Board, overlays: Sequence[Overlay]) -> str:
    """Return some overlays as SVG, for the layers `tints` and `strokes` of `ground`."""
    frame = Frame(board)
    layers = {"tints": shading.tints, "strokes": shading.strokes}
    return _fragment(group(draw(frame, overlays), data_layer=name) for name, draw in layers.items())


def key(board: Board, width: float, overlays: Sequence[Overlay] = ()) -> str:
    """Return the key to some overlays as SVG, or the key to the map if none are given."""
    frame = Frame(board)
    keys = [key_to(overlay.title, shading.samples(frame, overlay), width) for overlay in overlays]
    return document(flow(keys, width) if keys else legend(frame, width))


def script() -> str:
    """Return the JavaScript module that stacks counters on a map in the way that `svg` does."""
    return files("hexwar.render").joinpath("drawing.js").read_text(encoding="utf-8")


def _fragment(parts: Iterable[Element]) -> str:
    return valid_xml(tostring(element("svg", parts, **STYLE), encoding="unicode"))
