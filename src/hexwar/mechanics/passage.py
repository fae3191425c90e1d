"""The one judge of whether a step can be taken: terrain, and the pieces on the board."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from hexwar.board import CostGraph
from hexwar.board.costs import Cost, Row, frozen_digraph, points
from hexwar.mechanics.hindrances import Bar, Close, Hindrance, Overlay, Stop
from hexwar.mechanics.reach import Path, Reach, search
from hexwar.rules import Refusal
from hexwar.values import cached_property, map_cache

if TYPE_CHECKING:
    import networkx as nx

_UNLIMITED = 1 << 60


class _Exits(dict[int, Row]):
    """The steps out of each place, for a move that begins there. They are found when asked for."""

    def __init__(self, overlay: Overlay) -> None:
        self._row = overlay.row

    def __missing__(self, here: int) -> Row:
        row = self[here] = self._row(here)
        return row


class Passage:
    """A unit's terrain costs, with hindrances such as enemy units and zones laid over them.

    It says which steps the unit can take, and where a move can end. Entering a box ends a move.

    Attributes:
        costs: The `CostGraph` of the empty map.
        board: The map.
        rule: The rule to cite for a step between places that do not touch, or for a move that costs
            too much.
    """

    def __init__(self, costs: CostGraph, *hindrances: Hindrance, rule: str = "") -> None:
        self.costs = costs
        self.board = costs.board
        self.hindrances = hindrances
        self.rule = rule
        self._index = costs.board.index_of
        self._overlay = Overlay(costs, hindrances)
        self._exits = _Exits(self._overlay).__getitem__

    @staticmethod
    def shared(costs: CostGraph, *hindrances: Hindrance, rule: str = "") -> "Passage":
        """Return a cached passage, which is reused while the costs and hindrances are equal.

        The hindrances' places and steps must be hashable: hex sets, crossings or tuples.
        """
        return _shared_passage(costs, hindrances, rule)

    def exits(self, origin: str, allowance: Cost | None = None) -> list[str]:
        """Return the places that one step can lead to, for at most `allowance` if it is given."""
        places, row = self.board.places, self._exits(self._index(origin))
        if allowance is None:
            return [places[to] for to, _ in row]
        limit = self.costs.whole(allowance)
        return [places[to] for to, cost in row if cost <= limit]

    def second_steps(self, origin: str, first: str, allowance: Cost) -> list[str]:
        """Return where one more step can lead, after a step from `origin` to `first`."""
        middle, places = self._index(first), self.board.places
        left = self.costs.whole(allowance) - dict(self._exits(self._index(origin)))[middle]
        return [places[to] for to, cost in self._exits(middle) if cost <= left]

    def cost(self, *path: str) -> Fraction | None:
        """Return the cost of a path, or None if a step cannot be taken. Stops are ignored."""
        total, here = 0, self._index(path[0])
        for there in map(self._index, path[1:]):
            for index, cost in self._exits(here):
                if index == there:
                    total, here = total + cost, there
                    break
            else:
                return None
        return points(total, self.costs.scale)

    def stops(self, place: str) -> bool:
        """Return whether entering this place ends a move."""
        return bool(self._overlay.stops >> self._index(place) & 1)

    def refusal(self, origin: str, target: str) -> Refusal | None:
        """Return why one step cannot be taken, or None if it can."""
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
        """Return where a move from `origin` can end, and at what cost."""
        start = self._index(origin)
        limit = _UNLIMITED if allowance is None else self.costs.whole(allowance)
        return _reach(self, start, limit)

    def _search(self, start: int, limit: int) -> Reach:
        graph, overlay = self.costs, self._overlay
        costs, before = search(
            graph.rows,
            start,
            limit,
            names=self.board.places,
            cheapest=graph.cheapest,
            stops=overlay.stops,
            hindered=overlay.hindered,
            exits=self._exits,
        )
        return Reach(self.board, graph.scale, costs, before)

    def path(self, origin: str, target: str, allowance: Cost | None = None) -> Path | None:
        """Return the cheapest path for one move, or None if there is none."""
        reach, target = self.reach(origin, allowance), self.board.resolve(target)
        return reach.path(target) if target in reach else None

    def out_of_reach(self, origin: str, target: str, allowance: Cost) -> Refusal:
        """Return why a move cannot get to `target`, naming the first obstacle on the way."""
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
        """Return the steps that a move from `origin` can take, as a networkx graph.

        No edge leaves a place that ends the move.
        """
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
            if here == start or not self._overlay.stops >> here & 1
            for there, cost in self._exits(here)
        )
        return frozen_digraph(self.board, steps, "" if start is None else places[start])


# The units of a stack, and a stack as it is made up, ask for the same reach in quick succession.
_reach = lru_cache(maxsize=32)(Passage._search)


@map_cache(32)
def _shared_passage(costs: CostGraph, hindrances: Any, rule: str) -> Passage:
    return Passage(costs, *hindrances, rule=rule)
