"""`hexwar replay`."""

from pathlib import Path
from typing import Annotated

import typer

from hexwar.cli.arguments import AsJson, RecordFile, check_writable
from hexwar.cli.outcome import report
from hexwar.cli.output import say, say_json
from hexwar.engine import Match, Record
from hexwar.engine.files import write_atomically
from hexwar.errors import UsageError


def replay(
    file: RecordFile,
    page: Annotated[
        Path | None,
        typer.Option("--html", metavar="OUT", help="Write a page that steps through the game."),
    ] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Put only what this seat saw in the page.")
    ] = None,
    recover: Annotated[
        bool, typer.Option("--recover", help="Play a damaged record as far as it can be read.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Hold a record of earlier rules to today's too.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play a record again under today's rules.

    If they refuse an action, this names the first and exits with 2. A record of earlier rules
    opens all the same, and this says where it differs.
    """
    if seat is not None and page is None:
        raise UsageError("--seat needs --html")
    record = Record.recover(file) if recover else Record.open(file)
    if page:
        check_writable(page)
        if page.exists() and page.samefile(file):
            raise UsageError(f"cannot write {page}: it is the record itself")
    if record.seat and page:
        _write_seats_page(record, page, seat, as_json)
        return
    match = Match.open(record, auto_roll=False, strict=strict)
    differs = record.result and record.result != match.state.result
    warning = f"The record gives another result: {record.result}." if differs else record.damage
    if page is None:
        report(match, as_json, warning)
        return
    from hexwar.render import html

    write_atomically(page, html(match, seat=seat), UsageError)
    report(match, as_json, warning, html=str(page))
    if not as_json:
        say(f"Wrote {page}")


def _write_seats_page(record: Record, page: Path, seat: str | None, as_json: bool) -> None:
    from hexwar.render import html

    write_atomically(page, html(record, seat=seat), UsageError)
    if as_json:
        warning = {"warning": record.damage} if record.damage else {}
        say_json({"game": record.game, "seat": record.seat, "html": str(page), **warning})
    else:
        say(record.damage, f"Wrote {page}")
