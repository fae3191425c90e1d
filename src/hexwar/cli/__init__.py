"""The `hexwar` command. Each subcommand is a module here, listed in `app.py`."""

import sys
from collections.abc import Sequence

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command line and exit: with 0, or with 2 and one message after a user's mistake."""
    try:
        from hexwar.cli.app import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
