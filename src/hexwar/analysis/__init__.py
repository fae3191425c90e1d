"""Bots and scripted analysis."""

from hexwar.analysis.bots import RandomBot
from hexwar.analysis.course import end_of_phase
from hexwar.analysis.cuts import Cut, supply_cut
from hexwar.analysis.deciding import Plain
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.environment import env
from hexwar.analysis.exact import outcomes, outcomes_by_choice
from hexwar.analysis.fortune import Luck, luck
from hexwar.analysis.greedy import GreedyBot
from hexwar.analysis.measures import Measure, hex_taken, hexes_moved, steps_lost
from hexwar.analysis.questions import Attacks, attacks, routes, supply_lines
from hexwar.analysis.simulation import Comparison, Estimate, Summary, compare, simulate
from hexwar.analysis.tables import OddsTable, odds_table

__all__ = [
    "Attacks",
    "Comparison",
    "Cut",
    "Distribution",
    "Estimate",
    "GreedyBot",
    "Luck",
    "Measure",
    "OddsTable",
    "Plain",
    "RandomBot",
    "Summary",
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
