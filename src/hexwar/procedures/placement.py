"""Putting one unit somewhere without a move: a set-up, an arrival, a landing, a return."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.steps import S
from hexwar.engine.verbs import PASS, PLACE
from hexwar.rules import Refusal


@frozen
class PlaceUnit(Decision[S]):
    """The decision of where to put one `unit`, with `place PLACE`, as in a set-up or an arrival.

    The unit's owner decides. If no place is open, the only action is `pass`.
    """

    prompt: ClassVar[str] = "place the unit"
    role = Role.OTHER
    deed: ClassVar[str] = "is placed in {}"
    """What the event says of the unit, with `{}` for the place."""

    unit: str

    @abstractmethod
    def places(self, state: S, unit: Any) -> Iterable[str]:
        """Return the places to consider for the unit."""

    def closed(self, state: S, unit: Any, place: str) -> Refusal | None:
        """Return why the unit may not go to one of the `places`, or None if it may."""
        return None

    def beyond(self, state: S, unit: Any, place: str) -> Refusal | None:
        """Return why a place is not among the `places`, or None for a general refusal."""
        return None

    def send(self, state: S, unit: Any, place: str) -> S:
        """Put the unit in the chosen place."""
        return state.send(unit, place, self.rule, self.deed.format(place))

    def stranded(self, state: S, unit: Any) -> S:
        """Deal with a unit that has nowhere to go. By default it stays where it is."""
        return state

    def player(self, state: S) -> str:
        return state.owner(self.unit)

    def offers(self, state: S) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        offer = PLACE.among(
            state,
            self.places(state, unit),
            lambda state, place: self.send(state, unit, place),
            unless=lambda state, place: self.closed(state, unit, place),
            why_not=lambda state, place: self.beyond(state, unit, place),
        )
        yield offer
        if not offer.actions:
            yield PASS.alone(lambda state: self.stranded(state, unit))
