"""The list of commands, and what becomes of their errors."""

import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from hexwar.cli import (
    coverage,
    games,
    luck,
    new,
    odds,
    pack,
    play,
    questions,
    render,
    replay,
    rules,
    serve,
    simulate,
    sweep,
    tactics,
)
from hexwar.cli.output import printable, say
from hexwar.errors import HexwarError

COMMANDS = (
    games.games,
    new.new,
    play.play,
    serve.serve,
    replay.replay,
    odds.odds,
    questions.reach,
    questions.supply,
    questions.attacks,
    tactics.threats,
    questions.cut,
    luck.luck,
    simulate.simulate,
    sweep.sweep,
    render.render,
    rules.rules,
    coverage.coverage,
)

_MISTAKE = 2

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in COMMANDS:
    # So that the -3 of `odds GAME -3 2` is refused as a strength, and not as an unknown option.
    app.command(context_settings={"ignore_unknown_options": _command is odds.odds})(_command)
app.add_typer(pack.app, name="pack")


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"hexwar {version('hexwar')}")
        raise typer.Exit


@app.callback()
def _hexwar(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, replay, draw and look up hex-and-counter wargames."""


def run(arguments: Sequence[str] | None) -> None:
    """Run one command and exit. Typer itself ends quietly on a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pack's names may not fit the terminal.
    try:
        typer.main.get_command(app).main(arguments, prog_name="hexwar")
    except (HexwarError, OSError) as error:
        typer.echo(printable(f"Error: {error}"), err=True)
        sys.exit(_MISTAKE)
