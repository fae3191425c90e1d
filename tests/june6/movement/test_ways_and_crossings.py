"""The way that a move takes: entry hexes, delay points, objectives, pontoons and gliders."""

import pytest

from hexwar.errors import IllegalAction
from hexwar.testing import assert_refused, play
from tests.june6.playbook import small
from tests.june6.positions import ME, at, field, targets

US, HQ, GE, GE_HQ = "US-8/4", "US-HQ/4", "GE-919/709", "GE-HQ/709"
LEHR = "GE-901/Lehr"


def entering(*friends):
    """Entry area D is E1026, a bocage hex on a primary road."""
    units = {LEHR: at("D", released=True), **dict.fromkeys(friends, "E1026")}
    return small(units, 2, ME, pool=["GE-Lehr"])


@pytest.mark.rule("8.46", "8.48")
@pytest.mark.parametrize(("strategic", "costs"), [(False, [1, 2]), (True, [0.5, 1.5])])
def test_a_friend_in_the_entry_hex_costs_a_point_more(strategic, costs):
    states = (entering(), entering(GE))
    assert [state.reach(LEHR, strategic=strategic)["E1026"] for state in states] == costs


@pytest.mark.rule("8.46", "8.48")
def test_two_friends_in_the_entry_hex_deny_the_road():
    state = entering(GE, GE_HQ)
    assert (state.reach(LEHR)["E1026"], state.reach(LEHR, strategic=True)) == (3 + 1, {})


@pytest.mark.rule("8.46", "8.48")
def test_a_full_road_through_a_marsh_closes_an_entry_hex_to_vehicles():
    units = {LEHR: at("E", released=True), GE: "E1011", GE_HQ: "E1011"}
    road = {"primary_road": "E1011/E1111"}
    state = field(units, "GE-Lehr", hexes={"E1011": "marsh"}, hexsides=road)
    assert_refused(state, f"select {LEHR}, step E1011", rule="8.46")


@pytest.mark.rule("19.13")
@pytest.mark.parametrize(("point", "way"), [("E2204", "E2005"), ("E1905", "E2104")])
def test_a_move_goes_round_a_delay_point_that_would_stop_it(point, way):
    state = field({US: at("E2004", move=2), HQ: "E2001"}, "US-4", delay_points=[point])
    assert state.path(US, "E2105") == ("E2004", way, "E2105")
    assert play(state, f"select {US}, move E2105").unit(US).hex == "E2105"


@pytest.mark.rule("19.43", "8.11")
@pytest.mark.parametrize("fort", ["E2005", "E2104"])
def test_of_two_equal_ways_a_move_takes_the_one_that_gains_something(fort):
    state = field({US: "E2004", HQ: "E2001"}, "US-4", hexes={fort: "strongpoint"})
    assert state.path(US, "E2105") == ("E2004", fort, "E2105")
    assert play(state, f"select {US}, move E2105").razed == {fort}


@pytest.mark.rule("PB2.82")
def test_the_germans_retake_an_objective_by_stopping_in_it_and_not_by_passing():
    (town,) = small({}, 5, ME).board.named("Caumont")
    start, *_, beyond = small({}, 5, ME).board.grid.neighbours(town)
    units = {GE: at(start, arrived=True, move=10), GE_HQ: at(start, arrived=True)}
    state = small(units, 5, ME, pool=["GE-709"], captured={"Caumont": 2}, allied_control=[town])
    scripts = (f"step {town}, move {beyond}", f"step {town}, done", f"move {town}")
    taken = ["Caumont" in play(state, f"select {GE}", script).captured for script in scripts]
    assert taken == [True, False, False]


@pytest.mark.rule("20.51", "20.52", "20.45")
def test_a_pontoon_bridge_over_a_minor_river_saves_its_cost_there_alone():
    rivers = {"minor_river": "E2004/E2005 E2004/E2003"}
    state = field({US: "E2004", HQ: "E2104"}, "US-4", hexsides=rivers)
    built = state.apply("build E2005")
    costs = [
        (s.passage(s.unit(US)).cost("E2004", "E2005"), s.passage(s.unit(US)).cost("E2004", "E2003"))
        for s in (state, built, built.apply("blow E2004"))
    ]
    assert costs == [(2, 2), (1, 2), (2, 2)]


@pytest.mark.rule("PB1.105", "PB1.51")
def test_a_glider_shuns_the_ground_that_a_parachute_does():
    units = {"US-505/82": at("E2005", re=True), "US-325/82": "utah"}
    hexes = {"E2004": "village", "E2006": "coastal", "E2104": "marsh", "E2105": "bocage"}
    state = field(units, "US-82", turn=1, hexes=hexes)
    assert targets(state, "place") == {"E2005", "E2105", "E1904", "E1905"}


@pytest.mark.rule("8.46")
def test_a_road_into_two_units_costs_the_terrain_and_a_point():
    units = {US: "E2004", "US-12/4": "E2005", HQ: "E2005"}
    road = {"primary_road": "E2004/E2005/E2006"}
    state = field(units, "US-4", hexes={"E2005": "bocage"}, hexsides=road)
    assert state.passage(state.unit(US)).cost("E2004", "E2005") == 2 + 1


@pytest.mark.rule("19.13")
def test_a_move_that_a_delay_point_stops_is_told_where():
    state = field({US: at("E2003", move=3), HQ: "E2001"}, "US-4", delay_points=["E2104"])
    with pytest.raises(IllegalAction, match="stops the move in E2004"):
        play(state, f"select {US}, move E2006")


@pytest.mark.rule("PB1.51")
@pytest.mark.parametrize(
    ("unit", "beach", "farthest"),
    [("US-501/101", "utah", 8), ("BR-5Para/6Abn", "sword", 8), ("US-505/82", "utah", 10)],
)
def test_a_drop_zone_lies_within_range_of_its_beach(unit, beach, farthest):
    state = small({unit: beach}, 1, "airdrop")
    shore, distance = state.board.beaches[beach], state.board.grid.distance
    ranges = {min(distance(hex, sand) for sand in shore) for hex in targets(state, "place")}
    assert max(ranges) == farthest


@pytest.mark.rule("PB2.84")
def test_a_drop_onto_the_12th_ss_is_fatal_only_without_a_hex_beside_it():
    unit, plan = "BR-5Para/6Abn", {"GE-25/12SS": "E1941"}
    units = {unit: "sword", "GE-25/12SS": "due"}
    state = small(units, 1, "airdrop", chits={"german": 1}, plan=plan).apply("pass")
    assert {action.verb for action in state.actions()} == {"place"}
    ring = state.board.grid.neighbours("E1941")
    units |= {f"GE-Det{n}": hex for n, hex in enumerate(ring, 1)}
    state = small(units, 1, "airdrop", chits={"german": 1}, plan=plan).apply("pass")
    assert state.unit(unit).box == "eliminated"
