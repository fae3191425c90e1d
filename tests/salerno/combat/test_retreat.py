"""Retreats (12.0)."""

import pytest

from hexwar.testing import play
from tests.salerno.positions import targets
from tests.salerno.skirmish import DEFENDER, fate, lane, skirmish


def retreating(result="DR2", units=(), **setting):
    return play(skirmish(result, units, **setting), "pass")


@pytest.mark.rule("12.1.1")
@pytest.mark.parametrize(("result", "end"), [("DR2", "0507"), ("D1", "0508")])
def test_the_result_sets_the_length(result, end):
    assert fate(retreating(result, hexes=lane()))[0] == end


@pytest.mark.rule("12.1.2")
def test_a_stack_may_split_and_pass_through_friends():
    state = retreating(units={"US-1-142": "0505", "US-141": "0506"}, defense=4)
    state = play(state, "drop US-1-142, retreat 0507, retreat 0706")
    assert (fate(state)[0], fate(state, "US-1-142")[0]) == ("0507", "0706")
    assert fate(state, "US-141") == ("0506", 2, "good")


@pytest.mark.rule("12.1.3")
def test_a_retreat_ends_two_hexes_away_and_outside_enemy_zones():
    ends = {"0304", "0305", "0306", "0407", "0507", "0607", "0704", "0705", "0706"}
    assert targets(retreating(), "retreat") == ends


@pytest.mark.rule("12.1.3")
def test_a_retreat_makes_for_supply():
    hexes = lane("0406", "0305")
    assert targets(retreating(hexes=hexes), "retreat") == {"0507", "0305"}
    assert fate(retreating(units={"US-BH531R": "0512"}, hexes=hexes))[0] == "0507"


@pytest.mark.rule("12.1.3")
def test_a_retreat_shuns_mountains():
    state = retreating(hexes=lane("0406", "0305"), hexsides={"mountain": "0506/0507"})
    assert fate(state)[0] == "0305"


@pytest.mark.rule("12.1.4")
def test_an_overstack_stands_until_the_end_of_its_owners_movement():
    state = retreating(units={"US-179": "0507", "US-180": "0507"}, hexes=lane())
    state = play(state, "done, end")
    assert (state.phase, len(state.units.at("0507"))) == ("allied movement", 3)
    assert targets(play(state, "end"), "eliminate") == {DEFENDER, "US-179", "US-180"}


@pytest.mark.rule("12.1.5")
@pytest.mark.parametrize(
    ("units", "ground", "held"),
    [({"US-BH531R": "0506"}, "clear", []), ({}, "clear city", ["0506"])],
)
def test_a_retreat_may_stop_at_a_beachhead_or_a_friendly_city(units, ground, held):
    state = retreating(units=units, hexes={**lane(), "0506": ground}, allied_control=held)
    assert targets(state, "retreat") == {"0506", "0507"}
    assert fate(play(state, "retreat 0506")) == ("0506", 3, "disrupted")


@pytest.mark.rule("12.2", "12.4")
def test_two_empty_hexes_in_enemy_zones_destroy_a_unit_and_the_advance_is_whole():
    state = retreating(units={"GE-215": "0607"}, hexes=lane("0607"))
    assert fate(state)[0] == "eliminated"
    assert "0506" in targets(play(state, "select GE-129"), "advance")


@pytest.mark.rule("12.2", "12.1.3")
def test_a_friend_cancels_the_zone_in_its_hex():
    state = retreating(units={"GE-215": "0607", "US-141": "0507"}, hexes=lane("0607"))
    assert fate(state)[0] == "0507"


@pytest.mark.rule("12.2")
def test_a_unit_goes_one_hex_further_rather_than_stop_in_a_zone():
    state = retreating(units={"GE-215": "0607", "US-141": "0506"}, hexes=lane("0607"))
    assert fate(state)[0] == "0508"


@pytest.mark.rule("12.2")
@pytest.mark.parametrize(("order", "place"), [("good", "eliminated"), ("disrupted", "0507")])
def test_an_enemy_bond_closes_the_way(order, place):
    enemies = {"GE-I9": "0406", "GE-II9": {"at": "0606", "order": order}}
    assert fate(retreating(units=enemies, hexes=lane("0406", "0606")))[0] == place


