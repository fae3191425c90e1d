"""A route with the moves that are no run of ordinary steps (7.3.5, 7.4, 8.1, 8.3.5, 16.4.1)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from hexwar.grid import Crossings
from hexwar.mechanics import Bar, Close, Passage, Path, Reach, Stop
from hexwar.procedures import Route
from hexwar.rules import Refusal

CLIMB = Refusal("7.3.5", "a mountain or an escarpment ends the move")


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
        self._summits: dict[str, list[str]] = {}  # Each with the places that it is climbed from.
        super().__init__(passage, origin, allowance, no_end)

    def search(self) -> Reach:
        if not (climbs := self.climbs):
            return super().search()
        passage, origin = self.passage, self.origin
        closed = Close(*CLIMB, climbs)
        level = Passage.shared(passage.costs, *passage.hindrances, closed, rule=passage.rule)
        reach, feet = level.reach(origin, self.allowance), set(climbs.origins())
        for foot in (origin, *reach):
            if foot in feet and (foot == origin or not passage.stops(foot)):
                for place in passage.exits(foot, self.allowance - reach.get(foot, 0)):
                    if place != origin and (foot, place) in climbs:
                        self._summits.setdefault(place, []).append(foot)
        return reach

    def places(self) -> Iterable[str]:
        return [*self.reach, *self._summits, *self.single_steps]

    def steps(self) -> list[str]:
        return list(dict.fromkeys([*super().steps(), *self.single_steps]))

    def path(self, place: str) -> Path:
        ways = [self.reach.path(place)] if place in self.reach else []
        for foot in self._summits.get(place, ()):
            ways.append((*(self.reach.path(foot) if foot != self.origin else (foot,)), place))
        if not ways and place in self.single_steps:
            return self.origin, place
        if not ways:
            raise KeyError(place)
        return ways[0] if len(ways) == 1 else min(ways, key=self.cost)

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

    def path(self, place: str) -> Path:
        if place not in self._detours:
            return super().path(place)
        ways = [super().path(place)] if place in self.reach or place in self._summits else []
        return min([*ways, *self._detours[place]], key=self.cost)

    def ends_move(self, path: Path) -> bool:
        if [stop.rule for stop in self._stops(path[-1])] != ["7.2.1"]:
            return super().ends_move(path)
        return self.is_special(path) or (path[-2], path[-1]) in self.climbs

    def _stops(self, place: str) -> list[Stop]:
        return [h for h in self.passage.hindrances if isinstance(h, Stop) and place in h.places]

    @cached_property
    def _detours(self) -> Mapping[str, list[Path]]:
        """The paths that pass through one hex of a zone, by the places where they end."""
        passage, found = self.passage, defaultdict(list)
        for gate in self.reach:
            way = self.reach.path(gate)
            if not (stops := self._stops(gate)) or self.ends_move(way):
                continue
            zone = Bar("16.4.1", "each further hex of a zone takes a `slip`", stops[0].places)
            onward = SpecialRoute(
                Passage.shared(passage.costs, *passage.hindrances, zone, rule=passage.rule),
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
