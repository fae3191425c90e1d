"""Artillery, air and naval support (10.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    at,
    battle,
    declared,
    field,
    rigged,
    targets,
    totals,
    where,
)

DUEL = {"US-7": at("0605", attack=12), "GE-382": "0606"}


@pytest.mark.rule("10.1.1", "10.1.3", "10.1.4")
def test_one_gun_in_the_lead_hex_is_sure_and_the_others_check():
    guns = {"US-17FA": "0605", "US-77FA": "0605", "US-36FA": "0603"}
    idle = {"US-5AFA": "0603", "BR-5AGRA": at("0604", out_of_supply=True)}
    state = battle(DUEL | guns | idle, "US-7")
    assert targets(state, "support") == set(guns)
    assert totals(play(state, "done, roll 1"))[0] == 12
    state = play(state, *(f"support {gun}" for gun in guns))
    assert totals(play(state, "roll 6, roll 7, roll 1"))[0] == 12 + 3 + 3


@pytest.mark.rule("10.1.5", "9.5.1")
def test_a_gun_in_an_enemy_zone_fires_only_next_door_and_shares_the_result():
    guns = {"US-17FA": "0705", "US-77FA": "0604", "US-36FA": "0608", "IT-5": "0609"}
    state = battle(DUEL | guns, "US-7", "E")
    assert_refused(state, "support US-36FA", rule="10.1.5")
    state = play(state, "support US-17FA, support US-77FA, roll 1, roll 1, roll 1")
    assert where(state, "US-17FA", "US-77FA") == ["eliminated", "0604"]


@pytest.mark.rule("10.1.2", "10.1.6")
def test_a_defending_gun_gives_its_support_or_its_defense():
    guns = {"GE-33Art": "0606", "GE-ArtHG": "0608", "GE-29Art": "0705"}
    state = play(battle(DUEL | guns, "US-7"), "lead GE-382")
    assert_refused(state, "support GE-29Art", rule="10.1.6")
    assert totals(play(state, "support GE-33Art, done, roll 1"))[1] == 5 + 3
    assert totals(play(state, "support GE-ArtHG, done, roll 6, roll 1"))[1] == 5 + 1 + 3
    alone = battle({"US-7": "0605", "GE-33Art": "0606", "GE-ArtHG": "0608"}, "US-7")
    assert_refused(alone, "support GE-33Art", rule="10.1.6")


@pytest.mark.rule("10.1.7")
def test_a_gun_fires_once_in_a_phase_even_if_it_fails():
    units = {**DUEL, "US-17FA": "0604", "US-36FA": "0604", "US-15": "0504", "IT-5": "0405"}
    state = field(
        "allied combat", units, game=rigged("NE"), attacks=declared(h0606="US-7", h0405="US-15")
    )
    state = play(state, "resolve 0606, support US-17FA, done, roll 10, roll 1")
    assert_refused(state, "support US-17FA", rule="10.1.7")
    assert not play(state, "done, roll 1").unit("US-17FA").fired


@pytest.mark.rule("10.2.1", "10.2.2", "10.2.3", "11.1.2")
def test_air_points_arrive_on_one_roll_and_are_spent_either_way():
    state = battle(DUEL, "US-7", air_points={"allied": 3})
    assert targets(state, "support") == {"air-1", "air-2", "air-3"}
    for roll, attack in ((6, 14), (7, 12)):
        after = play(state, f"support air-2, roll {roll}, roll 1")
        assert (totals(after)[0], after.air_points["allied"]) == (attack, 1)


@pytest.mark.rule("10.3.1", "10.3.2", "10.3.4", "12.1.2")
def test_naval_points_arrive_on_one_roll_and_are_spent_either_way():
    state = battle(DUEL, "US-7", hexes={"0607": "sea"}, naval_points=4)
    for roll, attack in ((8, 15), (9, 12)):
        after = play(state, f"support naval-3, roll {roll}, roll 1")
        assert (totals(after)[0], after.naval_points) == (attack, 1)


@pytest.mark.rule("10.3.3")
def test_ships_reach_two_hexes_and_do_worse_inland_and_under_axis_skies():
    def attack(sea, roll):
        state = battle(DUEL, "US-7", hexes=sea, naval_points=1)
        return totals(play(state, f"support naval-1, roll {roll}, roll 1"))[0]

    assert not targets(battle(DUEL, "US-7", hexes={"0609": "sea"}, naval_points=1), "support")
    assert [attack({"0608": "sea"}, roll) for roll in (6, 7)] == [13, 12]
    assert [attack({"0608": "sea axis_air_zone"}, roll) for roll in (4, 5)] == [13, 12]


@pytest.mark.rule("9.4")
def test_support_counts_for_no_more_than_the_strength_that_it_supports():
    state = battle({"US-7": "0605", "GE-904": "0606"}, "US-7", air_points={"allied": 7, "axis": 3})
    assert totals(play(state, "support air-7, roll 1, support air-3, roll 1, roll 1"))[:2] == (
        10,
        4,
    )
