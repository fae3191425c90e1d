"""Land movement (5.0)."""

from fractions import Fraction

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

FOOT, GRENADIERS, TANK = "GE-I3FJ", "GE-I64", "GE-III2"
COLUMN = "/".join(f"05{row:02}" for row in range(1, 13))
STACK = {FOOT: "0501", TANK: "0501"}
TOGETHER = f"select {FOOT}, add {TANK}"


def german(units, **ground):
    return field("german movement", {**units, "GE-GarA": "1212"}, **ground)


def across(feature, row=1):
    """A feature along the whole south side of a row of hexes."""
    chains = []
    for column in range(1, 13):
        chains.append(f"{column:02}{row:02}/{column:02}{row + 1:02}")
        for near in (column - 1, column + 1):
            if column % 2 and near:
                chains.append(f"{column:02}{row:02}/{near:02}{row + 1:02}")
    return {feature: chains}


@pytest.mark.rule("5.1")
def test_a_unit_moves_once_a_phase():
    assert_refused(german(STACK), f"select {FOOT}, move 0502, select {FOOT}", rule="5.1")


@pytest.mark.rule("5.1")
def test_one_move_is_finished_before_the_next_begins():
    assert not targets(play(german(STACK), f"select {FOOT}, step 0502"), "select")


@pytest.mark.rule("5.1")
def test_no_unit_enters_an_enemy_hex():
    assert_refused(
        german({FOOT: "0501", "US-143": "0502"}), f"select {FOOT}, step 0502", rule="5.1"
    )


@pytest.mark.rule("5.1")
def test_a_stack_keeps_the_pace_of_its_slowest_unit():
    reach = targets(play(german(STACK), TOGETHER), "move")
    assert "0507" in reach
    assert "0508" not in reach


@pytest.mark.rule("5.1")
def test_a_unit_that_is_dropped_off_stops_and_the_rest_go_on():
    state = play(german(STACK), TOGETHER, f"step 0502, drop {FOOT}, move 0509")
    assert (state.units[FOOT].hex, state.units[TANK].hex) == ("0502", "0509")
    assert_refused(state, f"select {FOOT}", rule="5.1")


@pytest.mark.rule("5.2")
@pytest.mark.parametrize(
    ("road", "unit", "cost"),
    [("major_road", TANK, 1), ("minor_road", TANK, Fraction(3, 2)), ("major_road", FOOT, 3)],
)
def test_a_road_has_its_own_rate_whatever_the_ground(road, unit, cost):
    state = german({unit: "0501"}, hexes={"0502": "marsh"}, hexsides={road: COLUMN})
    assert state.reach(unit)["0504"] == cost


@pytest.mark.rule("5.2")
def test_a_road_bridges_a_river_and_a_move_may_leave_it():
    state = german({TANK: "0501"}, hexsides={"minor_road": "0501/0502/0503", **across("river", 2)})
    assert state.reach(TANK)["0505"] == 3
    assert not play(state, f"select {TANK}, move 0505").units[TANK].half_effective


@pytest.mark.rule("5.2", "6.2")
def test_the_road_rate_holds_into_and_out_of_enemy_zones():
    road = {"minor_road": COLUMN}
    assert german({TANK: "0501", "US-143": "0504"}, hexsides=road).reach(TANK)["0503"] == 1
    assert german({TANK: "0503", "US-143": "0504"}, hexsides=road).reach(TANK)["0501"] == 3


@pytest.mark.rule("5.3")
def test_extended_movement_adds_three_points():
    reach = german({FOOT: "0501"}).reach(FOOT)
    assert reach["0507"] == 6
    assert "0508" not in reach


@pytest.mark.rule("5.3")
def test_an_extended_move_enters_no_enemy_zone():
    assert "0504" in german({FOOT: "0501", "US-143": "0505"}).reach(FOOT)
    state = german({FOOT: "0501", "US-143": "0506"})
    assert_refused(state, f"select {FOOT}, move 0505", rule="5.3")


@pytest.mark.rule("5.3", "6.2")
def test_an_extended_move_may_begin_in_an_enemy_zone():
    reach = german({FOOT: "0502", "US-143": "0501"}).reach(FOOT)
    assert reach["0506"] == 6
    assert "0507" not in reach


