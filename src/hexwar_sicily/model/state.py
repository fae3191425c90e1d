"""The fields of the state, which the rules read and change."""

from typing import Annotated, Any, Self

from attrs import field, frozen

from hexwar.packs.declared import Count, HexName, Named, SideName, Signed
from hexwar.series.declared import SeriesState
from hexwar.values import FrozenMap
from hexwar_sicily.model.components import SicilyComponents
from hexwar_sicily.model.key import Operation
from hexwar_sicily.model.markers import Combat, Interdiction, Plan, Voyage
from hexwar_sicily.model.places import SicilyBoard
from hexwar_sicily.model.scenario import SicilyScenario
from hexwar_sicily.model.units import GroupName, SicilyUnit


@frozen(slots=False, kw_only=True, repr=False)
class SicilyFields(SeriesState[SicilyComponents[Any], SicilyUnit, SicilyScenario]):
    """The game's markers. `SicilyState` adds the public questions.

    `air_points`, `naval_points` and `replacements` are what is left to spend, and `interdiction`
    the points set against shipping. `allied_control` holds the Allies' places, `demolitions` each
    port's damage, and `ports_joined` the ports that a shore unit has joined.

    `plans` are the Allies' planned operations, and `launched` those carried out. `voyages` are this
    phase's transfers, and `combat` the one being fought. `committed` holds the optional groups that
    were called. `fall_turn` is the turn of Mussolini's fall, or 0; `mussolini_attempts`,
    `rome_raids` and `bombing_rome` lead up to it (14.3). `steps_lost`, `messina_bonus` and
    `fleet_exposed` count toward victory points.
    """

    board: SicilyBoard = field(eq=False)

    weather: Annotated[str, Named("weather", among=("dry", "mud"))] = "dry"
    """The state of the ground in this turn: dry or mud."""
    storm: bool = False
    """Whether this turn has a storm, whatever the ground."""
    air_points: FrozenMap[SideName, Count] = FrozenMap()
    naval_points: Count = 0
    air_supremacy: bool = False
    """Whether the Allies hold enough airfields for air superiority everywhere (11.4.2)."""
    interdiction: Interdiction = field(default=Interdiction())
    replacements: FrozenMap[SideName, Count] = FrozenMap()

    allied_control: frozenset[HexName] = frozenset()
    captured: frozenset[str] = frozenset()
    """Palermo and Catania, once they have fallen."""
    demolitions: FrozenMap[HexName, Count] = FrozenMap()
    dockers: bool = False
    """Whether the large port units show their improved sides (5.5.3)."""
    ports_joined: frozenset[str] = frozenset()
    opened_ports: frozenset[str] | None = None  # 5.5.3: the Allied ports that work in this turn.

    plans: tuple[Plan, ...] = ()
    operations: tuple[Operation, ...] = ()
    """The operations that land in this turn."""
    launched: frozenset[Operation] = frozenset()
    invasion_turn: int = 0
    """The turn of the invasion that the follow-up box serves."""
    calabria_invaded: bool = False
    """Whether the Allies have reached Calabria."""
    evacuating: bool = False
    """Whether the Axis has declared the evacuation of Sicily."""

    mussolini_attempts: int = 0
    rome_raids: int = 0
    bombing_rome: bool = False
    fall_turn: int = 0
    fascist_revival: bool = False
    """Whether the Mussolini table has given a revival (14.3.4)."""
    volunteers: bool = False
    """Whether an Italian unit comes back in this turn (14.3.4)."""

    victory_points: Signed = 0
    steps_lost: FrozenMap[SideName, Count] = FrozenMap()
    messina_bonus: int = 0
    committed: frozenset[GroupName] = frozenset()
    fleet_exposed: bool = False

    working_ports: FrozenMap[str, int] = FrozenMap()
    """The ports' capacities as the transport phase began."""
    voyages: tuple[Voyage, ...] = ()
    combat: Combat | None = None

    @property
    def mud(self) -> bool:
        """Whether the weather is mud."""
        return self.weather == "mud"

    @property
    def fight(self) -> Combat:
        """The combat that a combat step belongs to."""
        assert self.combat
        return self.combat

    @property
    def landing_historically(self) -> bool:
        """Whether this turn's raids and jumps are those of PB5.2.3."""
        return self.turn == 1 and bool(
            self.options["historical"] and self.rules.historical_landings
        )

    def amend(self, **changes: Any) -> Self:
        """Change the record of the combat in hand."""
        return self.replace(combat=self.fight.replace(**changes))

    def spend(self, side: str, air: int = 0, naval: int = 0) -> Self:
        """Use up support points."""
        left = self.air_points.set(side, self.air_points[side] - air) if air else self.air_points
        return self.replace(air_points=left, naval_points=self.naval_points - naval)

    def add_replacements(self, side: str, points: int) -> Self:
        """Change a side's replacement points."""
        pool = self.replacements
        return self.replace(replacements=pool.set(side, pool.get(side, 0) + points))
