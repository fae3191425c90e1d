"""Zones of control (6.0)."""

import pytest

from hexwar.testing import play
from tests.salerno.positions import field, targets


@pytest.mark.rule("6.1")
@pytest.mark.parametrize(
    ("features", "infantry", "tank"),
    [
        ("river", True, True),
        ("sea", False, False),
        ("mountain", True, False),
        ("mountain pass", True, True),
        ("mountain minor_road", True, True),
    ],
)
def test_the_hexsides_that_a_zone_crosses(features, infantry, tank):
    sides = dict.fromkeys(features.split(), "0504/0505")
    for unit, stops in (("US-143", infantry), ("US-191", tank)):
        state = field("german movement", {"GE-I64": "0503", unit: "0505"}, hexsides=sides)
        state = play(state, "select GE-I64, step 0504")
        assert (state.units["GE-I64"].hex, not targets(state, "step")) == ("0504", stops)


@pytest.mark.rule("6.2")
def test_a_zone_is_free_to_enter_and_costs_two_to_leave():
    enemy = {"US-143": "0505"}
    assert field("german movement", {"GE-I64": "0503", **enemy}).reach("GE-I64")["0504"] == 1
    assert field("german movement", {"GE-I64": "0504", **enemy}).reach("GE-I64")["0503"] == 3


@pytest.mark.rule("6.2")
def test_a_unit_may_step_from_zone_to_zone_and_stops_even_on_a_friend():
    state = field("german movement", {"GE-I64": "0504", "GE-I79": "0605", "US-143": "0505"})
    state = play(state, "select GE-I64, step 0605")
    assert state.units["GE-I64"].hex == "0605"
    assert not targets(state, "step")


@pytest.mark.rule("6.3")
def test_zones_bear_on_supply_too():
    coast = {f"{c:02}{r:02}": "sea" for c in (4, 6) for r in range(1, 13) if (c, r) != (6, 3)}
    units = {"US-BH531R": "0501", "US-143": "0505"}
    assert field("allied supply", units, hexes=coast).units["US-143"].supplied
    cut = field("allied supply", {**units, "GE-GarC": "0603"}, hexes=coast)
    assert not cut.units["US-143"].supplied
