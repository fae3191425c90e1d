"""A route with the moves that are no run of ordinary steps (7.3.5, 7.4, 8.1, 8.3.5)."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from hexwar.grid import Crossings
from hexwar.mechanics import Bar, Close, Passage, Path, Reach
from hexwar.rules import Refusal
from hexwar.series import Route

_CLIMB = Refusal("7.3.5", "a mountain or an escarpment ends the move")


class LeapingRoute(Route):
    """`leaps` are adjacent places that may be entered for the whole allowance, whatever the passage
    says. `climbs` are steps that may be taken, but end the move.
    """

    def __init__(
        self,
        passage: Passage,
        origin: str,
        allowance: Fraction | int,
        *,
        leaps: Collection[str],
        climbs: Crossings | None,
        no_end: Bar | None,
    ) -> None:
        self.leaps, self.climbs = leaps, climbs
        self._summits: dict[str, list[str]] = {}  # Each with the places that it is climbed from.
        super().__init__(passage, origin, allowance, no_end)

    def search(self) -> Reach:
        if (climbs := self.climbs) is None:
            return super().search()
        passage, origin = self.passage, self.origin
        closed = Close(*_CLIMB, climbs)
        level = Passage.shared(passage.costs, *passage.hindrances, closed, rule=passage.rule)
        reach, feet = level.reach(origin, self.allowance), set(climbs.origins())
        for foot in (origin, *reach):
            if foot in feet and (foot == origin or not passage.stops(foot)):
                for place in passage.exits(foot, self.allowance - reach.get(foot, 0)):
                    if place != origin and (foot, place) in climbs:
                        self._summits.setdefault(place, []).append(foot)
        return reach

    def places(self) -> Iterable[str]:
        return [*self.reach, *self._summits, *self.leaps]

    def steps(self) -> list[str]:
        return list(dict.fromkeys([*super().steps(), *self.leaps]))

    def path(self, place: str) -> Path:
        ways = [self.reach.path(place)] if place in self.reach else []
        for foot in self._summits.get(place, ()):
            ways.append((*(self.reach.path(foot) if foot != self.origin else (foot,)), place))
        if not ways and place in self.leaps:
            return self.origin, place
        if not ways:
            raise KeyError(place)
        return ways[0] if len(ways) == 1 else min(ways, key=self.cost)

    def is_leap(self, path: Path) -> bool:
        """Whether a path is a leap and nothing more ordinary."""
        return len(path) == 2 and path[1] in self.leaps and path[1] not in super().steps()

    def cost(self, path: Path) -> Fraction:
        return Fraction(self.allowance) if self.is_leap(path) else super().cost(path)

    def ends_move(self, path: Path) -> bool:
        climbed = self.climbs is not None and (path[-2], path[-1]) in self.climbs
        return climbed or self.is_leap(path) or super().ends_move(path)

    def refusal(self, place: str) -> Refusal:
        passing_only = self.no_end and place in self.no_end.places
        if not passing_only and place in self.passage.reach(self.origin, self.allowance):
            return _CLIMB
        return super().refusal(place)
