"""`hexwar play`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from hexwar.bots.seating import DEFAULT_BOT, bot_maker, by_seat, seated
from hexwar.cli.arguments import AsJson, Options, PackFolder, check_writable, start_scenario
from hexwar.cli.bots import HUMAN, BotNames, bot_names
from hexwar.cli.outcome import report
from hexwar.cli.situation import is_file, is_position, situation
from hexwar.cli.terminal import Terminal
from hexwar.engine import Match, load
from hexwar.errors import UsageError
from hexwar.simulation.collector import rare_garbage_collection


def play(
    name: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help="A game; or a record to resume, or a position (.toml) to start from.",
        ),
    ],
    scenario: Annotated[
        str | None, typer.Argument(metavar="SCENARIO", help="One of the game's scenarios.")
    ] = None,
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
    """Play a scenario, a position or the rest of a record, between bots or against them."""
    match = _open_match(name, scenario, seed, pack, options)
    names = by_seat(DEFAULT_BOT if bots is None else bot_names(bots), match.state.seats)
    makers = {seat: bot_maker(bot) for seat, bot in names.items() if bot != HUMAN}
    if record:
        check_writable(record)
    players, people = seated(makers, match.seed), len(makers) < len(names)
    try:
        if people:
            Terminal(match, players).play()
        else:
            with rare_garbage_collection():
                match.play(players)
    except BaseException:
        if record and people:  # Bots can play their game again from its seed, but a person cannot.
            match.save(record)
        raise
    if record:
        match.save(record)
    report(match, as_json, bots=names, record=record and str(record))


def _open_match(
    name: str, scenario: str | None, seed: int | None, pack: Path | None, options: list[str] | None
) -> Match[Any]:
    if scenario is not None:
        return Match(start_scenario(name, scenario, pack, options), seed)
    if is_position(name):
        return Match(situation(Path(name), pack=pack, options=options).settled(), seed)
    if not is_file(name):
        raise UsageError(f"name a scenario of {name}: {', '.join(load(name, pack).scenarios)}")
    if seed is not None or pack or options:
        raise UsageError("a record carries its own seed, pack and options")
    return Match.open(name)
