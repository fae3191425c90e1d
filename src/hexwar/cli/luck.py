"""`hexwar luck`."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar import analysis
from hexwar.cli.arguments import AsJson
from hexwar.cli.output import counted, say, say_json, say_table
from hexwar.cli.situation import basis, say_sources
from hexwar.engine import Record


def luck(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")],
    as_json: AsJson = False,
) -> None:
    """Compare each side's losses in combat with what the dice owed it."""
    record = Record.open(file)
    totals, fights = analysis.luck(record)
    last = record.positions[-1].unsettled(record.load_game())
    exact = all(fight.exact for fight in fights)
    if as_json:
        each = [fight._asdict() | {"losses": _plain(fight.losses)} for fight in fights]
        say_json({"losses": _plain(totals), "exact": exact, "fights": each, **basis(last)})
        return
    say(f"Steps lost in {counted(len(fights), 'combat')}:")
    rows = (
        (side, f"{float(lost.expected):.2f}", str(lost.actual), f"{float(lost.spared):+.2f}")
        for side, lost in totals.items()
    )
    say_table(("side", "expected", "actual", "spared"), rows)
    say("" if exact else "Some combats were too large to enumerate, and were sampled.")
    say_sources(last)


def _plain(losses: dict[str, analysis.Losses]) -> dict[str, object]:
    return {
        side: {"expected": str(lost.expected), "actual": lost.actual, "spared": str(lost.spared)}
        for side, lost in losses.items()
    }
