"""The greedy bot in the bundled games."""

import os
import subprocess
import sys

import pytest

import hexwar
from hexwar.bots.greedy.probes import at_rest, fighting_verb
from hexwar.engine import Role
from hexwar.engine.verbs import END
from tests.bots.test_greedy import after_the_phase
from tests.salerno.positions import field, theatre
from tests.sicily import positions as sicily


def test_it_lands_the_floating_reserve():
    units = {"US-BH531R": "2616", "US-143": "reserve", "GE-I64": "4020"}
    assert after_the_phase(theatre("allied movement", units)).unit("US-143").hex


def test_it_leaves_no_unit_beyond_its_supply():
    # With no road, supply runs five hexes from the beachhead; a forced march would go further.
    units = {"US-BH531R": "2616", "US-143": "3016", "GE-I64": "4601"}
    after = after_the_phase(theatre("allied movement", units))
    assert after.unit("US-143").hex in after.supply("allied")


def test_it_guards_a_beach_from_a_raider_that_is_a_move_away():
    # GE-104 has 7 points, and the beach is six hexes off. Alone, US-20 would face 5 against 2.
    units = {"US-20": "0205", "US-7": "0205", "GE-104": "0805"}
    state = sicily.shore("allied movement", units, hexes={"0210": "clear town objective"})
    assert after_the_phase(state).unit("US-7").hex == "0205"


def test_it_leaves_a_beach_that_only_a_fixed_garrison_is_near():
    units = {"US-20": "0205", "US-7": "0205", "IT-CD1": "0503"}
    state = sicily.shore("allied movement", units, hexes={"0210": "clear town objective"})
    assert after_the_phase(state).unit("US-7").hex == "0210"


def test_it_loses_a_step_that_kills_nobody():
    # 6 + 2 against 4 is 2:1, and a 1 there is A1.
    units = {"US-143": "0504", "US-1-142": "0504", "GE-KGDor": "0505"}
    state = field("allied combat", units)
    match = hexwar.Match(state, auto_roll=False)
    match.attack("0505", ["US-143", "US-1-142"])
    match.apply("roll 1")
    assert str(hexwar.GreedyBot(0).choose(match.state.view(match.state.player))) == "lose US-143"


@pytest.mark.parametrize("name", hexwar.games())
def test_it_beats_random_in_the_shortest_scenario(name):
    game = hexwar.load(name)
    scenario = game.scenarios[0]
    attacker = game.scenario(scenario).attacker or game.sides[0]
    bots = {side: hexwar.RandomBot(0) for side in game.sides} | {attacker: hexwar.GreedyBot(0)}
    assert hexwar.Match(game.start(scenario), seed=0).play(bots).winner == attacker


@pytest.mark.parametrize("name", hexwar.games())
def test_a_phase_is_at_rest_just_when_its_menu_offers_to_end_or_to_fight(name):
    game = hexwar.load(name)
    match = hexwar.Match(game.start(game.scenarios[0]), seed=0)
    match.play([hexwar.RandomBot(seat) for seat in match.state.seats])
    states = [move.state for move in match.history[:-1] if move.state.step.role is Role.PHASE]
    assert states
    for state in states:
        free = any(action.verb in (END, fighting_verb(state)) for action in state.actions())
        assert at_rest(state) == free


def test_three_seats_play_to_a_result():
    start = hexwar.load("noretreat").start("husky", {"three-player": True})
    bots = [hexwar.GreedyBot(0), hexwar.GreedyBot(1), hexwar.RandomBot(2)]
    assert hexwar.Match(start, seed=0).play(bots).winner in ("us", "british")


def test_a_seed_gives_the_same_game_in_any_process(tmp_path):
    def record(hash_seed):
        file = tmp_path / f"{hash_seed}.jsonl"
        line = f"-m hexwar play sicily gela --seed 1 --bots greedy,greedy --record {file}"
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, *line.split()], env=env, check=True, capture_output=True)
        return file.read_text(encoding="utf-8")

    assert record("1") == record("2")
