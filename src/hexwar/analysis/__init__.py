"""Bots and scripted analysis."""

from hexwar.analysis.bots import BotError, RandomBot
from hexwar.analysis.course import end_of_phase
from hexwar.analysis.cuts import Cut, supply_cut
from hexwar.analysis.deciding import Plain
from hexwar.analysis.distribution import Distribution, QuestionError, TooLarge
from hexwar.analysis.environment import EnvError, env
from hexwar.analysis.exact import outcomes, outcomes_by_choice
from hexwar.analysis.fortune import Fight, Losses, Luck, luck
from hexwar.analysis.greedy import GreedyBot
from hexwar.analysis.measures import Measure, hex_taken, hexes_moved, steps_lost
from hexwar.analysis.questions import Attack, Attacks, Route, attacks, routes, supply_lines
from hexwar.analysis.simulation import (
    Comparison,
    Crash,
    Estimate,
    SimulationError,
    Summary,
    compare,
    simulate,
)
from hexwar.analysis.tables import OddsTable, odds_table

__all__ = [
    "Attack",
    "Attacks",
    "BotError",
    "Comparison",
    "Crash",
    "Cut",
    "Distribution",
    "EnvError",
    "Estimate",
    "Fight",
    "GreedyBot",
    "Losses",
    "Luck",
    "Measure",
    "OddsTable",
    "Plain",
    "QuestionError",
    "RandomBot",
    "Route",
    "SimulationError",
    "Summary",
    "TooLarge",
    "attacks",
    "compare",
    "end_of_phase",
    "env",
    "hex_taken",
    "hexes_moved",
    "luck",
    "odds_table",
    "outcomes",
    "outcomes_by_choice",
    "routes",
    "simulate",
    "steps_lost",
    "supply_cut",
    "supply_lines",
]
