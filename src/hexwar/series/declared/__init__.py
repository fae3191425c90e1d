"""Declared combat and what goes with it: reaction, evasion, support, strongpoints, untried units.

A game of this series extends `DeclaredGame`, `SeriesState` and `SeriesUnit`. It subclasses the
steps that it needs, from here and from `hexwar.procedures`.
"""

from hexwar.series.declared.declaration import DeclareAttacks, ResolveAttacks
from hexwar.series.declared.game import DeclaredGame
from hexwar.series.declared.reaction import OfferEvasion, unheld_zones
from hexwar.series.declared.state import DeclaredAttack, SeriesState, SeriesUnit
from hexwar.series.declared.support import CommitSupport, capped_support
from hexwar.series.declared.untried import Reveal

__all__ = [
    "CommitSupport",
    "DeclareAttacks",
    "DeclaredAttack",
    "DeclaredGame",
    "OfferEvasion",
    "ResolveAttacks",
    "Reveal",
    "SeriesState",
    "SeriesUnit",
    "capped_support",
    "unheld_zones",
]
