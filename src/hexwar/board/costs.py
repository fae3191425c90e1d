"""What each step on an empty board costs one kind of mover."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import lcm
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from hexwar.board.board import Board, Ground
from hexwar.errors import UsageError
from hexwar.grid import Crossings
from hexwar.rules import Refusal, pickled_by_name
from hexwar.values import cached_property

if TYPE_CHECKING:
    import networkx as nx

M = TypeVar("M")

Cost: TypeAlias = Fraction | int
"""A number of movement points."""
Row: TypeAlias = tuple[tuple[int, int], ...]

# Tolls and allowances in halves, thirds and quarters stay whole whatever the terrain costs are.
_LEAST_SCALE = 12
_OFF_MAP = Ground("")
_COST = itemgetter(1)


@lru_cache(maxsize=1024)
def points(whole: int, scale: int) -> Fraction:
    """Return a scaled cost as movement points. It is cached, since a new `Fraction` is slow."""
    return Fraction(whole, scale)


class Crossing(NamedTuple, Generic[M]):
    """One step from a place to its neighbour, as a cost rule sees it.

    Attributes:
        board: The map.
        origin: The place that is left.
        target: The place that is entered.
        ground: What is in the target. A box has no terrain.
        features: What is on the hexside.
        mover: The game's own hashable summary of whatever else costs depend on, such as the
            movement class and the weather.
    """

    board: Board
    origin: str
    target: str
    ground: Ground
    features: frozenset[str]
    mover: M


_crossing = partial(tuple.__new__, Crossing)  # Twice as quick as `Crossing(...)`.


@frozen
class CostRule(Generic[M]):
    """One rule of movement cost, such as what a river adds. Make one with `cost_rule`.

    Attributes:
        name: What a `RuleList` calls it.
        rule: Its number in the rulebook.
        text: The reason to give when it forbids a step.
        apply: A function of a `Crossing` and the cost so far. It returns the new cost, or None to
            forbid the step.
    """

    name: str
    rule: str
    text: str
    apply: Callable[[Crossing[M], Cost], Cost | None]

    def __reduce__(self) -> tuple[Any, ...]:
        return pickled_by_name(self, self.apply)


def cost_rule(
    rule: str, text: str
) -> Callable[[Callable[[Crossing[M], Cost], Cost | None]], CostRule[M]]:
    """Return a decorator that turns a function into a `CostRule`."""
    return lambda function: CostRule(function.__name__, rule, text, function)


class CostGraph:
    """The cost of every step on an empty `board`, for one kind of mover.

    `rows[i]` lists the `(j, cost)` steps out of the place with index `i`, in whole multiples of
    `1 / scale`. `cheapest[i]` is the least of those costs. Searches run on these two; `digraph`
    holds the same steps for networkx.
    """

    def __init__(self, board: Board, rules: Iterable[CostRule[Any]], mover: object = None) -> None:
        self.board = board
        self._rules, self._mover = tuple(rules), mover
        self._refusals: dict[str, dict[str, CostRule[Any]]] = {}
        priced = [self._priced(origin, {}) if origin else [] for origin in board.places]
        self.scale = scale = lcm(_LEAST_SCALE, *{parts for row in priced for _, _, parts in row})
        # Rows share their equal steps, to stay small.
        steps = {s: (s[0], s[1] * scale // s[2]) for s in set(chain.from_iterable(priced))}
        self.rows: list[Row] = [tuple(map(steps.__getitem__, row)) for row in priced]
        self.cheapest = tuple([min(map(_COST, row)) if row else 0 for row in self.rows])

    def whole(self, cost: Cost) -> int:
        """Convert movement points to the whole numbers that `rows` uses, rounding down."""
        return cost.numerator * self.scale // cost.denominator

    def _priced(self, origin: str, refused: dict[str, CostRule[Any]]) -> list[tuple[int, int, int]]:
        """Return each allowed step out of a place: its index, and its cost as a fraction.

        The other steps' targets are put in `refused`, each with the rule that forbids it.
        """
        board, rules, mover, row = self.board, self._rules, self._mover, []
        hexes, features, index = board.layout.hexes, board.features, board.index
        for target in board.neighbours(origin):
            ground = hexes.get(target, _OFF_MAP)
            step = _crossing((board, origin, target, ground, features(origin, target), mover))
            cost: Cost = 0
            for rule in rules:
                revised = rule.apply(step, cost)
                if revised is None:
                    refused[target] = rule
                    break
                if revised is not cost and revised.numerator < 0:
                    raise UsageError(f"cost rule {rule.name} makes a step cost less than nothing")
                cost = revised
            else:
                row.append((index[target], cost.numerator, cost.denominator))
        return row

    def _steps(self) -> Iterator[tuple[tuple[str, str], Fraction]]:
        places = self.board.places
        for origin, row in zip(places, self.rows, strict=True):
            for there, cost in row:
                yield (origin, places[there]), points(cost, self.scale)

    def cost(self, origin: str, target: str) -> Fraction | None:
        """Return what one step costs, or None if it cannot be taken."""
        index = self.board.index
        wanted = index.get(target)
        for there, cost in self.rows[index[origin]] if origin in index else ():
            if there == wanted:
                return points(cost, self.scale)
        return None

    def refusal(self, origin: str, target: str) -> Refusal | None:
        """Return why a step between adjacent places is forbidden, or None if it is not."""
        if origin not in self._refusals and origin in self.board.index:
            # Most forbidden steps are at sea, and nobody asks about them.
            refused: dict[str, CostRule[Any]] = {}
            self._priced(origin, refused)
            self._refusals[origin] = refused
        rule = self._refusals.get(origin, {}).get(target)
        return None if rule is None else Refusal(rule.rule, rule.text)

    @cached_property
    def crossings(self) -> Crossings:
        """The allowed steps from hex to hex."""
        grid = self.board.grid
        masks, hexes = dict.fromkeys(grid.offsets, 0), len(grid.numbers)
        for here, row in enumerate(self.rows[:hexes]):
            bit = 1 << here
            for there, _ in row:
                if there < hexes:
                    masks[there - here] |= bit
        return Crossings(grid, masks.values())

    @cached_property
    def digraph(self) -> "nx.DiGraph[str]":
        """The allowed steps as a frozen networkx graph. Each edge has a `cost`."""
        return frozen_digraph(self.board, self._steps())


def frozen_digraph(
    board: Board, steps: Iterable[tuple[tuple[str, str], Cost]], start: str = ""
) -> "nx.DiGraph[str]":
    """Return a graph of the land and the boxes that touch it. `weight` repeats each `cost`.

    No step leads out of the water, but for those of a unit that is afloat at `start`.
    """
    import networkx as nx  # Loaded on first use: playing a game never needs it.

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(board.land)
    for (origin, target), cost in steps:
        if origin in board.land or origin in board.boxes or origin == start:
            graph.add_edge(origin, target, cost=Fraction(cost), weight=Fraction(cost))
    nx.freeze(graph)
    return graph
