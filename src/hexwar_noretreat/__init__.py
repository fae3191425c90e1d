"""No Retreat! Italian Front: the printed playbook, over a reconstructed base system."""

from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.terrain import Mover
from hexwar_noretreat.game import NoRetreat
from hexwar_noretreat.playbook.state import NoRetreatState

__all__ = ["Battle", "Mover", "NoRetreat", "NoRetreatState", "NoRetreatUnit"]
