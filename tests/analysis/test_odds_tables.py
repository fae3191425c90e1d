"""Odds tables as arrays, against the scalar pipeline."""

import subprocess
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import hexwar
from hexwar.analysis import odds_table
from hexwar.combat import D10_FROM_ZERO, Cap, Chart, CombatTable, Limit, Ratio
from hexwar.errors import UsageError

COLUMNS = ("1:3", "1:2", "1:1", "3:2", "2:1", "4:1")
CHART = Chart.of("crt", {str(r): {c: f"{c}/{r}" for c in COLUMNS} for r in range(-1, 9)})
LIMITS = {
    "no limit": (),
    "forbidden": (
        Limit("1", below=Ratio(1, 3), forbidden=True),
        Limit("2", at_least=Ratio(7, 1), result="rout"),
    ),
    "automatic": (
        Limit("1", below=Ratio(1, 4), result="repulse"),
        Limit("2", at_least=Ratio(5, 1), drm=1),
        Limit("3", at_least=Ratio(6, 1), drm=2),
    ),
}
KINDS = {
    "plain": {},
    "capped": {"strength_cap": Cap("4", 14), "drm_cap": Cap("5", 2), "die": D10_FROM_ZERO},
    "by modifier": {"ratio_modifiers": {Ratio(2, 3): -2, Ratio(3, 2): 0, Ratio(5, 2): 3}},
}


def assert_agrees(table, count):
    """Every pair of strengths up to 18, and some far greater, with random shifts and modifiers."""
    rng = np.random.default_rng(0)
    pairs = [*product(range(19), repeat=2), *rng.integers(0, 900, (count, 2)).tolist()]
    cases = np.hstack([pairs, rng.integers(-4, 5, (len(pairs), 2))])
    found = odds_table(table, *cases.T)
    for n, case in enumerate(cases.tolist()):
        try:
            quote = table.quote(*case)
        except hexwar.IllegalAction:
            assert (found.allowed[n], found.outcomes(n)) == (False, {}), case
        else:
            assert found.allowed[n], case
            assert (found.ratio[n], found.outcomes(n)) == (quote.ratio, quote.outcomes), case


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("shifts_first", [True, False])
@pytest.mark.parametrize("rounding", ["down", "nearest"])
def test_arrays_agree_with_quotes(rounding, shifts_first, limits, kind):
    rules = {"rounding": rounding, "shifts_first": shifts_first, "limits": LIMITS[limits]}
    assert_agrees(CombatTable(name="crt", rule="0", chart=CHART, **rules, **KINDS[kind]), 40)


@pytest.mark.parametrize("name", hexwar.games())
def test_arrays_agree_with_each_games_tables(name):
    for table in hexwar.load(name).tables:
        assert_agrees(table, 40)


def test_arguments_broadcast():
    table = hexwar.load("salerno").tables[0]
    found = odds_table(table, np.array([[1], [12], [16]]), [4, 6])
    assert found.ratio[1:].tolist() == [["3:1", "2:1"], ["4:1", "2:1"]]
    assert found.counts.shape == (3, 2, len(found.codes))
    assert found.outcomes(2, 0)["D1"] == Fraction(1, 3)
    expected = [[np.nan, np.nan], [3 / 6, 1 / 6], [4 / 6, 1 / 6]]
    np.testing.assert_allclose(found.chance("DR2", "D1"), expected)
    assert found.provenance is table.chart.provenance
    assert odds_table(table, 12, 4).outcomes() == table.quote(12, 4).outcomes
    assert odds_table(table, [], 4).chance("DS").shape == (0,)


@pytest.mark.parametrize("attack", [1.5, -1, "3", 10**30, [1, 10**7]])
def test_a_strength_is_a_modest_whole_number(attack):
    with pytest.raises(UsageError, match=r"whole numbers|less than nothing"):
        odds_table(hexwar.load("salerno").tables[0], attack, 1)


def test_importing_the_library_leaves_numpy_and_networkx_alone():
    check = "import sys, hexwar.analysis; assert not {'numpy', 'networkx'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_table_is_not_its_name():
    with pytest.raises(TypeError, match=r"game\.tables"):
        odds_table("crt", 3, 1)
