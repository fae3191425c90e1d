"""The cheapest way to every place within an allowance."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from heapq import heappop, heappush
from typing import TypeAlias

from hexwar.board import Board
from hexwar.board.costs import Row

Path: TypeAlias = tuple[str, ...]
"""Places in the order that they are passed, the starting place first."""


class Reach(Mapping[str, Fraction]):
    """Each place that a move can end in, with its cost. The starting place is not among them."""

    __slots__ = ("_before", "_board", "_costs", "_scale", "_start")

    def __init__(
        self,
        board: Board,
        scale: int,
        rows: Mapping[int, Row],
        start: int,
        first_steps: Row,
        limit: int,
    ) -> None:
        self._board, self._scale, self._start = board, scale, start
        costs, before = {start: 0}, {}
        buckets: dict[int, list[int]] = {0: [start]}
        pending, known, too_dear = [0], costs.get, limit + 1
        while pending:
            spent = heappop(pending)
            for here in buckets.pop(spent):
                if costs[here] != spent:
                    continue
                for there, cost in first_steps if here == start else rows[here]:
                    cost += spent
                    if cost < known(there, too_dear):
                        costs[there], before[there] = cost, here
                        if cost in buckets:
                            buckets[cost].append(there)
                        else:
                            buckets[cost] = [there]
                            heappush(pending, cost)
        del costs[start]
        self._costs, self._before = costs, before

    def __getitem__(self, place: str) -> Fraction:
        if place not in self:
            raise KeyError(place)
        return Fraction(self._costs[self._board.index[place]], self._scale)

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
        while indices[-1] != self._start:
            indices.append(self._before[indices[-1]])
        return tuple(self._board.places[index] for index in reversed(indices))
