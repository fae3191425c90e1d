"""The `hexwar` command. Each subcommand is a module here, listed in `app.py`."""

import sys
from collections.abc import Sequence

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `hexwar` command with these arguments, or those of the process, and exit.

    The exit code is 0 on success, and 2 after a user's mistake, which prints one message.
    """
    try:
        from hexwar.cli.app import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
