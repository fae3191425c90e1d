"""The layer of hexside features: rivers and ridges along hexsides, and roads across them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from hexwar.board import Stroke
from hexwar.grid import Hex
from hexwar.render.badges import is_settled
from hexwar.render.frame import Frame
from hexwar.render.markup import INK, PAPER, group, line, polygon, shape, xy


def features(frame: Frame) -> Iterator[Element]:
    """Yield the hexside features: ridges, then rivers, then roads with the widest on top."""
    strokes = frame.board.key.features
    exits = {hex: _exits(frame, hex) for hex in frame.hexes}
    for name in sorted(strokes, key=lambda name: _depth(strokes[name])):
        stroke = strokes[name]
        if stroke.runs == "along":
            sides = list(_sides_with(frame, name))
            course = _course_along(sides)
        else:
            sides = []
            course = "".join(_course_across(frame, hex, name, exits[hex]) for hex in frame.hexes)
        if course:
            yield group(stroked(stroke, course, sides), data_feature=name)


def stroked(
    stroke: Stroke, course: str, sides: Iterable[tuple[complex, complex]]
) -> Iterator[Element]:
    """Yield a path drawn in a feature's style. A ridge has peaks on each of its `sides`."""
    colour, width = stroke.colour, stroke.width
    if stroke.pattern == "dashed":
        dashes = f"{width + 3:g} {width / 2 + 3:g}"
        yield line(course, colour, width, stroke_dasharray=dashes, stroke_linecap="butt")
    elif stroke.pattern == "ridge":
        yield line(course, colour, width + 6, opacity="0.4")
        feet = [a + (b - a) * part for a, b in sides for part in (1 / 6, 1 / 2, 5 / 6)]
        feet.sort(key=lambda foot: foot.imag)
        yield shape("".join(polygon(at - 6 + 4j, at - 6j, at + 6 + 4j) for at in feet), colour)
        shaded = "".join(polygon(at + 1 + 4j, at - 6j, at + 6 + 4j) for at in feet)
        yield shape(shaded, INK, opacity="0.35")
    else:
        yield line(course, PAPER, width + 1.8, opacity="0.7")
        yield line(course, colour, width)


def _depth(stroke: Stroke) -> tuple[bool, bool, bool, float]:
    across = stroke.runs == "across"
    return across, stroke.pattern != "ridge", stroke.pattern == "dashed", stroke.width


def _sides_with(frame: Frame, feature: str) -> Iterator[tuple[complex, complex]]:
    for hex in frame.hexes:
        for other, start, end in frame.sides(hex):
            drawn_from_here = other and (hex < other or other not in frame.hexes)
            if other and drawn_from_here and feature in frame.board.features(hex, other):
                yield start, end


def _course_along(sides: Iterable[tuple[complex, complex]]) -> str:
    meeting: dict[complex, list[complex]] = defaultdict(list)
    for start, end in sides:
        for corner in (start, end):
            meeting[complex(round(corner.real, 2), round(corner.imag, 2))].append((start + end) / 2)
    return "".join(_spokes(at, _bend(at, ends), ends) for at, ends in meeting.items())


def _exits(frame: Frame, hex: Hex) -> dict[str, list[complex]]:
    """Return where each feature that crosses hexsides leaves a hex."""
    board = frame.board
    exits: dict[str, list[complex]] = defaultdict(list)
    for other in board.grid.neighbours(hex):
        for name in sorted(board.features(hex, other)):
            if board.key.features[name].runs == "across":
                exits[name].append((frame.centres[hex] + frame.centres[other]) / 2)
    return exits


def _course_across(frame: Frame, hex: Hex, feature: str, exits: dict[str, list[complex]]) -> str:
    if feature not in exits:
        return ""
    # Every road in a hex meets the widest one where that bends, or else in the town.
    centre, strokes = frame.centres[hex], frame.board.key.features
    main = max(exits, key=lambda name: (len(exits[name]) > 1, strokes[name].width))
    hub = centre if is_settled(frame.board, hex) else _bend(centre, exits[main])
    return _spokes(centre, hub, exits[feature])


def _bend(node: complex, ends: Sequence[complex]) -> complex:
    """Return the middle of a curve that cuts the corner at a node. A fork stays on the node."""
    return node / 2 + sum(ends) / 4 if len(ends) == 2 else node


def _spokes(node: complex, hub: complex, ends: Iterable[complex]) -> str:
    return "".join(f"M{xy(end)}Q{xy((end + node) / 2)} {xy(hub)}" for end in ends)
