"""The same phases, played by one side and then by the other."""

from attrs import evolve

from hexwar.engine import Phase, PhaseKind
from hexwar.engine.steps import S


def player_turns(first: str, second: str, *phases: Phase[S]) -> list[Phase[S]]:
    """Return the same phases for each side in turn, with names such as "german movement".

    A phase of the kind `REACTION` belongs to the side that is not on turn.
    """
    return [
        evolve(phase, name=f"{owner} {phase.name}", side=owner)
        for side, enemy in ((first, second), (second, first))
        for phase in phases
        for owner in [enemy if phase.kind is PhaseKind.REACTION else side]
    ]
