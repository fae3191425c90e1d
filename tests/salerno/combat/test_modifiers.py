"""Halving, doubling and column shifts (9.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import (
    COAST,
    NE,
    TARGET,
    N,
    S,
    announced,
    at,
    declare,
    facing,
    odds_of,
    shifts,
)
from tests.salerno.positions import targets

RIVER, MOUNTAIN = {"river": "0504/0505"}, {"mountain": "0504/0505"}
ROAD = {"minor_road": "0504/0505"}
ROUGH = ["hill", "marsh", "clear city"]
GUNS = {"US-36Art": "0503", "US-45Art": "0503", "US-VIArt": "0503", "BR-XArt": "0503"}
MARKERS = ["us-air", "cw-air", "us-navy", "cw-navy"]


def shifts_of(units, **setting):
    return shifts(declare(facing(units, **setting)))


def supported(**setting):
    units = {"US-143": N, **GUNS, "GE-I9": TARGET}
    return facing(units, **{"hexes": COAST, "ready": MARKERS, **setting})


@pytest.mark.rule("9.1")
def test_each_unit_is_halved_once_and_rounded_up_by_itself():
    weary = at(N, half_effective=True, supply="out of supply")
    units = {"BR-138": weary, "BR-128": weary, "GE-I9": TARGET}
    assert odds_of(units).startswith("5 against")
    dry = at(N, supply="out of supply")
    assert odds_of(units | {"BR-138": dry, "BR-128": dry}, hexsides=MOUNTAIN).startswith("5 ")


@pytest.mark.rule("9.1")
def test_a_unit_is_doubled_once_and_halving_cancels_that():
    units, city = {"US-143": N, "GE-I9": TARGET}, {TARGET: "clear city"}
    assert odds_of(units, hexes=city, hexsides=RIVER) == "6 against 6 at 1:1"
    shaken = {"GE-I9": at(TARGET, order="disrupted")}
    assert odds_of(units | shaken, hexes=city) == "6 against 3 at 2:1"


@pytest.mark.rule("9.2", "9.5.3", "17.6.1")
def test_an_attack_has_five_shifts_at_most():
    units = {"GE-I64": N, "GE-III2": N, "GE-16Art": N, "GE-14Pz": N, "US-141": TARGET}
    state = facing(units, ready=["german-air"])
    state = declare(state, support=["german-air", "GE-16Art", "GE-14Pz"])
    assert announced(state) == "4 against 4 at 6:1"
    assert dict(shifts(state)) == {"9.3.1": 1, "9.7": 1, "9.4": 1, "9.5.1": 1, "9.5.2": 1}


@pytest.mark.rule("9.2", "9.6")
@pytest.mark.parametrize(("first", "second"), [("us-navy", "US-VIArt"), ("US-VIArt", "us-navy")])
def test_ships_and_corps_artillery_exclude_each_other(first, second):
    assert_refused(supported(), f"attack 0505, support {first}, support {second}", rule="9.2")


@pytest.mark.rule("9.2")
def test_two_divisions_guns_do_not_both_fire():
    state = facing({"US-143": N, "US-179": N, **GUNS, "GE-I9": TARGET})
    state = play(state, "attack 0505, add US-143, add US-179, main 36 Inf, support US-36Art")
    assert_refused(state, "support US-45Art", rule="9.2")


@pytest.mark.rule("9.2", "9.4", "9.5.1", "9.5.2")
def test_support_serves_its_own_nation_or_division():
    state = play(supported(), "attack 0505")
    assert targets(state, "support") == {"us-air", "us-navy", "US-36Art", "US-VIArt"}
    state = facing({"CN-1": N, **GUNS, "GE-I9": TARGET}, hexes=COAST, ready=MARKERS)
    assert targets(play(state, "attack 0505"), "support") == {"cw-air", "cw-navy", "BR-XArt"}


@pytest.mark.rule("9.3.1", "9.3.2")
@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ("US-191", "GE-I9", [("9.3.1", 1)]),
        ("US-191", "GE-215", []),
        ("US-143", "GE-215", [("9.3.2", -1)]),
        ("US-143", "GE-I9", []),
    ],
)
def test_the_side_with_the_better_tanks_has_a_shift(attacker, defender, expected):
    assert shifts_of({attacker: N, defender: TARGET}) == expected


@pytest.mark.rule("9.3.1", "9.3.2")
def test_only_the_best_tank_of_the_main_assault_force_counts():
    assert shifts_of({"US-191": N, "US-751": N, "GE-215": TARGET}) == []
    for defender, expected in (("GE-I9", []), ("GE-215", [("9.3.2", -1)])):
        state = facing({"US-143": N, "US-191": S, defender: TARGET})
        assert shifts(declare(state, main="36 Inf")) == expected


@pytest.mark.rule("9.3.3")
@pytest.mark.parametrize("ground", ROUGH)
def test_rough_ground_gives_neither_side_a_tank_shift(ground):
    assert shifts_of({"US-191": N, "GE-I9": TARGET}, hexes={TARGET: ground}) == []
    assert shifts_of({"US-143": N, "GE-215": TARGET}, hexes={TARGET: ground}) == []


@pytest.mark.rule("9.3.3")
@pytest.mark.parametrize("obstacle", [RIVER, MOUNTAIN])
@pytest.mark.parametrize("defender", ["GE-I9", "GE-215"])
def test_a_tank_behind_an_obstacle_earns_no_shift_but_denies_one(obstacle, defender):
    assert shifts_of({"US-191": N, defender: TARGET}, hexsides=obstacle | ROAD) == []


@pytest.mark.rule("9.3.4")
def test_a_tank_destroyer_is_a_point_worse_only_in_attack():
    assert shifts_of({"US-645": N, "GE-215": TARGET}) == [("9.3.2", -1)]
    assert shifts_of({"GE-215": N, "US-645": TARGET}) == []
    assert shifts_of({"US-645": N, "GE-I9": TARGET}) == [("9.3.1", 1)]


@pytest.mark.rule("9.4", "9.5.1", "9.5.2", "9.6")
@pytest.mark.parametrize(
    ("name", "rule"),
    [("us-air", "9.4"), ("US-36Art", "9.5.1"), ("US-VIArt", "9.5.2"), ("us-navy", "9.6")],
)
def test_a_support_gives_one_shift_and_is_then_used(name, rule):
    units = {"US-143": N, "US-141": "0403", **GUNS, "GE-I9": TARGET, "GE-II9": "0404"}
    state = facing(units, hexes={**COAST, "0305": "sea"}, ready=MARKERS)
    assert name in targets(play(state, "attack 0404, add US-141, done"), "support")
    state = declare(state, "roll 3", support=name)  # 3:1, DR2
    assert shifts(state) == [(rule, 1)]
    state = play(state, "lead GE-I9, roll 6, attack 0404")
    assert len(targets(state, "support")) == 3
    assert name not in targets(state, "support")


@pytest.mark.rule("9.4")
def test_the_defender_may_fly_the_air_of_a_nation_in_the_hex():
    state = declare(facing({"GE-129": N, "US-1-142": TARGET}, ready=MARKERS))
    assert (state.player, targets(state, "support")) == ("allied", {"us-air"})
    state = play(state, "support us-air")
    assert (announced(state), "us-air" in state.ready) == ("6 against 2 at 2:1", False)


@pytest.mark.rule("9.4")
def test_a_side_flies_one_marker_in_a_combat_its_determined_defense_included():
    units = {"GE-129": at(N, attack=12), "US-1-142": TARGET, "BR-5H": TARGET}
    state = facing(units, hexes=COAST, ready=MARKERS)
    state = declare(state, "support us-air, roll 5, lead BR-5H")  # 2:1, DR2
    assert_refused(state, "support cw-air", rule="9.4")


@pytest.mark.rule("9.6")
def test_ships_reach_two_hexes_from_the_sea_and_not_north_of_campanella_point():
    assert_refused(supported(hexes={"0508": "sea"}), "attack 0505, support us-navy", rule="9.6")
    state = facing({"US-143": N, "GE-I9": "0503"}, hexes={"0404": "sea"}, ready=MARKERS)
    assert_refused(state, "attack 0503, support us-navy", rule="9.6")


@pytest.mark.rule("9.7")
def test_elite_troops_shift_only_an_attack_that_they_lead_on_lesser_troops():
    assert shifts_of({"US-505": N, "GE-I9": TARGET}) == [("9.7", 1)]
    assert shifts_of({"US-505": N, "GE-I9": TARGET, "GE-I64": TARGET}) == []
    assert shifts_of({"US-143": N, "GE-I64": TARGET}) == []
    state = facing({"US-143": N, "US-505": S, "GE-I9": TARGET})
    assert shifts(declare(state, main="36 Inf")) == []


@pytest.mark.rule("9.8")
def test_a_river_doubles_the_defender_only_if_every_attacker_crosses_it():
    units, river = {"US-143": N, "US-141": NE, "GE-I9": TARGET}, {"river": "0504/0505/0605"}
    assert odds_of(units, hexsides=river) == "10 against 6 at 1:1"
    assert odds_of(units | {"US-1-142": S}, hexsides=river) == "12 against 3 at 4:1"


@pytest.mark.rule("9.8")
@pytest.mark.parametrize("hexsides", [RIVER, RIVER | ROAD])
def test_a_river_halves_vehicles_bridge_or_no_bridge(hexsides):
    assert odds_of({"GE-IIa2": N, "US-191": TARGET}, hexsides=hexsides) == "3 against 4 at 1:2"


@pytest.mark.rule("9.8")
@pytest.mark.parametrize("ground", ROUGH)
@pytest.mark.parametrize(
    ("defender", "strength"), [("GE-I9", 6), ("GE-26AA", 6), ("GE-215", 2), ("GE-14Pz", 1)]
)
def test_rough_ground_doubles_all_but_tank_battalions_and_artillery(ground, defender, strength):
    odds = odds_of({"US-143": N, defender: TARGET}, hexes={TARGET: ground})
    assert odds.startswith(f"6 against {strength} ")


@pytest.mark.rule("9.8")
def test_a_mountain_halves_everyone_and_vehicles_need_a_road_or_a_pass():
    assert odds_of({"US-143": N, "GE-I9": TARGET}, hexsides=MOUNTAIN) == "3 against 3 at 1:1"
    tank = {"US-191": N, "GE-I9": TARGET}
    assert TARGET not in targets(facing(tank, hexsides=MOUNTAIN), "attack")
    for way in (ROAD, {"pass": "0504/0505"}):
        assert odds_of(tank, hexsides=MOUNTAIN | way) == "2 against 3 at 1:2"


@pytest.mark.rule("9.9")
def test_disruption_full_retreat_supply_and_rain_all_tell():
    units = {"US-143": N, "GE-I9": TARGET}
    assert odds_of(units | {"GE-I9": at(TARGET, order="disrupted")}) == "6 against 2 at 3:1"
    assert odds_of(units | {"GE-215": at(TARGET, order="full retreat")}) == "6 against 3 at 2:1"
    assert odds_of(units | {"US-143": at(N, supply="out of supply")}) == "3 against 3 at 1:1"
    assert odds_of(units, weather="F") == "6 against 3 at 1:1"


@pytest.mark.rule("9.3.2", "9.3.4")
def test_a_defender_without_tanks_gets_no_shift_against_an_unrated_tank_destroyer():
    assert not shifts(declare(facing({"US-645": at(N, tank=0), "GE-I9": TARGET})))
