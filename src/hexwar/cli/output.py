"""Printing. Text from a pack or a record is never read as markup or as terminal codes."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

import typer

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PIPE_WIDTH = 1000


def printable(words: str) -> str:
    """Replace each control character but the newline with a space."""
    return _CONTROL.sub(" ", words)


def say(*lines: str) -> None:
    """Print each line that is not empty."""
    for line in filter(None, lines):
        typer.echo(printable(line))


def say_json(answer: Mapping[str, object]) -> None:
    """Print one JSON object."""
    typer.echo(json.dumps(answer, indent=2))


def say_table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    """Print aligned columns, wrapped in a terminal and a line to a row in a pipe."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(heading), overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    with console.capture() as captured:
        console.print(table)
    typer.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 turn` or `2 turns`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
