"""What a scenario lays down besides its set-up (PB2 to PB6)."""

from functools import cached_property
from typing import Annotated, Literal

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.packs.declared import Named, Signed, Turn, UnitName


@frozen(kw_only=True)
class Sector:
    """A playing area, as the ends of its `rows`. It holds its `units`, or else all the others."""

    rows: tuple[Annotated[str, Named("area")], ...]
    units: frozenset[UnitName] = frozenset()
    first_turn: Turn = 0


@frozen(kw_only=True)
class June6Scenario(Scenario):
    """A scenario's file. `schedules` picks rows of `arrivals.csv`; `chart`, `scenario_turns.csv`.

    The Allies win with `points_to_win`, and lose at once without `checkpoint_points` at the end of
    the `checkpoint` turn. The rest are special rules: the Germans are `cut_off` (PB4.9); any corps
    serves any division (PB6.41); some units attach without limit (PB6.42), stay `east_of_orne`
    (PB6.102), or are `resting` (PB6.103); unreleased units are put on the map (PB5.3.3); and the
    modes are forced (PB6.101).
    """

    victory: Literal[
        "campaign", "first-week", "cherbourg", "st-lo", "epsom", "caen", "epsom-caen"
    ] = "campaign"
    schedules: tuple[Annotated[str, Named("schedule")], ...] = ()
    chart: Annotated[str, Named("chart")] = ""
    sectors: tuple[Sector, ...] = ()
    points_to_win: Signed = 0
    major_victory: Signed = 0
    checkpoint: Turn = 0
    checkpoint_points: Signed = 0
    splitting: bool = True
    cut_off: bool = False
    shared_corps: bool = False
    freely_attached: tuple[Annotated[str, Named("formation or unit")], ...] = ()
    east_of_orne: tuple[Annotated[str, Named("formation or unit")], ...] = ()
    resting: tuple[UnitName, ...] = ()
    resting_from: Turn = 0
    deploys_unreleased: bool = False
    must_stand: bool = False
    must_attack: tuple[Annotated[str, Named("formation")], ...] = ()

    @cached_property
    def last_start(self) -> int:
        """The turn on which the last of the sectors begins."""
        return max((sector.first_turn for sector in self.sectors), default=0)
