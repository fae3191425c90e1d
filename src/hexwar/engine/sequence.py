"""The sequence of play: the phases of a turn, in order."""

from collections.abc import Callable
from typing import Any, Generic

from attrs import frozen

from hexwar.engine.steps import Automatic, S


@frozen
class Phase(Generic[S]):
    """One phase. `begin` does its automatic work and pushes its steps; it is over when they are.

    `side` is the side whose phase it is, if any. The phase is skipped unless `when` holds. After
    the last phase comes the next turn's first, until a step ends the game.
    """

    name: str
    rule: str
    begin: Callable[[S], S]
    side: str = ""
    when: Callable[[S], bool] | None = None
    checks_stacking: bool = False
    """Whether its steps leave the side's stacks within the limits. The testing kit verifies it."""


@frozen
class BeginPhase(Automatic[Any]):
    """Begin a phase of this turn. Pushing one out of order makes the sequence jump or loop."""

    name: str

    def run(self, state: S) -> S:
        phase = state.game.sequence[self.name]
        state = state.replace(phase=phase.name, side=phase.side)
        if phase.when is not None and not phase.when(state):
            return state
        begun: S = phase.begin(state)
        return begun
