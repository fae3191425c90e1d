"""The sequence of play: the phases of a turn, in order."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Generic

from attrs import frozen

from hexwar.engine.steps import Automatic, S


class PhaseKind(StrEnum):
    """What a phase is for, such as movement or combat. `State.phase_kind` gives it."""

    SETUP = "set-up"
    INVASION = "invasion"
    WEATHER = "weather"
    SUPPLY = "supply"
    REINFORCEMENT = "reinforcement"
    MOVEMENT = "movement"
    DECLARATION = "declaration"
    """Attacks are declared, to be fought in a later phase."""
    REACTION = "reaction"
    """The side that is not on turn moves in answer."""
    COMBAT = "combat"
    RESERVE = "reserve"
    """Units that were held back move, after combat."""
    MOTORIZED = "motorized"
    """Motorized units move a second time."""
    VICTORY = "victory"
    OTHER = "other"


_KINDS = {kind.value: kind for kind in PhaseKind}


@frozen
class Phase(Generic[S]):
    """One phase of a turn. After the last comes the next turn's first, until the game ends.

    Attributes:
        name: What players and positions call it.
        rule: Its number in the rulebook.
        begin: A function of the state that does the phase's automatic work and pushes its steps.
            The phase is over when those are done.
        side: The side whose phase it is, if any.
        when: A test of the state. If it fails, the phase is skipped.
    """

    name: str
    rule: str
    begin: Callable[[S], S]
    side: str = ""
    when: Callable[[S], bool] | None = None
    checks_stacking: bool = False
    """Whether its steps leave the side's stacks within the limits. The testing kit verifies it."""
    kind: PhaseKind | None = None
    """What the phase is for. By default, the last word of its name decides."""


def kind_of(phase: Phase[Any]) -> PhaseKind:
    """Return the kind that a phase gives, or else the one that ends its name, or else `OTHER`."""
    return phase.kind or _KINDS.get(phase.name.rpartition(" ")[2], PhaseKind.OTHER)


@frozen
class BeginPhase(Automatic[Any]):
    """The step that begins the phase called `name`. Push one to make the sequence jump or loop."""

    name: str

    def run(self, state: S) -> S:
        phase = state.game.sequence[self.name]
        state = state.replace(phase=phase.name, side=phase.side)
        if phase.when is not None and not phase.when(state):
            return state
        begun: S = phase.begin(state)
        return begun
