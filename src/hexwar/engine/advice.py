"""What a game may tell bots, beyond the state's queries. No rule reads it."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from hexwar.engine.actions import Action
from hexwar.errors import MissingRules
from hexwar.grid import Hex


class Might(NamedTuple):
    """A unit's rough strengths, terrain aside. `support` is what it lends from afar."""

    attack: float
    defense: float
    support: float = 0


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

    def stakes(self, state: Any, side: str) -> Mapping[Hex, float]:
        """What each hex does toward victory, for the planner: by default, the `objectives`."""
        stakes: Mapping[Hex, float] = state.objectives(side)
        return stakes

    def turns_left(self, state: Any) -> float:
        """How many more turns the planner can count on after this one."""
        left: int = max(state.rules.last_turn - state.turn, 0)
        return left
