"""A route with the moves that are no run of ordinary steps (7.3.5, 7.4, 8.1, 8.3.5, 16.4.1)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from hexwar.grid import Crossings
from hexwar.mechanics import Bar, Close, Hindrance, Passage, Path, Reach, Stop
from hexwar.procedures import Route
from hexwar.rules import Refusal
from hexwar.values import cached_property, map_cache

CLIMB = Refusal("7.3.5", "a mountain or an escarpment ends the move")
MUST_SLIP = Refusal("16.4.1", "each further hex of a zone takes a `slip`")


class SpecialRoute(Route):
    """A route with `single_steps`, and with `climbs`, which are steps that end the move.

    A single step enters an adjacent place whatever the passage says. It costs the unit's `whole`
    allowance, even in a slower stack.
    """

    def __init__(
        self,
        passage: Passage,
        origin: str,
        allowance: Fraction | int,
        *,
        single_steps: Collection[str],
        whole: Fraction | int,
        climbs: Crossings,
        no_end: Bar | None,
    ) -> None:
        self.single_steps, self.whole, self.climbs = single_steps, whole, climbs
        super().__init__(passage, origin, allowance, no_end)

    def search(self) -> Reach:
        level = _hindered(self.passage, Close(*CLIMB, self.climbs)) if self.climbs else self.passage
        reach, tops = level.reach(self.origin, self.allowance), _tops(self.climbs)
        feet = filter(tops.__contains__, (self.origin, *reach))
        self._slopes = [(foot, top) for foot in feet for top in tops[foot] if top != self.origin]
        return reach

    def places(self) -> Iterable[str]:
        places = self.reach.ends()
        for foot, top in self._slopes:
            if top not in places and self._can_climb(foot, top):
                places[top] = None
        places.update(dict.fromkeys(self.single_steps))
        return places

    def _can_climb(self, foot: str, top: str) -> bool:
        if foot == self.origin:
            return top in super().steps()
        if self.passage.stops(foot) or (climb := self.passage.cost(foot, top)) is None:
            return False
        whole = self.passage.costs.whole  # Whole numbers add faster than fractions.
        return whole(self.reach[foot]) + whole(climb) <= whole(self.allowance)

    def steps(self) -> list[str]:
        return list(dict.fromkeys([*super().steps(), *self.single_steps]))

    def ways(self, place: str) -> list[Path]:
        """The cheapest path to a place without a climb, and one for each climb that ends there."""
        ways = [self.reach.path(place)] if place in self.reach else []
        for foot, top in self._slopes:
            if top == place and self._can_climb(foot, top):
                ways.append((*(self.reach.path(foot) if foot != self.origin else (foot,)), top))
        return ways

    def path(self, place: str) -> Path:
        if ways := self.ways(place):
            return ways[0] if len(ways) == 1 else min(ways, key=self.cost)
        if place not in self.single_steps:
            raise KeyError(place)
        return self.origin, place

    def is_special(self, path: Path) -> bool:
        """Whether a path is one of the `single_steps`, and no ordinary step could take it."""
        return len(path) == 2 and path[1] in self.single_steps and path[1] not in super().steps()

    def cost(self, path: Path) -> Fraction:
        return Fraction(self.whole) if self.is_special(path) else super().cost(path)

    def ends_move(self, path: Path) -> bool:
        climbed = (path[-2], path[-1]) in self.climbs
        return climbed or self.is_special(path) or super().ends_move(path)

    def refusal(self, place: str) -> Refusal:
        passing_only = self.no_end and place in self.no_end.places
        if not passing_only and place in self.passage.reach(self.origin, self.allowance):
            return CLIMB
        return super().refusal(place)


class CommandoRoute(SpecialRoute):
    """16.4.1: an enemy zone does not end von Koenen's move, and its first hex takes no roll."""

    def places(self) -> Iterable[str]:
        return [*super().places(), *self._detours]

    def ways(self, place: str) -> list[Path]:
        return [*super().ways(place), *self._detours.get(place, ())]

    def ends_move(self, path: Path) -> bool:
        if [stop.rule for stop in self._stops(path[-1])] != ["7.2.1"]:
            return super().ends_move(path)
        return self.is_special(path) or (path[-2], path[-1]) in self.climbs

    def _stops(self, place: str) -> list[Stop]:
        return [h for h in self.passage.hindrances if isinstance(h, Stop) and place in h.places]

    @cached_property
    def _detours(self) -> Mapping[str, list[Path]]:
        """The paths that pass through one hex of a zone, by the places where they end."""
        found = defaultdict(list)
        for gate in self.reach:
            way = self.reach.path(gate)
            if not (stops := self._stops(gate)) or self.ends_move(way):
                continue
            onward = SpecialRoute(
                _hindered(self.passage, Bar(*MUST_SLIP, stops[0].places)),
                gate,
                self.allowance - self.reach[gate],
                single_steps=(),
                whole=self.whole,
                climbs=self.climbs,
                no_end=None,
            )
            for place in onward:
                if place != self.origin:
                    found[place].append((*way, *onward.path(place)[1:]))
        return dict(found)


def _hindered(passage: Passage, further: Hindrance) -> Passage:
    return Passage.shared(passage.costs, *passage.hindrances, further, rule=passage.rule)


@map_cache(16)
def _tops(climbs: Crossings) -> dict[str, list[str]]:
    """Where the climbs lead from each hex."""
    around = climbs.grid.neighbours
    return {foot: [h for h in around(foot) if (foot, h) in climbs] for foot in climbs.origins()}
