"""Where one unit may go, with the exceptions that a plain `Passage` does not know."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from hexwar.mechanics import Bar, Close, Passage, Path
from hexwar.rules import Refusal


class Route(Mapping[str, Fraction]):
    """Each place in which the rest of a move can end, with its cost.

    `leaps` are adjacent places that may be entered for the whole allowance, whatever the passage
    says. `halting` holds steps that may be taken, but end the move. With `halting`, the passage's
    hindrances must be hashable. `no_end` holds places that may only be passed through.
    """

    def __init__(
        self,
        passage: Passage,
        origin: str,
        allowance: Fraction | int,
        leaps: Collection[str] = (),
        halting: Close | None = None,
        no_end: Bar | None = None,
    ) -> None:
        self.passage, self.origin, self.allowance = passage, origin, allowance
        self.leaps, self.halting, self.no_end = leaps, halting, no_end
        self._through = (
            Passage.shared(passage.costs, *passage.hindrances, halting, rule=passage.rule)
            if halting
            else passage
        )
        self._reach = self._through.reach(origin, allowance)

    def steps(self) -> list[str]:
        """The places that the next step can lead to."""
        return list(dict.fromkeys([*self.passage.exits(self.origin, self.allowance), *self.leaps]))

    def path(self, place: str) -> Path:
        """The cheapest path to a place within reach."""
        ways = [self._reach.path(place)] if place in self._reach else []
        for last in self._halts.get(place, ()):
            ways.append((*(self._reach.path(last) if last != self.origin else (last,)), place))
        if not ways and place in self.leaps:
            return self.origin, place
        if not ways:
            raise KeyError(place)
        return ways[0] if len(ways) == 1 else min(ways, key=self.cost)

    def is_leap(self, path: Path) -> bool:
        """Whether a path is a leap and nothing more ordinary."""
        if len(path) != 2 or path[1] not in self.leaps:
            return False
        return path[1] not in self.passage.exits(self.origin, self.allowance)

    def cost(self, path: Path) -> Fraction:
        """What one of this route's paths or steps costs."""
        cost = None if self.is_leap(path) else self.passage.cost(*path)
        return Fraction(self.allowance) if cost is None else cost

    def ends_move(self, path: Path) -> bool:
        """Whether a unit can go no further after a path."""
        halts = self.halting is not None and (path[-2], path[-1]) in self.halting.steps
        return halts or self.is_leap(path) or self.passage.stops(path[-1])

    def refusal(self, place: str) -> Refusal:
        """Why a place is out of reach."""
        if self.no_end and place in self.no_end.places:
            return Refusal(self.no_end.rule, self.no_end.reason)
        if self.halting and place in self.passage.reach(self.origin, self.allowance):
            return Refusal(self.halting.rule, self.halting.reason)
        return self.passage.out_of_reach(self.origin, place, self.allowance)

    @cached_property
    def _halts(self) -> dict[str, list[str]]:
        """The places that a halting step can reach, each with the places that it starts from."""
        found: dict[str, list[str]] = {}
        if self.halting is None:
            return found
        steps, passage = self.halting.steps, self.passage
        starts: Collection[str] = (self.origin, *self._reach)
        if not isinstance(steps, Collection):
            brink = set(steps.origins())
            starts = [hex for hex in starts if hex in brink]
        for last in starts:
            if last == self.origin or not passage.stops(last):
                for place in passage.exits(last, self.allowance - self._reach.get(last, 0)):
                    if place != self.origin and (last, place) in steps:
                        found.setdefault(place, []).append(last)
        return found

    @cached_property
    def _places(self) -> dict[str, None]:
        places = dict.fromkeys([*self._reach, *self._halts, *self.leaps])
        for place in self.no_end.places if self.no_end else ():
            places.pop(place, None)
        return places

    def __getitem__(self, place: str) -> Fraction:
        return self.cost(self.path(place))

    def __contains__(self, place: object) -> bool:
        return place in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return f"Route({', '.join(f'{place}: {cost}' for place, cost in self.items())})"
