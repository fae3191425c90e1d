"""The cheapest way to every place within an allowance."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice
from typing import TypeAlias

from hexwar.board import Board
from hexwar.board.costs import Cost, Row
from hexwar.grid import HexSet
from hexwar.grid.sets import bits

Path: TypeAlias = tuple[str, ...]
"""Places in the order that they are passed, the starting place first."""


@lru_cache(maxsize=1024)
def points(whole: int, scale: int) -> Fraction:
    """A search's cost in movement points. A new `Fraction` takes as long as a step of a search."""
    return Fraction(whole, scale)


def search(
    onward: Sequence[Row | None], exits: Callable[[int], Row], start: int, limit: int
) -> tuple[dict[int, int], dict[int, int]]:
    """Dijkstra's search in buckets: each index's cost, cheapest first, and the index before it.

    `exits` gives the steps out of the start, and out of a place whose `onward` row is None.
    """
    best = [limit + 1] * len(onward)
    best[start] = 0
    costs: dict[int, int] = {}
    before: dict[int, int] = {}
    buckets, pending = {0: [start]}, [0]
    while pending:
        spent = heappop(pending)
        for here in buckets.pop(spent):
            if best[here] != spent:
                continue
            costs[here] = spent
            row = onward[here]
            for there, cost in exits(here) if row is None or here == start else row:
                if cost + spent < best[there]:
                    best[there] = cost = cost + spent
                    before[there] = here
                    if cost in buckets:
                        buckets[cost].append(there)
                    else:
                        buckets[cost] = [there]
                        heappush(pending, cost)
    del costs[start]
    return costs, before


class Reach(Mapping[str, Fraction]):
    """Each place that a move can end in, with its cost. The starting place is not among them."""

    __slots__ = ("_before", "_board", "_costs", "_scale")

    def __init__(
        self, board: Board, scale: int, costs: dict[int, int], before: dict[int, int]
    ) -> None:
        self._board, self._scale, self._costs, self._before = board, scale, costs, before

    def within(self, allowance: Cost) -> "Reach":
        """The part that a smaller allowance reaches."""
        limit = allowance.numerator * self._scale // allowance.denominator
        count = bisect(list(self._costs.values()), limit)
        return Reach(
            self._board, self._scale, dict(islice(self._costs.items(), count)), self._before
        )

    def without(self, hexes: HexSet) -> "Reach":
        """The part that does not end in these hexes. Its paths may still pass through them."""
        costs = self._costs.copy()
        for index in bits(hexes.mask):
            costs.pop(index, None)
        return Reach(self._board, self._scale, costs, self._before)

    def __getitem__(self, place: str) -> Fraction:
        if place not in self:
            raise KeyError(place)
        return points(self._costs[self._board.index[place]], self._scale)

    def __contains__(self, place: object) -> bool:
        return self._board.index.get(place) in self._costs  # type: ignore[call-overload]

    def __iter__(self) -> Iterator[str]:
        return map(self._board.places.__getitem__, self._costs)

    def __len__(self) -> int:
        return len(self._costs)

    def __repr__(self) -> str:
        return f"Reach({', '.join(f'{place}: {cost}' for place, cost in self.items())})"

    def path(self, place: str) -> Path:
        """The cheapest path to a place within reach."""
        if place not in self:
            raise KeyError(place)
        indices = [self._board.index[place]]
        while indices[-1] in self._before:
            indices.append(self._before[indices[-1]])
        return tuple(self._board.places[index] for index in reversed(indices))
