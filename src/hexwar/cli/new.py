"""`hexwar new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hexwar.cli.arguments import AsJson
from hexwar.cli.output import counted, say, say_json
from hexwar.engine import games, load


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    like: Annotated[
        str,
        typer.Option(metavar="EXAMPLE", help="Start from: starter, napoleonic, armored or modern."),
    ] = "starter",
    as_json: AsJson = False,
) -> None:
    """Write a playable game that has no Python in it, for you to make your own."""
    from hexwar.series.classic.examples import write_example  # Other commands never need it.

    files = write_example(like, folder)
    game = load(folder)
    shown = f"./{folder}" if str(folder) in games() else shlex.quote(str(folder))
    if as_json:
        answer = {"game": game.name, "folder": str(folder), "files": files}
        say_json(answer | {"scenarios": game.scenarios})
        return
    say(
        f"Wrote {counted(len(files), 'file')} to {folder}. Begin with game.toml.",
        f"Play it:  hexwar play {shown} {game.scenarios[0]} --bots human,greedy",
        f"Check it: hexwar pack check {shown}",
    )
