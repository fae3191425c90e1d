"""The markers of a game in progress."""

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import State
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar.packs.declared import SideName
from hexwar.series.classic.model.areas import area
from hexwar.series.classic.model.scenario import ClassicScenario
from hexwar.series.classic.model.settings import Conditions, Settings
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.values import FrozenMap

if TYPE_CHECKING:
    from hexwar.series.classic.game import ClassicGame  # noqa: F401

_FAIR = Conditions()


@frozen(slots=False, kw_only=True)
class Fields(State["ClassicGame", ClassicUnit, ClassicScenario]):
    """A state with the series' markers.

    Attributes:
        weather: The name of this turn's weather, if the game has any.
        held: The side that last entered each place that counts for victory.
        points: The points that each side has scored turn by turn.
        replacements: The replacement steps that each side can spend.
        retreats: The retreat paths of the combat in progress.
    """

    weather: str = ""
    held: FrozenMap[Hex, SideName] = FrozenMap()
    points: FrozenMap[SideName, int] = FrozenMap()
    replacements: FrozenMap[SideName, int] = FrozenMap()
    retreats: tuple[Path, ...] = ()

    @property
    def settings(self) -> Settings:
        """What `game.toml` says."""
        return self.game.settings

    @property
    def conditions(self) -> Conditions:
        """What this turn's weather does."""
        return self.game.settings.weather.kinds.get(self.weather, _FAIR)

    def area(self, words: tuple[str, ...]) -> HexSet:
        """Return the land that some words of a setting name."""
        return area(self.board, words)
