"""What `--bots` names, and the person at the terminal."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from shutil import get_terminal_size
from textwrap import fill
from typing import Annotated, Any

import typer

from hexwar.bots.seating import BOTS
from hexwar.cli.output import printable
from hexwar.engine import Action, Match, State, View
from hexwar.errors import (
    IllegalAction,
    UnknownName,
    UsageError,
)
from hexwar.packs import cells

HUMAN = "human"

BotNames = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A,B",
        help=f"A bot for each seat, in order or as SEAT=BOT: {', '.join(BOTS)}, MODULE:CLASS, "
        f"or in `play` {HUMAN}.",
    ),
]


def bot_names(given: str) -> list[str] | dict[str, str]:
    """The names in `--bots`: in the seats' order, or by seat."""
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
    """Let `module:name` be found in the current folder, though never before an installed module."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    return path


class PlayerLeft(Exception):
    """The person has stopped playing."""


class Human:
    """Asks at the terminal. It speaks on standard error, to leave standard output to the answer."""

    def __init__(self, match: Match[Any], start: State[Any, Any]) -> None:
        self._start = start
        self._match = match
        self._told = 0

    def choose(self, view: View) -> Action | str:
        """The action that is typed. Raises `PlayerLeft` at `quit`, Ctrl-C or the end of input."""
        self.tell_news(view.seat)
        step, actions = self._match.state.step, view.actions()
        _tell(f"\nTurn {view.turn}, {view.phase}. {view.seat}: {step and step.prompt}", _menu(view))
        numbered = {str(number): action for number, action in enumerate(actions, start=1)}
        while True:
            answer = _ask(f"{view.seat}> ")
            if answer in numbered:
                return numbered[answer]
            if Action.parse(answer) in actions:
                return answer
            match answer.casefold():
                case "quit":
                    raise PlayerLeft
                case "units":
                    _tell(*_units(view))
                case word if word in ("", "?", "help") or word.isdigit():
                    _tell(_menu(view), "Type an action or its number, `units` or `quit`.")
                case _:
                    try:
                        # On a sample, so that a refusal can betray no secret.
                        view.sample(Random(0)).apply(answer)
                    except (IllegalAction, UnknownName) as refusal:
                        _tell(f"No: {refusal}")
                    else:
                        return answer

    def tell_news(self, seat: str) -> None:
        """Print what a seat has seen happen since it was last told."""
        states = [self._start, *(moment.state for moment in self._match.history)]
        for state in states[self._told :]:
            _tell(*(f"  {event}" for event in state.events if event.known_to(seat)))
        self._told = len(states)


def _menu(view: View) -> str:
    glue = "\N{NO-BREAK SPACE}"
    entries = (f"[{n}] {action}".replace(" ", glue) for n, action in enumerate(view.actions(), 1))
    lines = fill("  ".join(entries), get_terminal_size().columns, break_on_hyphens=False)
    return lines.replace(glue, " ")


def _units(view: View) -> Iterator[str]:
    for unit in view.units.on_map():
        face = unit.face()
        yield " ".join(
            filter(None, [f"  {unit.hex}", unit.side, unit.id, face.values, *face.marks])
        )


def _tell(*lines: str) -> None:
    for line in lines:
        typer.echo(printable(line), err=True)


def _ask(prompt: str) -> str:
    try:
        typer.echo(printable(prompt), err=True, nl=False)
        return input().strip()
    except (EOFError, KeyboardInterrupt):
        _tell("")
        raise PlayerLeft from None