@pytest.mark.rule("12.2")
def test_a_unit_that_cannot_move_is_lost():
    assert fate(retreating(defender={"move": 0}))[0] == "eliminated"


@pytest.mark.rule("12.3.1", "12.3.2")
@pytest.mark.parametrize(
    ("kind", "features", "place", "marked"),
    [
        ("infantry", ["river"], "0507", False),
        ("recon", ["river"], "eliminated", False),
        ("infantry", ["mountain"], "0507", True),
        ("recon", ["mountain"], "eliminated", False),
        ("recon", ["mountain", "pass"], "0507", False),
    ],
)
def test_rivers_and_mountains_destroy_vehicles(kind, features, place, marked):
    hexsides = dict.fromkeys(features, "0506/0507")
    unit = retreating(defender={"kind": kind}, hexes=lane(), hexsides=hexsides).units[DEFENDER]
    assert (unit.place, unit.half_effective) == (place, marked)


@pytest.mark.rule("12.3.2")
def test_two_mountains_destroy_infantry():
    state = retreating(hexes=lane(), hexsides={"mountain": "0505/0506/0507"})
    assert fate(state)[0] == "eliminated"


@pytest.mark.rule("12.5")
def test_a_unit_that_has_retreated_lends_nothing_and_dies_in_a_second_retreat():
    units = {"US-1-142": "0507", "GE-71": {"at": "0608", "attack": 6}}
    state = play(retreating(units=units, hexes=lane("0608", "0407", "0307")), "retreat 0507, done")
    state = play(state, *state.attack_script("0507", ["GE-71"]), "roll 3")
    assert targets(state, "lead") == {"US-1-142"}
    assert fate(play(state, "pass"))[0] == "eliminated"


@pytest.mark.rule("12.1.5")
def test_an_enemy_city_ends_no_retreat():
    assert fate(retreating(hexes={**lane(), "0506": "clear city"}))[0] == "0507"


@pytest.mark.rule("12.1.5")
def test_the_owner_may_stop_in_a_city_that_is_out_of_supply():
    hexes = {**lane(), "0506": "clear city"}  # Five hexes from the beachhead reach 0507.
    state = retreating(units={"US-BH531R": "0512"}, hexes=hexes, allied_control=["0506"])
    assert targets(state, "retreat") == {"0506", "0507"}


@pytest.mark.rule("12.1.5")
def test_the_owner_may_go_on_past_a_city_even_over_a_mountain():
    hexes, ridge = {**lane(), "0506": "clear city"}, {"mountain": "0506/0507"}
    state = retreating(hexes=hexes, hexsides=ridge, allied_control=["0506"])
    assert targets(state, "retreat") == {"0506", "0507"}


@pytest.mark.rule("12.1.5")
def test_a_city_saves_a_unit_that_could_go_no_further():
    hexes = {**lane(), "0506": "clear city", "0507": "sea"}
    assert fate(retreating(hexes=hexes, allied_control=["0506"]))[0] == "0506"


@pytest.mark.rule("12.1.3", "16.3.2")
def test_a_retreat_counts_on_no_supply_from_the_port_that_it_gives_up():
    # The beachhead supplies 0507, behind a mountain. Only the port would supply 0305.
    hexes = {**lane("0406", "0305"), "0505": "clear port"}
    state = retreating(units={"US-BH531R": "0512"}, hexes=hexes, hexsides={"mountain": "0506/0507"})
    assert fate(state)[0] == "0507"


@pytest.mark.rule("12.1.1", "16.3.4")
@pytest.mark.parametrize(("by", "taken"), [("0506", True), ("0606", False)])
def test_the_owner_picks_between_ways_of_which_one_takes_an_objective(by, taken):
    state = play(retreating(hexes={"0506": "clear objective"}), "retreat 0607")
    assert targets(state, "step") == {"0506", "0606"}
    state = play(state, f"step {by}")
    assert (fate(state)[0], "0506" in state.controlled("allied")) == ("0607", taken)
