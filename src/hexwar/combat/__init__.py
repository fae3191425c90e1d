"""From strengths to a ratio, shifts, die modifiers, a table and a result, with a trace."""

from hexwar.combat.chart import Chart
from hexwar.combat.dice import D6, D10, D10_FROM_ZERO, Die
from hexwar.combat.ratio import Ladder, Ratio
from hexwar.combat.table import Cap, CombatTable, Limit, Odds, Quote
from hexwar.combat.terms import Modifier, Stage, Term, column_shift, die_modifier, modifier_terms

__all__ = [
    "D6",
    "D10",
    "D10_FROM_ZERO",
    "Cap",
    "Chart",
    "CombatTable",
    "Die",
    "Ladder",
    "Limit",
    "Modifier",
    "Odds",
    "Quote",
    "Ratio",
    "Stage",
    "Term",
    "column_shift",
    "die_modifier",
    "modifier_terms",
]
