"""`hexwar serve`."""

import json
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hexwar.bots.seating import by_seat
from hexwar.cli.arguments import AsJson, Options, PackFolder, check_writable, start_scenario
from hexwar.cli.bots import HUMAN, BotNames, bot_names
from hexwar.cli.output import say
from hexwar.cli.situation import is_file, is_position, open_position
from hexwar.engine import MapFiles, Match, Position, load
from hexwar.engine.registry import game_folder
from hexwar.errors import HexwarError, MissingExtra, UsageError

if TYPE_CHECKING:
    from hexwar.web.server import Server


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
        typer.Option(metavar="FILE", help="Save the game here. A record is saved to itself."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Enter the dice that you roll yourself.")
    ] = False,
    setup: Annotated[bool, typer.Option("--setup", help="Begin by setting up a position.")] = False,
    position: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save a set-up here. A position is saved to itself."),
    ] = None,
    draw: Annotated[
        bool, typer.Option("--draw", help="Draw the map of --pack, or of a game's folder.")
    ] = False,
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
    """Play, set up a position or draw a map, on a board in the browser."""
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise MissingExtra("the board needs the `web` extra: pip install starlette uvicorn")
    from hexwar.web.server import Server
    from hexwar.web.table import Table

    if draw:
        if any([scenario, bots, record, seed is not None, real_dice, setup, position, options]):
            raise UsageError("--draw takes a game and --pack, and nothing about playing it")
        if not (pack or game_folder(source)):
            raise UsageError("--draw needs --pack DIR, the folder to which the map is saved")
        files = MapFiles(source, pack)
        server = Server(host, port)
        server.offer_map(files)
        return _run(server, server.url, f"The map is saved to {files.folder}.", browser, as_json)
    first = None
    if scenario is not None:
        state = start_scenario(source, scenario, pack, options)
        match = Match(state, seed, auto_roll=not real_dice)
    elif not is_file(source):
        raise UsageError(f"name a scenario too: {', '.join(load(source, pack).scenarios)}")
    elif is_position(source):
        first, state = _position(Path(source), pack, options, sound=not setup)
        match = Match(state, seed, auto_roll=not real_dice)
    elif pack or options or seed is not None:
        raise UsageError("a record carries its own pack, options and seed")
    else:
        match = Match.open(source, auto_roll=False if real_dice else None)
    resumed = scenario is None and first is None
    record = _destination(record, Path(source) if resumed else None)
    position = _destination(position, Path(source) if first else None)
    if position and (not is_position(position) or position == record):
        raise UsageError("--position needs a file of its own, whose name ends with .toml")
    if record and is_position(record):
        raise UsageError("a record's name cannot end with .toml, as a position's does")
    players = by_seat(HUMAN if bots is None else bot_names(bots), match.state.seats)
    server = Server(host, port, match.state.seats)
    table = Table(match, {seat: str(name) for seat, name in players.items()}, record)
    server.offer_table(table, first, position)
    saved = f"The game is saved to {record}." if record else _NOT_SAVED
    return _run(server, server.url + ("setup" if setup else ""), saved, browser, as_json)


_NOT_SAVED = "The game is not saved: give --record FILE to keep it."


def _position(
    file: Path, pack: Path | None, options: list[str] | None, *, sound: bool
) -> tuple[Position, Any]:
    """Return a file's position and its state.

    If the position is illegal and need not be `sound`, the state is its scenario's first.
    """
    position, game = open_position(file, pack, options)
    try:
        return position, game.position(position)
    except HexwarError:
        if sound or position.map:
            raise
        return position, game.start(position.scenario or game.scenarios[0], position.options)


def _destination(given: Path | None, opened: Path | None) -> Path | None:
    """Return where to save: to a new file that is named, or else to the one that was opened."""
    if given is None or (opened and given.resolve() == opened.resolve()):
        return opened
    check_writable(given)
    if given.exists():
        raise UsageError(f"{given} exists: go on with `hexwar serve {given}`, or name a new file")
    return given


def _run(server: "Server", url: str, saved: str, browser: bool, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"url": url, "seats": server.links}))
    else:
        own = (f"  {seat} alone: {link}" for seat, link in server.links.items())
        say(f"The board is at {url}", *own, saved, "Press Ctrl-C to stop.")
    if browser:  # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
