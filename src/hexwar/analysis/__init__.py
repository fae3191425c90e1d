"""Bots and scripted analysis."""

from hexwar.analysis.bots import RandomBot

__all__ = ["RandomBot"]
