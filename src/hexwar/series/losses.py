"""Step losses, which their owner shares out."""

from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import LOSE
from hexwar.rules import Refusal
from hexwar.series.state import S, SeriesUnit


def lose_step(state: S, unit: SeriesUnit | str, rule: str) -> S:
    """Reduce a unit, or eliminate it if it has one step left."""
    loser = state.unit(unit)
    if loser.steps <= 1:
        return state.eliminate(loser, rule, "it loses its last step")
    return state.update(loser, losses=loser.losses + 1).log(rule, f"{loser.id} loses a step")


@frozen
class TakeLosses(Decision[S]):
    """`lose UNIT`, `count` times, among some `units`. The first loss falls on one of `first`.

    `why_first` answers whoever takes it from another unit.
    """

    prompt: ClassVar[str] = "choose a unit to lose a step"

    units: tuple[str, ...]
    count: int
    first: tuple[str, ...] = field(default=(), kw_only=True)
    why_first: Refusal | None = field(default=None, kw_only=True)

    def lose(self, state: S, unit: Any) -> S:
        """Take one step."""
        return lose_step(state, unit, self.rule)

    def if_needed(self, state: S) -> S:
        """Push this step if there is a choice. Units that cannot pay are eliminated at once."""
        units = state.survivors(self.units)
        if self.count < sum(unit.steps for unit in units):
            return state.push(self) if self.count > 0 else state
        for unit in units:
            for _ in range(unit.steps):
                state = self.lose(state, state.unit(unit))
        return state

    def player(self, state: S) -> str:
        return state.seat_of(state.unit(self.units[0]).side)

    def offers(self, state: S) -> Iterable[Offer]:
        units = [unit for unit in state.survivors(self.units) if unit.steps]
        yield LOSE.units(state, units, self._take, unless=self._spared)

    def _spared(self, state: S, unit: Any) -> Refusal | None:
        first = [other.id for other in state.survivors(self.first) if other.id in self.units]
        if not first or unit.id in first:
            return None
        return self.why_first or Refusal(self.rule, f"{' or '.join(first)} takes the first loss")

    def _take(self, state: S, unit: Any) -> S:
        rest = evolve(self, count=self.count - 1, first=(), why_first=None)
        return rest.if_needed(self.lose(state, unit))
