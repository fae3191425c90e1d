"""The requests of the page on which a game is played."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen, validators
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hexwar.engine import View
from hexwar.errors import UnknownName
from hexwar.web import questions
from hexwar.web.app import answering, components, page, posted
from hexwar.web.bodies import read
from hexwar.web.table import BOTS, PERSON, Table

_LONGEST_WAIT = 25


@frozen
class _Seen:
    """What a page has: its version of the board, and so many entries of an edition of the log."""

    version: int
    edition: str = ""
    entries: int = field(default=0, validator=validators.ge(0))


@frozen
class _Click(_Seen):
    actions: list[str] = field(factory=list, validator=validators.max_len(100))
    instead: bool = False


@frozen
class _Die(_Seen):
    outcome: str | None = None


@frozen
class _Settings(_Seen):
    players: dict[str, str] = field(factory=dict)
    dice_entered: bool | None = None
    pause: float | None = field(
        default=None, validator=validators.optional([validators.ge(0), validators.le(5)])
    )


@frozen
class _Overlay:
    name: str
    side: str


@frozen
class _Action:
    action: str


def host_only(request: Request) -> None:
    """Answer 403 to a seat's link."""
    if request.state.seat is not None:
        raise HTTPException(403, "only the host's link may do that")


class Playing:
    """Answers for one table. Whatever goes to a seat is made from its view."""

    def __init__(self, table: Table, links: Mapping[str, str]) -> None:
        self.table = table
        self.links = links

    def routes(self) -> list[Route]:
        """Return a route for the page, and for each request by its name."""
        changes = posted(self.play, self.undo, self.roll, self.settings)
        asked = posted(self.watch, self.overlay, self.hint, self.following, self.forfeits)
        return [page("/", "play.html"), answering("/about", self.about), *changes, *asked]

    def about(self, request: Request) -> dict[str, Any]:
        """Return what a page asks for only once. The host's also gets the seats' links."""
        known = self._view(request).known
        game, record = known.game, str(self.table.record or "")
        hosts = {"links": self.links, "bots": BOTS, "record": record}
        return components(game, known.board) | {
            "overlays": list(questions.OVERLAYS),
            "goal": game.advice.goal(known.rules),
            # A plain word may mean something else in a sentence, so only ids are renamed.
            "words": {word: game.name_of(word) for word in game.words() if {"_", "-"} & {*word}},
            "out_of_play": list(known.board.land - known.playing_area()),
            "host": None if request.state.seat else hosts,
        }

    async def watch(self, request: Request) -> Response:
        """Answer with the board, as soon as it is not the one that the page has."""
        seen = await read(request, _Seen)
        await self.table.wait(request.state.seat, seen.version, _LONGEST_WAIT)
        return self._board(request, seen)

    async def play(self, request: Request) -> Response:
        """Play a click."""
        click = await read(request, _Click)
        self.table.play(self._clicker(request, click), click.actions, instead=click.instead)
        return self._board(request, click)

    async def undo(self, request: Request) -> Response:
        """Take a click back."""
        seen = await read(request, _Seen)
        self.table.undo(self._clicker(request, seen))
        return self._board(request, seen)

    async def roll(self, request: Request) -> Response:
        """Enter a die or a draw, or have it made."""
        die = await read(request, _Die)
        self.table.roll(self._clicker(request, die), die.outcome, host=not request.state.seat)
        return self._board(request, die)

    async def settings(self, request: Request) -> Response:
        """Change who plays, the dice, or the bots' pace."""
        host_only(request)
        table, wanted = self.table, await read(request, _Settings)
        for seat, player in wanted.players.items():
            if seat not in table.seats:
                raise UnknownName("seat", seat, table.seats)
            if player not in (PERSON, *BOTS):
                raise UnknownName("bot", player, BOTS)
            table.seat(seat, player)
        if wanted.dice_entered is not None:
            table.set_dice(entered=wanted.dice_entered)
        if wanted.pause is not None:
            table.pause = wanted.pause
        return self._board(request, wanted)

    async def overlay(self, request: Request) -> Response:
        """Answer with an overlay of what the seat knows."""
        wanted = await read(request, _Overlay)
        view = self._view(request)
        return JSONResponse(questions.overlay(view, wanted.name, wanted.side))

    async def hint(self, request: Request) -> Response:
        """Answer with what a bot would do."""
        return JSONResponse(questions.hint(self._view(request)))

    async def following(self, request: Request) -> Response:
        """Answer with the actions that the seat could go on with, after one that it may play."""
        wanted, view = await read(request, _Action), self._view(request)
        return JSONResponse(questions.following(view, wanted.action))

    async def forfeits(self, request: Request) -> Response:
        """Answer with what the seat's own units would suffer at once, after one of its actions."""
        wanted, view = await read(request, _Action), self._view(request)
        return JSONResponse(questions.forfeits(view, wanted.action))

    def _seat(self, request: Request) -> str:
        seat: str = request.state.seat or self.table.hosts_seat()
        return seat

    def _view(self, request: Request) -> View:
        return self.table.state.view(self._seat(request))

    def _clicker(self, request: Request, seen: _Seen) -> str:
        seat = self._seat(request)
        self.table.check(seat, seen.version)
        return seat

    def _board(self, request: Request, seen: _Seen) -> Response:
        table, seat, host = self.table, self._seat(request), not request.state.seat
        log, outcomes = table.log(seat), table.outcomes(seat, host=host)
        first = min(seen.entries, len(log.entries)) if seen.edition == log.edition else 0
        view: dict[str, Any] = table.state.view(seat).to_plain()
        return JSONResponse(
            {
                "version": table.versions[seat],
                "view": view if table.players[seat] == PERSON else view | {"actions": []},
                "log": {"edition": log.edition, "first": first, "entries": log.entries[first:]},
                "players": table.players,
                "can_undo": table.can_undo(seat),
                "can_put_down": table.can_undo(seat) and table.picks(seat) > 0,
                "outcomes": None if outcomes is None else list(map(str, outcomes)),
                "dice_entered": not table.match.auto_roll,
                "pause": table.pause,
                "trouble": table.trouble if host else "",
            }
        )
