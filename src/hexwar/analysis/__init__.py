"""Questions about a position or a record: exact outcomes, attacks, cuts, luck and odds tables."""

from importlib import import_module
from typing import TYPE_CHECKING

from hexwar.analysis.best_attacks import AttackPlan, PlannedAttack, best_attacks
from hexwar.analysis.combat_walk import end_of_phase
from hexwar.analysis.cuts import Cut, supply_cut
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.exact import outcomes, outcomes_by_choice
from hexwar.analysis.luck import Luck, luck
from hexwar.analysis.measures import Measure, hex_taken, hexes_moved, net_gain, steps_lost
from hexwar.analysis.policies import Plain
from hexwar.analysis.questions import Attacks, attacks, routes, supply_lines
from hexwar.analysis.tables import OddsTable, odds_table
from hexwar.analysis.threats import Threat, threats

if TYPE_CHECKING:
    from hexwar.bots import GreedyBot, RandomBot
    from hexwar.rl import env, solo_env
    from hexwar.simulation import Comparison, Estimate, Summary, compare, simulate

__all__ = [
    "AttackPlan",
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
    "PlannedAttack",
    "RandomBot",
    "Summary",
    "Threat",
    "attacks",
    "best_attacks",
    "compare",
    "end_of_phase",
    "env",
    "hex_taken",
    "hexes_moved",
    "luck",
    "net_gain",
    "odds_table",
    "outcomes",
    "outcomes_by_choice",
    "routes",
    "simulate",
    "solo_env",
    "steps_lost",
    "supply_cut",
    "supply_lines",
    "threats",
]

_ELSEWHERE = {
    "hexwar.bots": ("GreedyBot", "RandomBot"),
    "hexwar.rl": ("env", "solo_env"),
    "hexwar.simulation": ("Comparison", "Estimate", "Summary", "compare", "simulate"),
}

if not TYPE_CHECKING:  # A checker that saw this would pass any misspelt name.

    def __getattr__(name: str) -> object:
        # Those packages import this one, so their names wait until they are asked for.
        for package, names in _ELSEWHERE.items():
            if name in names:
                return getattr(import_module(package), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
