"""Players that need no person."""

from hexwar.bots.greedy import GreedyBot
from hexwar.bots.planner import PlannerBot
from hexwar.bots.random import RandomBot

__all__ = ["GreedyBot", "PlannerBot", "RandomBot"]
