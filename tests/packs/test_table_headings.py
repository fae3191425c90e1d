"""An owner's combat table, headed as it is printed."""

import json

import pytest
from typer.testing import CliRunner

import hexwar
from hexwar.cli.app import app
from hexwar.packs import Pack
from hexwar_noretreat import NoRetreat

BUNDLED = Pack("hexwar_noretreat")
VOUCHED = {"pack.toml": 'vouched = ["crt.csv"]'}


def crt(old, new, manifest):
    text = BUNDLED.text("crt.csv").replace(old, new, 1)
    return NoRetreat(BUNDLED.with_files({"crt.csv": text, **manifest})).tables["crt"]


@pytest.mark.parametrize(
    ("old", "new", "manifest"),
    [
        ("6:1", "6:1+", VOUCHED),
        ("6:1", "6-1 or more", {}),
        ("1:2", "\u22641:2", VOUCHED),
        ("\n6,", "\n6+,", {}),
        ("\n1,", "\n1 or less,", VOUCHED),
        ("\n6,", "\n6-8,", VOUCHED),
    ],
)
def test_an_open_end_or_a_range_reads_the_same_cells(old, new, manifest):
    ours, theirs = hexwar.load("noretreat").tables["crt"], crt(old, new, manifest)
    for attack in (1, 12):
        assert theirs.quote(attack, 2).outcomes == ours.quote(attack, 2).outcomes


@pytest.mark.parametrize("heading", ["6:l", "six", "+6", ""])
def test_a_column_of_results_is_never_dropped(heading):
    with pytest.raises(hexwar.PackError, match=r"expected odds such as|not read"):
        crt("6:1", heading, VOUCHED)


def test_the_odds_command_reads_a_differential_table(tmp_path):
    (tmp_path / "crt_german.csv").write_text("roll,0,+2,5+\n1-2,AL,NE,DR\n3+,NE,DR,DD\n")
    words = ["odds", "noretreat", "9", "6", "--table", "crt german", "--pack", str(tmp_path)]
    answer = json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)
    assert (answer["ratio"], answer["outcomes"]) == ("+2", {"NE": "1/3", "DR": "2/3"})
