"""One self-contained web page that steps through a game."""

import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from hexwar.engine import Match, Record, State
from hexwar.engine.knowledge import as_whole, known_states
from hexwar.engine.record import Play
from hexwar.errors import UsageError, WrongType
from hexwar.pieces import Unit, Units
from hexwar.render.counters import counter_face, counter_marks
from hexwar.render.frame import Frame
from hexwar.render.margins import legend
from hexwar.render.markers import marker_labels
from hexwar.render.markup import Block, document, element, group, valid_xml, xy
from hexwar.render.page import game_and_scenario, layered_map, sources
from hexwar.render.parts import script as shared_script
from hexwar.render.replay.timeline import Scene, Timeline, as_script_text, merge_hidden_actions

__all__ = ["html"]

_IMPORT = re.compile(r"^import .*$", re.MULTILINE)
_BORDER = 14
_KEY_WIDTH = 340
_EARLIER_RULES = (
    " This game was played under earlier rules. Where today's differ, the log goes on and the map"
    " waits for the next turn."
)


def html(match: Match[Any] | Record, *, seat: str | None = None) -> str:
    """Return a web page that steps through a game, and needs no server or network.

    Args:
        match: A match, finished or not, or a record. A seat's record gives that seat's page.
        seat: Put in only what this seat saw, so that the page can be sent to its player in
            mid-game. Without it the page is the referee's, and can switch to any seat's view.

    Raises:
        UsageError: The record is another seat's.
    """
    if isinstance(match, Record):
        if match.seat and seat not in (None, match.seat):
            raise UsageError(f"this record holds only what {match.seat} saw")
        whole, seat = as_whole(match), match.seat or seat
        if whole is None:
            return _page_of_seat_record(match)
        match = Match.open(whole, auto_roll=False)
    if not isinstance(match, Match):
        raise WrongType(f"expected a Match, such as Match.open(path), not {match!r}")
    game, record = match.state.game, match.record()
    if len(record.plays) != len(match.history):  # The match began some way into its record.
        match = Match.open(record, game, auto_roll=False)
    start = game.position(record.positions[0])
    timeline = Timeline()
    if seat is None:
        tracks = {"referee": _track(timeline, match, start, None)}
        tracks |= {each: _track(timeline, match, start, each) for each in start.seats}
    else:
        tracks = {seat: merge_hidden_actions(_track(timeline, match, start, seat))}
    known = start if seat is None else start.redacted(seat)
    return _page(timeline, tracks, known, bool(match.differences))


def _page_of_seat_record(record: Record) -> str:
    """Return the page of a seat's record, from what it says that the seat knew."""
    timeline, states = Timeline(), list(known_states(record))
    track = timeline.track([Play("", ""), *record.plays], states)
    return _page(timeline, {str(record.seat): track}, states[0], differs=False)


def _page(
    timeline: Timeline, tracks: dict[str, list[Scene]], known: State[Any, Any], differs: bool
) -> str:
    game, frame = known.game, Frame(known.board)
    views = [(name, list(map(timeline.scenes.number, track))) for name, track in tracks.items()]
    cited = {rule for scene in timeline.scenes for rule, _, _ in scene.events}
    data = {
        "views": views,
        "scenes": list(timeline.scenes),
        "stages": list(timeline.stages),
        "looks": list(timeline.looks),
        "rules": [(entry.rule, entry.title) for entry in game.ledger if entry.rule in cited],
        "centres": [(hex, xy(frame.centres[hex])) for hex in frame.hexes],
        "outline": frame.hexagon(),
    }
    # The page is one file, so the shared module stands in the place of its import.
    script = _IMPORT.sub(lambda _: shared_script(), _asset("player.js"))
    # A difference may quote a secret, so a seat's page only says that there are some.
    earlier = _EARLIER_RULES if differs else ""
    return Template(_asset("page.html")).substitute(
        title=valid_xml(escape(game_and_scenario(known))),
        note=valid_xml(escape(f"{sources(known.board, known.units)} {game.caveat}{earlier}")),
        style=_asset("page.css"),
        map=_empty_map(frame, timeline),
        key=document(legend(frame, _KEY_WIDTH)),
        data=as_script_text(data),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _track(
    timeline: Timeline, match: Match[Any], start: State[Any, Any], seat: str | None
) -> list[Scene]:
    opening = tuple(event for event in start.events if seat is None or event.known_to(seat))
    told = (entry for entry in match._entries(seat) if isinstance(entry, Play))
    plays = [Play("", "", opening), *told]
    states = [start, *(moment.state for moment in match.history)]
    return timeline.track(plays, states if seat is None else [s.redacted(seat) for s in states])


def _empty_map(frame: Frame, timeline: Timeline) -> str:
    """Return the map, with each counter and mark defined once for the script to place."""
    parts = [group(counter_face(face), id=f"face{n}") for n, face in enumerate(timeline.faces)]
    parts += [group(counter_marks(marks), id=f"marks{n}") for n, marks in enumerate(timeline.marks)]
    parts += [group(marker_labels(words), id=f"words{n}") for n, words in enumerate(timeline.words)]
    ground = layered_map(frame, Units[Unit](), {}, frame.width).drawing
    drawing = group([element("defs", parts), ground], _BORDER * (1 + 1j))
    return document(Block(drawing, frame.width + 2 * _BORDER, frame.height + 2 * _BORDER))


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
