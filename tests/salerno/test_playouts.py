"""Whole games between random bots."""

import json
import os
import subprocess
import sys

import pytest

import hexwar


def played(game, scenario, seed, options=None):
    match = hexwar.Match(game.start(scenario, options), seed=seed)
    match.play([hexwar.RandomBot(f"{seed} {seat}") for seat in game.sides])
    return match


@pytest.mark.parametrize(
    ("scenario", "seed", "last_turn"),
    [("avalanche", 0, 8), ("avalanche", 1, 8), ("tournament", 2, 8), ("campaign", 3, 22)],
)
def test_a_random_game_reaches_a_result(game, scenario, seed, last_turn):
    options = {option.name: seed % 2 == 1 for option in game.options}
    state = played(game, scenario, seed, options).state
    assert state.result.winner in game.sides
    assert state.turn == last_turn or state.result.level == "automatic victory"
    assert state.player is None


def test_a_record_replays_to_the_same_state(game, tmp_path):
    match = played(game, "avalanche", 5)
    match.save(tmp_path / "game.jsonl")
    assert hexwar.Match.open(tmp_path / "game.jsonl").state == match.state


def test_a_seed_gives_the_same_game_in_any_process(tmp_path):
    def record(hash_seed):
        file = tmp_path / f"{hash_seed}.jsonl"
        command = ["play", "salerno", "avalanche", "--seed", "0", "--record", str(file), "--json"]
        done = subprocess.run(
            [sys.executable, "-m", "hexwar", *command],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        )
        assert json.loads(done.stdout)["actions"] > 0
        return file.read_text(encoding="utf-8")

    assert record("1") == record("2")


@pytest.mark.parametrize(
    ("mistake", "nearest"),
    [
        (lambda: hexwar.load("salrno"), "salerno"),
        (lambda: hexwar.load("salerno").start("avalanch"), "avalanche"),
        (lambda: hexwar.load("salerno").start("avalanche").units["GE-KGDoor"], "GE-KGDor"),
        (lambda: hexwar.load("salerno").start("tournament").path("GE-I64", "29099"), "2909"),
    ],
)
def test_a_misspelt_name_is_answered_with_the_nearest(mistake, nearest):
    with pytest.raises(hexwar.UnknownName, match=f"did you mean '{nearest}'"):
        mistake()
