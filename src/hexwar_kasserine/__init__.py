"""Decision at Kasserine: the Axis offensive in central Tunisia, February 1943."""

from hexwar_kasserine.combat.battle import Battle
from hexwar_kasserine.game import Kasserine
from hexwar_kasserine.model.units import KasserineUnit
from hexwar_kasserine.movement.terrain import Mover
from hexwar_kasserine.state import KasserineState

__all__ = ["Battle", "Kasserine", "KasserineState", "KasserineUnit", "Mover"]
