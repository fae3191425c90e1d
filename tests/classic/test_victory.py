"""Places, losses, exits, sudden death and levels."""

import pytest

from hexwar.testing import assert_refused, play
from tests.classic.small import at, game, moving

PLACES = '[[victory.places]]\nhexes = ["0504", "Mill"]\npoints = 3\n'
EXITS = '[[victory.exits]]\nside = "blue"\nhexes = ["0501"]\npoints = 2\n'


def result(scenario, turn=3, **keywords):
    return at(game("", scenario), "victory", turn=turn, **keywords).result


def test_a_place_is_held_by_whoever_entered_it_last():
    state = moving(game("", 'victory.held.red = ["0504"]\n' + PLACES), B1="0505")
    assert state.score() == {"blue": 0, "red": 3}
    state = play(state, "select B1, move 0503")
    assert state.score() == {"blue": 3, "red": 0}
    assert [e.data for e in state.events if e.kind == "control"] == [
        {"hexes": ["0504"], "side": "blue"}
    ]


def test_a_place_stays_with_a_unit_that_was_set_up_in_it():
    state = play(moving(game("", PLACES), B1="0504"), "select B1, move 0503")
    assert set(state.controlled("blue")) == {"0504"}


def test_a_place_that_counts_for_one_side():
    state = moving(game("", PLACES + 'side = "red"'), B1="0504", R1="0909")
    assert state.score() == {"blue": 0, "red": 3}


def test_a_place_that_counts_every_turn():
    state = at(game("", PLACES + "every_turn = true"), "victory", B1="0504")
    assert state.apply("end").apply("end").score() == {"blue": 6, "red": 0}


@pytest.mark.parametrize(("count", "points"), [("units", 2), ("steps", 6), ("strength", 12)])
def test_points_for_losses(count, points):
    rules = game("", f'[victory]\nlosses.blue = 2\ncount = "{count}"')
    state = moving(rules, R1="eliminated", R2={"at": "0505", "losses": 1}, B1="eliminated")
    assert state.score() == {"blue": points, "red": 0}


def test_an_exit_costs_a_point_and_scores():
    state = moving(game("", EXITS), B1="0504", B2="0505")
    assert state.reach("B1")["exited"] == 4
    assert_refused(state, "select B2, move exited", rule="victory.exits")
    assert play(state, "select B1, move exited").score()["blue"] == 2


def test_no_exit_from_a_zone_or_for_the_other_side():
    state = moving(game("", EXITS), B1="0501", R1="0502")
    assert "exited" not in {*state.reach("B1"), *moving(state.game, R1="0501").reach("R1")}


@pytest.mark.parametrize(
    ("start", "expected"),
    [("blue = 1", "draw"), ("blue = 2", "blue marginal"), ("red = 5", "red decisive")],
)
def test_levels(start, expected):
    levels = "levels = { marginal = 2, decisive = 5 }"
    assert str(result(f"[victory]\nstart.{start}\n{levels}")) == expected


def test_a_tie_goes_to_a_side():
    assert result('victory.otherwise = "red"').winner == "red"


def test_a_house_rules_bonus_counts():
    rules = game().variant("handicap", bonus={"red": 1})
    assert at(rules, "victory", turn=3).result.winner == "red"


@pytest.mark.parametrize(
    ("condition", "units", "wins"),
    [
        ('holds = ["0504", "0505"]', {"B1": "0504"}, False),
        ('holds = ["0504", "0505"]', {"B1": "0504", "B2": "0505"}, True),
        ('holds = ["0504", "0505"]\nat_least = 1', {"B1": "0504"}, True),
        ("enemy_losses = 2", {"R1": "eliminated"}, False),
        ("enemy_losses = 2", {"R1": "eliminated", "R2": "eliminated"}, True),
        ("exited = 1", {"R1": "exited"}, False),
        ("exited = 1", {"B1": "exited"}, True),
        ("points = 2", {"markers": {"points": {"blue": 1}}}, False),
        ("points = 2", {"markers": {"points": {"blue": 2}}}, True),
    ],
)
def test_sudden_death(condition, units, wins):
    win = f'[[victory.wins]]\nside = "blue"\nlevel = "rout"\nsudden = true\n{condition}'
    assert result(win, turn=1, **units) == (("blue", "rout") if wins else None)


def test_other_wins_wait_for_the_last_turn():
    win = 'victory.start.red = 9\n[[victory.wins]]\nside = "blue"\nholds = ["0504"]'
    assert result(win, turn=2, B1="0504") is None
    assert result(win, B1="0504").winner == "blue"
