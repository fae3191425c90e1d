"""The one judge of whether a step can be taken: terrain, and the pieces on the board."""

from collections.abc import Collection, Hashable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from hexwar.board import CostGraph
from hexwar.board.costs import Cost, Row, frozen_digraph
from hexwar.grid import Crossings, HexSet
from hexwar.grid.sets import bits
from hexwar.mechanics.reach import Path, Reach, search
from hexwar.rules import Refusal

if TYPE_CHECKING:
    import networkx as nx

_UNLIMITED = 1 << 60


class Bar(NamedTuple):
    """Places that may not be entered."""

    rule: str
    reason: str
    places: Collection[str]


class Close(NamedTuple):
    """Steps that may not be taken."""

    rule: str
    reason: str
    steps: Crossings | Collection[tuple[str, str]]


class Stop(NamedTuple):
    """Places that end a move on entry. A move may still begin in one."""

    rule: str
    reason: str
    places: Collection[str]


class Toll(NamedTuple):
    """An extra cost for entering some places, for leaving some, or for taking some steps."""

    rule: str
    reason: str
    cost: Cost
    entering: Collection[str] = ()
    leaving: Collection[str] = ()
    steps: Crossings | Collection[tuple[str, str]] = ()


Hindrance: TypeAlias = Bar | Close | Stop | Toll
"""Whatever a `Passage` lays over the terrain costs."""


