"""The fields of a game in progress, which every chapter of the rules reads."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from attrs import field, frozen

from hexwar.engine import State, facts
from hexwar.packs.declared import Between, Count, HexName, Named, SideName, UnitName
from hexwar.pieces import ELIMINATED
from hexwar.values import FrozenMap
from hexwar_salerno.model.components import SalernoComponents
from hexwar_salerno.model.places import SalernoBoard
from hexwar_salerno.model.scenario import SalernoScenario
from hexwar_salerno.model.units import SalernoUnit

MOST_SUPPLY_POINTS = 19


@frozen
class Shipping:
    """The landing points spent in this movement phase, and the harbours that it began with.

    A harbour's points have all been arrivals, unless it is `outbound` (18.4.4).
    """

    harbours: FrozenMap[str, int] = FrozenMap()
    landed: int = 0
    ferried: int = 0
    outbound: frozenset[str] = frozenset()


@frozen
class Overrun:
    """An automatic DS marker: these units advance from this hex when the combat phase ends."""

    hex: str
    units: tuple[UnitName, ...]


@frozen(slots=False, kw_only=True, repr=False)
class SalernoFields(State[SalernoComponents[Any], SalernoUnit, SalernoScenario]):
    """The game's markers.

    `ready` holds the air and naval markers that can still be used. `allied_control` holds the
    ports, cities and objectives that the Allies were the last to enter; all others are German.
    """

    board: SalernoBoard = field(eq=False)
    weather: Annotated[str, Named("weather box")] = "A"
    """The box of the weather track."""
    ready: frozenset[str] = frozenset()
    warspite_uses: Count = 0
    """How often the Warspite has given support."""
    supply_points: FrozenMap[SideName, Annotated[int, Between(0, MOST_SUPPLY_POINTS)]] = FrozenMap()
    """The supply points that each side can spend."""
    allied_control: frozenset[HexName] = frozenset()
    captured_areas: frozenset[Annotated[str, Named("entry area")]] = frozenset()
    """The entry areas that the Allies have taken."""
    city_battles: frozenset[HexName] = frozenset()
    """The hexes that have a city battle marker (11.6.2)."""
    sector_abandoned: bool = False
    """Whether the Germans have given up the Eighth Army's sector."""
    overruns: tuple[Overrun, ...] = ()
    """The automatic DS markers, whose units advance when the combat phase ends."""
    shipping: Shipping = field(default=Shipping())
    """The landing points spent in this movement phase."""

    @property
    def raining(self) -> bool:
        """Whether this is a turn of rain."""
        return self.game.charts.weather[self.weather].sky == "rain"

    def survivors(self, ids: Iterable[str]) -> list[SalernoUnit]:
        """Return those of some units that are alive. Units fight from entry areas too (21.3.4)."""
        return [unit for unit in self.units.each(ids) if unit.steps]

    def eliminate(
        self, unit: SalernoUnit | str, rule: str, cause: str, box: str = ELIMINATED
    ) -> Self:
        lost = self.unit(unit)
        text = f"{lost.id} is eliminated: {cause}"
        return self.remove(lost, box).log(rule, text, facts.eliminate(lost, box))
