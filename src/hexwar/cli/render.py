"""`hexwar render`."""

import csv
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from hexwar.board import Board
from hexwar.cli.arguments import AsJson, Options, PackFolder, check_writable, chosen_options
from hexwar.cli.output import say, say_json
from hexwar.cli.situation import is_file, is_position, position_state, situation
from hexwar.engine import Game, Position, Record, State, load
from hexwar.engine.files import read_text, write_atomically
from hexwar.errors import UnknownName, UsageError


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
        typer.Option("--out", "-o", metavar="FILE", help="A .svg or .png; else SVG is printed."),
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
    reach: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Show where this unit can go, at what cost.")
    ] = None,
    zones: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE", help="Show a side's zones and bonds; may be repeated."),
    ] = None,
    supply: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Show a side's supply and its lines.")
    ] = None,
    threats: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Show where the enemy can hit a side.")
    ] = None,
    heat: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Shade hexes by a CSV file's rows of hex and figure."),
    ] = None,
    margins: Annotated[bool, typer.Option(help="Show the key, stacks and off-map boxes.")] = True,
    scale: Annotated[float, typer.Option(metavar="X", help="Enlarge a PNG by this much.")] = 1.5,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Draw a map, a scenario, a position or a record."""
    from hexwar.render import overlays, png, svg
    from hexwar.render.page import title_for_seat

    kind = _format(output)
    game, state = _situation(source, scenario, turn, pack, options)
    flags = {"seat": seat, "reach": reach, "zones": zones, "supply": supply, "threats": threats}
    for flag, given in flags.items():
        if given and state is None:
            raise UsageError(f"--{flag} needs a scenario, a position or a record")
    if state and _is_record(source) and (owner := Record.open(source).seat):
        if seat not in (None, owner):
            raise UsageError(f"{source} holds only what {owner} saw")
        seat = owner
    board = state.board if state else game.board
    title = None if state else game.title
    if state and seat is not None:
        if seat not in state.seats:
            raise UnknownName("seat", seat, state.seats)
        # Not `view`, which needs a player: a position's phase has yet to begin.
        state = state.redacted(seat)
        title = title_for_seat(state, seat)
    laid = [overlays.heat(*_figures(heat, board))] if heat else []
    if state:
        laid += [overlays.supply(state, supply)] if supply is not None else []
        if threats is not None:
            guess = state if seat is None else state.resampled(seat, Random(0))
            laid.append(overlays.threats(guess, threats))
        laid += [overlays.zones(state, side) for side in zones or ()]
        laid += [overlays.reach(state, reach)] if reach is not None else []
    subject = state or board
    style: dict[str, Any] = {"area": area, "margins": margins, "overlays": laid, "title": title}
    picture = (
        png(subject, scale=scale, **style) if kind == "png" else svg(subject, **style).encode()
    )
    if output:
        write_atomically(output, picture, UsageError)
    if as_json:
        where = {"file": str(output)} if output else {"svg": picture.decode()}
        say_json({"game": game.name, "format": kind, "provenance": board.provenance, **where})
    elif output:
        say(f"Wrote {output}")
    else:
        typer.echo(picture, nl=False)


def _is_record(source: str) -> bool:
    return is_file(source) and not is_position(source)


def _format(output: Path | None) -> str:
    if output is None:
        return "svg"
    kind = output.suffix.casefold().removeprefix(".")
    if kind not in ("svg", "png"):
        raise UsageError(f"cannot tell what to write to {output}: end its name with .svg or .png")
    check_writable(output)
    return kind


def _situation(
    source: str,
    scenario: str | None,
    turn: int | None,
    pack: Path | None,
    options: list[str] | None,
) -> tuple[Game[Any], State[Any, Any] | None]:
    """Return the game that the arguments name, and its state unless they ask for the bare map."""
    path = Path(source)
    if is_file(source):
        if scenario is not None:
            raise UsageError(f"{source} is a file, so no scenario may follow it")
        state = situation(path, turn=turn, pack=pack, options=options)
        return state.game, state
    if turn is not None:
        raise UsageError("--turn needs a record")
    game = load(source, pack)
    if scenario and is_position(scenario):
        return game, position_state(Position.open(scenario), game, options)
    chosen = chosen_options(game, options)
    return game, None if scenario is None else game.start(scenario, chosen)


def _figures(path: Path, board: Board) -> tuple[dict[str, float], str]:
    """Return a CSV file's figure for each hex, and the heading of their column."""
    reader = csv.reader(read_text(path, UsageError).splitlines())
    rows = (cells for row in reader if any(cells := [cell.strip() for cell in row]))
    figures: dict[str, float] = {}
    try:
        header = next(rows, [])
        if len(header) != 2 or header[0].casefold() != "hex":
            raise UsageError(f"{path} must begin with two headings, such as hex,losses")
        for row in rows:
            if len(row) != 2:
                raise ValueError("expected a hex and a figure")
            if (hex := board.grid.resolve(row[0])) in figures:
                raise ValueError(f"{hex} has a figure already")
            figures[hex] = _number(row[1])
    except (ValueError, csv.Error) as error:
        raise UsageError(f"{path}, line {reader.line_num}: {error}") from None
    return figures, header[1]


def _number(cell: str) -> float:
    try:
        return float(Fraction(cell) if "/" in cell else cell)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{cell!r} is not a number") from None
