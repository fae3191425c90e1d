"""What the game tells a bot."""

import pytest

import hexwar
from hexwar.testing import play
from tests.june6.playbook import small
from tests.june6.positions import GAME, RE, at, field

US, GE = "US-8/4", "GE-919/709"


def merit(state, action):
    return GAME.advice.merit(state, hexwar.Action.parse(action))


def planned(state, action):
    return GAME.advice.planned_merit(state, hexwar.Action.parse(action))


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


def test_the_planner_pins_the_stacks_that_could_fall_back_into_an_unguarded_caen():
    state = GAME.start("caen")
    assert planned(state, "bombard E2035") == 4 + 1  # The 25th regiment and a Flak battalion.
    assert planned(state, "bombard E1834") == -1  # Three points are not worth the markers.
    assert planned(state, "bombard E1837") == -1  # That is Caen itself.
    assert merit(state, "bombard E2035") == -1
    for id, hex in {"GE-26/12SS": "E1737", "GE-Det3": "E1837", "GE-Det4": "E1838"}.items():
        state = state.put(hex, id)
    assert planned(state, "bombard E2035") == -1


def test_the_planner_fires_its_rockets_at_the_strongest_stack_in_the_open():
    units = {"GE-NW/ISS": "E2005", US: "E2008", "US-12/4": "E2008", "US-22/4": "E2002"}
    state = field(units, "GE-corps")
    fire = hexwar.PlannerBot(seed=1).choose(state.view("german"))
    assert str(fire) == "fire GE-NW/ISS"
    assert (
        str(hexwar.PlannerBot(seed=1).choose(state.apply(fire).view("german"))) == "bombard E2008"
    )


def test_the_planner_gives_up_ground_of_no_account_even_to_a_weak_attack():
    state = field({US: "E2004", "GE-5/3FJ": "E2005"}, "US-4")
    state = play(state, *state.attack_script("E2005", US), "choose assault")
    assert advised(state) == "choose stand"
    assert planned(state, "choose retreat") > planned(state, "choose stand")


def test_only_an_unguarded_headquarters_is_at_stake():
    state = GAME.start("caen")
    assert "E2435" in GAME.advice.stakes(state, "german")
    assert "E2435" not in GAME.advice.stakes(state.put("E2435", "CA-7/3"), "german")


@pytest.mark.parametrize(("turn", "rallies"), [(15, True), (16, False)])
def test_in_the_last_turn_the_planner_attacks_with_disordered_units(turn, rallies):
    units = {"CA-7/3": at("E1936", disorder=1), "CA-HQ/3": "E2036", "GE-25/12SS": "E1837"}
    state = play(small(units, turn, RE, "caen"), "choose first")
    assert (planned(state, "recover CA-7/3") > 0) == rallies


def test_a_poor_attack_gets_no_credit_for_a_good_one_that_is_declared_already():
    # The second attack would be at 1:1, and two points of cohesion short.
    first = {US: "E2004", "US-22/4": "E2004", "GE-795Ost/709": "E2005"}
    state = field({**first, "US-12/4": "E2010", "GE-5/3FJ": "E2011"}, "US-4")
    state = play(state, f"attack E2005, add {US}, add US-22/4, done")
    assert "attack E2011" in map(str, state.actions())
    assert str(hexwar.GreedyBot(seed=1).choose(state.view("allied"))) == "resolve E2005"
