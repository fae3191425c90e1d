"""A row of `units.csv`, and what changes about a unit in play."""

import re

from attrs import field, frozen

from hexwar.pieces import ELIMINATED, Counter, Face
from hexwar.procedures import BasicUnit

UNPLACED = "unplaced"
"""The box for units that their owner sets up freely."""

EXITED = "exited"
"""The box for units that have left the map to score."""

_MOST_STEPS = 9
_HIGHEST_FIGURE = 999


@frozen(kw_only=True)
class ClassicCounter(Counter):
    """What is printed on a classic game's counter: one row of `units.csv`.

    Each `reduced_` field has a figure for each step lost.
    """

    attack: int
    movement: int
    defense: int | None = None
    unit_class: str = ""
    steps: int = 1
    reduced_attack: tuple[int, ...] = ()
    reduced_defense: tuple[int, ...] = ()
    reduced_movement: tuple[int, ...] = ()
    range: int = 0
    stacking: int = 1
    symbol: str = ""
    size: str = ""
    colour: str = ""

    def fault(self) -> str:
        reduced = (self.reduced_attack, self.reduced_defense, self.reduced_movement)
        figures = (self.attack, self.defense or 0, self.movement, self.range, self.stacking)
        if not 1 <= self.steps <= _MOST_STEPS:
            return f"a unit has 1 to {_MOST_STEPS} steps, not {self.steps}"
        if not all(0 <= figure <= _HIGHEST_FIGURE for figure in sum(reduced, figures)):
            return f"a counter's figures lie between 0 and {_HIGHEST_FIGURE}"
        if not re.fullmatch(r"[^\s,;#]+(?: [^\s,;#]+)*", self.id):
            return f"an order could not name {self.id!r}: leave out commas, semicolons and #"
        if any(len(each) not in (0, self.steps - 1) for each in reduced):
            return f"with {self.steps} in 'steps', each 'reduced' cell has {self.steps - 1} figures"
        return ""


@frozen(slots=False, kw_only=True)
class ClassicUnit(BasicUnit):
    """A unit of a classic game.

    Attributes:
        fought: Whether it has attacked or been attacked in this phase.
        supplied: Whether it was in supply at the last check.
        returns: The turn in which it may come back from its box, or 0.
    """

    counter: ClassicCounter = field(hash=False, repr=False)
    fought: bool = False
    supplied: bool = True
    returns: int = 0

    @property
    def full_steps(self) -> int:
        return self.counter.steps

    @property
    def attack(self) -> int:
        """The attack strength that the counter shows now."""
        return self._strength(self.counter.attack, self.counter.reduced_attack)

    @property
    def defense(self) -> int:
        """The defense strength that the counter shows now; with none printed, its `attack`."""
        counter = self.counter
        if counter.defense is None:
            return self._strength(counter.attack, counter.reduced_defense or counter.reduced_attack)
        return self._strength(counter.defense, counter.reduced_defense)

    @property
    def movement(self) -> int:
        """The movement allowance that the counter shows now."""
        reduced = self.counter.reduced_movement
        return reduced[self.losses - 1] if self.losses and reduced else self.counter.movement

    def _strength(self, full: int, reduced: tuple[int, ...]) -> int:
        if not self.losses:
            return full
        steps = self.counter.steps
        return reduced[self.losses - 1] if reduced else -(-full * (steps - self.losses) // steps)

    def face(self) -> Face:
        counter = self.counter
        strengths = [self.attack] if counter.defense is None else [self.attack, self.defense]
        return Face(
            label=counter.name or self.id,
            values="-".join(map(str, (*strengths, self.movement))),
            symbol=counter.symbol or counter.unit_class,
            size=counter.size,
            colour=counter.colour,
            reduced=bool(self.losses) and self.box != ELIMINATED,
            marks=() if self.supplied else ("out of supply",),
        )
