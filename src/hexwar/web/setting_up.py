"""The requests of the page on which a position is set up. The page holds the position."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve, frozen
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hexwar.engine import CHANCE, Game, Match, Position, State
from hexwar.errors import HexwarError, UsageError
from hexwar.packs import cells
from hexwar.pieces import Face, Unit, Units
from hexwar.web import fields, questions
from hexwar.web.answers import ABOUT_A_UNIT, ABOUT_THE_PHASE, QUESTIONS
from hexwar.web.app import answering, components, page, posted
from hexwar.web.bodies import read
from hexwar.web.playing import host_only
from hexwar.web.table import PERSON, Table

# A form can give a unit any figure, and a game's code may trip over one that play never makes.
_TRIPS = (HexwarError, LookupError, ValueError, ArithmeticError, AssertionError)


@frozen
class _Draft:
    position: dict[str, Any]
    unit: str = ""
    name: str = ""
    side: str = ""


class SettingUp:
    """Answers the host. It begins with `first`, or else with the game on the table.

    `file` is the only place to which a position is saved.
    """

    def __init__(self, table: Table, first: Position | None, file: Path | None) -> None:
        self.table = table
        self.first = first
        self.file = file

    @property
    def game(self) -> Game[Any]:
        """The game on the table."""
        game: Game[Any] = self.table.state.game
        return game

    def routes(self) -> list[Route]:
        """Return a route for the page, and for each request by its name."""
        asked = posted(self.examine, self.flip, self.survey, self.question, self.toml)
        done = posted(self.keep, self.play_on)
        return [page("/setup", "setup.html"), answering("/draft", self.draft), *asked, *done]

    def draft(self, request: Request) -> dict[str, Any]:
        """Return the position to begin with, and all that can be set in it."""
        host_only(request)
        game, state = self.game, self.table.state
        # Another seat's secrets are made up afresh, so that setting up betrays none.
        sample = state.view(self.table.hosts_seat()).sample(Random(0))
        position = self.first if self.first and not self._has_begun() else Position.of(sample)
        usual = game.marker_variety(state.rules, state.turn)
        return components(game, state.board) | {
            "position": {"units": {}, "markers": {}} | position.to_plain(),
            "file": str(self.file or ""),
            "replaces": self._has_begun() and not self.table.record,
            "counters": [_plain(self._fresh(id)) for id in game.counters],
            "phases": game.sequence.names,
            "last_turn": state.rules.last_turn,
            "unit_fields": fields.described(game.unit_type, Unit, {}),
            "marker_fields": fields.described(game.state_type, State, usual),
            "overlays": list(questions.OVERLAYS),
            "questions": {"unit": list(ABOUT_A_UNIT), "phase": list(ABOUT_THE_PHASE)},
        }

    async def examine(self, request: Request) -> Response:
        """Answer with a position's units and markers as they show, and with its faults."""
        _, position = await self._read(request)
        marked: Mapping[str, Sequence[str]] = {}
        try:
            state, faults = position.examine(self.game)
            units = state.units
            with suppress(*_TRIPS):
                marked = state.hex_markers()
        except HexwarError as error:
            units, faults = self._units(position), [str(error)]
        shown = list(map(_plain, units))
        return JSONResponse({"units": shown, "hex_markers": dict(marked), "faults": faults})

    async def flip(self, request: Request) -> Response:
        """Answer with the fields that turn a unit to its next side."""
        draft, position = await self._read(request)
        unit = self._units(position)[draft.unit]
        for change in _flips(unit):
            return JSONResponse(change)
        raise UsageError(f"{unit.id} has no other side")

    async def survey(self, request: Request) -> Response:
        """Answer with one of the overlays."""
        draft, position = await self._read(request)
        return JSONResponse(
            questions.overlay(position.unsettled(self.game), draft.name, draft.side)
        )

    async def question(self, request: Request) -> Response:
        """Answer a question about a unit or the phase."""
        draft, position = await self._read(request)
        state = position.unsettled(self.game)
        ask = QUESTIONS[cells.one_of("question", QUESTIONS, draft.name)]
        lines, overlay = ask(state, draft.unit)
        return JSONResponse({"lines": lines, **questions.laid_over(state.board, overlay)})

    async def toml(self, request: Request) -> Response:
        """Answer with the text of a position's file."""
        _, position = await self._read(request)
        return JSONResponse(position.toml())

    async def keep(self, request: Request) -> Response:
        """Save a position, even one with faults, so that work on it can go on."""
        _, position = await self._read(request)
        if self.file is None:
            raise UsageError("no file was named: start hexwar serve with --position FILE")
        position.save(self.file)
        self.first = position
        return JSONResponse(str(self.file))

    async def play_on(self, request: Request) -> Response:
        """Put a position on the table, unless that would overwrite a game."""
        _, position = await self._read(request)
        table = self.table
        if table.record and self._has_begun():
            raise UsageError(
                f"{table.record} holds a game that this would overwrite: "
                "save the position, and open it with hexwar serve"
            )
        state = self.game.position(position)
        if state.seats != table.seats:
            raise UsageError(
                "this position has other seats: save it, and open it with hexwar serve"
            )
        table.begin(Match(state, table.match.seed, auto_roll=table.match.auto_roll))
        self.first = position
        return JSONResponse(None)

    async def _read(self, request: Request) -> tuple[_Draft, Position]:
        host_only(request)
        draft = await read(request, _Draft)
        return draft, evolve(Position.from_plain(draft.position), map=self.table.state.sketch)

    def _units(self, position: Position) -> Units[Unit]:
        """Return a position's sound units, whatever is wrong with the rest of it."""
        state, _ = Position(units=position.units, map=position.map).examine(self.game)
        return state.units

    def _has_begun(self) -> bool:
        players = {moment.player for moment in self.table.match.history} - {CHANCE}
        return self.table.resumed or any(self.table.players[seat] == PERSON for seat in players)

    def _fresh(self, id: str) -> Unit:
        counter = self.game.counters[id]
        return self.game.unit_type(id=id, side=counter.side, counter=counter)


def _plain(unit: Unit) -> dict[str, Any]:
    try:
        face = unit.face()
    except _TRIPS:
        face = Face(unit.id, "?")
    place = {"hex": unit.hex, "box": unit.box}
    name = unit.counter.name or unit.id
    return {
        "id": unit.id,
        "name": name,
        "side": unit.side,
        **place,
        "face": face._asdict(),
    }


def _flips(unit: Unit) -> Iterator[dict[str, Any]]:
    """Yield each change of one field that costs a unit a step, and then each that restores it."""
    own = [field for field in fields.added(type(unit), Unit) if field.type in (bool, int)]
    now = {field.name: getattr(unit, field.name) for field in own}
    weaker = [{name: not n if isinstance(n, bool) else n + 1} for name, n in now.items()]
    for change in weaker:
        with suppress(*_TRIPS):
            if 0 < unit.replace(**change).steps < unit.steps:
                yield change
    for change in ({field.name: field.default} for field in own):
        with suppress(*_TRIPS):
            if unit.replace(**change).steps > unit.steps:
                yield change
