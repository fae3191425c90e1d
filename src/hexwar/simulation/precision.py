"""When a run has played enough games."""

from math import ceil

from hexwar.errors import UsageError

Z_STOPPING = 2.17
"""How many standard errors an interval reaches in a run that stops itself.

The rule looks at the interval's width, and never at which side of anything it lies. Even so it
stops a little sooner when a rate looks extreme, and the usual 1.96 would cover too seldom.
"""

GAMES_BETWEEN_LOOKS = 10


def checked_precision(precision: object) -> float:
    """Return a precision, or raise `UsageError`."""
    if not isinstance(precision, int | float) or not 0.001 <= precision <= 0.5:
        raise UsageError(
            "precision is a share from 0.001 to 0.5, such as 0.05 for 5 points either way,"
            f" not {precision!r}"
        )
    return precision


def games_at_most(precision: float, of_differences: bool) -> int:
    """Return a number of games that is ample for any rate, unless many of them crash."""
    widest_variance = 1 if of_differences else 1 / 4
    return ceil(1.25 * widest_variance * (Z_STOPPING / precision) ** 2) + GAMES_BETWEEN_LOOKS
