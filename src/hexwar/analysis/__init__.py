"""Bots and scripted analysis."""

from hexwar.analysis.bots import BotError, RandomBot
from hexwar.analysis.simulation import (
    Comparison,
    Crash,
    Estimate,
    SimulationError,
    Summary,
    compare,
    simulate,
)

__all__ = [
    "BotError",
    "Comparison",
    "Crash",
    "Estimate",
    "RandomBot",
    "SimulationError",
    "Summary",
    "compare",
    "simulate",
]
