"""ZOC bonds (7.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

THROUGH_0505 = {"US-143": "0504", "US-179": "0506"}
ALONG_0504_0505 = {"US-143": "0405", "US-179": "0605"}


def can_step(origin, target, units, board=field, **ground):
    """Whether German infantry can step between two hexes."""
    state = board("german movement", {"GE-I3FJ": origin, **units}, **ground)
    return target in targets(play(state, "select GE-I3FJ"), "step")


@pytest.mark.rule("7.1", "7.2")
def test_no_move_enters_a_hex_bond_or_crosses_a_hexside_bond():
    for units, origin in ((THROUGH_0505, "0405"), (ALONG_0504_0505, "0504")):
        state = field("german movement", {"GE-I64": origin, **units})
        assert_refused(state, "select GE-I64, step 0505", rule="7.2")


@pytest.mark.rule("7.1")
@pytest.mark.parametrize(
    ("partner", "order", "bonded"),
    [
        ("BR-5H", "good", True),
        ("BR-11H", "good", True),
        ("BR-22", "good", True),
        ("US-191", "good", False),
        ("US-645", "good", False),
        ("US-36Art", "good", False),
        ("US-179", "disrupted", False),
    ],
)
def test_the_units_that_form_bonds(partner, order, bonded):
    units = {"US-143": "0504", partner: {"at": "0506", "order": order}}
    assert can_step("0405", "0505", units) is not bonded


@pytest.mark.rule("7.2")
def test_no_supply_line_enters_a_bond():
    shores = {f"{c:02}{r:02}": "sea" for c in (4, 6) for r in range(1, 13) if r != 5}
    units = {"US-BH531R": "0503", "US-143": "0505", "GE-I64": "0405", "US-7": "0506"}
    assert field("allied supply", units, hexes=shores).units["US-7"].supplied
    cut = field("allied supply", {**units, "GE-I79": "0605"}, hexes=shores)
    assert not cut.units["US-7"].supplied


@pytest.mark.rule("7.3")
def test_a_hexside_bond_breaks_as_soon_as_the_enemy_stands_on_both_sides():
    state = field("german movement", {"GE-I64": "0503", "GE-I79": "0505", **ALONG_0504_0505})
    assert_refused(state, "select GE-I79, step 0504", rule="7.2")
    state = play(state, "select GE-I64, move 0504, select GE-I79, move 0504")
    assert state.units["GE-I79"].hex == "0504"


@pytest.mark.rule("7.3")
def test_a_hex_bond_is_broken_by_an_enemy_in_its_hex():
    assert can_step("0405", "0505", {**THROUGH_0505, "GE-I64": "0505"})


@pytest.mark.rule("7.4")
def test_bonds_that_cross_bar_both_sides():
    units = {**THROUGH_0505, "GE-I64": "0405", "GE-I79": "0606"}
    assert_refused(field("german movement", units), "select GE-I64, step 0505", rule="7.2")
    assert_refused(field("allied movement", units), "select US-143, step 0505", rule="7.2")


@pytest.mark.rule("7.5")
@pytest.mark.parametrize(("captured", "bonded"), [([], True), (["E5"], False)])
def test_a_hexside_bond_runs_to_a_friendly_entry_area_only(captured, bonded):
    units = {"GE-I64": "4502", "US-143": "4602"}
    state = theatre("allied movement", units, turn=12, captured_areas=captured)
    assert not state.bonds("german").hexes
    assert ("4603" in targets(play(state, "select US-143"), "step")) is not bonded


@pytest.mark.rule("7.5")
def test_no_bond_runs_to_a_neutral_edge():
    assert can_step("4605", "4606", {"US-143": "4505"}, theatre)


@pytest.mark.rule("7.6.1")
@pytest.mark.parametrize(
    ("partner", "sides", "bonded"),
    [
        ("US-179", {"mountain": "0505/0506"}, True),
        ("US-179", {"mountain": "0504/0505/0506"}, False),
        ("US-179", {"mountain": "0504/0505/0506", "minor_road": "0504/0505"}, True),
        ("BR-11H", {"mountain": "0505/0506"}, False),
        ("BR-11H", {"mountain": "0505/0506", "pass": "0505/0506"}, False),
        ("BR-11H", {"mountain": "0505/0506", "minor_road": "0505/0506"}, True),
    ],
)
def test_a_bond_spans_one_roadless_mountain_and_a_vehicles_none(partner, sides, bonded):
    units = {"US-143": "0504", partner: "0506"}
    assert can_step("0405", "0505", units, hexsides=sides) is not bonded


@pytest.mark.rule("7.6.1")
def test_a_hexside_bond_is_not_pushed_into_the_enemys_hex():
    ridge = {"mountain": "0405/0505/0605"}
    assert can_step("0504", "0505", ALONG_0504_0505, hexsides=ridge)
    assert not can_step("0505", "0504", ALONG_0504_0505, hexsides=ridge)


@pytest.mark.rule("7.6.2")
def test_no_bond_runs_to_the_coast():
    assert can_step("0504", "0505", {"US-143": "0405"}, hexes={"0605": "sea"})


@pytest.mark.rule("7.6.3")
def test_a_bond_spans_two_rivers():
    assert not can_step("0405", "0505", THROUGH_0505, hexsides={"river": "0504/0505/0506"})
