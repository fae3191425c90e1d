"""A position as one side sizes it up, with the turns that are left."""

from collections.abc import Iterable
from statistics import fmean

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.planner.prospects import Footing, Prospects
from hexwar.engine import Action
from hexwar.engine.sequence import PhaseKind, kind_of
from hexwar.grid import Hex
from hexwar.pieces import Unit
from hexwar.values import cached_property

_AT_THE_START = 3.0
_AT_THE_END = 12.0
_TAKEN, _CLEARED, _WORN = 0.8, 0.6, 0.65  # Shares of an objective.
_BEATEN = 0.4  # What a stack loses by being driven back, beside its hex.
_HASTE = 0.1
_LINE = 40.0
_GUNS, _MOST_SUPPORT = 0.7, 0.5
_ACTIVE = (PhaseKind.MOVEMENT, PhaseKind.COMBAT, PhaseKind.OTHER)


class Outlook(Evaluation):
    """Objectives grow dearer as the end nears, and troops cheaper by comparison."""

    def __init__(
        self, state: AnyState, seat: str, side: str, prospects: Prospects | None = None
    ) -> None:
        super().__init__(state, seat, side)
        self.prospects = prospects or Prospects()

    def merit(self, action: Action, state: AnyState | None = None) -> float | None:
        """What the game tells a planner that an action gains, if it says."""
        merit: float | None = self.state.game.advice.planned_merit(state or self.state, action)
        return merit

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
        return not self.turns_left and bool(rest[0].side) and not any(replies)

    @cached_property
    def _objectives(self) -> dict[Hex, float]:  # type: ignore[override]
        named = self.state.game.advice.stakes(self.state, self.side).items()
        return {hex: worth for hex, worth in named if worth > 0 and hex in self.grid}

    @cached_property
    def _point(self) -> float:
        return self._average / fmean(self._objectives.values() or [1])

    @cached_property
    def _average(self) -> float:
        return _AT_THE_START + _AT_THE_END / (1 + self.turns_left)

    @cached_property
    def haste(self) -> float:
        """What it is worth to a unit to be a hex nearer its goal."""
        return _HASTE * self._average * (0.03 if self.last_word else 1)

    @cached_property
    def line_worth(self) -> float:
        """What an unbroken line is worth. It counts only at the end, and is quick to form."""
        return _LINE / (1 + self.turns_left) ** 2

    def support(self, army: Iterable[Unit]) -> float:
        """About how much an army's guns multiply its attacks."""
        mights = [self.might(unit) for unit in army]
        guns, troops = sum(m.support for m in mights), sum(m.attack for m in mights)
        return 1 + min(_GUNS * guns / max(troops, 1), _MOST_SUPPORT)

    def yields(
        self, footing: Footing, ratio: float, steps: int, trapped: float
    ) -> tuple[float, float]:
        """What an attack on so many `steps` wins: a share of the hex's worth, and some steps.

        A stack that is driven back loses the `trapped` share of what it has left.
        """
        clears, inflicts, suffers = self.prospects.blow(self.state, footing, ratio, steps)
        share = _TAKEN * clears + self._wear * (1 - clears) * inflicts / max(steps, 1)
        return share, inflicts - suffers + clears * (_BEATEN + trapped * (steps - inflicts))

    @cached_property
    def _wear(self) -> float:
        """The share of an objective that wearing down its whole garrison is worth."""
        return 0 if self.last_word else _WORN

    def gain(self, later: AnyState) -> float:
        """How much better a later state is. To weaken a garrison is a start on its objective."""
        gain, advice = super().gain(later), later.game.advice
        for hex, prize in self.prizes.items():
            if hex in self.enemies and (before := self.enemies[hex].defense):
                stack = later.units.at(hex)
                if not stack:
                    gain += _CLEARED * prize
                elif stack[0].side != self.side:
                    left = sum(advice.might(later, unit).defense for unit in stack)
                    gain += self._wear * prize * (1 - left / before)
        return gain

    def scored(self, before: AnyState, after: AnyState) -> float:
        """What the change in the score is worth."""
        return self._point * (self._lead(after) - self._lead(before))
