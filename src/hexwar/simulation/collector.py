"""How often garbage is collected in hexwar's workers and commands, never in a user's process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLDS = (50_000, 20, 100)
"""Play makes many short-lived objects and few cycles, so frequent collections find little."""


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """Use these thresholds until the block ends."""
    usual = gc.get_threshold()
    gc.set_threshold(*THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
