"""No Retreat! Italian Front: the printed playbook, over a reconstructed base system."""

from hexwar_noretreat.base.battle import Battle
from hexwar_noretreat.base.terrain import Mover
from hexwar_noretreat.base.units import NoRetreatUnit
from hexwar_noretreat.game import NoRetreat
from hexwar_noretreat.playbook.state import NoRetreatState

__all__ = ["Battle", "Mover", "NoRetreat", "NoRetreatState", "NoRetreatUnit"]
