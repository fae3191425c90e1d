"""`hexwar play`."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar.bots.seating import DEFAULT_BOT, bot_maker, by_seat, seated
from hexwar.cli.arguments import (
    AsJson,
    GameName,
    Options,
    PackFolder,
    ScenarioName,
    check_writable,
    chosen_options,
)
from hexwar.cli.bots import HUMAN, BotNames, Human, PlayerLeft, bot_names
from hexwar.cli.outcome import report
from hexwar.engine import Bot, Match, load


def play(
    name: GameName,
    scenario: ScenarioName,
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
    """Play a scenario, between bots or against them."""
    game = load(name, pack)
    state = game.start(scenario, chosen_options(game, options))
    names = by_seat(DEFAULT_BOT if bots is None else bot_names(bots), state.seats)
    makers = {seat: bot_maker(bot) for seat, bot in names.items() if bot != HUMAN}
    if record:
        check_writable(record)
    match = Match(state, seed)
    people = {seat: Human(match, state) for seat in names if seat not in makers}
    players: dict[str, Bot] = {**seated(makers, match.seed), **people}
    try:
        match.play(players)
    except PlayerLeft:
        pass
    except BaseException:
        if record and people:  # Bots can play their game again from its seed, but a person cannot.
            match.save(record)
        raise
    else:
        for seat, person in people.items():
            person.tell_news(seat)
    if record:
        match.save(record)
    report(match, as_json, bots=names, record=record and str(record))
