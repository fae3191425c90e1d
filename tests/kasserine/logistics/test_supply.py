"""Supply (6.0), emergency supply (15.4) and French supply (16.5.4)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    combat,
    drms,
    field,
    gi,
    grenadier,
    like,
    panzer,
    rifles,
    sherman,
    targets,
    theatre,
    totals,
    until,
)

SOURCE = {"0701": "axis_supply"}
ROAD = "0701/0702/0703/0704/0705/0706"


def reach(units=None, side="axis", hexes=None, **others):
    """How far down column 07 a side is in supply, when walls of mountains line it."""
    walls = {f"{column}{row:02}": "mountain" for column in ("06", "08") for row in range(1, 15)}
    ground = walls | {"0701": f"{side}_supply"} | (hexes or {})
    state = field("weather", units or {}, hexes=ground, supplied=False, **others)
    return max((hex for hex in state.supply(side) if hex.startswith("07")), default=None)


@pytest.mark.rule("6.1.2", "6.2.1", "3.1.4")
def test_a_line_is_seven_hexes_and_shuns_mountains_and_escarpments():
    assert reach() == "0708"
    assert reach(hexes={"0704": "mountain"}) == "0704"
    assert reach(hexes={"0702": "mountain"}, hexsides={"trail": "0702/0703"}) == "0708"
    assert reach(hexsides={"escarpment": "0703/0704"}) == "0703"


@pytest.mark.rule("6.2.2")
def test_a_line_is_four_hexes_from_a_trail_over_a_wadi_or_in_rain():
    assert reach(hexsides={"trail": ROAD}) == "0710"
    assert reach(hexsides={"wadi": "0702/0703"}) == "0705"
    assert reach(hexsides={"wadi": "0702/0703", "ford": "0702/0703"}) == "0708"
    assert reach(weather="rain") == "0705"
    assert reach(hexsides={"trail": ROAD}, weather="rain") == "0705"
    assert reach(hexsides={"wadi": "0702/0703", "ford": "0702/0703"}, weather="rain") == "0702"


@pytest.mark.rule("6.2.3")
def test_a_supply_road_has_any_length_but_needs_its_bridges():
    assert reach(hexsides={"secondary_road": ROAD}) == "0713"
    assert reach(hexsides={"primary_road": ROAD, "wadi": "0702/0703"}) == "0706"
    assert (
        reach(hexsides={"primary_road": ROAD, "wadi": "0702/0703", "bridge": "0702/0703"}) == "0713"
    )


@pytest.mark.rule("6.2.4")
def test_a_friend_opens_an_enemy_zone_to_supply():
    enemy = {"A": gi("0804")}
    assert reach(enemy) == "0703"
    assert reach(enemy | {"G": grenadier("0703"), "F": grenadier("0704")}) == "0708"


@pytest.mark.rule("14.1.1")
def test_an_enemy_strongpoint_cuts_a_line():
    assert reach(strongpoints={"0704": "allied"}) == "0704"


@pytest.mark.rule("6.2.1")
def test_the_example_of_a_supply_route():
    sketch = hexwar.Sketch(
        "2024-2934",
        {"2533": "axis_supply", "2430": "mountain"},
        {"primary_road": "2533/2633/2632"},
    )
    state = theatre("weather", {"G": panzer("2326"), "A": gi("2630")}, sketch=sketch)
    assert state.in_supply("G")
    assert not {"2430", *state.zoc("allied")} & set(state.supply("axis").path("2326"))


@pytest.mark.rule("6.1.1", "6.1.4", "6.4.1")
def test_vehicles_out_of_supply_lose_two_points_and_nothing_more():
    state = field("supply", {"P": panzer("0707"), "G": grenadier("0707")}, supplied=False)
    assert [state.allowance(unit) for unit in state.units.each("PG")] == [5, 5]
    assert [unit.steps for unit in until(state, "axis movement").units] == [2, 2]


@pytest.mark.rule("6.3.1")
def test_a_captured_source_serves_nobody_until_the_supply_phase_after_its_recapture():
    units = {"G": rifles("0703"), "A": gi("1101")}
    state = field("axis movement", units, hexes={"0701": "allied_supply"}, supplied=False)
    state = play(state, "select G, step 0702, step 0701, move 0201")
    assert not list(state.supply("allied"))
    assert not list(state.supply("axis"))
    state = play(state, "select A, move 0701")
    assert not state.in_supply("A")
    assert play(state, "roll 1").in_supply("A")


@pytest.mark.rule("6.4.2")
@pytest.mark.parametrize(
    ("unit", "side", "may"),
    [
        (sherman("0708"), "allied", False),
        (like("IT-XIV-31", "0708"), "axis", False),
        (sherman("0708", out_of_supply=True), "allied", True),
        (gi("0708"), "allied", True),
        (panzer("0708"), "axis", True),
    ],
)
def test_allied_and_italian_vehicles_do_not_drive_out_of_supply(unit, side, may):
    state = field(f"{side} movement", {"U": unit}, hexes={"0701": f"{side}_supply"}, supplied=False)
    if may:
        assert play(state, "select U, move 0709").units["U"].hex == "0709"
    else:
        assert_refused(state, "select U, move 0709", rule="6.4.2")


@pytest.mark.rule("6.1.3", "6.5.1", "6.5.2")
def test_attackers_that_are_cut_off_at_that_moment_are_halved_together():
    units = {
        "A": gi("0707"),
        "G": rifles("0708", attack=3),
        "F": rifles("0708", attack=3),
        "N": rifles("0706"),
    }
    ground = {"0701": "axis_supply", "0714": "allied_supply"}
    assert totals(play(combat(units, *"GFN", hexes=ground, supplied=False), "roll 1")) == (3 + 6, 5)


@pytest.mark.rule("6.5.3")
def test_a_defender_out_of_supply_gives_the_attacker_one():
    units = {"A": gi("0707"), "G": rifles("0706")}
    assert drms(play(combat(units, "G", hexes=SOURCE, supplied=False), "roll 1")) == {"6.5.3": -1}


@pytest.mark.rule("15.2.3", "15.4.1", "15.4.2")
def test_a_headquarters_supplies_all_who_can_reach_it():
    units = {"GE-DAK-HQ": "0701", "GE-BUHSE-HQ": "0702", "P": panzer("0708"), "Q": panzer("0709")}
    state = field("supply", units, supplied=False)
    assert_refused(state, "deplete GE-BUHSE-HQ", rule="15.4.2")
    state = play(state, "deplete GE-DAK-HQ")
    assert [state.allowance(unit) for unit in state.units.each("PQ")] == [7, 5]
    assert state.units["GE-DAK-HQ"].depleted


@pytest.mark.rule("15.4.1", "15.4.3")
def test_emergency_supply_in_a_combat_is_given_once():
    units = {"A": gi("0707"), "G": rifles("0706"), "GE-6-3JU": "ready"}
    fresh = combat(units | {"GE-DAK-HQ": "0704"}, "G", supplied=False)
    assert totals(play(fresh, "deplete GE-DAK-HQ, done, done, roll 1")) == (6, 5)
    spent = combat(units | {"GE-DAK-HQ": {"at": "0704", "depleted": True}}, "G", supplied=False)
    assert targets(spent, "support") == {"GE-6-3JU"}
    assert totals(play(spent, "done, roll 1")) == (3, 5)


@pytest.mark.rule("15.4.4")
def test_a_headquarters_is_restored_by_a_real_source():
    units = {"GE-DAK-HQ": {"at": "0704", "depleted": True}}
    assert not field("supply", units).units["GE-DAK-HQ"].depleted
    assert field("supply", units, supplied=False).units["GE-DAK-HQ"].depleted
    beyond = {"GE-DAK-HQ": "0707", "P": panzer("0712")}
    state = field("supply", beyond, hexes=SOURCE, supplied=False)
    assert not play(state, "deplete GE-DAK-HQ").units["GE-DAK-HQ"].depleted


@pytest.mark.rule("16.5.4")
def test_a_french_line_is_four_hexes():
    units = {"FR-U1": "0705", "FR-U2": "0706", "A": gi("0706")}
    state = field("supply", units, hexes={"0701": "allied_supply"}, supplied=False)
    assert [state.units[id].out_of_supply for id in units] == [False, True, False]


@pytest.mark.rule("6.4.2", "6.2.4")
def test_vehicles_cannot_count_on_the_hex_that_they_leave_to_keep_their_line_open():
    walls = {f"{column}{row:02}": "mountain" for column in ("06", "08") for row in range(1, 15)}
    ground = {"hexes": walls | {"0701": "allied_supply"}, "supplied": False}
    units = {"T": sherman("0704"), "S": sherman("0704"), "B": gi("0703"), "G": grenadier("0804")}
    state = field("allied movement", units, **ground)
    assert_refused(state, "select T, add S, move 0705", rule="6.4.2")
    state = play(state, "select T, move 0705")
    assert state.in_supply("T")
    assert_refused(state, "select S, move 0705", rule="6.4.2")


@pytest.mark.rule("15.4.1", "10.2.4")
def test_emergency_supply_in_a_combat_reaches_the_supporting_guns():
    units = {"A": gi("0707"), "G": rifles("0706"), "C": cannon("0703"), "GE-DAK-HQ": "0704"}
    state = play(combat(units, "G", supplied=False), "support C, place 0707, done")
    assert not play(state, "deplete GE-DAK-HQ, roll 5").units["C"].exhausted
    assert play(state, "done, roll 4").units["C"].exhausted


STRANDED = {
    "GE-DAK-HQ": "0705",
    "G": like("GE-190AA", "0706"),
    "A": like("US-A-81RN", "0707", evasion=0),
}
"""G's strength of 1 is halved to nothing, unless the headquarters supplies it."""


