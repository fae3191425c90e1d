"""The keys of a scenario's file: who sets up freely, who arrives, and how the game is won."""

from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.series.classic.model.settings import Area, Count, Positive, Section, Side, Signed
from hexwar.values import FrozenMap

Measure: TypeAlias = Literal["units", "steps", "strength"]


@frozen(kw_only=True)
class Group:
    """Some `units`, which their owner puts in any of some `hexes`."""

    units: tuple[Annotated[str, "unit"], ...]
    hexes: Area


@frozen(kw_only=True)
class Arrival(Group):
    """A group that comes onto the map in a `turn`."""

    turn: Positive


@frozen(kw_only=True)
class Place:
    """Some hexes that are each worth `points` to whoever holds them, or only to one `side`."""

    hexes: Area
    points: Count = 1
    side: Side | None = None
    every_turn: bool = False


@frozen(kw_only=True)
class Exit:
    """The hexes from which a side's units may leave the map, and the `points` for doing so."""

    side: Side
    hexes: Area
    points: Count = 1


@frozen(kw_only=True)
class Win:
    """A side wins if it has done all of this by the end of the game, or of any turn if `sudden`."""

    side: Side
    holds: Area = ()
    at_least: Positive | None = None
    enemy_losses: Count = 0
    exited: Count = 0
    points: Count = 0
    sudden: bool = False
    level: str = "victory"


@frozen(kw_only=True)
class Victory(Section):
    """How a scenario is won."""

    held: FrozenMap[Side, Area] = FrozenMap()
    places: tuple[Place, ...] = ()
    losses: FrozenMap[Side, Count] = FrozenMap()
    count: Measure = "units"
    exits: tuple[Exit, ...] = ()
    start: FrozenMap[Side, Signed] = FrozenMap()
    wins: tuple[Win, ...] = ()
    levels: FrozenMap[str, Positive] = FrozenMap({"victory": 1})
    otherwise: Side | None = None


@frozen(kw_only=True)
class ClassicScenario(Scenario):
    """A scenario. Its `weather`, `sources` and `replacements` stand in for the game's."""

    title: str = ""
    last_turn: Positive
    attacker: Side = ""
    setup: tuple[Group, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    victory: Victory = Victory()
    weather: tuple[Annotated[str, "weather or roll"], ...] = ()
    sources: FrozenMap[Side, Area] = FrozenMap()
    replacements: FrozenMap[Side, Count] = FrozenMap()
