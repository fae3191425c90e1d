"""The cheapest way to every place within an allowance."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from hexwar.board import Board
from hexwar.board.costs import Cost, Row, points
from hexwar.grid import HexSet

K = TypeVar("K")

Path: TypeAlias = tuple[str, ...]
"""A tuple of places in the order that they are passed, the starting place first."""


def search(
    rows: Sequence[Row],
    start: int,
    limit: int,
    *,
    names: Sequence[K],
    cheapest: Sequence[int],
    stops: int = 0,
    hindered: int = 0,
    exits: Callable[[int], Row] = lambda here: (),
) -> tuple[dict[K, int], dict[int, int]]:
    """Run Dijkstra's search. Return each name's cost, cheapest first, and the index before each.

    No step out of a place costs less than its `cheapest`. Two masks mark the places that a path
    cannot pass through, and those whose steps are their `exits` instead of their row.
    """
    best = [limit + 1] * len(rows)
    best[start] = 0
    costs: dict[K, int] = {}
    before: dict[int, int] = {}
    buckets, levels = {0: [start]}, [0]
    # To shift a whole map's mask takes longer than to find one byte of it.
    unusual = (stops | hindered).to_bytes(len(rows) // 8 + 1, "little")
    while levels:
        spent = heappop(levels)
        left = limit - spent
        for here in buckets.pop(spent):
            if best[here] != spent:
                continue
            costs[names[here]] = spent
            if cheapest[here] > left:
                continue
            if not unusual[here >> 3] >> (here & 7) & 1:
                row = rows[here]
            elif stops >> here & 1 and here != start:
                continue
            else:
                row = exits(here)
            for there, cost in row:
                if cost + spent < best[there]:
                    best[there] = cost = cost + spent
                    before[there] = here
                    if cost in buckets:
                        buckets[cost].append(there)
                    else:
                        buckets[cost] = [there]
                        heappush(levels, cost)
    del costs[names[start]]
    return costs, before


class Reach(Mapping[str, Fraction]):
    """A mapping from each place where a move can end to its cost. It omits the starting place."""

    __slots__ = ("_before", "_board", "_costs", "_scale")

    def __init__(
        self, board: Board, scale: int, costs: dict[str, int], before: dict[int, int]
    ) -> None:
        self._board, self._scale, self._costs, self._before = board, scale, costs, before

    def within(self, allowance: Cost) -> "Reach":
        """Return the part of this reach that costs at most `allowance`."""
        limit = allowance.numerator * self._scale // allowance.denominator
        count = bisect(list(self._costs.values()), limit)
        return Reach(
            self._board, self._scale, dict(islice(self._costs.items(), count)), self._before
        )

    def without(self, hexes: HexSet) -> "Reach":
        """Return this reach without some hexes as ends. Paths may still pass through them."""
        costs = self._costs.copy()
        for hex in hexes.plain().intersection(costs):
            del costs[hex]
        return Reach(self._board, self._scale, costs, self._before)

    def ends(self) -> dict[str, Any]:
        """Return a new dict whose keys are the places, in order. It is the quickest copy."""
        return self._costs.copy()

    def __getitem__(self, place: str) -> Fraction:
        return points(self._costs[place], self._scale)

    def __contains__(self, place: object) -> bool:
        return place in self._costs

    def __iter__(self) -> Iterator[str]:
        return iter(self._costs)

    def __len__(self) -> int:
        return len(self._costs)

    def __repr__(self) -> str:
        return f"Reach({', '.join(f'{place}: {cost}' for place, cost in self.items())})"

    def path(self, place: str) -> Path:
        """Return the cheapest path to a place within reach."""
        if place not in self._costs:
            raise KeyError(place)
        places, before, here = self._board.places, self._before, self._board.index[place]
        path = [place]
        while here in before:
            here = before[here]
            path.append(places[here])
        return tuple(path[::-1])
