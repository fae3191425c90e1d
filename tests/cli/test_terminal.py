"""`hexwar play`, with a person at the terminal."""

import io
import json

import pytest

import hexwar
from hexwar.cli import prompts
from tests.simulation.simulated import command

UNITS = {"US-143": "2911", "GE-I64": "3111", "GE-II64": "3111", "GE-IIa2": "3012"}
CLOSE_IN = ("i/64 pg and ii/64 pg to 3011", "end")
ATTACK = "attack 2911 with ge-i64, ge-ii64, ge-iia2"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hexwar.Position(game="salerno", turn=3, phase="german movement", units=UNITS).save("p.toml")

    def typing(*lines, source="p.toml --seed 1", keys=io.StringIO):
        monkeypatch.setattr("sys.stdin", keys("".join(f"{line}\n" for line in lines)))
        bots = "--bots german=human,allied=random"
        code, _, screen = command(f"play {source} {bots} --record game.jsonl")
        assert code == 0, screen
        return screen, [play.action for play in hexwar.Record.open("game.jsonl").plays]

    return typing


def test_a_move_shows_the_unit_in_hand_and_a_short_list_by_cost(typing):
    screen, plays = typing("select i/64 pg", "3011")
    assert "== Turn 3, german movement ==" in screen
    assert "In hand: GE-I64 2-3-5 in 3111" in screen
    assert " 3011 (1 MP)" in next(line for line in screen.splitlines() if line.startswith("move:"))
    assert screen.count(" MP)") <= 24
    assert plays == ["select GE-I64", "move 3011"]
    assert typing("select i/64 pg", "list")[0].count(" MP)") > 100


def test_a_record_is_resumed(typing):
    _, whole = typing(*CLOSE_IN, ATTACK)
    typing(*CLOSE_IN)
    assert typing(ATTACK, source="game.jsonl")[1][:10] == whole[:10]


def test_bots_finish_a_position(typing):
    assert json.loads(command("play p.toml --seed 1 --json")[1])["finished"]


def test_the_odds_come_before_the_die(typing):
    screen, plays = typing(*CLOSE_IN, ATTACK)
    (roll, *_) = (play.removeprefix("roll ") for play in plays if play.startswith("roll"))
    assert screen.index("Odds: 8 against 6, 2:1") < screen.index(f"[die {roll}]")


@pytest.mark.parametrize(("reply", "made"), [("n", False), ("", True), ("Y", True)])
def test_an_attack_is_confirmed_at_a_keyboard(typing, reply, made):
    screen, plays = typing(*CLOSE_IN, ATTACK, reply, keys=Keyboard)
    assert "Go ahead?" in screen
    assert ("attack 2911" in plays) == made


def test_odds_score_and_help_play_nothing(typing):
    screen, plays = typing(*CLOSE_IN, "ODDS 2911 with GE-I64 GE-II64", "odds", "score", "help")
    for text in ("Odds: 5 against 6, 1:1", "No attack is in hand", "Score on turn 3 of 8", "undo"):
        assert text in screen
    assert plays[-1] == "end"


def test_undo_takes_back_a_line_but_no_roll(typing):
    screen, plays = typing(CLOSE_IN[0], "undo", "undo")
    assert (plays, "nothing to undo" in screen) == ([], True)
    screen, plays = typing(*CLOSE_IN, ATTACK, "undo")
    assert "cannot be taken back" in screen
    assert plays == typing(*CLOSE_IN, ATTACK)[1]


def test_a_record_with_outside_dice_asks_for_each(typing):
    state = hexwar.load("salerno").position(hexwar.Position.open("p.toml"))
    hexwar.Match(state, auto_roll=False).save("table.jsonl")
    screen, plays = typing(*CLOSE_IN, ATTACK, "9", "1", source="table.jsonl")
    assert "No: 'roll 9' is not allowed" in screen
    assert "roll 1" in plays


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play salerno", "name a scenario of salerno: "),
        ("play salrno", "did you mean 'salerno'"),
        ("play lost.jsonl", "cannot read lost.jsonl"),
        ("play lost.jsonl --seed 1", "its own seed"),
    ],
)
def test_a_mistake_on_the_command_line(line, said):
    code, _, error = command(line)
    assert (code, said in error) == (2, True)


def test_a_unit_in_a_box_is_said_to_be_off_the_map():
    view = hexwar.load("salerno").start("tournament").view("german").to_plain()
    (line,) = (line for line in prompts.decision(view) if line.startswith("In hand"))
    assert line.endswith(" off the map (due)")
