"""Common things to measure in the state where a question ends. Any function of a state will do."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from attrs import frozen

from hexwar.engine import State
from hexwar.errors import UsageError
from hexwar.pieces import Unit

AnyState: TypeAlias = State[Any, Any]


@frozen
class Measure:
    """A function that gives a value for a state, with its bounds if they are known.

    The search for a best choice stops as soon as it reaches a bound.

    Attributes:
        value: The function. Calling the measure calls it.
        lowest: The lowest value that it can give, or None.
        highest: The highest value that it can give, or None.
    """

    value: Callable[[AnyState], Any]
    lowest: int | None = None
    highest: int | None = None

    def __call__(self, state: AnyState) -> Any:
        return self.value(state)


def as_number(value: Any, source: str = "a measure") -> Fraction:
    """Return what a measure gave as a fraction, or raise `UsageError` if it is not a number."""
    try:
        return Fraction(value)
    except (TypeError, ValueError, OverflowError):
        raise UsageError(f"{source} must give a number, not {value!r}") from None


def hex_taken(start: AnyState, hex: str) -> Measure:
    """Return a measure of whether a hex is occupied by a side that was not there at `start`."""
    place = start.board.resolve(hex)
    holders = {unit.side for unit in start.units.at(place)}
    return Measure(lambda state: any(u.side not in holders for u in state.units.at(place)), 0, 1)


def steps_lost(start: AnyState, side: str) -> Measure:
    """Return a measure of how many steps a side's units have lost since `start`."""
    start.game.checked_side(side)
    before = {unit.id: unit.steps for unit in start.units.of(side)}

    def lost(state: AnyState) -> int:
        return sum(max(before[u.id] - u.steps, 0) for u in state.units if u.id in before)

    return Measure(lost, 0, sum(before.values()))


def net_gain(start: AnyState, side: str) -> Measure:
    """Return a measure of what a side has gained since `start`, counted in steps.

    That is the steps that the enemy has lost, less its own. It adds half a step for each hex that
    the enemy has left, and a whole step more if that hex is one of the side's objectives.
    """
    own = steps_lost(start, side)
    enemies = [other for other in start.game.sides if other != side]
    theirs = [steps_lost(start, enemy) for enemy in enemies]
    prizes = start.objectives(side)

    def gain(state: AnyState) -> Fraction:
        left = (hex for enemy in enemies for hex in start.occupied(enemy) - state.occupied(enemy))
        ground = sum((Fraction(1, 2) + (hex in prizes) for hex in left), Fraction(0))
        return ground + int(sum(lost(state) for lost in theirs) - own(state))

    return Measure(gain)


def hexes_moved(start: AnyState, unit: Unit | str) -> Measure:
    """Return a measure of how many hexes a unit is from where it stood at `start`.

    The measure gives None if the unit is off the map.
    """
    before = start.unit(unit)

    def distance(state: AnyState) -> int | None:
        hex = state.unit(before).hex
        return state.board.grid.distance(before.hex, hex) if hex and before.hex else None

    return Measure(distance)
