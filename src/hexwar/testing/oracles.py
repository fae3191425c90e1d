"""Plain, slow networkx searches that say what the fast ones should find."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

import networkx as nx

from hexwar.grid import Hex
from hexwar.mechanics import Bar, Close, Passage, Path, Stop, SupplyPolicy, Toll

__all__ = ["SupplyOracle", "path_cost", "reach", "weight_function"]


def weight_function(passage: Passage, origin: str) -> Callable[..., Fraction | None]:
    """Return a passage's rules as a networkx weight function, for a move from `origin`."""

    def weight(here: str, there: str, edge: dict[str, Fraction]) -> Fraction | None:
        if here != origin and here in passage.board.boxes:
            return None
        cost = edge["cost"]
        for hindrance in passage.hindrances:
            match hindrance:
                case Bar(places=places) if there in places:
                    return None
                case Close(steps=steps) if (here, there) in steps:
                    return None
                case Stop(places=places) if here != origin and here in places:
                    return None
                case Toll(cost=toll, entering=entering, leaving=leaving, steps=steps):
                    times = (there in entering) + (here in leaving) + ((here, there) in steps)
                    cost += times * toll
        return cost

    return weight


def _graph(passage: Passage, origin: str) -> "nx.DiGraph[str]":
    """Return the steps on an empty board, with those out of the water if the move begins afloat."""
    graph = passage.costs.digraph
    if origin in graph:
        return graph
    graph = nx.DiGraph(graph)
    graph.add_node(origin)
    for there in passage.board.neighbours(origin):
        if (cost := passage.costs.cost(origin, there)) is not None:
            graph.add_edge(origin, there, cost=cost)
    return graph


def reach(
    passage: Passage, origin: str, allowance: Fraction | int | None = None
) -> dict[str, Fraction]:
    """Work out what `Passage.reach` should give, by a plain networkx search."""
    graph, weight = _graph(passage, origin), weight_function(passage, origin)
    costs = nx.single_source_dijkstra_path_length(graph, origin, allowance, weight)  # type: ignore[arg-type]
    return {place: Fraction(cost) for place, cost in costs.items() if place != origin}


def path_cost(passage: Passage, path: Path) -> Fraction | None:
    """Return what one move along a path costs, or None if it cannot be made."""
    graph, weight = _graph(passage, path[0]), weight_function(passage, path[0])
    total = Fraction(0)
    for step in pairwise(path):
        cost = weight(*step, graph.edges[step]) if graph.has_edge(*step) else None
        if cost is None:
            return None
        total += cost
    return total


class SupplyOracle:
    """A slow, plain search that says what `SupplyPolicy.trace` should give.

    `hex in oracle` is whether a unit there is in supply under the oracle's `policy`.
    """

    def __init__(self, policy: SupplyPolicy) -> None:
        self.policy = policy
        self._overland: nx.DiGraph[str] = nx.DiGraph()
        for steps, cost in sorted(policy.overland, key=lambda leg: -leg[1]):
            self._overland.add_edges_from(steps, cost=cost)
        self._roads: nx.DiGraph[str] = nx.DiGraph(list(policy.roads))
        self._otherwise = SupplyOracle(policy.otherwise) if policy.otherwise else None

    def __contains__(self, hex: Hex) -> bool:
        if self.overland_cost(hex) is not None:
            return True
        return self._otherwise is not None and hex in self._otherwise

    def overland_cost(self, hex: Hex) -> int | None:
        """Return the least overland cost of a line from a hex; None if it has no line."""
        legs = self._overland_legs(hex)
        nearest_first = sorted(legs, key=legs.__getitem__)
        tried: set[Hex] = set()
        return next((legs[end] for end in nearest_first if self._joins_a_source(end, tried)), None)

    def _overland_legs(self, start: Hex) -> dict[Hex, int]:
        policy = self.policy

        def weight(here: str, there: str, edge: dict[str, int]) -> int | None:
            in_a_row = here != start and here in policy.contested and there in policy.contested
            return None if there in policy.barred or in_a_row else edge["cost"]

        if start not in self._overland:
            return {start: 0}
        legs = nx.single_source_dijkstra_path_length(self._overland, start, policy.length, weight)
        return {end: int(cost) for end, cost in legs.items()}

    def _joins_a_source(self, hex: Hex, tried: set[Hex]) -> bool:
        """Return whether a hex is a source, or has a clear road to one.

        `tried` gathers the road hexes that lead nowhere, so that none is searched twice.
        """
        policy = self.policy

        def clear(hex: Hex) -> bool:
            return hex not in policy.barred and hex not in policy.road_barred and hex not in tried

        if hex in policy.sources and hex not in policy.barred:
            return True
        if hex not in self._roads or not clear(hex):
            return False
        found = []
        for end in nx.dfs_preorder_nodes(nx.subgraph_view(self._roads, filter_node=clear), hex):
            if end in policy.sources:
                return True
            found.append(end)
        tried.update(found)
        return False
