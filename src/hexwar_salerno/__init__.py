"""Salerno '43: the Allied invasion of southern Italy, September 1943."""

from hexwar.mechanics import Bond, Bonds
from hexwar_salerno.combat.battle import Battle
from hexwar_salerno.game import Salerno
from hexwar_salerno.model.units import SalernoUnit
from hexwar_salerno.movement.terrain import Mover
from hexwar_salerno.state import SalernoState

__all__ = ["Battle", "Bond", "Bonds", "Mover", "Salerno", "SalernoState", "SalernoUnit"]
