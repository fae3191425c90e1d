"""`hexwar play`."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar.cli.arguments import (
    AsJson,
    GameName,
    Options,
    PackFolder,
    check_writable,
    chosen_options,
)
from hexwar.cli.bots import BotNames, bot_names, seated
from hexwar.cli.outcome import report
from hexwar.engine import Match, load


def play(
    name: GameName,
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="One of its scenarios.")],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same game.")
    ] = None,
    bots: BotNames = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the game's record here.")
    ] = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play a scenario to its end."""
    game = load(name, pack)
    state = game.start(scenario, chosen_options(game, options))
    names = bot_names(bots, state.seats)
    if record:
        check_writable(record)
    match = Match(state, seed)
    match.play(seated(names, match.seed))
    if record:
        match.save(record)
    report(match, as_json, bots=names, record=record and str(record))
