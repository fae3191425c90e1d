import json
import os

import pytest

import hexwar
from hexwar import Match, RandomBot, Record, RecordError
from hexwar.testing import play
from tests.core.toy import Toy

TOY = Toy()
FIRST_TURN = (
    "draw bluff, choose rest, select tank, move 0301, end, attack 0303, roll 3, end, end, end"
)


@pytest.fixture
def match():
    match = Match(TOY.start("raid"), 0, auto_roll=False)
    match.script(f"{FIRST_TURN}, draw boost, choose dig".split(","))
    return match


@pytest.fixture
def file(tmp_path, match):
    match.save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def finished(state, seed):
    match = Match(state, seed)
    match.play([RandomBot(1), RandomBot(2)])
    return match


def test_a_record_is_json_lines_with_a_position_for_each_turn(file):
    header, *lines = map(json.loads, file.read_text("utf-8").splitlines())
    assert (header["format"], header["game"], header["seed"]) == (1, "toy", 0)
    assert header["pack"]["crt.csv"].startswith("roll,1:1")
    tanks = [line["position"]["units"]["tank"] for line in lines if "position" in line]
    assert tanks == ["0101", "0301"]


def test_a_record_reads_back_whole_with_its_traces(file, match):
    assert Record.open(file) == match.record()
    (roll,) = (play for play in Record.open(file).plays if play.action == "roll 3")
    assert str(roll.events[0].trace[0]) == "attack +2: foot (3.1)"


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_replays(tmp_path, seed):
    match = finished(TOY.start("campaign", {"weather": "wet"}), seed)
    match.save(tmp_path / "game.jsonl")
    again = Match.open(tmp_path / "game.jsonl", TOY)
    assert again.history == match.history
    assert Record.open(tmp_path / "game.jsonl").result == match.state.result


def test_a_match_that_begins_in_mid_turn_records_what_led_up_to_it():
    match = Match(play(TOY.start("raid"), "draw bluff, choose rest, select tank"))
    match.apply("move 0301")
    assert Match.open(match.record(), TOY).state == match.state


def test_a_state_that_play_did_not_reach_has_no_record():
    with pytest.raises(RecordError, match="no position and actions lead to"):
        Match(TOY.start("raid").put("0505", "tank")).record()


def test_a_game_resumed_from_a_turn_meets_the_same_dice():
    for seed in range(8):
        match = finished(TOY.start("campaign"), seed)
        first = next(n for n, moment in enumerate(match.history) if moment.state.turn == 3)
        resumed = Match.open(match.record(), TOY, turn=3)
        for player, action, _ in match.history[first + 1 :]:
            if player != hexwar.CHANCE:
                resumed.apply(action)
        assert resumed.history == match.history[first + 1 :]


def test_a_turn_that_was_not_reached_cannot_be_resumed(file):
    with pytest.raises(RecordError, match="no position for turn 3"):
        Match.open(file, TOY, turn=3)


def test_a_seats_record_lacks_the_seed_and_the_other_secrets(match, tmp_path):
    match.save(tmp_path / "red.jsonl", seat="red")
    record = Record.open(tmp_path / "red.jsonl")
    assert [play.action for play in record.plays[-2:]] == ["?", "choose dig"]
    assert [play.action for play in match.record("blue").plays[-2:]] == ["draw boost", "?"]
    assert record.seed is None
    assert "boost" not in (tmp_path / "red.jsonl").read_text("utf-8")
    with pytest.raises(RecordError, match="as red saw it"):
        Match.open(record, TOY)


def test_a_seats_positions_hold_no_secret_of_the_other():
    match = Match(TOY.start("raid"), auto_roll=False)
    match.script(["draw boost", "choose dig", *["end"] * 4])
    assert match.record("red").positions[1].markers == {"card": "?", "plan": "dig"}


def test_replay_names_the_first_refused_action_and_a_later_turn_still_resumes(file):
    edit(file, "move 0301", "move 0505")
    with pytest.raises(RecordError, match=r"action 4 \('move 0505', turn 1\).*rule 2"):
        Match.open(file, TOY)
    assert Match.open(file, TOY, turn=2).state.units["tank"].hex == "0301"


def test_replay_refuses_an_action_that_falls_to_another_player(file):
    edit(file, '{"player": "blue", "action": "end"}', '{"player": "red", "action": "end"}')
    with pytest.raises(RecordError, match=r"action 5 .* blue must choose a unit to move, not red"):
        Match.open(file, TOY)


def test_a_record_carries_its_pack(install, tmp_path):
    install("toy", "tests.core.toy:Toy")
    (tmp_path / "crt.csv").write_text(TOY.pack.text("crt.csv").replace("1,AE", "1,DE"))
    Match(hexwar.load("toy", tmp_path).start("raid")).save(tmp_path / "game.jsonl")
    (tmp_path / "crt.csv").unlink()
    assert Match.open(tmp_path / "game.jsonl").state.game.tables["crt"].chart[1, "1:1"] == "DE"


def test_a_record_of_house_rules_needs_that_game():
    variant = TOY.variant("no digging", modifiers=TOY.modifiers.without("dug_in"))
    match = finished(variant.start("raid"), 0)
    with pytest.raises(RecordError, match="'no digging': supply that game"):
        Match.open(match.record())
    with pytest.raises(RecordError, match="not of <game toy>"):
        Match.open(match.record(), TOY)
    assert Match.open(match.record(), variant).state == match.state


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"record": "hexwar"', '"record": "chess"', "line 1: this is not a hexwar record"),
        ('"format": 1', '"format": 2', "needs a newer hexwar"),
        ('"seed": 0', '"seed": 0.5', "line 1: the seed cannot be 0.5"),
        ('"action": "draw bluff"', '"act": 1', "line 3: 'action' is missing"),
        ('"action": "draw bluff"', '"action": null', "line 3: the action cannot be None"),
        ('"draw bluff"', '"draw bluff', "line 3: not valid JSON"),
        ('{"position"', '[]\n{"position"', "line 2: a line cannot be"),
    ],
)
def test_a_damaged_record_names_the_line(file, old, new, message):
    edit(file, old, new)
    with pytest.raises(RecordError, match=message):
        Record.open(file)


def test_a_missing_or_empty_file_is_named(tmp_path):
    with pytest.raises(RecordError, match=r"cannot read .*none\.jsonl"):
        Record.open(tmp_path / "none.jsonl")
    (tmp_path / "none.jsonl").touch()
    with pytest.raises(RecordError, match="does not begin with"):
        Record.open(tmp_path / "none.jsonl")


def test_a_failed_write_leaves_the_old_file_whole(file, match, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    match.apply("end")
    with pytest.raises(RecordError, match="No space left"):
        match.save(file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]
