"""Ground movement (7.0)."""

from fractions import Fraction

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    field,
    gi,
    grenadier,
    like,
    panzer,
    rifles,
    sherman,
    targets,
    theatre,
)


def cost(unit, hexes=None, weather="dry", **hexsides):
    """What the step from 0707 to 0708 costs, or None."""
    sides = dict.fromkeys(hexsides, "0707/0708")
    state = field(
        "weather",
        {"U": unit("0707")},
        hexes={"0708": hexes or "clear"},
        hexsides=sides,
        weather=weather,
    )
    edge = state.graph("U").get_edge_data("0707", "0708")
    return edge and edge["cost"]


def lorries(at):
    return like("US-I-19ENG", at)


@pytest.mark.rule("7.1.1", "7.3.1")
def test_the_example_of_movement():
    ground = {"3625": "hill", "3626": "mountain"}
    sketch = hexwar.Sketch("3420-3828", ground, {"primary_road": "3622/3623"})
    state = theatre("allied movement", {"FR-1-3RCA": "3622"}, sketch=sketch)
    state = play(state, "select FR-1-3RCA, step 3623, step 3624, step 3625")
    assert state.step.spent == {"FR-1-3RCA": Fraction(7, 2)}
    assert_refused(state, "step 3626", rule="7.1.3")
    assert_refused(state, "step 3627", rule="7.1.3")


@pytest.mark.rule("7.1.2")
def test_a_stack_keeps_the_pace_of_its_slowest_and_picks_nobody_up():
    state = field(
        "axis movement", {"G": grenadier("0702"), "P": panzer("0702"), "Q": panzer("0703")}
    )
    state = play(state, "select P, add G, step 0703")
    assert not targets(state, "add")
    state = play(state, "drop G")
    assert_refused(state, "move 0708", rule="7.1.3")
    assert targets(play(state, "move 0706"), "select") == {"Q"}


@pytest.mark.rule("7.1.3")
def test_a_unit_moves_once_and_within_its_allowance():
    state = field("axis movement", {"G": grenadier("0702"), "P": panzer("0101")})
    assert_refused(state, "select G, move 0708", rule="7.1.3")
    assert_refused(state, "select G, move 0703, select G", rule="7.1.3")


@pytest.mark.rule("7.1.4")
def test_friends_are_passed_and_enemies_are_not():
    state = field(
        "axis movement", {"G": grenadier("0702"), "F": grenadier("0703"), "US-REPL": "0705"}
    )
    assert state.reach("G")["0704"] == 2
    assert_refused(state, "select G, move 0705", rule="7.1.4")


@pytest.mark.rule("7.1.5")
def test_yellow_units_pay_as_vehicles_but_never_react():
    assert cost(lorries, "rough", "rain") == 3
    state = field(
        "allied movement", {"Y": lorries("0707"), "T": sherman("0707"), "US-1A-HQ": "0707"}
    )
    assert_refused(state, "end, reserve Y", rule="8.2.2")


@pytest.mark.rule("7.2.1")
def test_a_zone_ends_a_move_at_no_cost():
    state = field("axis movement", {"G": rifles("0704"), "A": gi("0707"), "F": rifles("0101")})
    assert state.reach("G")["0706"] == 2
    assert targets(play(state, "select G, step 0705, step 0706"), "select") == {"F"}


@pytest.mark.rule("7.2.2")
def test_the_example_of_zone_to_zone():
    units = {"A": gi("6022", move=4), "G": grenadier("6121")}
    state = theatre("allied movement", units, sketch=hexwar.Sketch("5718-6325"))
    assert_refused(state, "select A, step 6021", rule="7.2.2")
    assert state.path("A", "6021") == ("6022", "5921", "6021")


@pytest.mark.rule("7.3.2", "7.5.3")
def test_roads_and_trails():
    assert cost(sherman, "rough woods", primary_road=1) == Fraction(1, 2)
    assert cost(sherman, "clear town", trail=1) == Fraction(1, 2)
    assert cost(sherman, "rough", trail=1) == cost(gi, "woods", trail=1) == 1
    assert cost(sherman, "rough woods", "rain", trail=1) == 3
    assert cost(sherman, "mountain", "rain", trail=1) == 5


@pytest.mark.rule("7.3.3")
def test_wadis():
    assert [cost(unit, wadi=1) for unit in (gi, rifles, lorries, panzer)] == [2, 3, None, None]
    assert [cost(unit, weather="rain", wadi=1) for unit in (gi, rifles)] == [3, None]


