"""`hexwar render`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import (
    AsJson,
    Mistake,
    Options,
    PackFolder,
    check_writable,
    chosen_options,
)
from hexwar.cli.output import say, say_json
from hexwar.engine import Game, Match, Position, Record, State, games, load


def render(
    source: Annotated[
        str, typer.Argument(metavar="GAME|FILE", help="A game, a position (.toml) or a record.")
    ],
    scenario: Annotated[
        str | None,
        typer.Argument(
            metavar="SCENARIO", help="A scenario or position of the game; else its bare map."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .svg or .png file; else SVG is printed."
        ),
    ] = None,
    area: Annotated[
        str | None, typer.Option(metavar="HEX-HEX", help="Crop the map to two corners.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="Draw a record as this turn begins.")
    ] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show only what this seat may know.")
    ] = None,
    margins: Annotated[bool, typer.Option(help="Show the key, stacks and off-map boxes.")] = True,
    scale: Annotated[float, typer.Option(metavar="X", help="Enlarge a PNG by this much.")] = 1.5,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Draw a map, a scenario, a position or a record."""
    from hexwar.render import png, svg

    kind = _format(output)
    game, state = _situation(source, scenario, turn, pack, options)
    if seat is not None and state is None:
        raise Mistake("--seat needs a scenario, a position or a record")
    board = state.board if state else game.board
    subject = board if state is None else state if seat is None else state.view(seat)
    style: dict[str, Any] = {
        "area": area,
        "margins": margins,
        "title": None if state else game.title,
    }
    picture = (
        png(subject, scale=scale, **style) if kind == "png" else svg(subject, **style).encode()
    )
    if output:
        _write(output, picture)
    if as_json:
        where = {"file": str(output)} if output else {"svg": picture.decode()}
        say_json({"game": game.name, "format": kind, "provenance": board.provenance, **where})
    elif output:
        say(f"Wrote {output}")
    else:
        typer.echo(picture, nl=False)


def _format(output: Path | None) -> str:
    if output is None:
        return "svg"
    kind = output.suffix.casefold().removeprefix(".")
    if kind not in ("svg", "png"):
        raise Mistake(f"cannot tell what to write to {output}: end its name with .svg or .png")
    check_writable(output)
    return kind


def _situation(
    source: str,
    scenario: str | None,
    turn: int | None,
    pack: Path | None,
    options: list[str] | None,
) -> tuple[Game[Any], State[Any, Any] | None]:
    """The game that the arguments name, and its state unless they ask for the bare map."""
    path = Path(source)
    from_file = source not in games() and (path.is_file() or bool(path.suffix))
    if from_file and scenario is not None:
        raise Mistake(f"{source} is a file, so no scenario may follow it")
    if from_file and not _is_position(source):
        if pack or options:
            raise Mistake("a record carries its own pack and options")
        state = _recorded(Record.open(path), turn)
        return state.game, state
    if turn is not None:
        raise Mistake("--turn needs a record")
    file = source if from_file else scenario
    position = Position.open(file) if file and _is_position(file) else None
    name = position.game if from_file and position else source
    if from_file and not name:
        raise Mistake(f"{source} names no game: use `hexwar render GAME {source}`")
    game = load(name, pack)
    chosen = chosen_options(game, options)
    if position:
        # Unsettled, so that no automatic step changes what the file says.
        return game, evolve(position, options=position.options | chosen).unsettled(game)
    return game, None if scenario is None else game.start(scenario, chosen)


def _is_position(file: str) -> bool:
    return file.casefold().endswith(".toml")


def _recorded(record: Record, turn: int | None) -> State[Any, Any]:
    state: State[Any, Any] = (
        Match.open(record, auto_roll=False).state
        if turn is None
        else record.from_turn(turn).positions[0].unsettled(record.load_game())
    )
    return state


def _write(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise Mistake(f"cannot write {path}: {error.strerror}") from None
