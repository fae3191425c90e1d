"""Which of two attacks is the stronger, on any game's table."""

from functools import lru_cache
from statistics import mean

from hexwar.combat import CombatTable, Odds

_OFF_THE_CHART = 1_000


def footing(odds: Odds) -> tuple[float, int]:
    """Return an attack's column and die modifier, signed so that higher favours the attacker."""
    column = float(odds.ratio.value) if odds.table.ratio_modifiers is None else 0
    return column, odds.drm * _modifier_sign(odds.table)


def strength(odds: Odds) -> tuple[float, ...]:
    """Return a key that sorts attacks by column, then by die modifier, then by strength."""
    return not odds.refusal, *footing(odds), odds.attack


def at_least_as_good(odds: Odds, other: Odds) -> bool:
    """Return whether an attack is on the same table as another, and no worse in any way."""
    pairs = zip(footing(odds), footing(other), strict=True)
    return odds.table is other.table and all(mine >= theirs for mine, theirs in pairs)


@lru_cache(maxsize=64)
def _modifier_sign(table: CombatTable) -> int:
    """Return 1, or -1 if it is the low rolls that give the results of the high columns."""
    if table.ratio_modifiers is not None:
        by_ratio = sorted(table.ratio_modifiers.items(), key=lambda each: each[0].value)
        return -1 if by_ratio[-1][1] < by_ratio[0][1] else 1
    chart = table.chart
    columns = sorted(chart.columns, key=lambda column: table.parse(column).value)
    ranks: dict[str, list[int]] = {}
    for (_, column), cell in chart.cells.items():
        ranks.setdefault(cell, []).append(columns.index(column))
    low, high = (
        sum(mean(ranks[chart.rolled(roll, column)]) for column in columns)
        for roll in (-_OFF_THE_CHART, _OFF_THE_CHART)
    )
    return -1 if low > high else 1
