"""Families of games, each a package here.

The names below are those of `hexwar.series.declared` and `hexwar.procedures`.
"""

from hexwar.procedures import (
    AdvanceAfterCombat,
    Effect,
    MoveStack,
    RetreatStack,
    Route,
    SelectMover,
    TakeLosses,
    effects,
    lose_step,
)
from hexwar.series.declared import (
    CommitSupport,
    DeclareAttacks,
    DeclaredAttack,
    OfferEvasion,
    ResolveAttacks,
    Reveal,
    SeriesState,
    SeriesUnit,
    capped_support,
    unheld_zones,
)

__all__ = [
    "AdvanceAfterCombat",
    "CommitSupport",
    "DeclareAttacks",
    "DeclaredAttack",
    "Effect",
    "MoveStack",
    "OfferEvasion",
    "ResolveAttacks",
    "RetreatStack",
    "Reveal",
    "Route",
    "SelectMover",
    "SeriesState",
    "SeriesUnit",
    "TakeLosses",
    "capped_support",
    "effects",
    "lose_step",
    "unheld_zones",
]
