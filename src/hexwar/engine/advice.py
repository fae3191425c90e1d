"""What a game may tell bots, beyond the state's queries. No rule reads it."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from hexwar.engine.actions import Action
from hexwar.errors import MissingRules
from hexwar.grid import Crossings, Hex, HexSet


class Might(NamedTuple):
    """A unit's rough strengths, terrain aside. `support` is what it lends from afar."""

    attack: float
    defense: float
    support: float = 0


class Blow(NamedTuple):
    """How often a result `clears` the hex, and the steps that it `inflicts` and `suffers`."""

    clears: float
    inflicts: float
    suffers: float


class Line(NamedTuple):
    """A side's units and zones must bar every path of `steps` on `ground` from `start` to `end`."""

    ground: HexSet
    steps: Crossings
    start: HexSet
    end: HexSet

    def is_open(self, barred: HexSet) -> bool:
        """Whether some path is clear of the barred hexes."""
        clear = self.ground - barred
        return bool(self.steps.out_of(clear).draining_to(self.end & clear) & self.start)


class Advice:
    """Hints for bots. A plugin overrides any of them, and sets its game's `advice`.

    A bot passes a sample of its own view, so advice can betray no secret.
    """

    def might(self, state: Any, unit: Any) -> Might:
        """How strong a unit is now; by default, as strong as it has steps."""
        return Might(unit.steps, unit.steps)

    def held(self, state: Any, side: str) -> Container[Hex] | None:
        """The hexes that a side need only keep: by default those that it has `controlled`.

        With None, the defender holds whatever the attacker does not stand in.
        """
        try:
            controlled: Container[Hex] = state.controlled(side)
        except MissingRules:
            return None
        return controlled

    def goal(self, scenario: Any) -> str:
        """How a scenario is won, in a sentence or two for a person; by default, nothing."""
        return ""

    def merit(self, state: Any, action: Action) -> float | None:
        """What a legal action gains its player, in steps, if that shows too late to be foreseen.

        Declining gains 0. With None, the bot judges for itself.
        """
        return None

    def planned_merit(self, state: Any, action: Action) -> float | None:
        """The `merit` for the planner, which can be trusted with more; by default, the same."""
        return self.merit(state, action)

    def blow(self, state: Any, code: str) -> Blow | None:
        """What a combat result roughly does. With None, the planner assumes a usual table."""
        return None

    def line(self, state: Any, side: str) -> Line | None:
        """The line that a side must have unbroken at the end, for the planner; by default, none."""
        return None

    def stakes(self, state: Any, side: str) -> Mapping[Hex, float]:
        """What each hex does toward victory, for the planner: by default, the `objectives`."""
        stakes: Mapping[Hex, float] = state.objectives(side)
        return stakes

    def turns_left(self, state: Any) -> float:
        """How many more turns the planner can count on after this one."""
        left: int = max(state.rules.last_turn - state.turn, 0)
        return left
