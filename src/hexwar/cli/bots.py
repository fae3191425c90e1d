"""What `--bots` names."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hexwar.bots.seating import BOTS
from hexwar.errors import UsageError
from hexwar.packs import cells

HUMAN = "human"

BotNames = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A,B",
        help=f"A bot for each seat, in order or as SEAT=BOT: {', '.join(BOTS)}, MODULE:CLASS, "
        f"or {HUMAN} (in `play` and `serve`).",
    ),
]


def bot_names(given: str) -> list[str] | dict[str, str]:
    """Return the names in `--bots`: in the seats' order, or by seat."""
    entries = [entry.rpartition("=") for entry in given.split(",")]
    names = [_bot_name(name.strip()) for _, _, name in entries]
    seats = [seat.strip() for seat, _, _ in entries]
    if not any(seats):
        return names
    if not all(seats) or len(set(seats)) < len(seats):
        raise UsageError("--bots must name each seat once, or none of them")
    return dict(zip(seats, names, strict=True))


def _bot_name(name: str) -> str:
    return importable(name) if ":" in name else cells.one_of("bot", [*BOTS, HUMAN], name)


def importable(path: str) -> str:
    """Add the current folder to the end of Python's path, and return `module:name` as it is."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    return path
