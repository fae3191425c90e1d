"""The docs page is the base system's only rulebook, so it must keep up with the pack."""

import csv
import re
from pathlib import Path

from tests.noretreat.positions import GAME

PAGE = (Path(__file__).parents[2] / "docs/games/noretreat.md").read_text("utf-8")


def rows(file):
    return list(csv.reader(GAME.pack.text(file).splitlines()))


def cells(values):
    return "|" + "".join(f" {value} |" if value else " |" for value in values)


def test_the_page_gives_every_reconstructed_rule():
    ledger = {rule for rule, *_ in rows("rules.csv") if rule.startswith("R")}
    assert set(re.findall(r"\bR\d+(?:\.\d+)+", PAGE)) == ledger


def test_the_page_has_the_packs_charts():
    lines = [cells(row) for row in rows("crt.csv")]
    assert lines
    assert GAME.charts.leaders
    for leader in GAME.charts.leaders.values():
        figures = cells([leader.cost, leader.replacements, leader.shocks, leader.releases])
        assert re.search(rf"`{leader.id}` \|[^|]+{re.escape(figures)}", PAGE), leader
    sudden = [month for month in GAME.charts.months.values() if month.german_win]
    lines += [cells(getattr(m, f) for m in sudden) for f in ("turn", "german_win", "allied_win")]
    assert not [line for line in lines if line not in PAGE]