@pytest.mark.rule("5.4")
def test_a_tactical_move_is_two_hexes_at_any_cost_and_leaves_the_unit_free_to_attack():
    marsh = {f"{column:02}{row:02}": "marsh" for column in range(1, 13) for row in (2, 3, 4)}
    state = german({"GE-129": "0501", "US-1-142": "0504"}, hexes=marsh)
    assert "0404" not in state.reach("GE-129")
    assert targets(play(state, "select GE-129, move 0503, end"), "attack") == {"0504"}


@pytest.mark.rule("5.4")
def test_a_tactical_move_stops_in_an_enemy_zone():
    state = german({FOOT: {"at": "0501", "order": "disrupted"}, "US-143": "0603"})
    assert "0502" in state.reach(FOOT)
    assert "0503" not in state.reach(FOOT)


@pytest.mark.rule("5.5")
@pytest.mark.parametrize("unit", [FOOT, GRENADIERS])
def test_infantry_pays_a_point_to_cross_a_river(unit):
    state = german({unit: "0501"}, hexsides=across("river"))
    assert state.reach(unit)["0503"] == 3
    assert not play(state, f"select {unit}, move 0503").units[unit].half_effective


@pytest.mark.rule("5.5", "5.6", "5.7")
@pytest.mark.parametrize(("feature", "unit"), [("river", TANK), ("mountain", FOOT)])
def test_a_hard_crossing_is_the_first_hex_of_a_tactical_move(feature, unit):
    state = german({unit: "0501"}, hexsides=across(feature))
    assert "0504" not in state.reach(unit)
    assert play(state, f"select {unit}, move 0503").units[unit].half_effective
    assert "0503" not in german({unit: "0501"}, hexsides=across(feature, 2)).reach(unit)


@pytest.mark.rule("5.5", "5.7")
def test_a_ford_marks_only_the_vehicles_of_a_stack():
    state = play(german(STACK, hexsides=across("river")), TOGETHER, "move 0502")
    assert [state.units[unit].half_effective for unit in (FOOT, TANK)] == [False, True]


@pytest.mark.rule("5.5")
def test_no_vehicle_fords_in_the_rain():
    state = german({TANK: "0501"}, hexsides=across("river"), weather="F")
    assert_refused(state, f"select {TANK}, step 0502", rule="22.4")


@pytest.mark.rule("5.6")
def test_a_vehicle_crosses_a_mountain_only_by_road_or_pass():
    ridge = across("mountain")
    assert_refused(german(STACK, hexsides=ridge), f"select {TANK}, step 0502", rule="5.6")
    by_pass = german(STACK, hexsides={**ridge, "pass": "0501/0502"})
    assert (by_pass.reach(FOOT)["0502"], by_pass.reach(TANK)["0502"]) == (2, 3)
    assert not play(by_pass, f"select {TANK}, move 0502").units[TANK].half_effective
    by_road = german(STACK, hexsides={**ridge, "minor_road": COLUMN})
    assert by_road.reach(TANK)["0502"] == Fraction(1, 2)


@pytest.mark.rule("5.6")
def test_a_unit_crosses_one_mountain_hexside_a_phase():
    ridges = across("mountain")["mountain"] + across("mountain", 2)["mountain"]
    assert "0503" not in german({FOOT: "0501"}, hexsides={"mountain": ridges}).reach(FOOT)


@pytest.mark.rule("5.7")
def test_a_half_effective_unit_attacks_at_half_strength_until_it_recovers():
    units = {"GE-129": "0501", "US-36Art": "0503", "US-7": "1201"}
    state = play(german(units, hexsides=across("mountain")), "select GE-129, move 0502, end")
    assert "3:1" in str(state.odds("0503", ["GE-129"]))
    assert not play(state, "end").units["GE-129"].half_effective


@pytest.mark.rule("5.7")
@pytest.mark.parametrize(("feature", "unit"), [("river", "GE-IIa2"), ("mountain", "GE-129")])
def test_a_half_effective_unit_does_not_attack_over_a_second_obstacle(feature, unit):
    sides = {feature: [*across(feature)[feature], "0502/0503"]}
    state = german(
        {unit: "0501", "US-1-142": "0503", FOOT: "0901", "US-191": "0801"}, hexsides=sides
    )
    assert_refused(state, f"select {unit}, move 0502, end, attack 0503", rule="5.7")


