"""Movement and the holding boxes (7.0)."""

import pytest

from hexwar.testing import assert_refused, oracles, play
from tests.sicily.positions import (
    at,
    field,
    shore,
    targets,
    where,
)


@pytest.mark.rule("7.1.1", "7.1.4", "7.1.6", "7.3.2")
def test_a_unit_moves_once_hex_by_hex_within_its_own_allowance():
    state = field("allied movement", {"US-7": "0601", "US-15": "0601"})
    assert_refused(state, "select US-7, step 0603", rule="7.3.2")
    state = play(state, "select US-7, move 0602")
    assert_refused(state, "select US-7", rule="7.1.4")
    assert_refused(state, "select US-15, move 0607", rule="7.3.2")
    assert where(play(state, "select US-15, move 0606"), "US-15") == ["0606"]


@pytest.mark.rule("7.1.3", "7.1.5")
def test_a_stack_keeps_its_slowest_pace_until_it_drops_that_unit():
    state = field("allied movement", {"US-7": "0601", "US-CCA": "0601", "US-15": "0602"})
    assert where(play(state, "end"), "US-7") == ["0601"]
    state = play(state, "select US-CCA, add US-7, step 0602")
    assert not targets(state, "add")
    assert_refused(state, "move 0609", rule="7.3.2")
    assert where(play(state, "drop US-7, move 0609"), "US-7", "US-CCA") == ["0602", "0609"]


@pytest.mark.rule("7.1.7", "7.1.8")
def test_no_unit_enters_the_enemy_or_the_sea():
    state = play(shore("allied movement", {"US-7": "0205", "GE-382": "0206"}), "select US-7")
    assert_refused(state, "move 0206", rule="7.1.7")
    assert_refused(state, "move 0105", rule="7.1.8")


@pytest.mark.rule("3.4.6", "7.2.1", "7.5.1")
def test_a_zone_costs_a_point_to_enter_nothing_to_leave_and_stops_nobody():
    state = field("allied movement", {"US-7": "0604", "GE-382": "0606"})
    assert where(play(state, "select US-7, step 0605, step 0705, step 0805"), "US-7") == ["0805"]
    assert_refused(state, "select US-7, step 0605, step 0705, step 0706", rule="7.3.2")


@pytest.mark.rule("7.3.1", "7.3.3", "7.3.4", "7.4")
@pytest.mark.parametrize(
    ("ground", "sides", "weather", "cost"),
    [
        ("hill town", "", "dry", 2),
        ("mountain", "minor_road", "dry", 1),
        ("mountain", "main_road", "dry", 0.5),
        ("hill", "river", "dry", 3),
        ("hill", "river minor_road", "dry", 1),
        ("hill", "river", "mud", 4),
    ],
)
def test_what_a_step_costs(ground, sides, weather, cost):
    hexsides = dict.fromkeys(sides.split(), "0605/0606")
    state = field(
        "allied movement",
        {"US-7": "0605"},
        hexes={"0606": ground},
        hexsides=hexsides,
        weather=weather,
    )
    assert state.graph("US-7")["0605"]["0606"]["cost"] == cost


@pytest.mark.rule("7.3.5")
@pytest.mark.parametrize("id", ["US-CCA", "US-17FA"])
def test_armor_and_artillery_need_a_road_in_the_mountains(id):
    hexes = {"0606": "mountain", "0604": "mountain"}
    state = field(
        "allied movement", {id: "0605"}, hexes=hexes, hexsides={"minor_road": "0605/0604"}
    )
    assert_refused(state, f"select {id}, step 0606", rule="7.3.5")
    assert "0604" in state.reach(id)


@pytest.mark.rule("7.5.2")
def test_only_motorized_units_move_again_at_half_their_allowance():
    units = {
        "GE-104": "0601",
        "GE-115": at("0601", out_of_supply=True),
        "GE-382": "0601",
        "GE-33Art": "0601",
    }
    state = field("axis motorized", units)
    assert targets(state, "select") == {"GE-104", "GE-115"}
    assert [max(state.reach(id).values()) for id in ("GE-104", "GE-115")] == [3, 1]


@pytest.mark.rule("7.6.1", "7.6.6", "7.6.7", "7.6.2")
def test_the_axis_alone_passes_between_italy_and_the_north_edge_for_one_point():
    hexes = {"0601": "mountain north_edge"}
    state = field("axis movement", {"GE-104": "italy", "GE-382": "0601"}, hexes=hexes)
    assert (state.reach("GE-104")["0601"], state.reach("GE-382")["italy"]) == (1, 1)
    state = play(state, "select GE-104, move 0603, select GE-382, move italy")
    assert where(state, "GE-104", "GE-382") == ["0603", "italy"]
    allied = field("allied movement", {"US-7": "0601"}, hexes=hexes)
    assert_refused(allied, "select US-7, move italy", rule="7.6.2")


@pytest.mark.rule("7.3.5", "7.6.7")
def test_armor_comes_from_italy_into_the_mountains_only_on_a_road():
    hexes = dict.fromkeys(["0201", "0601"], "mountain north_edge")
    road = {"minor_road": "0601/0602"}
    reach = field("axis movement", {"GE-PzHG": "italy"}, hexes=hexes, hexsides=road).reach(
        "GE-PzHG"
    )
    assert ("0601" in reach, "0201" in reach) == (True, False)


def test_the_graph_of_a_unit_at_sea_leads_ashore():
    state = shore(
        "allied movement", {"US-7": at("0105", target="0205"), "US-15": "0909", "IT-5": "0205"}
    )
    assert state.graph("US-7").has_edge("0105", "0206")
    assert state.reach("US-7") == {}
    passage = state.passage(state.unit("US-7"))
    assert oracles.reach(passage, "0105", 2) == dict(passage.reach("0105", 2)) == {"0206": 2}


@pytest.mark.rule("3.2")
def test_a_unit_takes_every_hex_that_it_passes_through():
    state = play(field("allied movement", {"US-17FA": "0601"}), "select US-17FA, move 0604")
    assert set(state.controlled("allied")) == {"0601", "0602", "0603", "0604"}


@pytest.mark.rule("7.1.8", "7.6.7")
def test_no_unit_comes_from_italy_into_prohibited_terrain_but_by_road():
    hexes = dict.fromkeys(["0201", "0601"], "alpine north_edge")
    units = {"GE-104": "italy", "GE-382": "italy"}
    state = field("axis movement", units, hexes=hexes, hexsides={"minor_road": "0601/0602"})
    assert_refused(state, "select GE-104, step 0201", rule="7.3.1")
    assert (state.reach("GE-104")["0601"], state.reach("GE-382")["0201"]) == (1, 1)
