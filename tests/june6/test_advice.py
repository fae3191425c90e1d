"""What the game tells a bot."""

import pytest

import hexwar
from hexwar.testing import play
from tests.june6.playbook import small
from tests.june6.positions import GAME, RE, field

US, GE = "US-8/4", "GE-919/709"


def merit(state, action):
    return GAME.advice.merit(state, hexwar.Action.parse(action))


def advised(state):
    return str(max(state.actions(), key=lambda action: GAME.advice.merit(state, action) or 0))


def moved(state, id):
    """Where greedy leaves a unit when it has moved it."""
    bot, start = hexwar.GreedyBot(seed=1), state.unit(id).hex
    while state.unit(id).hex == start:
        state = state.apply(bot.choose(state.view("allied")))
    return state.unit(id).hex


def test_a_unit_leaves_a_quiet_beach_for_the_objective_of_its_corps():
    state = small({US: "W3428", GE: "W2626"}, 3, RE)
    state = play(state, "choose first")
    valognes, distance = next(iter(state.board.named("Valognes"))), state.board.grid.distance
    assert merit(state, f"select {US}") > 0
    assert distance(moved(state, US), valognes) < distance("W3428", valognes)


def test_a_unit_at_the_front_is_left_to_the_bot():
    state = play(small({US: "W3428", GE: "W3426"}, 3, RE), "choose first")
    assert merit(state, f"select {US}") is None


@pytest.mark.parametrize(
    ("attacker", "defender", "ground", "modes"),
    [
        # 4:1 and three points of cohesion come to +7.
        (US, "GE-795Ost/709", "clear", ["choose assault", "choose retreat"]),
        # 1:1, two points of cohesion short, and a city come to -5.
        (US, "GE-5/3FJ", "city", ["choose probe", "choose stand"]),
    ],
)
def test_the_modes_follow_the_odds(attacker, defender, ground, modes):
    state = field({attacker: "E2004", defender: "E2005"}, "US-4", hexes={"E2005": ground})
    state = play(state, *state.attack_script("E2005", attacker))
    assert [advised(state), advised(state.apply(modes[0]))] == modes


def test_st_lo_is_defended_on_the_side_that_faces_the_allies():
    state = GAME.start("st-lo")
    at_stake, distance = state.objectives("german"), state.board.grid.distance
    assert all(distance(hex, "E1508") <= 2 for hex in at_stake)
    assert "E1709" in at_stake
    assert "E1307" not in at_stake


def test_once_cherbourg_is_entered_every_last_defender_is_an_objective():
    units = {US: "W4812", "GE-HQ/Cher": "W5111", "GE-144Ost/Cher": "W5115"}
    found = [
        small(units, 11, "initiative", "cherbourg", cherbourg_breached=entered).objectives("allied")
        for entered in (False, True)
    ]
    assert ["W5115" in objectives for objectives in found] == [False, True]


def test_a_unit_at_the_front_is_warned_only_against_leaving_it():
    state = play(small({US: "W3428", GE: "W3425"}, 3, RE), f"choose first, select {US}")
    assert (merit(state, "move W3128"), merit(state, "move W3527")) == (-1, None)


def test_the_allies_march_by_road_under_a_clear_sky():
    units = {US: "W3424", "US-HQ/4": "W3424", GE: "W5111"}
    assert merit(play(small(units, 5, RE), f"choose first, select {US}"), "strategic") > 0
