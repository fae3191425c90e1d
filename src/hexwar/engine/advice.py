"""What a game may tell bots, beyond the state's queries. No rule reads it."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from hexwar.engine.actions import Action
from hexwar.errors import MissingRules
from hexwar.grid import Crossings, Hex, HexSet


class Might(NamedTuple):
    """A unit's rough `attack` and `defense` strengths without terrain, for bots.

    `support` is the strength that it can add from a distance.
    """

    attack: float
    defense: float
    support: float = 0


class Blow(NamedTuple):
    """What a combat result roughly does, for bots.

    Attributes:
        clears: The chance that the defenders leave the hex.
        inflicts: The steps that the defender loses.
        suffers: The steps that the attacker loses.
    """

    clears: float
    inflicts: float
    suffers: float


class Line(NamedTuple):
    """A front line that a side must keep unbroken, for the planner.

    Its units and zones must block every path from `start` to `end` that takes these `steps` and
    stays on this `ground`.
    """

    ground: HexSet
    steps: Crossings
    start: HexSet
    end: HexSet

    def is_open(self, barred: HexSet) -> bool:
        """Return whether some path from `start` to `end` avoids the barred hexes."""
        clear = self.ground - barred
        return bool(self.steps.out_of(clear).draining_to(self.end & clear) & self.start)


class Advice:
    """A game's hints for bots. Override any method, and set the game's `advice`.

    A bot passes in a sample of its own view, so advice cannot give away a secret.
    """

    def might(self, state: Any, unit: Any) -> Might:
        """Return how strong a unit is now; by default, its number of steps."""
        return Might(unit.steps, unit.steps)

    def held(self, state: Any, side: str) -> Container[Hex] | None:
        """Return the hexes that a side already holds; by default, `State.controlled`.

        With None, the defender holds whatever the attacker does not stand in.
        """
        try:
            controlled: Container[Hex] = state.controlled(side)
        except MissingRules:
            return None
        return controlled

    def goal(self, scenario: Any) -> str:
        """Return how a scenario is won, in a sentence or two for a player; by default, nothing."""
        return ""

    def merit(self, state: Any, action: Action) -> float | None:
        """Return what an action is worth, in steps, if a bot would see its effect too late.

        Declining is worth 0. With None, the bot judges for itself.
        """
        return None

    def planned_merit(self, state: Any, action: Action) -> float | None:
        """Return the `merit` that only the planner is told; by default, the same as `merit`."""
        return self.merit(state, action)

    def blow(self, state: Any, code: str) -> Blow | None:
        """Return what a result code roughly does. With None, the planner assumes a usual table."""
        return None

    def line(self, state: Any, side: str) -> Line | None:
        """Return the `Line` that a side must have unbroken at the end, or None."""
        return None

    def stakes(self, state: Any, side: str) -> Mapping[Hex, float]:
        """Return what each hex is worth to the planner; by default, `State.objectives`."""
        stakes: Mapping[Hex, float] = state.objectives(side)
        return stakes

    def turns_left(self, state: Any) -> float:
        """Return how many more turns the planner can count on after this one."""
        left: int = max(state.rules.last_turn - state.turn, 0)
        return left
