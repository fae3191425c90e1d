"""Closing the gaps in a line that the victory conditions want unbroken."""

from collections.abc import Iterable, Iterator, Mapping

from hexwar.analysis.cuts import minimum_cut
from hexwar.bots.planner.forecast import Forecast, Plan
from hexwar.engine import Line
from hexwar.grid import Hex, HexSet

_START, _END = "start", "end"
_GAP = 3.0  # The steps that it is worth to bar one more hex with the same unit.


class LineBuilder:
    """The `troops` have zones of control, and some of them can `reach` other hexes."""

    def __init__(
        self, line: Line, forecast: Forecast, troops: list[str], reach: Mapping[str, HexSet]
    ) -> None:
        self._line, self._forecast, self._troops = line, forecast, troops
        self._reach = {id: reach[id] for id in troops if id in reach}
        self._grid = line.ground.grid

    def closed(self, plan: Plan) -> Iterator[Plan]:
        """A plan with its gaps mended, and one with a new line, as far as either can be had."""
        if not self._line.is_open(self._barred(plan, self._troops)):
            return
        fixed = [id for id in self._troops if id not in self._reach]
        yield from filter(None, (self._built(plan, self._troops), self._built(plan, fixed)))

    def _built(self, plan: Plan, counted: list[str]) -> Plan | None:
        """Add to what the `counted` units bar, one unit at a time, from one flank to the other."""
        free = dict(self._reach)
        while self._line.is_open(self._barred(plan, self._troops)):
            within_reach = self._covered(hex for hexes in free.values() for hex in hexes)
            if not (gaps := self._gaps(self._barred(plan, counted), within_reach)):
                return None
            values, posts = {}, self._covered([min(gaps)])
            for id, hexes in free.items():
                for hex in hexes & posts:
                    trial = plan | {id: hex}
                    barred = self._barred(trial, [*counted, id])
                    if self._forecast.fits(trial, [hex]) and not self._line.is_open(barred | gaps):
                        values[id, hex] = self._forecast.value(trial) - _GAP * len(gaps - barred)
            if not values:
                return None
            id, hex = max(values, key=values.__getitem__)
            plan, counted = plan | {id: hex}, [*counted, id]
            del free[id]
        return plan

    def _barred(self, plan: Plan, ids: Iterable[str]) -> HexSet:
        return self._covered(plan[id] for id in ids if plan[id] in self._grid)

    def _covered(self, stacks: Iterable[Hex]) -> HexSet:
        stood = self._grid.set(stacks)
        return stood | self._line.steps.leading_from(stood)

    def _gaps(self, barred: HexSet, within_reach: HexSet) -> HexSet | None:
        """The fewest more hexes to bar, or None if those within reach would not do."""
        import networkx as nx

        line = self._line
        if line.is_open(barred | within_reach):
            return None
        clear = line.ground - barred
        ways = line.steps.out_of(clear).into(clear)
        on_a_path = ways.draining_to(line.end & clear) & ways.draining_to(line.start & clear)
        paths: nx.DiGraph[str] = nx.DiGraph()
        paths.add_edges_from(ways.out_of(on_a_path))
        paths.add_edges_from((_START, hex) for hex in line.start & on_a_path)
        paths.add_edges_from((hex, _END) for hex in line.end & on_a_path)
        return self._grid.set(minimum_cut(paths, _START, _END, within_reach) or ())
