"""`hexwar games`."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from hexwar import engine
from hexwar.cli.arguments import AsJson
from hexwar.cli.output import say, say_json
from hexwar.errors import HexwarError
from hexwar.provenance import Provenance


def games(as_json: AsJson = False) -> None:
    """List the installed games, their scenarios and their options."""
    found = {name: _about(name) for name in engine.games()}
    if as_json:
        say_json(found)
    else:
        entries = ("\n".join(_lines(name, about)) for name, about in found.items())
        say("\n\n".join(entries) or "No game is installed.")


def _about(name: str) -> dict[str, Any]:
    """Return what a game offers, or the `error` that keeps it from loading."""
    try:
        with redirect_stdout(sys.stderr):
            game = engine.load(name)
        return {
            "title": game.title,
            "sides": game.sides,
            "scenarios": game.scenarios,
            "options": {o.name: {"text": o.text, "choices": o.choices} for o in game.options},
            "tables": game.tables.names,
            "provenance": game.provenance,
            "caveat": game.caveat,
        }
    except (Exception, SystemExit) as error:  # A stranger's plugin may do anything.
        return {"error": str(error) if isinstance(error, HexwarError) else repr(error)}


def _lines(name: str, about: dict[str, Any]) -> Iterator[str]:
    if "error" in about:
        yield f"{name}: broken: {about['error']}"
        return
    yield f"{name}: {about['title']}"
    for heading in ("sides", "scenarios", "tables"):
        yield _row(heading, ", ".join(about[heading]))
    for place, (option, details) in enumerate(about["options"].items()):
        values = f"={'|'.join(details['choices'])}" if details["choices"] else ""
        yield _row("" if place else "options", f"{option}{values}: {details['text']}")
    for kind in Provenance:
        if files := [file for file, source in about["provenance"].items() if source is kind]:
            yield _row(kind, ", ".join(files))
    if about["caveat"]:
        yield _row("note", about["caveat"])


def _row(heading: str, words: str) -> str:
    return f"  {heading:<15}{words}"
