"""What a page may ask about a seat's view: overlays, and a bot's hint."""

from collections.abc import Callable
from itertools import takewhile
from random import Random
from typing import Any

from hexwar.board import Board
from hexwar.bots import GreedyBot
from hexwar.engine import EventKind, Role, State, View
from hexwar.errors import UnknownName, UsageError
from hexwar.render import overlays, parts
from hexwar.web.app import KEY_WIDTH

Situation = State[Any, Any] | View

_LONGEST_HINT = 12
_HARMS = (EventKind.LOSS, EventKind.ELIMINATE)


def _known(situation: Situation) -> State[Any, Any]:
    return situation.known if isinstance(situation, View) else situation


def _objectives(situation: Situation, side: str) -> overlays.Overlay:
    state = _known(situation)
    # Their worth is left out: it is a guide for bots, and need not be victory points.
    hexes = state.objectives(state.game.checked_side(side))
    return overlays.highlight(hexes, f"Objectives: {side}", "a place to take or keep")


OVERLAYS: dict[str, Callable[[Situation, str], overlays.Overlay]] = {
    "zones": overlays.zones,
    "supply": overlays.supply,
    "threats": overlays.threats,
    "objectives": _objectives,
}


def overlay(situation: Situation, name: str, side: str) -> dict[str, Any]:
    """Return one of the `OVERLAYS` for a side, as `laid_over` does."""
    if name not in OVERLAYS:
        raise UnknownName("overlay", name, OVERLAYS)
    return laid_over(_known(situation).board, OVERLAYS[name](situation, side))


def laid_over(board: Board, laid: overlays.Overlay) -> dict[str, Any]:
    """Return an overlay's drawing, its figures by hex, and its key."""
    return {
        "drawing": parts.overlaid(board, [laid]),
        "labels": dict(laid.labels),
        "key": parts.key(board, KEY_WIDTH, [laid]),
    }


def following(view: View, action: str) -> list[str]:
    """Return a seat's actions after one more, as far as its view can tell."""
    if action not in map(str, view.actions()):
        return []
    return list(map(str, view.sample(Random(0)).apply(action).view(view.seat).actions()))


def forfeits(view: View, action: str) -> list[str]:
    """Return what befalls a seat's own units once it plays an action, before any die or choice.

    That is each loss, and each unit's leaving for a box from the map or from among those on offer.
    """
    if action not in map(str, view.actions()):
        return []
    known, boxes = view.known, view.known.board.boxes
    offered = {each.target for each in view.actions()}
    at_stake = {
        unit.id
        for unit in known.units
        if known.owner(unit) == view.seat and (unit.hex or unit.id in offered)
    }
    after = view.sample(Random(0)).apply(action)
    # The sample's secrets are made up, so nothing that follows a reveal can be relied on.
    events = takewhile(lambda event: not event.reveals, after.view(view.seat).events)
    return [
        event.text
        for event in events
        if event.kind in _HARMS or (event.kind is EventKind.PLACE and event.data["to"] in boxes)
        if at_stake.intersection(event.data["units"])
    ]


def hint(view: View) -> list[dict[str, Any]]:
    """Return what a bot would do next, up to the first action that shows: a whole move, say."""
    if not view.actions():
        raise UsageError(f"{view.seat} has nothing to decide now")
    bot, state = GreedyBot(seed=0), view.sample(Random(0))
    line: list[dict[str, Any]] = []
    while len(line) < _LONGEST_HINT:
        action = str(bot.choose(view))
        line += [each for each in view.to_plain()["actions"] if each["action"] == action]
        state = state.apply(action)
        if (
            state.events
            or state.player != view.seat
            or (state.step and state.step.role is Role.PHASE)
        ):
            break
        view = state.view(view.seat)
    return line
