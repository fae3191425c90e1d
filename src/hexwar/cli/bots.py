"""Bots by name."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from hexwar.analysis import RandomBot
from hexwar.cli.arguments import Mistake
from hexwar.engine import Bot
from hexwar.packs import cells

BOTS: dict[str, Callable[[str], Bot]] = {"random": RandomBot}
"""Each bot's maker, which takes a seed. The first is the default."""

BotNames = Annotated[
    str | None,
    typer.Option("--bots", metavar="A,B", help=f"A bot for each seat, from: {', '.join(BOTS)}."),
]


def bot_names(given: str | None, seats: Sequence[str]) -> dict[str, str]:
    """The name of each seat's bot, from what `--bots` says."""
    if given is None:
        return dict.fromkeys(seats, next(iter(BOTS)))
    names = [cells.one_of("bot", BOTS, name) for name in given.split(",")]
    if len(names) != len(seats):
        raise Mistake(f"--bots needs one bot for each seat ({', '.join(seats)}), not {len(names)}")
    return dict(zip(seats, names, strict=True))


def seated(names: dict[str, str], seed: int) -> dict[str, Bot]:
    """The bots for one game. Each has its own stream of numbers, apart from the dice."""
    return {seat: BOTS[name](f"{seed}:bot:{seat}") for seat, name in names.items()}
