"""The application: its pages and drawings, and what becomes of errors."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from attrs import field, frozen, validators
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from hexwar.board import Board
from hexwar.engine import Game
from hexwar.errors import HexwarError, IllegalAction
from hexwar.pieces import Face
from hexwar.render import parts
from hexwar.web.bodies import read
from hexwar.web.table import Stale

KEY_WIDTH = 300
_MOST_DRAWINGS = 5000


@frozen
class _Face:
    label: str
    values: str
    symbol: str
    size: str
    colour: str
    reduced: bool
    marks: tuple[str, ...]


@frozen
class _Wanted:
    faces: list[_Face] = field(validator=validators.max_len(_MOST_DRAWINGS))
    markers: list[list[str]] = field(validator=validators.max_len(_MOST_DRAWINGS))


def application(routes: Sequence[BaseRoute]) -> Starlette:
    """Return an app that has these routes and the shared ones, under any first part of a path."""
    shared = [
        Route("/drawings", _drawings, methods=["POST"]),
        Route("/render/drawing.js", _drawing_script),
        Mount("/web/static", StaticFiles(packages=[("hexwar.web", "static")])),
    ]
    return Starlette(
        routes=[Mount("/{token}", routes=[*routes, *shared])],
        exception_handlers={HexwarError: _refusal, HTTPException: _refusal},
    )


def page(path: str, name: str) -> Route:
    """Return the route to one of the pages."""
    markup = files("hexwar.web").joinpath("static", name).read_text(encoding="utf-8")
    return Route(path, lambda request: HTMLResponse(markup))


def answering(path: str, answer: Callable[[Request], Mapping[str, Any]]) -> Route:
    """Return a route that answers a GET with JSON, in the thread that plays the game."""

    async def endpoint(request: Request) -> Response:
        return JSONResponse(answer(request))

    return Route(path, endpoint)


def posted(*answers: Callable[[Request], Awaitable[Response]]) -> list[Route]:
    """Return a route for each function, which takes a POST to the path of its name."""
    return [Route(f"/{answer.__name__}", answer, methods=["POST"]) for answer in answers]


def components(game: Game[Any], board: Board) -> dict[str, Any]:
    """Return what stays the same while a game is played: its map, and its rules' titles."""
    return {
        "title": game.title,
        "caveat": game.caveat,
        "sides": game.sides,
        "glossary": {section: dict(terms) for section, terms in game.glossary().items()},
        "rules": {entry.rule: entry.title for entry in game.ledger},
        **drawn(board),
    }


@lru_cache(maxsize=2)
def drawn(board: Board) -> dict[str, Any]:
    """Return a board as data and as a drawing, with its key."""
    return {
        "board": board.to_plain(),
        "radius": parts.RADIUS,
        "ground": parts.ground(board),
        "key": parts.key(board, KEY_WIDTH),
    }


async def _drawings(request: Request) -> Response:
    wanted = await read(request, _Wanted)
    faces = (Face(*(getattr(face, name) for name in Face._fields)) for face in wanted.faces)
    return JSONResponse(
        {
            "faces": list(map(parts.counter, faces)),
            "markers": list(map(parts.hex_markers, wanted.markers)),
        }
    )


def _drawing_script(request: Request) -> Response:
    return Response(parts.script(), media_type="text/javascript")


def _refusal(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return JSONResponse({"reason": error.detail}, error.status_code)
        case IllegalAction():
            return JSONResponse({"reason": error.reason, "rule": error.rule}, 422)
    return JSONResponse({"reason": str(error)}, 409 if isinstance(error, Stale) else 422)
