"""A bot that plays any game by its objectives, its odds and a short look ahead."""

from hexwar.bots.greedy.bot import GreedyBot

__all__ = ["GreedyBot"]
