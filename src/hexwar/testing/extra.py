"""What to say when the `testing` extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexwar.errors import MissingExtra


@contextmanager
def hypothesis_is_needed() -> Iterator[None]:
    """Name the extra, if an import fails for want of hypothesis."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "hypothesis":
            raise
        raise MissingExtra(
            "this needs the `testing` extra: pip install hypothesis pytest"
        ) from None
