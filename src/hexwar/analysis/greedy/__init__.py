"""A bot that plays any game by its objectives, its odds and a short look ahead."""

from hexwar.analysis.greedy.bot import GreedyBot

__all__ = ["GreedyBot"]
