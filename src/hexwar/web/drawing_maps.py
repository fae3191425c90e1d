"""The requests of the page on which a map is drawn. The page holds the map, and the scan."""

from typing import Any

from attrs import frozen
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hexwar.board import Board, Ground, Layout
from hexwar.engine import MapFiles
from hexwar.errors import UsageError
from hexwar.grid import hexside
from hexwar.packs import cells
from hexwar.render import parts
from hexwar.web.app import answering, drawn, page, posted
from hexwar.web.bodies import read


@frozen
class _Hex:
    terrain: str
    name: str
    tags: list[str]


@frozen
class _Map:
    """A hex with no terrain is erased. A hexside is named by its hexes, with a space between."""

    hexes: dict[str, _Hex]
    hexsides: dict[str, list[str]]
    grow: str = ""


class DrawingMaps:
    """Answers for one map, which is saved only to its own files."""

    def __init__(self, files: MapFiles) -> None:
        self.files = files

    def routes(self) -> list[Route]:
        """Return a route for the page, and for each request by its name."""
        asked = [answering("/map", self.map), answering("/faults", self.faults)]
        return [page("/", "draw.html"), *asked, *posted(self.paint, self.keep)]

    def map(self, request: Request) -> dict[str, Any]:
        """Return the map as its files have it."""
        files = self.files
        files.read()
        return {"title": files.title, "folder": str(files.folder), **drawn(files.board)}

    def faults(self, request: Request) -> dict[str, Any]:
        """Return what the check finds in the saved files."""
        faults, warnings = self.files.check()
        return {"faults": list(map(str, faults)), "warnings": list(map(str, warnings))}

    async def paint(self, request: Request) -> Response:
        """Answer with a map's drawing. An erased hex is drawn plain, so that nothing shifts."""
        board, layout = self.files.board, self._layout(await read(request, _Map))
        plain = dict.fromkeys(board.layout.hexes, Ground(board.key.plain))
        whole = layout._replace(hexes=plain | dict(layout.hexes))
        return JSONResponse(parts.ground(Board(board.grid.numbering, board.key, whole)))

    async def keep(self, request: Request) -> Response:
        """Save a map, with plain hexes added to fill the area `grow`."""
        given = await read(request, _Map)
        self.files.save(self._layout(given), grow=given.grow)
        return JSONResponse(None)

    def _layout(self, given: _Map) -> Layout:
        key, grid = self.files.board.key, self.files.board.grid
        hexes = {
            grid.resolve(hex): Ground(
                cells.one_of("terrain", key.terrain, each.terrain),
                frozenset(cells.one_of("tag", key.tags, tag) for tag in each.tags),
                " ".join(each.name.split()),
            )
            for hex, each in given.hexes.items()
            if each.terrain
        }
        if odd := [hex for hex, ground in hexes.items() if not ground.name.isprintable()]:
            raise UsageError(f"the name in {odd[0]} has a character that cannot be printed")
        hexsides = {}
        for side, features in given.hexsides.items():
            a, b = map(grid.resolve, side.partition(" ")[::2])
            if grid.direction(a, b) is None:
                raise UsageError(f"hexes {a} and {b} do not touch")
            if features and a in hexes and b in hexes:
                known = (cells.one_of("feature", key.features, name) for name in features)
                hexsides[hexside(a, b)] = frozenset(known)
        return Layout(hexes, hexsides)
