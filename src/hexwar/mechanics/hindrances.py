"""What the pieces on the board do to movement: bars, closed steps, stops and tolls."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from hexwar.board import CostGraph
from hexwar.board.costs import Cost, Row
from hexwar.errors import UsageError
from hexwar.grid import Crossings, HexSet

Steps: TypeAlias = Crossings | Collection[tuple[str, str]]
# Some steps as masks of their origins, by how far the target's index lies from the origin's.
_Ways: TypeAlias = dict[int, int]


class Bar(NamedTuple):
    """Some `places` that may not be entered, with the `rule` and `reason` for a refusal."""

    rule: str
    reason: str
    places: Collection[str]


class Close(NamedTuple):
    """Some `steps` that may not be taken, with the `rule` and `reason` for a refusal."""

    rule: str
    reason: str
    steps: Steps


class Stop(NamedTuple):
    """Some `places` where a move must end, with the `rule` and `reason` for a refusal.

    A move may still begin in one.
    """

    rule: str
    reason: str
    places: Collection[str]


class Toll(NamedTuple):
    """An extra `cost` for `entering` some places, `leaving` some, or taking some `steps`.

    `rule` and `reason` say why it is charged.
    """

    rule: str
    reason: str
    cost: Cost
    entering: Collection[str] = ()
    leaving: Collection[str] = ()
    steps: Steps = ()


Hindrance: TypeAlias = Bar | Close | Stop | Toll
"""Something that a `Passage` lays over the terrain costs: a `Bar`, `Close`, `Stop` or `Toll`."""


def _charged(row: list[tuple[int, int]], toll: int, targets: int) -> list[tuple[int, int]]:
    """Return a row with a toll on the steps into a mask of places, in which -1 has them all."""
    return [(there, cost + toll * (targets >> there & 1)) for there, cost in row]


class Overlay:
    """Some hindrances as bit masks over the places of a cost graph's board.

    `stops` holds the places that end a move, and `hindered` those whose `row` may differ from the
    cost graph's. Most hindrances lie far from any one move, so no row is worked out in advance.
    """

    __slots__ = (
        "_barred",
        "_beside_bars",
        "_board",
        "_closed",
        "_closed_origins",
        "_rows",
        "_tolls",
        "hindered",
        "stops",
    )

    def __init__(self, costs: CostGraph, hindrances: Iterable[Hindrance]) -> None:
        self._board = costs.board
        self._rows = costs.rows
        self.stops = costs.board.box_mask
        self.hindered = self._barred = self._closed_origins = 0
        self._closed: _Ways = {}
        self._tolls: list[tuple[int, int, int, int, int, _Ways]] = []
        for hindrance in hindrances:
            if isinstance(hindrance, Bar):
                self._barred |= self._mask(hindrance.places)
            elif isinstance(hindrance, Stop):
                self.stops |= self._mask(hindrance.places)
            elif isinstance(hindrance, Toll):
                self._charge(hindrance, costs)
            else:
                self._close(hindrance.steps)
        self._beside_bars = self._around(self._barred)
        self.hindered |= self._beside_bars

    def row(self, here: int) -> Row:
        """Return the steps out of a place that stay open, with their tolls."""
        bit = 1 << here
        if not self.hindered & bit:
            return self._rows[here]
        barred = self._barred if self._beside_bars & bit else 0
        closed = self._closed if self._closed_origins & bit else None
        row = []
        for step in self._rows[here]:
            if not (barred >> step[0] & 1 or (closed and closed.get(step[0] - here, 0) & bit)):
                row.append(step)
        for toll, beside, entering, leaving, origins, ways in self._tolls:
            if leaving & bit:
                row = _charged(row, toll, -1)
            if beside & bit:
                row = _charged(row, toll, entering)
            if origins & bit:
                for place, (there, cost) in enumerate(row):
                    if ways.get(there - here, 0) & bit:
                        row[place] = there, cost + toll
        return tuple(row)

    def _close(self, steps: Steps) -> None:
        origins, ways = self._ways(steps)
        if origins:
            for way, mask in self._closed.items():
                ways[way] = ways.get(way, 0) | mask
            self._closed = ways
            self._closed_origins |= origins
            self.hindered |= origins

    def _charge(self, toll: Toll, costs: CostGraph) -> None:
        whole = costs.whole(toll.cost)
        if whole < 0 or costs.scale % toll.cost.denominator:
            raise UsageError(f"a toll must be a multiple of 1/{costs.scale}: {toll.cost}")
        entering, leaving = self._mask(toll.entering), self._mask(toll.leaving)
        beside, (origins, ways) = self._around(entering), self._ways(toll.steps)
        if tolled := beside | leaving | origins:
            self._tolls.append((whole, beside, entering, leaving, origins, ways))
            self.hindered |= tolled

    def _mask(self, places: Collection[str]) -> int:
        if type(places) is HexSet:
            return places.mask
        if not places:
            return 0
        mask = 0
        for index in map(self._board.index.__getitem__, places):
            mask |= 1 << index
        return mask

    def _around(self, places: int) -> int:
        """Return the places from which a step may lead into these. Every box counts as one."""
        if not places:
            return 0
        grid = self._board.grid
        near = HexSet(grid, places & grid.hexes.mask).adjacent().mask
        for box, mouth in self._board.box_mouths.items() if places & self._board.box_mask else ():
            if places >> box & 1:
                near |= mouth.mask
        return near | self._board.box_mask

    def _ways(self, steps: Steps) -> tuple[int, _Ways]:
        """Return the mask of all the places in which some steps begin, and the steps."""
        if type(steps) is Crossings:
            (a, b, c, d, e, f), (u, v, w, x, y, z) = steps.masks, steps.grid.offsets
            return a | b | c | d | e | f, {u: a, v: b, w: c, x: d, y: e, z: f}
        index, origins = self._board.index, 0
        ways: _Ways = {}
        for origin, target in steps:
            bit, way = 1 << index[origin], index[target] - index[origin]
            origins, ways[way] = origins | bit, ways.get(way, 0) | bit
        return origins, ways
