"""Untried units. Neither side knows their values, so those are drawn when they are revealed."""

from abc import abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar

from attrs import frozen

from hexwar.engine import Chance, facts
from hexwar.series.declared.state import S


@frozen
class Reveal(Chance[S]):
    """The draw that decides which counter an untried `unit` is, with `draw IDENTITY`.

    It sets the unit's `identity` and `proved`.
    """

    prompt: ClassVar[str] = "draw an untried unit's counter"

    unit: str

    @abstractmethod
    def pool(self, state: S, unit: Any) -> Mapping[str, tuple[int, ...]]:
        """Return the counters that this unit could turn out to be, each with its values.

        Those that other units have drawn are left out for you, unless all have been.
        """

    def revealed(self, state: S, unit: Any) -> S:
        """Do whatever follows once the unit is known; by default, nothing."""
        return state

    def outcomes(self, state: S) -> Mapping[str, Fraction]:
        pool = self.pool(state, state.unit(self.unit))
        drawn = {unit.identity for unit in state.units}
        left = [identity for identity in pool if identity not in drawn] or list(pool)
        return self.evenly(left)

    def resolve(self, state: S, outcome: str) -> S:
        values = self.pool(state, state.unit(self.unit))[outcome]
        state = state.update(self.unit, identity=outcome, proved=values)
        state = state.log(
            self.rule,
            f"{self.unit} proves to be {outcome}",
            facts.note([state.unit(self.unit)]),
            reveals=True,
        )
        return self.revealed(state, state.unit(self.unit))
