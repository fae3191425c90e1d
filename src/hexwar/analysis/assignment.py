"""The best way to give each of some pieces one place, or none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, TypeAlias

Assignment: TypeAlias = dict[str, str]
Options: TypeAlias = Mapping[str, Sequence[str]]
"""The places that each piece may be given, with the most useful piece first."""


def count_assignments(options: Options) -> int:
    """Return how many assignments there are, the empty one included."""
    return prod(len(places) + 1 for places in options.values())


def every_assignment(options: Options) -> Iterator[Assignment]:
    """Yield each assignment, the empty one first."""
    for places in product(*(("", *places) for places in options.values())):
        yield {piece: place for piece, place in zip(options, places, strict=True) if place}


def best_assignment(
    options: Options,
    worth: Callable[[Assignment], Any],
    limit: int,
    starts: Sequence[Assignment] = (),
) -> Assignment:
    """Return the assignment of the highest `worth`, which is None for one that is not allowed.

    All are tried if there are at most `limit`. Otherwise the best of the `starts` is improved a
    piece at a time, and then by exchanges, until nothing helps or about `limit` have been tried.
    """
    best: Assignment = {}
    highest, tried = worth(best), set[frozenset[tuple[str, str]]]()

    def improves(assignment: Assignment) -> bool:
        nonlocal best, highest
        if (key := frozenset(assignment.items())) in tried:
            return False
        tried.add(key)
        value = worth(assignment)
        if value is None or (highest is not None and value <= highest):
            return False
        best, highest = assignment, value
        return True

    small = count_assignments(options) <= limit
    for assignment in every_assignment(options) if small else starts:
        improves(assignment)
    while not small:
        before = best
        for piece, places in options.items():
            for place in (*places, ""):
                improves(_changed(best, {piece: place}))
        for exchange in _exchanges(options, best):
            if len(tried) >= limit:
                return best
            if improves(exchange):
                break
        if best is before or len(tried) >= limit:
            break
    return best


def _exchanges(options: Options, assignment: Assignment) -> Iterator[Assignment]:
    """Yield the assignments in which one piece takes another's place, and that one goes on."""
    for piece, places in options.items():
        for other, place in assignment.items():
            if place in places and assignment.get(piece) != place:
                for onward in (*options[other], ""):
                    if onward != place:
                        yield _changed(assignment, {piece: place, other: onward})


def _changed(assignment: Assignment, changes: Assignment) -> Assignment:
    return {piece: place for piece, place in (assignment | changes).items() if place}
