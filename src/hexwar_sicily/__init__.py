"""Invasion: Sicily: the Allied conquest of the island, July and August 1943."""

from hexwar_sicily.combat.battle import Battle
from hexwar_sicily.game import Sicily
from hexwar_sicily.model.units import SicilyUnit
from hexwar_sicily.movement.terrain import Mover
from hexwar_sicily.state import SicilyState

__all__ = ["Battle", "Mover", "Sicily", "SicilyState", "SicilyUnit"]
