"""A position as one side sizes it up, with the turns that are left."""

from functools import cached_property
from statistics import fmean

from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.grid import Hex

_AT_THE_START = 3.0
_AT_THE_END = 12.0
_HEXES_A_TURN = 6
_FADING = 0.15


class Outlook(Evaluation):
    """Objectives grow dearer as the end nears, and those that are out of reach by then fade."""

    @cached_property
    def turns_left(self) -> float:
        """The turns that follow this one."""
        left: float = self.state.game.advice.turns_left(self.state)
        return left

    @cached_property
    def last_word(self) -> bool:
        """Whether the game ends before the enemy moves again."""
        sequence = self.state.game.sequence
        rest = [sequence[n] for n in range(sequence.index(self.state.phase), len(sequence))]
        theirs = any(
            phase.side not in ("", self.side) for phase in rest if phase.kind == "movement"
        )
        return not self.turns_left and bool(rest[0].side) and not theirs

    @cached_property
    def _objectives(self) -> dict[Hex, float]:  # type: ignore[override]
        named = self.state.game.advice.stakes(self.state, self.side).items()
        return {hex: worth for hex, worth in named if worth > 0 and hex in self.grid}

    @cached_property
    def _point(self) -> float:
        average = _AT_THE_START + _AT_THE_END / (1 + self.turns_left)
        return average / fmean(self._objectives.values() or [1])
