"""What a scenario says beyond its set-up (PB5)."""

from typing import Literal

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.values import FrozenMap


@frozen
class Level:
    """A level of victory, for this many `points` or more. The lowest takes all below it."""

    points: int
    winner: Literal["allied", "axis"]
    name: str = "victory"


@frozen(kw_only=True)
class SicilyScenario(Scenario):
    """A scenario.

    An `introductory` one has no special events, supply or replacements, and scores only its own
    `objectives` and the loss of shore units (PB5.1). `restricted` brings in the limits of PB5.2.4,
    which keep the `confined` formations in the west. `initial` and `secondary` list the operations
    that may be planned. `arrivals` and `withdrawals` give units their turns.
    """

    levels: tuple[Level, ...]
    corners: tuple[str, ...] = ()
    calabria: bool = False
    introductory: bool = False
    objectives: FrozenMap[str, int] = FrozenMap()
    support_points: int | None = None
    first_follow_up: int | None = None
    air_transport: FrozenMap[str, int] = FrozenMap()
    airborne_assaults: FrozenMap[str, int] = FrozenMap()
    first_axis_assault: int = 1
    restricted: bool = False
    confined: tuple[str, ...] = ()
    initial: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    arrivals: FrozenMap[str, int] = FrozenMap()
    withdrawals: FrozenMap[str, int] = FrozenMap()
    historical_defences: FrozenMap[str, str] = FrozenMap()
    historical_landings: FrozenMap[str, str] = FrozenMap()
