"""How much may stand in one hex: by points, by class of unit, or both."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from attrs import frozen

from hexwar.grid import Hex
from hexwar.pieces import Unit, Units
from hexwar.rules import Refusal

U = TypeVar("U", bound=Unit)


@frozen
class StackLimit(Generic[U]):
    """One limit on the units in a hex.

    Attributes:
        rule: Its number in the rulebook.
        what: What is counted, as a refusal names it, such as `"stacking points"`.
        most: The highest count allowed.
        count: A function that counts a stack.
    """

    rule: str
    what: str
    most: int
    count: Callable[[Sequence[U]], int]


class Stacking(Generic[U]):
    """A game's stacking limits, which all apply. The game decides when to check them."""

    def __init__(self, *limits: StackLimit[U]) -> None:
        self.limits = limits

    def refusal(self, stack: Sequence[U]) -> Refusal | None:
        """Return why these units may not share a hex, or None if they may."""
        for limit in self.limits:
            if (count := limit.count(stack)) > limit.most:
                return Refusal(limit.rule, f"{count} {limit.what} in a hex that holds {limit.most}")
        return None

    def full(self, units: Units[U], places: Iterable[str], newcomer: U) -> set[str]:
        """Return those of the occupied `places` that one more unit would overstack."""
        at = units.at
        return {
            place
            for place in units.places & places
            for limit in self.limits
            if limit.count((*at(place), newcomer)) > limit.most
        }

    def overstacked(self, units: Iterable[U]) -> list[Hex]:
        """Return the hexes in which these units break a limit."""
        stacks: dict[Hex, list[U]] = {}
        for unit in units:
            if unit.hex:
                stacks.setdefault(unit.hex, []).append(unit)
        return [hex for hex, stack in stacks.items() if self.refusal(stack)]

    def surplus(self, stack: Sequence[U]) -> list[U]:
        """Return the units whose removal would bring an overstacked hex nearer to its limit.

        If no single removal helps, as with two units each of too many divisions, it returns them
        all.
        """
        broken = [limit for limit in self.limits if limit.count(stack) > limit.most]
        helpful = [
            unit
            for unit in stack
            if any(
                limit.count([other for other in stack if other is not unit]) < limit.count(stack)
                for limit in broken
            )
        ]
        return list(stack) if broken and not helpful else helpful
