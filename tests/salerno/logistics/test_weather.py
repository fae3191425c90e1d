"""The sequence of play, and the weather (3.0, 22.0)."""

import pytest

from hexwar.testing import play
from tests.salerno.positions import field, theatre

NAVIES = {"cw-navy", "us-navy"}


def rolled(roll, box, units=(), **markers):
    state = theatre("weather", {"GE-I9": "4020", **dict(units)}, weather=box, **markers)
    return play(state, f"roll {roll}")


@pytest.mark.rule("3.0")
def test_the_weather_comes_first_then_the_germans_then_the_allies():
    state = play(field("weather", {"GE-I64": "0505", "US-1Rgr": "0506"}), "roll 1")
    phases = []
    while state.turn == 2:
        phases.append(state.phase)
        state = play(state, "end")
    assert phases == ["german movement", "german combat", "allied movement", "allied combat"]
    assert state.phase == "weather"


@pytest.mark.rule("22.1")
def test_the_marker_moves_up_to_two_boxes_and_wraps_round():
    assert [rolled(roll, "E").weather for roll in range(1, 7)] == list("EFFFAA")


@pytest.mark.rule("22.2.1", "22.2.2", "22.3.1")
@pytest.mark.parametrize(
    ("box", "ready", "allied", "german"),
    [
        ("A", {"cw-air", "us-air", *NAVIES}, 1, 1),
        ("B", {"cw-air", "us-air", *NAVIES}, 1, 1),
        ("C", {"german-air", *NAVIES}, 1, 2),
        ("D", {"cw-air", *NAVIES}, 2, 1),
        ("E", {"us-air", *NAVIES}, 2, 2),
        ("F", set(), 0, 0),
    ],
)
def test_each_box_gives_its_support_and_supply(box, ready, allied, german):
    state = rolled(1, box, ready=["us-air"])
    assert state.ready == ready
    assert dict(state.supply_points) == {"allied": allied, "german": german}


@pytest.mark.rule("22.2.3")
@pytest.mark.parametrize(("german", "flies"), [("2814", True), ("2815", False)])
def test_a_secure_montecorvino_grounds_the_luftwaffe(german, flies):
    state = rolled(1, "C", {"GE-I64": german}, allied_control=["2811"])
    assert ("german-air" in state.ready) is flies


@pytest.mark.rule("22.3.1")
def test_a_side_stores_nineteen_points_at_most():
    state = rolled(1, "E", supply_points={"allied": 18, "german": 3})
    assert dict(state.supply_points) == {"allied": 19, "german": 5}


@pytest.mark.rule("22.3.2")
@pytest.mark.parametrize(
    ("box", "german", "points"), [("A", "2704", 2), ("A", "2705", 1), ("C", "2704", 1)]
)
def test_a_secure_salerno_adds_a_point_in_the_starred_boxes(box, german, points):
    assert (
        rolled(1, box, {"GE-I64": german}, allied_control=["2707"]).supply_points["allied"]
        == points
    )


@pytest.mark.rule("22.4")
@pytest.mark.parametrize(("box", "odds"), [("D", "2:1"), ("F", "1:1")])
def test_rain_shifts_an_attack_left(box, odds):
    state = field("allied combat", {"US-143": "0505", "GE-I15": "0506"}, weather=box)
    assert state.odds("0506", ["US-143"]).column == odds


@pytest.mark.rule("22.4")
@pytest.mark.parametrize(("box", "fords"), [("D", True), ("F", False)])
def test_rain_keeps_vehicles_from_crossing_or_attacking_over_a_river(box, fords):
    ground = {"hexsides": {"river": "0505/0506"}, "weather": box}
    state = play(field("allied movement", {"US-191": "0505"}, **ground), "select US-191")
    assert ("step 0506" in map(str, state.actions())) is fords
    state = field("allied combat", {"US-191": "0505", "GE-I3FJ": "0506"}, **ground)
    assert (state.phase == "allied combat") is fords
