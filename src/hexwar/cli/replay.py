"""`hexwar replay`."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar.cli.arguments import AsJson
from hexwar.cli.outcome import report
from hexwar.engine import Match, Record


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")],
    as_json: AsJson = False,
) -> None:
    """Play a record again under today's rules.

    If they refuse an action, this names the first and exits with 2.
    """
    record = Record.open(file)
    match = Match.open(record, auto_roll=False)
    differs = record.result and record.result != match.state.result
    warning = f"The record gives another result: {record.result}." if differs else ""
    report(match, as_json, warning)