@pytest.mark.rule("5.8")
def test_two_units_in_supply_can_ride_in_trucks():
    units = {FOOT: "3501", "GE-I4FJ": "3501", "GE-III4FJ": "3501"}
    state = theatre("german movement", units, hexes={"3502": "hill"})
    state = play(state, f"select {FOOT}, truck {FOOT}")
    assert (state.allowance(state.units[FOOT]), state.reach(FOOT)["3502"]) == (5, 2)
    state = play(state, "move 3505, select GE-I4FJ, truck GE-I4FJ, move 3505")
    assert_refused(state, "select GE-III4FJ, truck GE-III4FJ", rule="5.8")


@pytest.mark.rule("5.8")
def test_trucks_are_for_german_foot_in_supply():
    assert_refused(german(STACK), f"select {FOOT}, truck {FOOT}", rule="5.8")
    state = theatre("german movement", {TANK: "3501"})
    assert_refused(state, f"select {TANK}, truck {TANK}", rule="5.8")
    state = field("allied movement", {"US-143": "0502", "US-BH531R": "0501"})
    assert not targets(play(state, "select US-143"), "truck")


@pytest.mark.rule("5.8")
def test_a_unit_in_trucks_may_close_with_the_enemy_but_not_attack():
    state = theatre("german movement", {FOOT: "3501", "US-1-142": "3507", TANK: "3508"})
    state = play(state, f"select {FOOT}, truck {FOOT}, move 3506, end")
    assert state.units[FOOT].trucked
    assert FOOT not in {action.target for action in play(state, "attack 3507").actions()}
    assert not play(state, "end").units[FOOT].trucked


@pytest.mark.rule("5.1")
def test_a_unit_that_has_moved_joins_no_stack():
    state = play(german({FOOT: "0501", TANK: "0502"}), f"select {FOOT}, move 0502, select {TANK}")
    assert_refused(state, f"add {FOOT}", rule="5.1")


@pytest.mark.rule("5.3")
def test_a_unit_that_spends_its_whole_allowance_and_no_more_can_attack():
    state = play(german({FOOT: "0501", "US-1-142": "0505"}), f"select {FOOT}, move 0504, end")
    assert "0505" in targets(state, "attack")


@pytest.mark.rule("5.5", "17.3")
def test_a_move_fords_guns_across_a_river_rather_than_disrupt_them_by_a_detour():
    state = german({"GE-16Art": "0505"}, hexsides={"river": "0505/0506"})
    guns = play(state, "select GE-16Art, move 0506").units["GE-16Art"]
    assert (guns.good_order, guns.half_effective) == (True, True)


@pytest.mark.rule("16.3.4")
@pytest.mark.parametrize("objective", ["0506", "0606"])
@pytest.mark.parametrize(("start", "end"), [("0505", "0607"), ("0504", "0608")])
def test_of_equal_paths_a_move_takes_the_one_through_an_enemy_objective(objective, start, end):
    hexes = {objective: "clear objective"}
    state = german({GRENADIERS: start}, hexes=hexes, allied_control=[objective])
    assert objective in play(state, f"select {GRENADIERS}, move {end}").controlled("german")


@pytest.mark.rule("13.3.2")
@pytest.mark.parametrize("rout", ["0405", "0705"])
def test_of_equal_paths_a_move_takes_one_that_sets_no_rout_fleeing(rout):
    state = german({GRENADIERS: "0503", "US-143": {"at": rout, "order": "full retreat"}})
    state = play(state, f"select {GRENADIERS}, move 0607")
    assert (state.units[GRENADIERS].hex, state.units["US-143"].hex) == ("0607", rout)


@pytest.mark.rule("19.2")
@pytest.mark.parametrize("garrison", ["0501", "0508"])
def test_of_equal_paths_a_move_takes_one_that_leaves_the_garrison_held(garrison):
    units = {"US-191": "0405", "US-7": "1212", "GE-III1FJ": {"at": garrison, "held": True}}
    state = play(field("allied movement", units, turn=1), "select US-191, move 0605")
    assert state.units["GE-III1FJ"].held


@pytest.mark.rule("11.6.3")
def test_a_city_battle_ends_when_the_enemy_steps_away_even_if_it_comes_back():
    units, city = {GRENADIERS: "0504", "US-143": "0505"}, {"0505": "clear city"}
    for hexsides, lasts in (({}, True), ({"sea": "0504/0405"}, False)):
        state = german(units, hexes=city, hexsides=hexsides, city_battles=["0505"])
        assert bool(play(state, f"select {GRENADIERS}, move 0405").city_battles) is lasts
