"""Declared combat and what goes with it, for a family of operational games to compose.

A plugin extends `SeriesState` and `SeriesUnit`. It subclasses each step that it needs, gives it a
`rule`, and overrides the methods that hold its own policy.
"""

from hexwar.series.advance import AdvanceAfterCombat
from hexwar.series.declaration import DeclareAttacks, ResolveAttacks
from hexwar.series.losses import TakeLosses, lose_step
from hexwar.series.movement import MoveStack, SelectMover
from hexwar.series.reaction import OfferEvasion, unheld_zones
from hexwar.series.results import Effect, effects
from hexwar.series.retreat import RetreatStack
from hexwar.series.route import Route
from hexwar.series.state import DeclaredAttack, SeriesState, SeriesUnit
from hexwar.series.support import CommitSupport, capped_support
from hexwar.series.untried import Reveal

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
