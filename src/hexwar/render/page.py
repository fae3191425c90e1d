"""A whole picture: the map's layers in order, and the margins around them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from hexwar.board import Board
from hexwar.engine import BeginPhase, State, View
from hexwar.errors import WrongType
from hexwar.grid import Hex
from hexwar.pieces import Unit, Units
from hexwar.provenance import Provenance
from hexwar.render import badges, counters, features, ground, markers, shading
from hexwar.render.frame import Frame
from hexwar.render.margins import boxes, flow, heading, key_to, legend, spread_stacks
from hexwar.render.markup import Block, document, group
from hexwar.render.shading import Overlay

Subject: TypeAlias = Board | State[Any, Any] | View

_BORDER = 18
_NARROWEST = 520


def svg(
    subject: Subject,
    *,
    area: str | Iterable[Hex] | None = None,
    title: str | None = None,
    margins: bool = True,
    overlays: Overlay | Iterable[Overlay] = (),
) -> str:
    """Draw a map.

    Args:
        subject: A board, a state, or one seat's view of a state.
        area: Two corners to crop to, as in `"2505-3315"`, or some hexes.
        title: A heading, in place of the game, turn and phase.
        margins: If false, leave out the key, the boxes off the map and the spread-out stacks.
        overlays: One or several from `hexwar.render.overlays`.

    Returns:
        The text of an SVG file.

    Raises:
        WrongType: The subject or an overlay is something else.
        UnknownName: The area names a hex that the map does not have.

    Examples:
        >>> import hexwar
        >>> state = hexwar.load("salerno").start("avalanche")
        >>> "The beaches" in hexwar.render.svg(state, area="2505-3319", title="The beaches")
        True
    """
    if not isinstance(subject, Board | State | View):
        raise WrongType(f"expected a Board, a State or a View, not {subject!r}")
    state = subject.known if isinstance(subject, View) else subject
    board, units = (
        (state, Units[Unit]()) if isinstance(state, Board) else (state.board, state.units)
    )
    frame = Frame(board, area)
    width = max(frame.width, _NARROWEST)
    laid = [overlays] if isinstance(overlays, Overlay) else list(overlays)
    if strays := [overlay for overlay in laid if not isinstance(overlay, Overlay)]:
        raise WrongType(f"expected an overlay from hexwar.render.overlays, not {strays[0]!r}")
    caveat = "" if isinstance(state, Board) else state.game.caveat
    note = f"{sources(board, units)} {caveat}"
    blocks = [heading(_title(subject) if title is None else title, note, width)]
    marked = {} if isinstance(state, Board) else state.hex_markers()
    blocks.append(layered_map(frame, units, marked, width, laid))
    blocks += [key_to(overlay.title, shading.samples(frame, overlay), width) for overlay in laid]
    if margins:
        blocks += [legend(frame, width), spread_stacks(frame, units, width)]
        blocks.append(boxes(frame, units, width))
    page = flow((block for block in blocks if block.height), width, gap=14)
    drawing = group([page.drawing], _BORDER * (1 + 1j))
    return document(Block(drawing, width + 2 * _BORDER, page.height + 2 * _BORDER))


def layered_map(
    frame: Frame,
    units: Units[Unit],
    marked: Mapping[Hex, Sequence[str]],
    width: float,
    overlays: Sequence[Overlay] = (),
) -> Block:
    """Return the map alone, in the middle of a width."""
    layers = {
        "terrain": ground.terrain(frame),
        "tints": shading.tints(frame, overlays),
        "grid": ground.grid(frame),
        "features": features.features(frame),
        "areas": badges.areas(frame),
        "strokes": shading.strokes(frame, overlays),
        "numbers": ground.numbers(frame),
        "badges": badges.badges(frame),
        "entrances": ground.entrances(frame),
        "names": ground.names(frame),
        "units": counters.stacks(frame, units),
        "markers": markers.markers(frame, marked, units),
        "labels": shading.labels(frame, overlays, units),
    }
    drawn = (group(layer, data_layer=name) for name, layer in layers.items())
    return Block(group(drawn, (width - frame.width) / 2), width, frame.height)


def _title(subject: Subject) -> str:
    if isinstance(subject, Board):
        return ""
    if isinstance(subject, View):
        return title_for_seat(subject.known, subject.seat)
    game = subject.game
    # The sequence's first phase may be one that this turn skips.
    unbegun = subject.stack == (BeginPhase(game.sequence[0].name),)
    now = "start" if unbegun else str(subject.result or subject.phase).replace("_", " ")
    return f"{game_and_scenario(subject)} \u00b7 turn {subject.turn}, {now}"


def title_for_seat(known: State[Any, Any], seat: str) -> str:
    """Return the title of a state as one seat knows it."""
    return f"{_title(known)} (as {seat} sees it)"


def game_and_scenario(state: State[Any, Any]) -> str:
    """Return what is being played, house rules included."""
    game = state.game
    name = f"{game.title} ({game.variant_name})" if game.variant_name else game.title
    return f"{name} \u00b7 {state.scenario}"


def sources(board: Board, units: Units[Unit]) -> str:
    """Return where the map and the counters' values come from."""
    note = f"Map: {board.provenance}."
    found = {unit.counter.provenance for unit in units}
    kinds = " and ".join(kind for kind in Provenance if kind in found)
    return f"{note} Counter values: {kinds}." if kinds else note
