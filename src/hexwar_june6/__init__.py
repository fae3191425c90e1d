"""June 6: the Allied invasion of Normandy, June 1944."""

from hexwar_june6.combat.battle import Battle
from hexwar_june6.game import June6
from hexwar_june6.model.units import June6Unit
from hexwar_june6.movement.terrain import Mover
from hexwar_june6.state import June6State

__all__ = ["Battle", "June6", "June6State", "June6Unit", "Mover"]
