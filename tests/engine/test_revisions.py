"""Records that were written before a rule was corrected.

The toy's tank has 3 points. It reaches 0501 from 0101 only while its road costs a half a hex.
"""

import json

import pytest
from attrs import evolve

from hexwar import Match, Record, RecordError, Result, UndoError
from hexwar.analysis import luck
from hexwar.cli import main
from hexwar.combat import die_modifier
from hexwar.render import html
from hexwar.rules import RuleList
from tests.core.toy import Toy


class NoRoads(Toy):
    revision = 2
    cost_rules = Toy.cost_rules.without("road")


@die_modifier("3.7", "every attack is luckier")
def lucky(battle):
    return 2


class Luckier(Toy):
    revision = 2
    modifiers = RuleList(lucky)


def moves(text):
    return [action.strip() for action in text.split(",")]


ORDERS = "draw bluff, choose rest"
BY_ROAD = f"{ORDERS}, select tank, move 0501"
# The foot attacks at 1:1, where a 3 has no effect and a 5 is a retreat.
REST_OF_TURN = "end, attack 0303, roll 3, end, end"
FIRST_TURN = f"{BY_ROAD}, {REST_OF_TURN}, end"


def old_match(script):
    match = Match(Toy().start("raid"), 0, auto_roll=False)
    match.script(moves(script))
    return match


def finished():
    match = old_match(f"{FIRST_TURN}, {ORDERS}, end, attack 0303, roll 3")
    while match.state.player:
        match.apply("end")
    return match


def reopened(record, game=None, **how):
    return Match.open(record, game or NoRoads(), auto_roll=False, **how)


def actions(record):
    return [play.action for play in record.plays]


def events(record):
    return [event for play in record.plays for event in play.events]


def test_a_record_notes_the_revision_of_its_rules(tmp_path):
    Match(NoRoads().start("raid"), 0).save(tmp_path / "new.jsonl")
    assert Record.open(tmp_path / "new.jsonl").revision == 2
    assert old_match(ORDERS).record().revision == 1


def test_a_finished_turn_stays_as_it_was_played():
    old = old_match(f"{FIRST_TURN}, {ORDERS}")
    match = reopened(old.record())
    assert (match.state.turn, match.state.unit("tank").hex) == (2, "0501")
    assert match.record().entries == old.record().entries
    (difference,) = match.differences
    assert (difference.turn, difference.play) == (1, 4)
    assert "refuse 'move 0501'" in difference.text


def test_an_action_that_now_has_another_effect_is_named():
    old = old_match(f"{FIRST_TURN}, {ORDERS}")
    match = reopened(old.record(), Luckier())
    assert match.state.unit("guard").hex == "0303"
    assert "today 'roll 3' does not lead to" in match.differences[0].text


def test_a_record_that_meets_no_correction_has_no_differences():
    old = old_match(f"{ORDERS}, {REST_OF_TURN}, end, {ORDERS}")
    match = reopened(old.record())
    assert match.differences == ()
    assert match.state.units == old.state.units


def test_an_unfinished_turn_is_replayed_as_far_as_it_can_be(tmp_path):
    match = reopened(old_match(f"{BY_ROAD}, end").record())
    assert actions(match.record()) == moves(f"{ORDERS}, select tank")
    assert "2 of the plays are set aside" in match.differences[0].text
    match.apply("move 0401")
    match.save(tmp_path / "on.jsonl")
    saved = Record.open(tmp_path / "on.jsonl")
    assert [play.action for play in saved.set_aside] == ["move 0501", "end"]
    assert reopened(saved, strict=True).state == match.state


def test_a_finished_game_keeps_its_result_and_every_line(tmp_path):
    finished().save(tmp_path / "old.jsonl")
    for game in (NoRoads(), Luckier()):
        match = reopened(tmp_path / "old.jsonl", game)
        assert match.state.result == Result("red")
        match.save(tmp_path / "again.jsonl")
        assert (tmp_path / "again.jsonl").read_text() == (tmp_path / "old.jsonl").read_text()


def test_play_goes_on_under_todays_rules_and_is_held_to_them():
    match = reopened(old_match(f"{FIRST_TURN}, {ORDERS}").record())
    match.script(["select tank", "move 0401"])
    record = match.record()
    assert (record.revision_of(1), record.revision_of(2)) == (1, 2)
    assert reopened(record).state == match.state
    cheat = record.plays[-1]._replace(action="move 0101")
    with pytest.raises(RecordError, match="move 0101"):
        reopened(evolve(record, entries=(*record.entries[:-1], cheat)))


def test_a_record_of_todays_revision_is_checked_strictly():
    with pytest.raises(RecordError, match="refuse action 4"):
        reopened(evolve(finished().record(), revision=2))


def test_any_record_can_be_checked_strictly():
    with pytest.raises(RecordError, match="refuse action 4"):
        reopened(finished().record(), strict=True)


def test_a_record_of_later_rules_says_to_upgrade():
    with pytest.raises(RecordError, match=r"revision 3 .* upgrade"):
        reopened(evolve(finished().record(), revision=3))


def test_what_was_not_replayed_cannot_be_taken_back():
    match = reopened(old_match(FIRST_TURN).record())
    with pytest.raises(UndoError, match="earlier rules"):
        match.undo(force=True)


def test_a_seats_record_of_an_old_game_keeps_its_secrets():
    old = finished()
    then, now = old.record("red"), reopened(old.record()).record("red")
    assert events(now) == events(then)
    assert not [action for action in actions(now) if action.startswith("draw")]


def test_luck_leaves_out_the_combats_that_are_not_replayed():
    found = luck(reopened(finished().record()))
    assert [fight.turn for fight in found.fights] == [2]
    assert found.left_out == len(old_match(FIRST_TURN).history) - 3  # All from the move on.


def test_the_replay_page_says_that_the_rules_were_others():
    assert "earlier rules" in html(reopened(finished().record()))


@pytest.fixture
def run(install, tmp_path, monkeypatch, capsys):
    install("toy", f"{__name__}:NoRoads")
    monkeypatch.chdir(tmp_path)
    finished().save("old.jsonl")

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_the_commands_take_an_old_record(run, tmp_path):
    code, said = run("replay old.jsonl --json --html page.html")
    assert (code, [each["turn"] for each in json.loads(said)["differences"]]) == (0, [1])
    assert (tmp_path / "page.html").exists()
    assert "<svg" in run("render old.jsonl")[1]
    assert "Left out" in run("luck old.jsonl")[1]


def test_replay_can_be_strict(run):
    code, said = run("replay old.jsonl --strict")
    assert code == 2
    assert "move 0501" in said
