"""A bot that compares whole plans after the enemy's reply, with an eye on the clock."""

from hexwar.bots.planner.bot import PlannerBot

__all__ = ["PlannerBot"]