@pytest.mark.rule("15.4.1", "6.5.1")
def test_emergency_supply_lets_a_cut_off_unit_declare_an_attack_and_must_then_be_given():
    state = field("axis declaration", STRANDED, supplied=False)
    assert state.odds("0707", "G").attack == 1
    state = play(state, "attack 0707")
    assert state.units["GE-DAK-HQ"].depleted
    assert totals(play(state, "roll 1")) == (1, 1)


@pytest.mark.rule("15.4.1", "15.4.3", "12.1.5")
@pytest.mark.parametrize("hq", [{"at": "0705", "depleted": True}, "1401"])
def test_a_headquarters_that_is_depleted_or_too_far_allows_no_such_attack(hq):
    state = field("axis declaration", STRANDED | {"GE-DAK-HQ": hq}, supplied=False)
    with pytest.raises(hexwar.IllegalAction, match=r"12\.1\.5"):
        state.odds("0707", "G")


@pytest.mark.rule("15.4.1")
def test_an_attack_that_can_do_without_emergency_supply_need_not_take_it():
    state = field("axis declaration", STRANDED | {"G": grenadier("0706")}, supplied=False)
    assert state.odds("0707", "G").attack == 2
    assert totals(play(play(state, "attack 0707"), "done, roll 1")) == (2, 1)


@pytest.mark.rule("6.4.2")
def test_a_vehicle_that_comes_into_supply_on_its_way_does_not_leave_it_again():
    # The only way from 0609 to 0809 leads through 0708, the last hex that is in supply.
    ground = {"0701": "allied_supply"} | dict.fromkeys(
        [f"07{row}" for row in ("09", 10, 11, 12, 13, 14)], "mountain"
    )
    state = field("allied movement", {"T": sherman("0609")}, hexes=ground, supplied=False)
    assert {"0610", "0708"} <= set(state.reach("T"))
    assert "0809" not in state.reach("T")
    assert_refused(state, "select T, step 0708, step 0809", rule="6.4.2")


@pytest.mark.rule("6.3.2", "6.4.2")
def test_a_reinforcement_may_drive_out_of_supply_only_on_the_turn_that_it_enters():
    units = {"T": sherman("0708", fresh=True)}
    state = field("allied movement", units, hexes={"0701": "allied_supply"}, supplied=False)
    assert "0709" in state.reach("T")
    assert "0709" not in until(state, "allied movement").reach("T")
