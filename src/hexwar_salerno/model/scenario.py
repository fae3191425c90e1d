"""What a scenario lays down besides its set-up (S1, S2)."""

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.packs.declared import Signed


@frozen(kw_only=True)
class SalernoScenario(Scenario):
    """A scenario, with the points that the Allies need. A `campaign` ends under S2.4."""

    points_to_win: Signed
    campaign: bool = False
