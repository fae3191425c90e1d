"""What a scenario says beyond its set-up (PB5)."""

from typing import Annotated, Literal

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.errors import PositionError
from hexwar.packs.declared import Count, HexName, Named, SideName, Signed, Turn, UnitName
from hexwar.values import FrozenMap
from hexwar_sicily.model.key import Operation


@frozen
class Level:
    """A level of victory, for this many `points` or more. The lowest takes all below it."""

    points: Signed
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
    corners: tuple[Annotated[str, Named("corner")], ...] = ()
    calabria: bool = False
    introductory: bool = False
    objectives: FrozenMap[HexName, Signed] = FrozenMap()
    support_points: Count | None = None
    first_follow_up: Count | None = None
    air_transport: FrozenMap[SideName, Count] = FrozenMap()
    airborne_assaults: FrozenMap[SideName, Count] = FrozenMap()
    first_axis_assault: Count = 1
    restricted: bool = False
    confined: tuple[Annotated[str, Named("formation")], ...] = ()
    initial: tuple[Operation, ...] = ()
    secondary: tuple[Operation, ...] = ()
    arrivals: FrozenMap[UnitName, Turn] = FrozenMap()
    withdrawals: FrozenMap[UnitName, Turn] = FrozenMap()
    historical_defences: FrozenMap[HexName, Annotated[str, Named("untried counter")]] = FrozenMap()
    historical_landings: FrozenMap[UnitName, HexName] = FrozenMap()

    def __attrs_post_init__(self) -> None:
        if not self.levels:
            raise PositionError("there is no level of victory")
