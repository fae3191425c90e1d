"""`hexwar coverage`."""

from typing import Annotated

import typer

from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, chosen_options
from hexwar.cli.output import say, say_json


def coverage(
    name: GameName,
    playouts: Annotated[
        int, typer.Option("-n", metavar="N", min=1, help="How many generated positions to play.")
    ] = 600,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Report how much of a game's code playouts alone reach."""
    from hexwar.testing.reached import measure

    files = measure(name, playouts, seed, pack, lambda game: chosen_options(game, options))
    statements = sum(file.statements for file in files)
    reached = statements - sum(len(file.missed) for file in files)
    percent = round(100 * reached / statements, 1)
    if as_json:
        missed = {file.file: file.missed for file in files if file.missed}
        totals = {"statements": statements, "reached": reached, "percent": percent}
        say_json({"game": name, **totals, "missed": missed})
        return
    for file in files:
        if file.missed:
            say(f"{file.file} misses lines {', '.join(map(str, file.missed))}")
    say(f"Playouts reach {reached} of {statements} statements: {percent}%.")
