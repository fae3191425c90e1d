"""The garbage collector's pace in our own workers and commands. A user's process is left alone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLDS = (50_000, 20, 100)
"""Play makes many short-lived objects and few cycles, so frequent collections find little."""


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Use these thresholds until the block ends."""
    usual = gc.get_threshold()
    gc.set_threshold(*THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
