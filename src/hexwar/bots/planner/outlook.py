"""A position as one side sizes it up, with the turns that are left."""

from functools import cached_property
from statistics import fmean

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.engine.sequence import PhaseKind, kind_of
from hexwar.grid import Hex

_AT_THE_START = 3.0
_AT_THE_END = 12.0
_CLEARED = 0.4
_ACTIVE = (PhaseKind.MOVEMENT, PhaseKind.COMBAT, PhaseKind.OTHER)


class Outlook(Evaluation):
    """Objectives grow dearer as the end nears, and troops cheaper by comparison."""

    @cached_property
    def turns_left(self) -> float:
        """The turns that follow this one."""
        left: float = self.state.game.advice.turns_left(self.state)
        return left

    @cached_property
    def last_word(self) -> bool:
        """Whether the game ends before the enemy moves again."""
        sequence = self.state.game.sequence
        rest = list(sequence)[sequence.index(self.state.phase) :]
        replies = (kind_of(phase) in _ACTIVE for phase in rest if phase.side not in ("", self.side))
        return not self.turns_left and bool(self.state.side) and not any(replies)

    @cached_property
    def _objectives(self) -> dict[Hex, float]:  # type: ignore[override]
        named = self.state.game.advice.stakes(self.state, self.side).items()
        return {hex: worth for hex, worth in named if worth > 0 and hex in self.grid}

    @cached_property
    def _point(self) -> float:
        average = _AT_THE_START + _AT_THE_END / (1 + self.turns_left)
        return average / fmean(self._objectives.values() or [1])

    def gain(self, later: AnyState) -> float:
        """How much better a later state is. An objective that has been cleared is nearly taken."""
        cleared = (hex for hex in self.prizes if hex in self.enemies and not later.units.at(hex))
        return super().gain(later) + _CLEARED * sum(self.prizes[hex] for hex in cleared)

    def scored(self, before: AnyState, after: AnyState) -> float:
        """What the change in the score is worth."""
        return self._point * (self._lead(after) - self._lead(before))
