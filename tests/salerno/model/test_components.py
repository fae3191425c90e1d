"""The map and the counters (2.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field

AROUND_0505 = ["0504", "0605", "0606", "0506", "0406", "0405"]


def cost(unit, hexes):
    return field("german movement", {unit: "0505"}, hexes=hexes).reach(unit)["0506"]


@pytest.mark.rule("2.2.1", "2.2.3")
@pytest.mark.parametrize(
    ("ground", "foot", "mechanized"),
    [("clear", 1, 1), ("hill", 1, 2), ("marsh", 2, 4), ("hill city", 1, 1), ("hill town", 1, 2)],
)
def test_a_hex_costs_what_the_terrain_chart_says(ground, foot, mechanized):
    assert cost("GE-I3FJ", {"0506": ground}) == foot
    assert cost("GE-I64", {"0506": ground}) == mechanized


@pytest.mark.rule("2.2.1")
@pytest.mark.parametrize("sea", [{"hexes": {"0506": "sea"}}, {"hexsides": {"sea": "0505/0506"}}])
def test_no_unit_walks_on_water(sea):
    state = field("german movement", {"GE-I3FJ": "0505"}, **sea)
    assert_refused(state, "select GE-I3FJ, step 0506", rule="2.2.1")


@pytest.mark.rule("2.2.2")
@pytest.mark.parametrize(("sides", "peak"), [(5, False), (6, True)])
def test_a_hill_ringed_by_mountains_is_a_full_mountain_hex(sides, peak):
    ring = {"mountain": [f"0505/{hex}" for hex in AROUND_0505[:sides]]}
    state = field("german movement", {"GE-III2": "0404"}, hexes={"0505": "hill"}, hexsides=ring)
    assert ("0505" in state.board.peaks) is peak
    assert ("0505" in state.reach("GE-III2")) is not peak


@pytest.mark.rule("2.3.1", "6.1")
@pytest.mark.parametrize(
    ("phase", "mover", "unit"),
    [
        ("german movement", "GE-I64", "US-BH531R"),
        ("german movement", "GE-I64", "US-36Art"),
        ("german movement", "GE-I64", "US-191"),
        ("allied movement", "US-143", "GE-GarC"),
    ],
)
def test_every_kind_of_combat_unit_holds_its_hex_and_has_a_zone(phase, mover, unit):
    state = field(phase, {mover: "0503", unit: "0505"})
    assert "0505" not in state.reach(mover)
    assert set(state.zoc(state.units[unit].side)) == set(AROUND_0505)


@pytest.mark.rule("2.3.2")
def test_attack_is_set_against_defense_and_troop_quality_counts():
    state = field("german combat", {"GE-129": "0504", "GE-I64": "0506", "BR-128": "0505"})
    assert "1:1" in str(state.odds("0505", ["GE-129"]))  # 6 to 5
    assert "1:2" in str(state.odds("0505", ["GE-I64"]))  # 2 to 5, and elite


@pytest.mark.rule("2.3.3")
@pytest.mark.parametrize(
    ("unit", "hill", "climbs"),
    [
        ("GE-I3FJ", 1, True),
        ("GE-GarA", 1, True),
        ("GE-I64", 2, True),
        ("GE-129", 2, True),
        ("GE-HGAA", 2, False),
        ("GE-III2", 2, False),
        ("GE-16Art", 2, False),
        ("GE-71NW", 2, False),
    ],
)
def test_a_units_type_decides_what_it_pays_and_whether_it_climbs(unit, hill, climbs):
    assert cost(unit, {"0506": "hill"}) == hill
    state = field("german movement", {unit: "0505"}, hexsides={"mountain": "0505/0506"})
    steps = {a.target for a in play(state, f"select {unit}").actions() if a.verb == "step"}
    assert ("0506" in steps) is climbs


@pytest.mark.rule("2.3.4")
def test_canadians_are_commonwealth_troops():
    units = {"CN-14": "reserve", "BR-BH35": "0501", "US-BH531R": "0901", "US-143": "1212"}
    state = field("allied movement", units)
    assert play(state, "select CN-14, move 0501").units["CN-14"].good_order
    assert not play(state, "select CN-14, move 0901").units["CN-14"].good_order


@pytest.mark.rule("2.3.5")
@pytest.mark.parametrize(
    ("losses", "steps", "values"), [(0, 3, "6-6-3"), (1, 2, "4-4-3"), (2, 1, "1-3-3")]
)
def test_the_three_steps_of_the_179th(losses, steps, values):
    unit = field("allied movement", {"US-179": {"at": "0505", "losses": losses}}).units["US-179"]
    assert (unit.steps, unit.face().values) == (steps, values)
