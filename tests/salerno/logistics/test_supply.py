"""Supply and isolation (16.0, 25.3)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

BEACH = {"US-BH531R": "0501"}
ROAD = "/".join(f"05{row:02}" for row in range(1, 13))
ISOLATED = {"at": "0505", "supply": "isolated"}


def valley(*clearings):
    """Sea everywhere but in column 05 and these hexes."""
    hexes = (f"{column:02}{row:02}" for column in range(1, 13) for row in range(1, 13))
    return {hex: "sea" for hex in hexes if hex[:2] != "05" and hex not in clearings}


def marker(at, others=(), **ground):
    """The marker that the Allied supply phase leaves on a regiment."""
    state = field("allied supply", {**BEACH, "US-143": at, **dict(others)}, **ground)
    return state.units["US-143"].supply


@pytest.mark.rule("16.1", "16.3.1", "16.3.2")
def test_a_line_runs_five_hexes_overland():
    assert marker("0506") == "supplied"
    assert marker("0507") == "out of supply"


@pytest.mark.rule("16.1")
def test_a_marker_comes_off_in_its_owners_supply_phase_only():
    units = {**BEACH, "US-143": {"at": "0502", "supply": "out of supply"}}
    assert field("allied supply", units).units["US-143"].supplied
    assert not field("german supply", units).units["US-143"].supplied


@pytest.mark.rule("16.2.1")
@pytest.mark.parametrize(
    ("hex", "turn", "supplied"),
    [("3305", 12, True), ("3625", 11, True), ("3625", 12, False), ("4415", 12, True)],
)
def test_the_germans_draw_on_their_entry_areas(hex, turn, supplied):
    state = theatre("german supply", {"GE-I64": hex, "US-143": "1620"}, turn=turn)
    assert state.units["GE-I64"].supplied is supplied


@pytest.mark.rule("16.2.2")
def test_the_allies_draw_on_the_south_from_turn_11_and_on_captured_eastern_areas():
    def supplied(hex, **markers):
        return theatre("allied supply", {"US-143": hex}, **markers).units["US-143"].supplied

    assert not supplied("3625", turn=10)
    assert supplied("3625", turn=11)
    assert not supplied("4415", turn=11)
    assert supplied("4415", turn=11, captured_areas=["E3"])


@pytest.mark.rule("16.2.2")
def test_a_port_in_an_enemy_zone_supplies_only_while_it_is_garrisoned():
    def supplied(others):
        units = {"US-143": "0504", **others}
        state = field("allied supply", units, hexes={"0502": "port"}, allied_control=["0502"])
        return state.units["US-143"].supplied

    assert supplied({})
    assert not supplied({"GE-I64": "0501"})
    assert supplied({"GE-I64": "0501", "US-1Rgr": "0502"})


@pytest.mark.rule("16.3.1", "16.3.3")
def test_a_road_of_any_length_follows_the_overland_part_and_never_precedes_it():
    assert marker("0512", hexsides={"minor_road": ROAD[:34]}) == "supplied"
    assert marker("0512", hexsides={"minor_road": ROAD[5:]}) == "out of supply"


@pytest.mark.rule("16.3.2")
def test_a_marsh_counts_double_off_the_road():
    marsh = valley() | {"0504": "marsh"}
    assert marker("0505", hexes=marsh) == "supplied"
    assert marker("0506", hexes=marsh) == "out of supply"
    assert marker("0506", hexes=marsh, hexsides={"minor_road": "0504/0505"}) == "supplied"


@pytest.mark.rule("16.3.2", "16.5.1")
def test_a_trackless_mountain_cuts_supply_and_isolates_all_but_the_unit_beside_it():
    ridge = {"mountain": "0502/0503"}
    assert marker("0503", hexes=valley(), hexsides=ridge) == "out of supply"
    assert marker("0504", hexes=valley(), hexsides=ridge) == "isolated"
    assert marker("0504", hexes=valley(), hexsides=ridge | {"pass": "0502/0503"}) == "supplied"


@pytest.mark.rule("16.3.2")
def test_a_line_never_enters_two_enemy_zone_hexes_in_a_row_unless_a_friend_holds_one():
    enemy, ground = {"GE-I64": "0604"}, valley("0604")
    assert marker("0506", enemy, hexes=ground) == "isolated"
    assert marker("0506", enemy | {"US-1Rgr": "0503"}, hexes=ground) == "supplied"


@pytest.mark.rule("16.3.2")
def test_a_line_never_crosses_an_enemy_bond():
    ground, friend = valley("0404", "0604"), {"US-1Rgr": "0503"}
    assert marker("0506", {"GE-I64": "0404", "GE-II64": "0604"}, hexes=ground) == "isolated"
    ground = valley("0405", "0604")
    assert marker("0506", friend | {"GE-I64": "0604"}, hexes=ground) == "supplied"
    bonded = friend | {"GE-I64": "0604", "GE-II64": "0405", "US-3Rgr": "0505"}
    assert marker("0506", bonded, hexes=ground) == "isolated"


@pytest.mark.rule("16.3.3")
def test_an_enemy_zone_cuts_a_road_unless_friends_stand_in_it():
    ground = {"hexes": valley("0604"), "hexsides": {"major_road": ROAD}}
    units = {"GE-I64": "0604", "US-1Rgr": "0503"}
    assert marker("0512", units, **ground) == "out of supply"
    assert marker("0512", units | {"US-3Rgr": "0504"}, **ground) == "supplied"


@pytest.mark.rule("16.3.4")
@pytest.mark.parametrize("place", ["city", "port", "objective"])
def test_an_empty_enemy_place_blocks_a_line_until_a_unit_has_passed_through(place):
    ground = valley() | {"0503": place}
    assert marker("0504", hexes=ground) == "isolated"
    state = field("allied movement", {**BEACH, "US-143": "0502"}, hexes=ground)
    state = play(state, "select US-143, move 0504")
    assert "0503" in state.controlled("allied")
    assert state.units["US-143"].supplied


@pytest.mark.rule("16.4")
def test_out_of_supply_only_mechanized_units_are_slowed():
    dry = {"at": "0505", "supply": "out of supply"}
    state = field("allied movement", {"US-191": dry, "US-143": dry})
    assert "0507" in state.reach("US-191")
    assert "0508" not in state.reach("US-191")
    assert "0511" in state.reach("US-143")


@pytest.mark.rule("16.4")
def test_out_of_supply_attack_is_halved_and_defense_is_not():
    dry = {"supply": "out of supply"}
    units = {"US-143": {"at": "0505", **dry}, "GE-I15": {"at": "0506", **dry}}
    odds = field("allied combat", units).odds("0506", ["US-143"])
    assert (odds.attack, odds.defense) == (3, 3)


@pytest.mark.rule("16.5.2")
def test_attrition_spares_the_newly_isolated_and_those_out_of_contact():
    for units in ({"US-143": "0505", "GE-I64": "0506"}, {"US-143": ISOLATED, "GE-I64": "0507"}):
        state = field("allied supply", units)
        assert (state.phase, state.units["US-143"].supply) == ("weather", "isolated")


@pytest.mark.rule("16.5.2", "16.5.3", "16.5.4", "22.5")
@pytest.mark.parametrize(
    ("weather", "city", "corps", "safe_roll"),
    [
        ("D", False, False, 5),
        ("A", False, False, 4),
        ("D", True, False, 3),
        ("D", False, True, 3),
        ("D", True, True, 3),
        ("A", True, False, 2),
    ],
)
def test_attrition_takes_a_step_on_four_or_less(weather, city, corps, safe_roll):
    units = {"US-143": ISOLATED, "GE-I64": "0506"} | ({"US-VIArt": "0503"} if corps else {})
    hexes = {"0505": "city"} if city else {}
    state = field("allied supply", units, hexes=hexes, weather=weather)
    assert play(state, f"roll {safe_roll}").units["US-143"].losses == 0
    assert play(state, f"roll {safe_roll - 1}").units["US-143"].losses == 1


@pytest.mark.rule("16.5.2")
def test_isolated_artillery_is_lost_unless_it_can_reach_troops():
    def guns(troops):
        return field("allied supply", {"US-36Art": "0501", "US-143": troops}).units["US-36Art"]

    assert guns("0506").steps == 1
    assert guns("0507").steps == 0


@pytest.mark.rule("16.5.6", "23.1.2")
def test_a_unit_lost_to_isolation_costs_points_and_is_never_replaced():
    units = {"US-504": {**ISOLATED, "losses": 1}, "GE-I64": "0506"}
    state = play(field("allied supply", units), "roll 1")
    assert (state.units["US-504"].box, state.score()["allied"]) == ("surrendered", -1)
    later = field("allied initial", {"US-504": "surrendered", "US-505": "eliminated"}, turn=10)
    assert_refused(later, "replace US-504", rule="16.5.6")


@pytest.mark.rule("25.3")
def test_amalfi_feeds_one_division_and_no_more():
    division = {"US-30": "2305", "US-7": "2305", "US-15": "2306", "US-3Art": "2306"}
    limited = {"port-supply": True}
    assert all(unit.supplied for unit in theatre("allied supply", division, options=limited).units)
    crowd = division | {"US-191": "2306"}
    unlimited = theatre("allied supply", crowd)
    assert all(unit.supplied for unit in unlimited.units)
    assert not targets(unlimited, "choose")
    state = theatre("allied supply", crowd, options=limited)
    while targets(state, "choose"):
        state = play(state, "choose 2306")
    assert sum(not unit.supplied for unit in state.units) == 1
