"""Players that need no person."""

from hexwar.bots.greedy import GreedyBot
from hexwar.bots.planner import PlannerBot
from hexwar.bots.random import RandomBot
from hexwar.bots.seating import seated

__all__ = ["GreedyBot", "PlannerBot", "RandomBot", "seated"]
