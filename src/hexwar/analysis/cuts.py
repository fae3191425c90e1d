"""The fewest hexes that cut a unit's line of supply.

networkx's minimum cut severs every step that lies on some line. Where a line's length is limited,
fewer hexes can do, by leaving only detours that are too long: a search then looks for those.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.analysis.measures import AnyState
from hexwar.errors import TooLarge, UsageError
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar.pieces import Unit

if TYPE_CHECKING:
    import networkx as nx

_SOURCE = "source"


@frozen
class Cut:
    """The hexes that cut a unit off from supply, as `supply_cut` finds them.

    Attributes:
        hexes: The hexes to block. It is empty if the unit has no line of supply now, and None if
            no choice of hexes would cut it off.
        fewest: False if the search stopped at its limit, so that fewer hexes may do.
    """

    hexes: tuple[Hex, ...] | None
    fewest: bool = True


def supply_cut(
    state: AnyState, unit: Unit | str, *, among: Iterable[Hex] | None = None, limit: int = 5_000
) -> Cut:
    """Find the fewest hexes that, if blocked, would cut a unit off from supply.

    Only the hexes themselves are blocked. The zone of a unit placed there is not counted.

    Args:
        state: The position.
        unit: The unit, or its id.
        among: The hexes that may be blocked; by default, all.
        limit: How many lines of supply the search may trace.

    Raises:
        UsageError: The unit is not on the map.
    """
    target = state.unit(unit)
    if target.hex is None:
        raise UsageError(f"{target.id} is not on the map")
    supply, grid = state.supply(target.side), state.board.grid
    if target.hex not in supply:
        return Cut(())
    among = [among] if isinstance(among, str) else among
    places = grid.hexes if among is None else map(state.board.resolve, among)
    usable = grid.set(place for place in places if place in grid)
    usable -= {target.hex}
    search = _Search(supply, target.hex, limit + 1)
    if search.line(usable) is not None:
        return Cut(None)
    lines = _steps_of_lines(supply, target.hex)
    hexes = minimum_cut(lines, target.hex, _SOURCE, usable) or tuple(usable)
    try:
        while fewer := search.cut(grid.nowhere, usable, len(hexes) - 1):
            hexes = tuple(fewer)
    except TooLarge:
        return Cut(tuple(sorted(hexes)), fewest=False)
    return Cut(tuple(sorted(hexes)))


def _steps_of_lines(supply: Supply, start: Hex) -> nx.DiGraph[str]:
    """Return a graph of the steps that a line of supply from a hex might take.

    Each source has one more step, to the node `_SOURCE`.
    """
    import networkx as nx

    policy, zone = supply.policy, supply.policy.contested - {start}
    sources = policy.sources - policy.barred
    overland: nx.DiGraph[str] = nx.DiGraph()
    overland.add_nodes_from((start, _SOURCE))
    for steps, cost in sorted(policy.overland, key=lambda kind: -kind[1]):
        overland.add_edges_from(
            steps.into(~policy.barred) - steps.out_of(zone).into(zone), weight=cost
        )
    spent = nx.single_source_dijkstra_path_length(overland, start, policy.length)
    overland.add_edges_from(((hex, _SOURCE) for hex in supply.road_net | sources), weight=0)
    left = nx.single_source_dijkstra_path_length(overland.reverse(copy=False), _SOURCE)
    lines: nx.DiGraph[str] = nx.DiGraph()
    lines.add_edges_from(
        (here, there)
        for here, there, cost in overland.edges(list(spent), data="weight", default=0)
        if there in left and there != _SOURCE
        if policy.length is None or spent[here] + cost + left[there] <= policy.length
    )
    lines.add_edges_from(policy.roads.out_of(supply.road_net).into(supply.road_net))
    lines.add_edges_from((hex, _SOURCE) for hex in sources)
    if policy.otherwise:
        lines.update(_steps_of_lines(policy.otherwise.trace(), start))
    return lines


def minimum_cut(
    lines: nx.DiGraph[str], start: str, end: str, usable: HexSet
) -> tuple[Hex, ...] | None:
    """The fewest usable hexes that every path from `start` to `end` needs one of, if any do."""
    import networkx as nx

    # Each hex becomes an edge, and only the usable ones have a capacity that can be filled.
    flow: nx.DiGraph[tuple[str, str]] = nx.DiGraph()
    flow.add_edges_from(((here, "out"), (there, "in")) for here, there in lines.edges)
    for hex in lines:
        flow.add_edge((hex, "in"), (hex, "out"), **({"capacity": 1} if hex in usable else {}))
    try:
        _, (near, far) = nx.minimum_cut(
            flow, (start, "out"), (end, "in"), flow_func=nx.flow.edmonds_karp
        )
    except nx.NetworkXUnbounded:
        return None
    return tuple(hex for hex in lines if (hex, "in") in near and (hex, "out") in far)


def _barring(policy: SupplyPolicy, hexes: HexSet) -> SupplyPolicy:
    otherwise = policy.otherwise and _barring(policy.otherwise, hexes)
    return evolve(policy, barred=policy.barred | hexes, otherwise=otherwise)


class _Search:
    """A search for small cuts. A cut has a hex of every line, so it tries each hex of one."""

    def __init__(self, supply: Supply, start: Hex, limit: int) -> None:
        self._policy, self._start, self._left = supply.policy, start, limit

    def line(self, barred: HexSet) -> HexSet | None:
        self._left -= 1
        if self._left < 0:
            raise TooLarge
        path = _barring(self._policy, barred).trace().path(self._start)
        return None if path is None else barred.grid.set(path)

    def cut(self, barred: HexSet, usable: HexSet, spare: int) -> HexSet | None:
        """Return a cut of the `barred` hexes and at most `spare` more."""
        lines: list[HexSet] = []
        taken = barred
        while (line := self.line(taken)) is not None:
            lines.append(line & usable)
            if not lines[-1] or len(lines) > spare:  # Lines that share no hex need one each.
                return None
            taken |= lines[-1]
        if not lines:
            return barred
        for hex in min(lines, key=len):
            usable -= {hex}
            if found := self.cut(barred | {hex}, usable, spare - 1):
                return found
        return None
