"""Invasion: Sicily: the Allied conquest of the island, July and August 1943."""

from hexwar_sicily.battle import Battle
from hexwar_sicily.game import Sicily
from hexwar_sicily.state import SicilyState
from hexwar_sicily.terrain import Mover
from hexwar_sicily.units import SicilyUnit

__all__ = ["Battle", "Mover", "Sicily", "SicilyState", "SicilyUnit"]
