import ast
from pathlib import Path

import pytest
from typer.testing import CliRunner

import hexwar
import hexwar_noretreat
from hexwar.cli.app import app
from hexwar_noretreat.base.sequence import SEQUENCE as BASE_SEQUENCE
from tests.noretreat.positions import GAME


@pytest.mark.parametrize("three", [False, True])
@pytest.mark.parametrize("scenario", GAME.scenarios)
def test_random_bots_reach_a_result(scenario, three):
    state = GAME.start(scenario, options={"three-player": three})
    match = hexwar.Match(state, seed=1)
    result = match.play([hexwar.RandomBot(seat) for seat in state.seats])
    assert result.winner in (None, *state.seats)
    assert "reconstructed" in match.record().plays[-1].events[-2].text


def test_the_base_sequence_plays_without_the_playbooks_phases():
    game = GAME.variant("base", sequence=BASE_SEQUENCE)
    setup = GAME.scenario("gothic-line").position
    state = game.position(setup, phase="weekly preparation", markers=setup.markers | {"week": 2})
    match = hexwar.Match(state, seed=1)
    assert match.play([hexwar.RandomBot(seat) for seat in state.seats]).winner in state.seats


def test_the_base_system_never_imports_the_playbook():
    files = list((Path(hexwar_noretreat.__file__).parent / "base").rglob("*.py"))
    assert files
    for file in files:
        imports = (
            n for n in ast.walk(ast.parse(file.read_text())) if isinstance(n, ast.ImportFrom)
        )
        assert not [node.module for node in imports if "playbook" in node.module]


def test_the_printed_cards():
    cards = GAME.charts.cards
    assert [(cards[n].german, cards[n].allied) for n in (10, 12, 26, 34)] == [
        ("Attrition", "Operation Avalanche"),
        ("Veteran NCOs", "Operation Encore"),
        ("Rough Weather", "Operation Diadem"),
        ("Forced Labor", "Operation Grapeshot"),
    ]


def test_a_pack_that_changes_a_printed_figure_is_warned(tmp_path):
    text = GAME.pack.text("leaders.csv").replace("rommel,47,german,4", "rommel,47,german,3")
    (tmp_path / "leaders.csv").write_text(text)
    answer = CliRunner().invoke(app, ["pack", "check", "noretreat", str(tmp_path)])
    assert "contradicts the printed 4" in answer.output


def test_the_odds_say_that_they_are_reconstructed():
    assert GAME.tables[0].quote(6, 2).provenance == "reconstructed"
    assert "reconstructed" in GAME.caveat


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("cards.csv", "Demolitions,shift", "Demolitions,shove", "shove"),
        ("cards.csv", "Demolitions,shift", "Demolitions,operation", "only the Allies"),
        ("cards.csv", "\n26,", "\n62,", "26"),
        ("units.csv", "US-1,allied", "US-1,german", "cannot be us"),
        ("turn_track.csv", "\n7,", "\n23,", "turn 7"),
        ("figures.csv", "road hexes,2", "road hexes,0", "at least 1"),
    ],
)
def test_a_faulty_pack_is_refused(tmp_path, file, old, new, complaint):
    (tmp_path / file).write_text(GAME.pack.text(file).replace(old, new))
    with pytest.raises(hexwar.PackError, match=complaint):
        hexwar.load("noretreat", pack=tmp_path)
