"""Step losses, under the game's own rule number."""

from attrs import field, frozen

from hexwar.procedures import IfNeeded, TakeLosses
from hexwar.series.classic.model.fields import Fields


@frozen
class Losses(TakeLosses[Fields]):
    """Some units share a loss."""

    rule: str = field(kw_only=True)  # type: ignore[misc]


def step_losses(units: tuple[str, ...], count: int, rule: str) -> IfNeeded:
    """Return the step in which those of some units that are then alive share a loss."""
    return IfNeeded(Losses(units, count, rule=rule))