@pytest.mark.rule("7.3.4")
def test_bridges_and_fords():
    assert cost(panzer, "rough", "rain", wadi=1, bridge=1, primary_road=1) == Fraction(1, 2)
    assert cost(gi, "rough", wadi=1, primary_road=1) == 2 + 1
    assert cost(panzer, wadi=1, ford=1) == 1 + 1
    assert cost(panzer, weather="rain", wadi=1, ford=1, trail=1) is None


@pytest.mark.rule("7.3.5")
def test_armor_and_guns_need_a_road_to_climb():
    for unit in (panzer, cannon):
        assert cost(unit, "mountain") is cost(unit, escarpment=1) is None
        assert cost(unit, "mountain", escarpment=1, secondary_road=1) == Fraction(1, 2)


@pytest.mark.rule("7.3.5", "16.6.1", "16.6.2")
@pytest.mark.parametrize(
    ("unit", "climb", "goes_on"),
    [
        (gi("0707"), 3, False),
        (like("US-I-6A", "0707"), 4, False),
        (like("FR-SAU", "0707"), 2, True),
    ],
)
def test_only_mountain_troops_go_on_from_a_mountain(unit, climb, goes_on):
    ridge = {f"{column:02}08": "mountain" for column in range(1, 15)}
    state = field("allied movement", {"U": unit, "B": gi("0101")}, hexes=ridge)
    assert state.reach("U")["0708"] == climb
    assert ("0709" in state.reach("U")) == goes_on
    assert bool(targets(play(state, "select U, step 0708"), "step")) == goes_on


@pytest.mark.rule("7.3.6", "7.3.7")
def test_woods_add_one_and_towns_nothing():
    assert [cost(panzer, ground) for ground in ("woods", "rough woods", "town", "city")] == [
        2,
        3,
        1,
        1,
    ]
    assert cost(panzer, "rough woods", "rain") == 4


@pytest.mark.rule("7.4.1", "7.4.2", "7.4.3")
def test_a_unit_can_always_move_one_hex_in_its_movement_phase():
    ground = {"hexes": {"0708": "mountain", "0706": "hill"}}
    units = {"G": grenadier("0707", move=2), "P": panzer("0707", move=2, reserve=True)}
    state = field("axis movement", units, **ground)
    assert play(state, "select G, move 0708").units["G"].hex == "0708"
    assert_refused(state, "select G, step 0808, step 0708", rule="7.1.3")
    assert_refused(state, "select P, move 0708", rule="7.3.5")
    assert "0706" in state.reach("P")
    assert "0706" not in field("axis reserve", units, **ground).reach("P")


@pytest.mark.rule("7.6.1", "7.6.2")
def test_a_gun_pays_two_points_to_limber_and_changes_mode_once():
    state = field("axis movement", {"C": cannon("0702"), "G": rifles("0101")})
    assert_refused(state, "select C", rule="7.6.1")
    assert_refused(state, "limber C, select C, move 0709", rule="7.1.3")
    assert_refused(state, "limber C, select C, move 0703, deploy C", rule="7.6.2")


@pytest.mark.rule("7.6.2")
def test_a_gun_deploys_after_its_move_if_it_has_the_points():
    state = field("axis movement", {"C": cannon("0702", deployed=False), "G": rifles("0101")})
    assert play(state, "select C, move 0708, deploy C").units["C"].deployed
    assert_refused(state, "select C, move 0709, deploy C", rule="7.6.2")


@pytest.mark.rule("7.6.2")
def test_a_towed_gun_needs_company_in_an_enemy_zone():
    units = {"C": cannon("0704", deployed=False), "A": gi("0707"), "G": rifles("0101")}
    assert_refused(field("axis movement", units), "select C, move 0706", rule="7.6.2")
    escorted = field("axis movement", units | {"F": rifles("0706")})
    assert_refused(escorted, "select C, move 0706, deploy C", rule="7.6.2")
    alone = field("axis movement", units | {"C": cannon("0706")})
    assert_refused(alone, "limber C, select C", rule="7.6.2")
    joined = play(alone, "select G, move 0706, limber C, select C, move 0704")
    assert joined.units["C"].hex == "0704"


@pytest.mark.rule("7.6.3")
def test_a_self_propelled_gun_limbers_enters_a_zone_and_deploys():
    units = {"US-27FA": {"at": "0704", "deployed": True}, "G": rifles("0707"), "A": gi("0101")}
    state = play(
        field("allied movement", units), "limber US-27FA, select US-27FA, move 0706, deploy US-27FA"
    )
    assert state.units["US-27FA"].face().values == "5-4-4"
    assert_refused(state, "limber US-27FA", rule="7.6.3")


