"""June 6: the Allied invasion of Normandy, June 1944."""

from hexwar_june6.battle import Battle
from hexwar_june6.game import June6
from hexwar_june6.state import June6State
from hexwar_june6.terrain import Mover
from hexwar_june6.units import June6Unit

__all__ = ["Battle", "June6", "June6State", "June6Unit", "Mover"]
