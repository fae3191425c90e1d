"""Movement, zones of control, stacking, supply and retreat. A plugin gives each its policy."""

from hexwar.mechanics.hindrances import Bar, Close, Hindrance, Stop, Toll
from hexwar.mechanics.passage import Passage
from hexwar.mechanics.reach import Path, Reach
from hexwar.mechanics.retreat import RetreatPolicy, retreat_paths
from hexwar.mechanics.stacking import Stacking, StackLimit
from hexwar.mechanics.supply import Supply, SupplyPolicy
from hexwar.mechanics.zones import zone_of_control

__all__ = [
    "Bar",
    "Close",
    "Hindrance",
    "Passage",
    "Path",
    "Reach",
    "RetreatPolicy",
    "StackLimit",
    "Stacking",
    "Stop",
    "Supply",
    "SupplyPolicy",
    "Toll",
    "retreat_paths",
    "zone_of_control",
]