class Passage:
    """A cost graph with the hindrances of the moment laid over it. Entering a box ends a move.

    `rule` is cited for a step between places that do not touch, and for an overspent allowance.
    """

    def __init__(self, costs: CostGraph, *hindrances: Hindrance, rule: str = "") -> None:
        self.costs = costs
        self.board = board = costs.board
        self.hindrances = hindrances
        self.rule = rule
        self._barred: set[int] = set()
        self._stops = {board.index[box] for box in board.boxes}
        self._closed: set[tuple[int, int]] = set()
        self._entry: dict[int, int] = {}
        self._exit: dict[int, int] = {}
        self._step_tolls: dict[tuple[int, int], int] = {}
        # The steps onward from each place. A hindered row is None until a search needs it.
        self._onward: list[Row | None] = list(costs.rows)
        self._hindered: dict[int, Row] = {}
        for hindrance in hindrances:
            self._lay(hindrance)
        for index in (*self._exit, *(here for here, _ in (*self._closed, *self._step_tolls))):
            self._onward[index] = None
        for index in self._stops:
            self._onward[index] = ()

    @staticmethod
    def shared(costs: CostGraph, *hindrances: Hindrance, rule: str = "") -> "Passage":
        """A passage that keeps what it has worked out for as long as the hindrances stay the same.

        Their places and steps must be hashable: hex sets, crossings or tuples.
        """
        return _shared_passage(costs, cast(Hashable, hindrances), rule)

    def _lay(self, hindrance: Hindrance) -> None:
        match hindrance:
            case Bar(places=places):
                self._barred.update(self._indices(places))
                self._hinder_around(places)
            case Stop(places=places):
                self._stops.update(self._indices(places))
            case Close(steps=steps):
                self._closed.update(self._index_pairs(steps))
            case Toll(cost=cost, entering=entering, leaving=leaving, steps=steps):
                toll = self._whole(cost)
                if toll != cost * self.costs.scale or toll < 0:
                    raise ValueError(f"a toll must be a multiple of 1/{self.costs.scale}: {cost}")
                self._hinder_around(entering)
                for index in self._indices(entering):
                    self._entry[index] = self._entry.get(index, 0) + toll
                for index in self._indices(leaving):
                    self._exit[index] = self._exit.get(index, 0) + toll
                for pair in self._index_pairs(steps):
                    self._step_tolls[pair] = self._step_tolls.get(pair, 0) + toll

    def _hinder_around(self, places: Collection[str]) -> None:
        if isinstance(places, HexSet):
            around: Collection[str] = places and places.adjacent()
        else:
            around = [near for place in places for near in self.board.neighbours(place)]
        for index in self._indices(around):
            self._onward[index] = None

    def _indices(self, places: Collection[str]) -> Iterable[int]:
        if isinstance(places, HexSet):
            return bits(places.mask)
        return map(self.board.index.__getitem__, places)

    def _index_pairs(self, steps: Iterable[tuple[str, str]]) -> list[tuple[int, int]]:
        return [(self.board.index[origin], self.board.index[target]) for origin, target in steps]

    def _index(self, place: str) -> int:
        try:
            return self.board.index[place]
        except KeyError:
            return self.board.index[self.board.resolve(place)]

    def _whole(self, cost: Cost) -> int:
        return cost.numerator * self.costs.scale // cost.denominator

    def _exits(self, here: int) -> Row:
        """The steps out of a place, for a move that begins there."""
        if row := self._onward[here]:
            return row
        if here not in self._hindered:
            self._hindered[here] = self._hindered_row(here)
            if row is None:
                self._onward[here] = self._hindered[here]
        return self._hindered[here]

    def _hindered_row(self, here: int) -> Row:
        barred, closed = self._barred, self._closed
        row = [
            step
            for step in self.costs.rows[here]
            if step[0] not in barred and (here, step[0]) not in closed
        ]
        if self._entry or self._step_tolls or here in self._exit:
            leaving, entry, tolls = self._exit.get(here, 0), self._entry, self._step_tolls
            row = [
                (there, cost + leaving + entry.get(there, 0) + tolls.get((here, there), 0))
                for there, cost in row
            ]
        return tuple(row)

    def exits(self, origin: str, allowance: Cost | None = None) -> list[str]:
        """The places that one step can lead to, for at most `allowance` if it is given."""
        limit = _UNLIMITED if allowance is None else self._whole(allowance)
        places = self.board.places
        return [places[to] for to, cost in self._exits(self._index(origin)) if cost <= limit]

    def cost(self, *path: str) -> Fraction | None:
        """The cost of the steps along a path, or None if one cannot be taken. It ignores stops."""
        total, here = 0, self._index(path[0])
        for there in map(self._index, path[1:]):
            cost = dict(self._exits(here)).get(there)
            if cost is None:
                return None
            total, here = total + cost, there
        return Fraction(total, self.costs.scale)

    def stops(self, place: str) -> bool:
        """Whether entering this place ends a move."""
        return self._index(place) in self._stops

    def refusal(self, origin: str, target: str) -> Refusal | None:
        """Why one step cannot be taken, or None if it can."""
        origin, target = self.board.resolve(origin), self.board.resolve(target)
        if target not in self.board.neighbours(origin):
            return Refusal(self.rule, f"{target} does not touch {origin}")
        if refusal := self.costs.refusal(origin, target):
            return refusal
        for hindrance in self.hindrances:
            match hindrance:
                case Bar(rule, reason, places) if target in places:
                    return Refusal(rule, reason)
                case Close(rule, reason, steps) if (origin, target) in steps:
                    return Refusal(rule, reason)
        return None

    def reach(self, origin: str, allowance: Cost | None = None) -> Reach:
        """Where a move from `origin` can end, and at what cost."""
        start = self._index(origin)
        limit = _UNLIMITED if allowance is None else self._whole(allowance)
        costs, before = search(self._onward, self._exits, start, limit)
        return Reach(self.board, self.costs.scale, costs, before)

    def path(self, origin: str, target: str, allowance: Cost | None = None) -> Path | None:
        """The cheapest path for one move, or None if there is none."""
        reach, target = self.reach(origin, allowance), self.board.resolve(target)
        return reach.path(target) if target in reach else None

    def out_of_reach(self, origin: str, target: str, allowance: Cost) -> Refusal:
        """Why a move cannot get to `target`: the first obstacle on its way over an empty board."""
        origin, target = self.board.resolve(origin), self.board.resolve(target)
        if target == origin:
            return Refusal(self.rule, f"the move begins in {origin}")
        for hindrance in self.hindrances:
            if isinstance(hindrance, Bar) and target in hindrance.places:
                return Refusal(hindrance.rule, hindrance.reason)
        if target in self.board.neighbours(origin) and (refusal := self.refusal(origin, target)):
            return refusal
        way = Passage(self.costs).path(origin, target, allowance) or ()
        for here, there in pairwise(way):
            for hindrance in self.hindrances:
                if isinstance(hindrance, Stop) and here != origin and here in hindrance.places:
                    return Refusal(hindrance.rule, hindrance.reason)
            if refusal := self.refusal(here, there):
                return refusal
        cost = self.reach(origin).get(target)
        if cost is None:
            return Refusal(self.rule, f"no open way leads from {origin} to {target}")
        return Refusal(self.rule, f"{target} costs {cost} to reach, and {allowance} may be spent")

    def graph(self, origin: str | None = None) -> "nx.DiGraph[str]":
        """The steps open to a move from `origin`. A place that ends the move has no way out."""
        if origin is None or (origin in self.board.land and not self.stops(origin)):
            return self._graph_from_open_ground
        return self._graph(self._index(origin))

    @cached_property
    def _graph_from_open_ground(self) -> "nx.DiGraph[str]":
        return self._graph(None)

    def _graph(self, start: int | None) -> "nx.DiGraph[str]":
        places, scale = self.board.places, self.costs.scale
        steps = (
            ((places[here], places[there]), Fraction(cost, scale))
            for here in self.board.index.values()
            if here == start or here not in self._stops
            for there, cost in self._exits(here)
        )
        return frozen_digraph(self.board, steps, "" if start is None else places[start])


@lru_cache(maxsize=128)
def _shared_passage(costs: CostGraph, hindrances: Any, rule: str) -> Passage:
    return Passage(costs, *hindrances, rule=rule)
