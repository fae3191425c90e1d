"""The commands, run on each bundled game."""

import json
from fractions import Fraction
from importlib.metadata import distribution
from xml.etree import ElementTree

import pytest

import hexwar
from hexwar.cli import main
from hexwar.cli.basis import Basis

GAMES = sorted(distribution("hexwar").entry_points.select(group="hexwar.games").names)


@pytest.fixture
def ask(capsys):
    def ask(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        assert (ended.value.code, err) == (0, "")
        return json.loads(out)

    return ask


@pytest.mark.parametrize("name", GAMES)
def test_the_shortest_scenario_plays_replays_and_is_drawn(ask, name, tmp_path):
    about, record = ask("games")[name], tmp_path / "game.jsonl"
    played = ask("play", name, about["scenarios"][0], "--seed", 0, "--record", record)
    assert played["finished"]
    assert ask("replay", record).items() <= played.items()
    assert f"turn {played['turns']}" in ask("render", record)["svg"]


@pytest.mark.parametrize("name", GAMES)
def test_every_unit_of_every_scenario_is_drawn(ask, name):
    game = hexwar.load(name)
    for scenario in game.scenarios:
        picture = ElementTree.fromstring(ask("render", name, scenario)["svg"])
        shown = {found.get("data-unit") for found in picture.iterfind(".//*[@data-unit]")}
        assert shown == set(game.start(scenario).units.ids)


@pytest.mark.parametrize("name", GAMES)
def test_odds_and_rules_answer(ask, name):
    assert sum(map(Fraction, ask("odds", name, 6, 2)["outcomes"].values())) == 1
    assert ask("rules", name)["counts"]["enforced"] > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_file_that_an_answer_rests_on_can_be_exported(ask, name, tmp_path):
    ask("pack", "export", name, tmp_path)
    game = hexwar.load(name)
    files = [n for n in Basis(game.start(game.scenarios[0])).reconstructed if " " not in n]
    assert files
    assert [file for file in files if not (tmp_path / file).is_file()] == []


class Quitter:
    def choose(self, view):
        if view.turn == 2:
            raise ZeroDivisionError
        return view.actions()[-1]


def test_a_persons_game_outlives_a_bot_that_crashes(tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "1")
    bots, record = f"{__name__}:Quitter,human", tmp_path / "game.jsonl"
    with pytest.raises(ZeroDivisionError):
        main(["play", "sicily", "gela", "--seed", "1", "--bots", bots, "--record", str(record)])
    assert hexwar.Match.open(record).state.turn == 2
