"""Decision at Kasserine: the Axis offensive in central Tunisia, February 1943."""

from hexwar_kasserine.battle import Battle
from hexwar_kasserine.game import Kasserine
from hexwar_kasserine.state import KasserineState
from hexwar_kasserine.terrain import Mover
from hexwar_kasserine.units import KasserineUnit

__all__ = ["Battle", "Kasserine", "KasserineState", "KasserineUnit", "Mover"]
