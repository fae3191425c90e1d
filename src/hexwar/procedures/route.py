"""Where one unit may go in what is left of its move."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from hexwar.mechanics import Bar, Passage, Path, Reach
from hexwar.rules import Refusal


class Route(Mapping[str, Fraction]):
    """A mapping from each place where the rest of a unit's move can end to its cost.

    A game with special moves extends this.

    Attributes:
        reach: Where ordinary steps lead.
        no_end: The places that may be passed through, but where the move may not end.
        one_hex: Whether any one step is allowed, whatever it costs.
    """

    def __init__(
        self,
        passage: Passage,
        origin: str,
        allowance: Fraction | int,
        no_end: Bar | None = None,
        *,
        one_hex: bool = False,
    ) -> None:
        self.one_hex = one_hex
        self.passage, self.origin, self.allowance, self.no_end = passage, origin, allowance, no_end
        self.reach = self.search()
        places = self.places()
        self._places = places.copy() if type(places) is dict else dict.fromkeys(places)
        for place in no_end.places if no_end else ():
            self._places.pop(place, None)

    def search(self) -> Reach:
        """Return where ordinary steps lead. The result is kept as `reach`."""
        return self.passage.reach(self.origin, self.allowance)

    def places(self) -> Iterable[str]:
        """Return the places that the move can get to."""
        return [*self.reach, *self.steps()] if self.one_hex else self.reach.ends()

    def steps(self) -> list[str]:
        """Return the places that the next step can lead to."""
        return self.passage.exits(self.origin, None if self.one_hex else self.allowance)

    def path(self, place: str) -> Path:
        """Return the cheapest path to a place within reach."""
        if self.one_hex and place not in self.reach:
            return (self.origin, place)
        return self.reach.path(place)

    def cost(self, path: Path) -> Fraction:
        """Return what one of this route's paths or steps costs."""
        cost = self.passage.cost(*path)
        if cost is None or (self.one_hex and cost > self.allowance):
            return Fraction(self.allowance)
        return cost

    def costs(self) -> dict[str, Fraction]:
        """Return each place where the move can end, with the cost to show to a player."""
        return dict(self)

    def ends_move(self, path: Path) -> bool:
        """Return whether a unit can go no further after a path."""
        return self.passage.stops(path[-1])

    def refusal(self, place: str) -> Refusal:
        """Return why a place is out of reach."""
        if self.no_end and place in self.no_end.places:
            return Refusal(self.no_end.rule, self.no_end.reason)
        return self.passage.out_of_reach(self.origin, place, self.allowance)

    def step_refusal(self, place: str) -> Refusal | None:
        """Return why a place is not among the `steps`."""
        barred = self.passage.refusal(self.origin, place)
        return barred or (None if place in self else self.refusal(place))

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