@pytest.mark.rule("7.6.2")
def test_towed_guns_do_not_cover_each_other_out_of_an_enemy_zone():
    units = {id: cannon("0706", deployed=False) for id in "CD"} | {
        "A": gi("0707"),
        "G": rifles("0101"),
    }
    state = field("axis movement", units)
    assert_refused(state, "select C, add D", rule="7.6.2")
    assert_refused(state, "select C, move 0704, select D", rule="7.6.2")
    escorted = field("axis movement", units | {"F": rifles("0706")})
    assert len(play(escorted, "select C, add D, add F, move 0704").units.at("0704")) == 3


@pytest.mark.rule("7.6.2")
def test_a_gun_that_has_stayed_in_an_enemy_zone_may_deploy_there():
    units = {"C": cannon("0706", deployed=False), "F": rifles("0706"), "A": gi("0707")}
    assert play(field("axis movement", units), "select C, done, deploy C").units["C"].deployed


@pytest.mark.rule("5.1.5", "7.3.2", "7.3.5")
@pytest.mark.parametrize(
    ("unit", "way", "weather", "goes_on"),
    [
        (grenadier, "trail", "dry", True),
        (grenadier, "trail", "rain", False),
        (rifles, "trail", "rain", False),
        (grenadier, "secondary_road", "rain", True),
        (panzer, "trail", "rain", True),
    ],
)
def test_in_rain_a_trail_spares_nobody_the_stop_in_a_mountain(unit, way, weather, goes_on):
    ground = {"hexes": {"0708": "mountain"}, "hexsides": {way: "0707/0708"}, "weather": weather}
    state = field("axis movement", {"U": unit("0707"), "G": rifles("0101")}, **ground)
    assert ("0709" in targets(play(state, "select U, step 0708"), "step")) == goes_on


@pytest.mark.rule("8.3.3", "5.2.4", "7.3.5")
def test_a_mountain_at_the_maps_edge_is_entered_like_any_other():
    def entering(unit, **hexsides):
        units = {"U": unit("le-kef"), "B": gi("1414")}
        ground = {"hexes": {"0701": "mountain le_kef_entry"}, "hexsides": hexsides}
        return field("allied movement", units, **ground)

    road = {"secondary_road": "0701/0702"}
    assert set(entering(gi).reach("U")) == {"0701", "maktar"}
    assert "0702" in entering(gi, **road).reach("U")
    assert "0701" not in entering(sherman).reach("U")
    assert entering(sherman, **road).reach("U")["0702"] == 1


@pytest.mark.rule("18.2.4")
def test_a_panzer_group_does_not_delay_its_entry_by_joining_another_unit():
    units = {"P": panzer("maizila", group="21-panzer"), "G": rifles("maizila")}
    assert_refused(theatre("axis movement", units), "select G, add P, done", rule="18.2.4")


@pytest.mark.rule("18.2.5")
def test_a_reserve_that_came_from_the_south_this_turn_does_not_go_back_there():
    units = {
        "T": sherman("0707", reserve=True, fresh=True, entry="south"),
        "S": sherman("0707", reserve=True),
    }
    state = field("allied reserve", units, hexes={"0708": "south_entry"})
    assert_refused(state, "select T, move 0708", rule="18.2.5")
    assert "0708" in state.reach("S")


@pytest.mark.rule("18.2.4", "7.6.2")
def test_a_gun_that_cannot_enter_yet_does_not_hold_back_its_panzer_group():
    group = {
        "P": panzer("maizila", group="21-panzer"),
        "C": cannon("maizila", deployed=False, group="21-panzer"),
    }
    state = theatre("axis movement", group | {"A": gi("6033"), "G": rifles("4001")})
    assert_refused(state, "select C", rule="18.2.4")
    assert_refused(state, "end", rule="18.2.4")
    assert_refused(state, "select P, move 6034, end", rule="18.2.4")


@pytest.mark.rule("7.3.5")
def test_a_longer_move_may_end_in_a_mountain_but_not_pass_it():
    wall = {f"{column:02}08": "mountain" for column in range(1, 15)}
    state = field("axis movement", {"G": grenadier("0706")}, hexes=wall)
    assert (state.path("G", "0708"), state.reach("G")["0708"]) == (("0706", "0707", "0708"), 4)
    assert "0709" not in state.reach("G")


@pytest.mark.rule("16.3.2")
def test_tigers_leave_the_roads_until_it_has_rained():
    tiger = {"GE-1-501": "0707"}
    assert "0708" in field("axis movement", tiger).reach("GE-1-501")
    assert not field("axis movement", tiger, has_rained=True).reach("GE-1-501")
