"""Each game explains the marks on its counters and the results of its tables."""

import re

import pytest

import hexwar
from tests.docs.pages import ROOT

ARMORED = ROOT / "src/hexwar/series/classic/examples/armored"


@pytest.mark.parametrize("name", [*hexwar.games(), ARMORED])
def test_every_result_is_explained(name):
    game = hexwar.load(name)
    known = game.glossary()["results"]
    cells = {cell for table in game.tables for cell in table.chart.cells.values()}
    codes = {re.sub(" (orange|red)$", "", cell) for cell in cells}  # Salerno colours some cells.
    parts = {part for code in codes - known.keys() for part in re.findall(r"[^ /]+", code)}
    assert codes
    assert parts - known.keys() == set()


@pytest.mark.parametrize("name", hexwar.games())
def test_every_mark_is_explained(name):
    game = hexwar.load(name)
    units = game.start(game.scenarios[0]).units
    marks = {
        mark
        for unit in units
        for field, values in game.unit_variety(unit.counter).items()
        if field != "at"
        for value in values
        for mark in unit.replace(**{field: value}).face().marks
    }
    assert marks
    assert marks - game.glossary()["counters"].keys() == set()


@pytest.mark.parametrize(
    ("name", "code", "meaning"),
    [
        ("salerno", "EX", "each side loses a step that the enemy picks"),
        ("salerno", "A1/DR2", "the attacker loses a step, and the defender retreats 2 hexes"),
        ("sicily", "D2R", "the defender loses two steps and retreats"),
        (ARMORED, "EX", "attacker: lose 1. defender: lose 1"),
        (ARMORED, "NE", "no effect"),
    ],
)
def test_a_result_in_words(name, code, meaning):
    assert hexwar.load(name).glossary()["results"][code] == meaning
