"""The combat tables, and what their result codes do (R14.3, R14.7)."""

from typing import Any

from hexwar.combat import CombatTable
from hexwar.packs import Pack
from hexwar.packs.results import ResultCodes, read_results
from hexwar.packs.tables import is_blank, read_table
from hexwar.provenance import Provenance
from hexwar_noretreat.base.model.units import RESERVE

GERMAN_TABLE = "crt_german"
FORT = "fort"
COUNTERBLOW, USUAL_RETREAT = "counterblow", "retreat"
RECONSTRUCTED_CODES = frozenset(("AL", "NE", "EX", "DR", "DL", "DD"))


def result_codes(pack: Pack) -> ResultCodes:
    """The pack's codes. A `retreat` with no number goes as far as figures.csv says."""
    return read_results(pack, boxes=[RESERVE], cases=[FORT], extras=[COUNTERBLOW, USUAL_RETREAT])


def combat_tables(pack: Pack, results: ResultCodes) -> list[CombatTable]:
    """The table of both sides, and the Germans' own if its file has any rows.

    Odds beyond either end use the end column (R14.3).
    """
    settings: dict[str, Any] = {
        "rule": "R14.3",
        "shifts_first": False,
        "ratio_provenance": Provenance.RECONSTRUCTED,
    }
    tables = [CombatTable(name="crt", chart=pack.chart("crt.csv", results.code), **settings)]
    file = f"{GERMAN_TABLE}.csv"
    if is_blank(pack, file):  # However it was saved, it holds no figure of the user's.
        pack.findings.credit(file, {"form": Provenance.RECONSTRUCTED})
    else:
        tables.append(read_table(pack, file, results.code, **settings))
    return tables
