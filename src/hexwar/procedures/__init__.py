"""The steps that nearly every wargame has. They work on any `State`.

A game subclasses each step that it needs, gives it a `rule`, and overrides the methods in which
its rulebook differs. Whatever follows when units enter hexes belongs in `State.relocate`, which
moves, retreats and advances all call.
"""

from hexwar.procedures.advance import AdvanceAfterCombat
from hexwar.procedures.attack import Attack, ChooseTarget, Muster
from hexwar.procedures.battle import Battle, CombatRoll
from hexwar.procedures.coded_results import ApplyCodedResult
from hexwar.procedures.control import Control
from hexwar.procedures.later import IfAny, IfNeeded, Then
from hexwar.procedures.losses import TakeLosses, lose_step
from hexwar.procedures.memo import per_position
from hexwar.procedures.movement import MoveStack, SelectMover
from hexwar.procedures.placement import PlaceUnit
from hexwar.procedures.results import ApplyResult, Effect, Force, blow_of, effects
from hexwar.procedures.retreat import ChooseWay, RetreatStack
from hexwar.procedures.route import Route
from hexwar.procedures.turns import player_turns
from hexwar.procedures.units import BasicUnit

__all__ = [
    "AdvanceAfterCombat",
    "ApplyCodedResult",
    "ApplyResult",
    "Attack",
    "BasicUnit",
    "Battle",
    "ChooseTarget",
    "ChooseWay",
    "CombatRoll",
    "Control",
    "Effect",
    "Force",
    "IfAny",
    "IfNeeded",
    "MoveStack",
    "Muster",
    "PlaceUnit",
    "RetreatStack",
    "Route",
    "SelectMover",
    "TakeLosses",
    "Then",
    "blow_of",
    "effects",
    "lose_step",
    "per_position",
    "player_turns",
]
