"""Naming bots, and playing at the terminal."""

import io
import json
from pathlib import Path

import pytest

import hexwar
from hexwar.bots.seating import BOTS
from hexwar.errors import UsageError
from tests.simulation import simulated
from tests.simulation.simulated import AIDS, Scored, answer, command


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


@pytest.fixture
def typing(monkeypatch):
    def typing(*lines, options="--option open", bots=f"human,{AIDS}:Idle"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        code, out, err = command(
            f"play toy raid --bots {bots} {options} --record game.jsonl --json"
        )
        assert code == 0
        plays = hexwar.Record.open("game.jsonl").plays
        return json.loads(out), err, [play.action for play in plays if play.player == "blue"]

    return typing


@pytest.mark.parametrize("bot", BOTS)
def test_a_bundled_bot_repeats_its_game_from_a_seed(bot):
    line = f"play toy raid --seed 4 --bots {bot},{bot}"
    assert answer(line)["finished"]
    assert answer(line) == answer(line)


def test_a_bot_is_found_in_the_current_folder():
    Path("my_own_bot.py").write_text(
        "class Last:\n    def choose(self, view):\n        return view.actions()[-1]\n"
    )
    played = answer("play toy raid --option open --bots my_own_bot:Last,my_own_bot:Last")
    assert played["winner"] == "red"


def test_each_seat_and_game_gets_its_own_seed():
    seeds = []

    def maker(seed):
        seeds.append(seed)
        return hexwar.RandomBot(seed)

    hexwar.simulate(Scored().start("raid", {"three": True}), 2, bots=maker, jobs=1)
    assert len(set(seeds[-6:])) == 6


def test_a_bot_that_is_already_made_is_refused():
    with pytest.raises(UsageError, match="each game needs a new bot"):
        hexwar.simulate(Scored().start("raid"), 2, bots=hexwar.RandomBot(1))


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("absent:Bot,random", "No module named 'absent'"),
        (f"{AIDS}:Absent,random", "no attribute 'Absent'"),
        ("fractions:Fraction,random", "no method choose"),
        (f"{AIDS}:survivors,random", "cannot make the bot survivors"),
        ("humam,random", "did you mean 'human'"),
        ("blue=random", "red has none"),
        ("blue=random,rde=random", "did you mean 'red'"),
        ("blue=random,random", "each seat once"),
    ],
)
def test_a_wrong_bot_is_named(bots, cause):
    code, out, err = command(f"play toy raid --bots {bots}")
    assert (code, out) == (2, "")
    assert cause in err


def test_a_person_types_actions_or_their_numbers(typing):
    played, screen, actions = typing("1", "Move 201", "end", "end", "end", "end")
    assert actions[:2] == ["select tank", "move 0201"]
    assert played["winner"] == "red"
    assert "blue: choose a unit to move\n[1] select tank" in screen
    assert "tank to 0201" in screen
    assert "the game ends" in screen


def test_a_refusal_cites_its_rule_and_the_person_tries_again(typing):
    _, screen, actions = typing("select guard", "select nobody", "99", "", "units", "select foot")
    assert "guard is not yours to move (rule 2.8)" in screen
    assert "0303 red guard" in screen
    assert actions == ["select foot"]


@pytest.mark.parametrize("last", [["quit", "end"], []])
def test_leaving_keeps_the_record(typing, last):
    played, _, actions = typing("end", *last)
    assert (played["finished"], actions) == (False, ["end"])


def test_a_person_sees_no_secret_of_the_other_seat(typing):
    _, screen, _ = typing("end", "end", "end", options="")
    assert "blue has" in screen
    assert "red will" not in screen
