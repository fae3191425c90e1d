import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import frozen

from hexwar import CHANCE, HexwarError, IllegalAction, Match, PluginError, RandomBot, UndoError
from hexwar.testing import play
from tests.core.toy import Toy
from tests.core.toy.steps import DrawCard

TOY = Toy()


def match(phase, **keywords):
    units = {"tank": "0302", "foot": "0302", "scout": "0101", "guard": "0303"}
    return Match(TOY.position(phase=phase, units=units), 0, **keywords)


def whole_game(seed):
    match = Match(TOY.start("campaign"), seed)
    match.play([RandomBot(1), RandomBot(2)])
    return [str(moment.action) for moment in match.history]


def test_seed_zero_gives_the_same_game_in_another_process():
    assert Match(TOY.start("raid"), 0).seed == 0
    other = subprocess.run(
        [sys.executable, "-c", "from tests.engine.test_match import *; print(whole_game(0))"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == str(whole_game(0))


def test_draws_follow_their_chances():
    start = TOY.start("raid")
    cards = Counter(Match(start, seed).state.card for seed in range(900))
    assert cards["boost"] == pytest.approx(300, abs=45)  # Three standard deviations.


@frozen
class CrookedDraw(DrawCard):
    def outcomes(self, state):
        return {"bluff": Fraction(1, 2), "boost": Fraction(1, 3)}


def test_chances_must_add_up_to_one():
    with pytest.raises(PluginError, match="do not add up to 1"):
        Match(TOY.start("raid").push(CrookedDraw()))


def test_a_real_die_can_be_entered():
    game = match("blue combat", auto_roll=False)
    game.attack("303", ["tank", "foot"])
    assert game.state.player == CHANCE
    assert game.apply("roll 5")[0].text == "6 against 2 at 3:1: DE"


def test_only_a_chance_node_can_be_rolled():
    with pytest.raises(IllegalAction, match="nothing is to be rolled"):
        match("blue combat").roll()


def test_an_attack_rolls_and_returns_the_trace():
    events = match("blue combat").attack("0303", "tank")
    assert [term.value for term in events[0].trace] == [4, 2, 0]
    assert events[0].text.startswith("4 against 2 at 2:1")


@pytest.mark.parametrize("to", ["0301", 301, ["0201", "0301"], ("0101", "0201", "0301")])
def test_move_takes_a_hex_or_a_path(to):
    game = match("blue movement")
    game.move("scout", to)
    assert game.state.units["scout"].hex == "0301"
    assert game.state.step.prompt == "choose a unit to move"


def test_move_takes_a_stack_and_a_path_that_ends_in_a_zone():
    game = match("blue movement")
    game.move(["tank", game.state.units["foot"]], ["0403"])
    assert [unit.id for unit in game.state.units.at("0403")] == ["tank", "foot"]


def test_a_script_with_an_illegal_action_plays_nothing():
    game = match("blue movement")
    with pytest.raises(IllegalAction, match="0102 costs 2 to reach, and 3/2 may be spent"):
        game.move("scout", "0102")
    assert game.history == ()


def test_the_history_spells_actions_as_they_are_listed():
    game = match("red movement")
    game.script(["SELECT guard", "move 305"])
    assert [str(moment.action) for moment in game.history[:2]] == ["select guard", "move 0305"]


def test_undo_takes_back_one_decision():
    game = match("blue movement")
    start = game.state
    game.move("scout", "0301")
    assert [str(game.undo()), str(game.undo())] == ["move 0301", "select scout"]
    assert game.state == start
    with pytest.raises(UndoError, match="nothing to undo"):
        game.undo()


def test_undo_passes_a_roll_only_by_force_and_the_die_then_falls_the_same():
    game = match("blue combat")
    game.attack("0303", ["tank"])
    history = game.history
    with pytest.raises(UndoError, match="force=True"):
        game.undo()
    for _ in range(5):
        game.apply(game.undo(force=True))
        assert game.history == history


def test_undo_passes_a_reveal_only_by_force():
    game = Match(play(TOY.start("raid"), "draw bluff, choose dig, end"), auto_roll=False)
    game.attack("0303", "foot")
    with pytest.raises(UndoError, match="a reveal"):
        game.undo()
    game.undo(force=True)
    assert not game.state.shown


def test_bots_play_until_a_seat_has_none():
    game = Match(TOY.start("raid"), 3)
    assert game.play({"red": RandomBot(0)}) is None
    assert game.state.player == "blue"
    with pytest.raises(ValueError, match="a bot for each of blue, red, not 1"):
        game.play([RandomBot(0)])
    with pytest.raises(ValueError, match="did you mean 'red'"):
        game.play({"rde": RandomBot(0)})


@pytest.mark.parametrize("seed", range(10))
def test_random_games_end_and_stay_possible(seed):
    game = Match(TOY.start("campaign"), seed)
    assert game.play([RandomBot(seed), RandomBot(-seed)]) is not None
    assert game.state.turn == 4
    assert not [fault for moment in game.history for fault in moment.state.faults()]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Match(TOY), "a match begins from a state"),
        (lambda: match("blue movement").play(RandomBot(0)), "a bot for each of blue, red, not 1"),
        (lambda: match("blue movement").play(["random"] * 2), "a bot for blue, .* not 'random'"),
        (lambda: match("blue movement").move([], "0102"), "a move needs a unit"),
    ],
)
def test_a_wrong_argument_is_named(mistake, message):
    with pytest.raises(HexwarError, match=message):
        mistake()
