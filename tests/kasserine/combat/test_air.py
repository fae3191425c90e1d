"""Air power (11.0) and the US air base (16.7)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    combat,
    drms,
    field,
    gi,
    like,
    odds,
    panzer,
    rifles,
    sherman,
    targets,
    until,
)

FRONT = {"A": gi("0707"), "G": rifles("0706"), "GE-DAK-HQ": "0703", "US-1-HQ": "0711"}
STUKAS = dict.fromkeys(["GE-6-3JU", "GE-7-3JU", "GE-9-3JU"], "ready")
ROAD = {"primary_road": "/".join(f"07{row:02}" for row in range(1, 15))}


def strafed(units, **others):
    mission = {"US-84-A20": {"at": "aloft", "mission": "0707"}}
    return field("axis movement", units | mission, **{"hexsides": ROAD, **others})


@pytest.mark.rule("11.1.6", "11.1.2")
@pytest.mark.parametrize(
    ("roll", "box", "drm"), [(2, "used", {"11.3.4": -2}), (3, "ready", {}), (5, "used", {})]
)
def test_the_arrival_table(roll, box, drm):
    state = combat(FRONT | STUKAS, "G", weather="cloudy")
    state = play(state, f"support GE-6-3JU, done, roll {roll}, roll 4")
    assert (state.units["GE-6-3JU"].box, drms(state)) == (box, drm)


@pytest.mark.rule("11.1.4", "5.3.3", "11.1.1")
def test_only_ready_aircraft_fly_and_they_need_no_supply():
    units = FRONT | STUKAS | {"GE-9-3JU": "used", "GE-DAK-HQ": {"at": "0703", "trait": ""}}
    assert targets(combat(units, "G", supplied=False), "support") == {"GE-6-3JU", "GE-7-3JU"}


@pytest.mark.rule("11.1.5", "11.2.1", "11.2.2")
def test_interdiction_is_placed_anywhere_by_the_allies_first_and_then_rolled():
    aircraft = dict.fromkeys(["US-84-A20", "US-86-A20", "GE-III-10FW", "GE-6-3JU"], "ready")
    state = play(field("air", FRONT | aircraft), "select US-84-A20, choose 07, place 0706")
    assert_refused(state, "select US-86-A20, choose 07, place 0706", rule="11.2.1")
    assert_refused(state, "done, select GE-6-3JU", rule="11.2.1")
    state = play(state, "done, select GE-III-10FW, choose 07, place 0706, roll 3, roll 5")
    assert [state.units[id].box for id in ("US-84-A20", "GE-III-10FW")] == ["aloft", "ready"]


@pytest.mark.rule("11.1.7", "11.2.4")
def test_interdiction_lasts_until_the_recovery_phase():
    state = until(strafed({"P": panzer("0701"), "A": gi("1414")}), "allied movement")
    assert state.units["US-84-A20"].box == "aloft"
    assert until(state, "weather").units["US-84-A20"].box == "used"


@pytest.mark.rule("11.2.5", "11.2.6")
def test_roads_within_two_hexes_lose_their_rate_for_the_enemy():
    state = strafed({"P": panzer("0703"), "T": sherman("0714")}, hexes={"0706": "mountain"})
    assert [state.reach("P")[hex] * 2 for hex in ("0704", "0705", "0706")] == [1, 3, 11]
    assert state.reach("T")["0708"] == 3


@pytest.mark.rule("11.2.6")
def test_a_towed_gun_pays_four_to_change_mode_under_interdiction():
    state = strafed({"C": cannon("0707"), "GE-11-90": "0707", "D": cannon("0807")})
    state = play(state, "limber C, deploy GE-11-90, limber D")
    assert [state.units[id].spent for id in ("C", "GE-11-90", "D")] == [4, 2, 2]


@pytest.mark.rule("11.2.7")
def test_woods_and_bridges_are_spared():
    sides = ROAD | {"wadi": "0705/0706", "bridge": "0705/0706"}
    state = strafed({"P": panzer("0704")}, hexes={"0705": "woods"}, hexsides=sides)
    assert [state.reach("P")[hex] * 2 for hex in ("0705", "0706")] == [1, 3]


@pytest.mark.rule("11.3.1", "15.2.2")
def test_close_support_needs_a_headquarters_within_four():
    assert combat(FRONT | STUKAS | {"GE-DAK-HQ": "0702"}, "G").player == "chance"
    assert combat(FRONT | STUKAS, "G").player == "axis"


@pytest.mark.rule("11.3.2", "11.3.3", "11.3.4", "11.3.5")
def test_each_side_sends_two_at_most_and_their_points_cancel():
    state = combat(FRONT | STUKAS | {"US-379-B25": "ready"}, "G")
    assert state.player == "allied"
    state = play(state, "support US-379-B25, done, support GE-6-3JU, support GE-7-3JU")
    assert state.player == "chance"
    state = play(state, "roll 1, roll 1, roll 1, roll 6")
    assert drms(state) == {"11.3.4": -3}
    assert {unit.id for unit in state.units.at("used")} == {"US-379-B25", "GE-6-3JU", "GE-7-3JU"}


@pytest.mark.rule("11.3.6")
def test_the_french_alone_get_no_close_support():
    units = FRONT | {"A": like("FR-II-2RTA", "0707"), "US-84-A20": "ready"}
    assert combat(units, "G").player == "chance"
    assert combat(units | {"B": gi("0707")}, "G").player == "allied"


@pytest.mark.rule("16.7.2")
@pytest.mark.parametrize(
    ("base", "arrives"),
    [({"at": "0714", "deployed": True}, True), ("0714", False), ("eliminated", False)],
)
def test_us_aircraft_add_three_unless_their_base_is_deployed(base, arrives):
    state = combat(FRONT | {"US-84-A20": "ready", "US-XII-ASC": base}, "G")
    assert ("11.3.4" in drms(play(state, "support US-84-A20, roll 1, roll 1"))) == arrives


@pytest.mark.rule("16.7.1")
def test_the_air_base_moves_like_a_towed_gun():
    state = field("allied movement", {"US-XII-ASC": {"at": "0707", "deployed": True}})
    assert_refused(state, "select US-XII-ASC", rule="7.6.1")
    assert max(play(state, "limber US-XII-ASC").reach("US-XII-ASC").values()) == 4


@pytest.mark.parametrize(
    ("units", "support", "rule"),
    [
        ({}, list(STUKAS), "11.3.2"),
        ({"GE-DAK-HQ": "0702"}, ["GE-6-3JU"], "11.3.1"),
        ({"A": like("FR-II-2RTA", "0707"), "US-84-A20": "ready"}, ["US-84-A20"], "11.3.6"),
    ],
)
def test_odds_count_no_air_support_that_play_would_refuse(units, support, rule):
    assert odds(FRONT | STUKAS, "G", support=["GE-6-3JU"]).drm == -2
    keyword = "support" if support[0].startswith("GE") else "defense_support"
    with pytest.raises(hexwar.IllegalAction, match=rule):
        field("weather", FRONT | STUKAS | units).odds("0707", "G", **{keyword: support})


@pytest.mark.rule("11.1.6")
@pytest.mark.parametrize(
    ("script", "box"),
    [
        ("support US-84-A20, support US-86-A20, done, done", "ready"),
        ("support US-84-A20, done, support GE-6-3JU, support GE-7-3JU", "used"),
    ],
)
def test_allied_aircraft_add_one_when_two_of_them_fly_to_a_combat(script, box):
    # Under cloud an A-20's other modifiers cancel. It arrives on a 2, and turns back on a 3.
    bombers = dict.fromkeys(["US-84-A20", "US-86-A20"], "ready")
    state = play(combat(FRONT | STUKAS | bombers, "G", weather="cloudy"), script)
    assert play(state, "roll 2").units["US-84-A20"].box == box


@pytest.mark.rule("11.3.1")
def test_odds_count_no_aircraft_for_the_wrong_side():
    state = field("weather", FRONT | STUKAS | {"US-84-A20": "ready"})
    for wrong in ({"support": "US-84-A20"}, {"defense_support": "GE-6-3JU"}):
        with pytest.raises(hexwar.IllegalAction, match="does not support"):
            state.odds("0707", "G", **wrong)
