from copy import copy

import pytest

import hexwar
from hexwar import Match
from hexwar.bots import seating
from hexwar.web.table import BOTS
from tests.web.asking import (
    about_to_leave_gela,
    answer,
    board,
    click,
    panzers_to_move,
    play,
    request,
    toy,
)

ATTACK = ["select GE-I79", "add GE-IIb2", "move 2816", "end", "attack 2715"]


def actions(match):
    return [str(moment.action) for moment in match.history]


def test_the_record_is_saved_after_every_action_and_undo(serve, tmp_path):
    file = tmp_path / "game.jsonl"
    server = serve(panzers_to_move(), record=file)
    play(server.url, "select GE-I79")
    assert actions(Match.open(file))[-1] == "select GE-I79"
    click(server.url, "undo")
    assert actions(Match.open(file))[-1] == "place S2"


def test_a_match_that_is_saved_again_and_again_writes_its_whole_record(tmp_path):
    match, kept = Match(hexwar.load("sicily").start("gela"), seed=3), tmp_path / "kept"
    bot, twin = hexwar.RandomBot(1), None
    while match.state.player:
        choice = bot.choose(match.state.view(match.state.player))
        match.apply(choice)
        if len(match.history) % 9 == 0:
            match.save(kept)
            match.undo(force=True)
            match.save(kept)
            twin = copy(match)
            match.apply(choice)
    for each in (match, twin):
        each.save(kept)
        each.record().save(tmp_path / "whole")
        assert kept.read_bytes() == (tmp_path / "whole").read_bytes()


def test_the_page_offers_every_bundled_bot():
    assert list(BOTS) == list(seating.BOTS)


def test_a_record_that_cannot_be_written_is_reported_and_made_good(serve, tmp_path):
    (folder := tmp_path / "games").mkdir()
    server = serve(panzers_to_move(), record=folder / "game.jsonl")
    folder.rename(tmp_path / "elsewhere")
    assert "not saved" in play(server.url, "select GE-I79")["trouble"]
    folder.mkdir()
    assert play(server.url, "move 2816")["trouble"] == ""
    assert Match.open(folder / "game.jsonl").state.units["GE-I79"].hex == "2816"


def test_a_doubled_click_is_played_once(serve):
    server = serve(panzers_to_move())
    end = {"version": board(server.url)["version"], "actions": ["end"]}
    assert [request(f"{server.url}play", end)[0] for _ in range(2)] == [200, 409]
    assert actions(server.table.match).count("end") == 1


def test_a_refusal_names_its_rule_and_changes_nothing(serve):
    server = serve(panzers_to_move())
    status, refusal = click(server.url, "play", actions=["select GE-I79", "move 1601"])
    assert status == 422
    assert refusal["rule"] in answer(f"{server.url}about")["rules"]
    assert actions(server.table.match)[-1] == "place S2"


def test_undo_takes_back_a_whole_click_and_its_log_but_no_roll(serve):
    server = serve(panzers_to_move())
    before = board(server.url)
    moved = play(server.url, *ATTACK[:3])
    assert moved["log"]["entries"][-1]["phase"] == "german movement"
    _, undone = click(server.url, "undo")
    assert (undone["view"], undone["log"]["entries"]) == (before["view"], before["log"]["entries"])
    play(server.url, *ATTACK, "add GE-I79", "add GE-IIb2", "done", "main 16 Pz")
    assert not play(server.url, "pass")["can_undo"]
    assert click(server.url, "undo")[0] == 422


def test_the_log_dates_each_event_by_its_own_phase(serve):
    server = serve(hexwar.load("kasserine").start("faid-pass"))
    while (table := board(server.url))["view"]["phase"] != "axis movement":
        play(server.url, "done")
    # The weather's roll leads through both phases at once.
    phases = {entry["rule"]: entry["phase"] for entry in table["log"]["entries"]}
    assert (phases["5.1.1"], phases["5.2.1"]) == ("weather", "reinforcement")


def test_a_seat_is_told_what_ending_a_phase_would_cost_its_own_units(serve):
    links = serve(about_to_leave_gela()).links
    end = {"action": "end"}
    assert answer(f"{links['allied']}forfeits", end) == ["US-16 returns to Africa"]
    assert answer(f"{links['axis']}forfeits", end) == []
    assert answer(f"{serve(panzers_to_move()).url}forfeits", end) == []


def test_a_bot_answers_and_its_seat_cannot_be_played(serve):
    server = serve(toy("draw bluff"), players={"red": "random"})
    table = board(server.url)
    while table["view"]["player"] == "red":
        table = answer(f"{server.url}watch", {"version": table["version"]})
    assert table["view"]["seat"] == table["view"]["player"] == "blue"
    assert "a bot plays red" in click(server.links["red"], "play", actions=["end"])[1]["reason"]


class Broken:
    def choose(self, view):
        raise KeyError("oops")


def test_a_bot_that_fails_leaves_its_seat_to_a_person(serve):
    server = serve(toy("draw bluff"), players={"red": f"{__name__}:Broken"})
    table = board(server.url)
    while not table["trouble"]:
        table = answer(f"{server.url}watch", {"version": table["version"]})
    assert table["players"]["red"] == "human"


def test_a_real_die_is_entered(serve):
    server = serve(toy("draw bluff", "choose rest", "select tank", "move 0201", "end"))
    blue = server.links["blue"]
    assert play(blue, "attack 0303")["outcomes"] == [f"roll {n}" for n in range(1, 7)]
    assert click(blue, "play", actions=["roll 6"])[0] == 422
    assert click(blue, "roll", outcome="roll 7")[0] == 422
    _, table = click(blue, "roll", outcome="roll 6")
    assert [e["data"]["roll"] for e in table["log"]["entries"] if e["kind"] == "roll"] == [6]


def test_a_seat_is_not_told_what_a_cup_holds(serve):
    server = serve(toy())
    assert board(server.links["blue"])["outcomes"] == []
    assert board(server.links["red"])["outcomes"] is None
    assert "draw bluff" in board(server.url)["outcomes"]


@pytest.mark.parametrize(
    ("name", "scenario", "words"),
    [("salerno", "avalanche", "8 points"), ("sicily", "gela", "3 or more, allied victory")],
)
def test_the_page_is_told_how_to_win(serve, name, scenario, words):
    server = serve(hexwar.load(name).start(scenario))
    assert words in answer(f"{server.url}about")["goal"]


@pytest.mark.parametrize("name", hexwar.games())
def test_every_scenario_says_how_it_is_won(name):
    game = hexwar.load(name)
    assert all(game.advice.goal(game.scenario(each)).endswith(".") for each in game.scenarios)


@pytest.mark.parametrize("name", ["zones", "supply", "threats", "objectives"])
def test_an_overlay_is_drawn(serve, name):
    server = serve(panzers_to_move())
    overlay = answer(f"{server.url}overlay", {"name": name, "side": "allied"})
    assert "data-tint" in overlay["drawing"]
