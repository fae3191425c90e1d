"""The examples of `hexwar new --like` pass the kit, and every tool works on them."""

import json
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import hexwar
from hexwar.cli.app import app
from hexwar.render import html, overlays, svg
from hexwar.rl import env
from hexwar.series.classic.examples import examples
from hexwar.testing import Conformance

NAMES = ["napoleonic", "armored", "modern"]
each_example = pytest.mark.parametrize("name", NAMES)


def example(name):
    return hexwar.load(examples()[name])


@pytest.fixture(autouse=True, scope="module")
def a_part_of_the_profiles_effort():
    """The examples share all their code, and so they share the effort that one game would get."""
    settings.register_profile("whole", settings())
    settings.register_profile("shared", settings(), max_examples=settings().max_examples // 5)
    settings.load_profile("shared")
    yield
    settings.load_profile("whole")


class TestNapoleonic(Conformance):
    game = example("napoleonic")


class TestArmored(Conformance):
    game = example("armored")


class TestModern(Conformance):
    game = example("modern")


@cache
def greedy_game(name, seed):
    game = example(name)
    match = hexwar.Match(game.start(game.scenarios[0]), seed=seed)
    match.play([hexwar.GreedyBot(f"{seed} {seat}") for seat in match.state.seats])
    return match


@each_example
def test_it_is_a_whole_game(name):
    game = example(name)
    units = game.start(game.scenarios[0]).units
    assert len(game.board.land) > 300
    assert all(sum(unit.side == side for unit in units) >= 20 for side in game.sides)
    assert "invented and model-made" in game.pack.text("game.toml")


@each_example
def test_either_side_can_win_between_greedy_bots(name):
    winners = (greedy_game(name, seed).state.result.winner for seed in range(20))
    first = next(winners)
    assert any(winner != first for winner in winners)


@each_example
def test_pictures(name):
    match = greedy_game(name, 0)
    state, side = match.state, match.state.game.sides[0]
    picture = svg(state, overlays=[overlays.zones(state, side), overlays.supply(state, side)])
    words = set(ElementTree.fromstring(picture).itertext())
    assert {ground.name for ground in state.board.layout.hexes.values() if ground.name} <= words
    assert state.game.title in html(match)


@each_example
def test_the_environment(name):
    game = env(example(name), example(name).scenarios[0])
    game.reset(seed=1)
    for seat in game.possible_agents:
        game.action_space(seat).seed(1)
    for seat in game.agent_iter(max_iter=100):
        seen = game.observe(seat)
        assert game.observation_space(seat).contains(seen)
        assert seen["action_mask"].sum() == len(game.match.state.actions())
        game.step(game.action_space(seat).sample(seen["action_mask"]))
    assert {moment.state.side for moment in game.match.history} >= set(game.possible_agents)


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return result.output


def test_the_help_names_every_example():
    told = run("new", "--help")
    assert "starter" in examples()
    assert all(name in told for name in examples())


@each_example
def test_a_copy_has_no_fault(name, tmp_path):
    run("new", tmp_path / "mine", "--like", name)
    assert hexwar.load(tmp_path / "mine").counters == example(name).counters
    assert "No faults" in run("pack", "check", tmp_path / "mine")


def test_the_commands_on_a_lettered_map(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "gap", "--like", "modern")
    Path("near.toml").write_text(
        'game = "gap"\nphase = "orange combat"\nunits = { OT1 = "aa7", BM1 = "Z8" }\n'
    )
    # Leaving the zone costs 2, and the highway 1/2.
    assert "BB7 5/2 AA7 BB7" in " ".join(run("reach", "near.toml", "OT1").split())
    # Z8 is broken ground: 5 less 4 is in that row's fourth column.
    attacks = run("attacks", "near.toml", "z8")
    assert "the table is crt broken" in attacks
    assert "A1 1/3, NE 1/6, BR 1/6, D1 1/6, D2 1/6" in attacks
    assert json.loads(run("odds", "gap", 5, 4, "--json"))["table"] == "crt clear"
    corner = run("render", "near.toml", "--area", "y5-bb9", "--reach", "OT1")
    assert "Ostrau" in corner
    assert "Tannfeld<" not in corner
