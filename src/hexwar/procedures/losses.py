"""Step losses, which their owner shares out."""

from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer, Role, facts
from hexwar.engine.steps import S
from hexwar.engine.verbs import LOSE
from hexwar.pieces import Unit
from hexwar.rules import Refusal


def lose_step(state: S, unit: Unit | str, rule: str) -> S:
    """Add one to a unit's `losses`, or eliminate it if it has one step left."""
    loser = state.unit(unit)
    if loser.steps <= 1:
        return state.eliminate(loser, rule, "it loses its last step")
    state = state.update(loser, losses=loser.losses + 1)
    return state.log(rule, f"{loser.id} loses a step", facts.loss(loser))


@frozen
class TakeLosses(Decision[S]):
    """The decision of which units lose steps, with `lose UNIT` for each step.

    Attributes:
        units: The ids of the units that share the loss.
        count: How many steps are still to be lost.
        first: If any are given, one of these units must take the first loss.
        why_first: The refusal for a player who takes it from another unit.
        side: The side that chooses; by default, the units' owner.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "choose a unit to lose a step"
    role = Role.COMBAT

    units: tuple[str, ...]
    count: int
    first: tuple[str, ...] = field(default=(), kw_only=True)
    why_first: Refusal | None = field(default=None, kw_only=True)
    side: str = field(default="", kw_only=True)

    def lose(self, state: S, unit: Any) -> S:
        """Take one step from a unit."""
        return lose_step(state, unit, self.rule)

    def if_needed(self, state: S) -> S:
        """Push this step, or eliminate the units at once if the loss takes all their steps."""
        units = self.exposed(state)
        if self.count < sum(unit.steps for unit in units):
            return state.push(self) if self.count > 0 else state
        for unit in units:
            for _ in range(unit.steps):
                state = self.lose(state, state.unit(unit))
        return state

    def player(self, state: S) -> str:
        return state.seat_of(self.side) if self.side else state.owner(self.units[0])

    def offers(self, state: S) -> Iterable[Offer]:
        units = self.exposed(state)
        yield LOSE.units(state, units, self._take, unless=self.spared, why_not=self.not_exposed)

    def exposed(self, state: S) -> list[Any]:
        """Return the units that still have a step to lose."""
        return [unit for unit in state.survivors(self.units) if unit.steps]

    def not_exposed(self, state: S, unit: Any) -> Refusal | None:
        """Return why a unit is not among the `exposed`."""
        return None

    def spared(self, state: S, unit: Any) -> Refusal | None:
        """Return why one of the units may not take the next loss, or None if it may."""
        first = [other.id for other in state.survivors(self.first) if other.id in self.units]
        if not first or unit.id in first:
            return None
        return self.why_first or Refusal(self.rule, f"{' or '.join(first)} takes the first loss")

    def _take(self, state: S, unit: Any) -> S:
        rest = evolve(self, count=self.count - 1, first=(), why_first=None)
        return rest.if_needed(self.lose(state, unit))
