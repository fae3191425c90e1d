"""`hexwar serve`."""

import json
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexwar.bots.seating import by_seat
from hexwar.cli.arguments import AsJson, Options, PackFolder, chosen_options
from hexwar.cli.bots import HUMAN, BotNames, bot_names
from hexwar.cli.situation import is_position, situation
from hexwar.engine import Match, load
from hexwar.errors import MissingExtra

if TYPE_CHECKING:
    pass


def serve(
    source: Annotated[
        str, typer.Argument(metavar="GAME|FILE", help="A game, a position (.toml) or a record.")
    ],
    scenario: Annotated[
        str | None, typer.Argument(metavar="SCENARIO", help="One of the game's scenarios.")
    ] = None,
    bots: BotNames = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the game here; a record is saved to itself."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here, to let other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="With 0, any free port.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Play on a board in the browser."""
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise MissingExtra("the board needs the `web` extra: pip install starlette uvicorn")
    from hexwar.web.server import Server
    from hexwar.web.table import Table

    if scenario is not None:
        game = load(source, pack)
        match = Match(game.start(scenario, chosen_options(game, options)), seed)
    elif is_position(source):
        match = Match(situation(Path(source), pack=pack, options=options).settled(), seed)
    else:
        match = Match.open(source)
        record = record or Path(source)
    players = by_seat(HUMAN if bots is None else bot_names(bots), match.state.seats)
    server = Server(host, port, match.state.seats)
    server.offer_table(Table(match, {seat: str(name) for seat, name in players.items()}, record))
    typer.echo(json.dumps({"url": server.url, "seats": server.links}))
    with suppress(KeyboardInterrupt):
        server.serve_forever()
