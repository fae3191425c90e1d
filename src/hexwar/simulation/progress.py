"""A progress bar, for a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_BETWEEN_DRAWINGS = 0.1


@contextmanager
def progress_bar(done: int, total: int, wanted: bool) -> Iterator[Callable[[], None]]:
    """Show a progress bar, and yield a function to call after each game."""
    if not (wanted and sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,  # That needs a thread, and a process with threads cannot fork safely.
        redirect_stdout=False,
        transient=True,
    )
    task = bar.add_task("", total=total, completed=done)
    drawn = monotonic()

    def advance() -> None:
        nonlocal drawn
        bar.advance(task)
        if monotonic() - drawn > _SECONDS_BETWEEN_DRAWINGS:
            drawn = monotonic()
            bar.refresh()

    with bar:
        yield advance
