"""A whole move-and-fight game from a folder of data: `game.toml` and the usual pack files."""

from hexwar.series.classic.combat.battle import ClassicBattle
from hexwar.series.classic.game import ClassicGame
from hexwar.series.classic.model.units import ClassicCounter, ClassicUnit
from hexwar.series.classic.state import ClassicState

__all__ = ["ClassicBattle", "ClassicCounter", "ClassicGame", "ClassicState", "ClassicUnit"]
