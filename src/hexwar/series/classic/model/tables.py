"""The combat tables: one file for both sides or one for each, and a table for each terrain row."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import evolve

from hexwar.combat import D10_FROM_ZERO, CombatTable, Die, Limit
from hexwar.packs import Pack
from hexwar.packs.results import ResultCodes
from hexwar.packs.tables import read_tables
from hexwar.packs.text import keyword
from hexwar.series.classic.model.settings import Combat, Settings

FIRST_COLUMN, LAST_COLUMN, FORBIDDEN = "first column", "last column", "forbidden"

Rows: TypeAlias = dict[str, CombatTable]
"""One file's tables by the name of their row, the defender's best first."""


def read_side_tables(pack: Pack, settings: Settings, results: ResultCodes) -> dict[str, Rows]:
    """Return the tables on which each side attacks, or raise `PackError`."""
    combat = settings.combat
    files = {side: combat.table_of.get(side, combat.table) for side in settings.sides}
    read = {file: _rows(pack, file, combat, results) for file in dict.fromkeys(files.values())}
    return {side: read[file] for side, file in files.items()}


def _rows(pack: Pack, file: str, combat: Combat, results: ResultCodes) -> Rows:
    die = D10_FROM_ZERO if combat.die == "d10 from 0" else Die.parse(combat.die)
    rule = combat.cite("table")
    tables = read_tables(pack, file, results.code, rule=rule, die=die, rounding=combat.rounding)
    return {keyword(row): evolve(t, limits=tuple(_limits(t, combat))) for row, t in tables.items()}


def _limits(table: CombatTable, combat: Combat) -> Iterable[Limit]:
    ladder, below = table.ladder, combat.below_table
    if below != FIRST_COLUMN:
        result = None if below == FORBIDDEN else below
        yield Limit(
            combat.cite("below_table"), below=ladder.ratio(0), forbidden=not result, result=result
        )
    if combat.above_table != LAST_COLUMN:
        beyond = ladder.ratio(ladder.top + 1)
        yield Limit(combat.cite("above_table"), at_least=beyond, result=combat.above_table)
