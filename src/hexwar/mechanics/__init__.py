"""Movement, zones of control, bonds, stacking, supply and retreat. A game gives the policy."""

from hexwar.mechanics.bonds import Bond, Bonds, find_bonds
from hexwar.mechanics.hindrances import Bar, Close, Hindrance, Stop, Toll
from hexwar.mechanics.passage import Passage
from hexwar.mechanics.reach import Path, Reach
from hexwar.mechanics.retreat import RetreatPolicy, retreat_paths
from hexwar.mechanics.sharing import share_sources
from hexwar.mechanics.stacking import Stacking, StackLimit
from hexwar.mechanics.supply import Supply, SupplyPolicy
from hexwar.mechanics.zones import zone_of_control

__all__ = [
    "Bar",
    "Bond",
    "Bonds",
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
    "find_bonds",
    "retreat_paths",
    "share_sources",
    "zone_of_control",
]
