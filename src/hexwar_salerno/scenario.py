"""What a scenario lays down besides its set-up (S1, S2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Scenario

if TYPE_CHECKING:
    pass


@frozen(kw_only=True)
class SalernoScenario(Scenario):
    """A scenario, with the points that the Allies need. A `campaign` ends under S2.4."""

    points_to_win: int
    campaign: bool = False
