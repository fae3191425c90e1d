"""Advance after combat (14.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import targets
from tests.salerno.skirmish import ATTACKER, fate, lane, skirmish


def advancing(result="D1", units=(), **setting):
    """The attacker is selected to advance, and the defender is gone."""
    state = skirmish(result, units, defender={"steps": 1}, **setting)
    return play(state, "select GE-129")


def farthest(result="D1", hexes=(), **setting):
    return max(targets(advancing(result, hexes={**lane(), **dict(hexes)}, **setting), "advance"))


@pytest.mark.rule("14.1")
def test_only_the_attackers_advance_and_within_the_stacking_limit():
    units = {"GE-71": {"at": "0503", "stacking": 4}}
    state = skirmish("D1", units, defender={"steps": 1})
    assert targets(state, "select") == {ATTACKER}
    assert_refused(state, "select GE-129, advance 0503", rule="14.1")
    assert fate(play(state, "select GE-129, advance 0505"), ATTACKER)[0] == "0505"


@pytest.mark.rule("14.2.1", "14.2.2")
@pytest.mark.parametrize(
    ("result", "kind", "end"),
    [
        ("EX", "motorized", "0505"),
        ("D1", "motorized", "0507"),
        ("DS", "motorized", "0508"),
        ("DS", "infantry", "0506"),
    ],
)
def test_the_result_and_the_units_type_set_the_length(result, kind, end):
    assert farthest(result, attacker={"kind": kind}) == end


@pytest.mark.rule("14.3", "14.2.2")
def test_any_but_a_limited_advance_may_go_in_any_direction():
    assert {"0501", "0204", "0804"} <= targets(advancing(), "advance")
    assert_refused(advancing("EX"), "advance 0503", rule="14.2.2")


@pytest.mark.rule("14.4.1")
def test_an_advance_stops_in_any_enemy_zone_but_that_in_the_vacated_hex():
    assert farthest(units={"US-191": "0606"}, hexes={"0606": "clear"}) == "0506"


@pytest.mark.rule("14.4.1")
def test_an_advance_does_not_slip_along_one_units_zone():
    assert_refused(advancing(units={"US-191": "0604"}), "step 0503", rule="14.4.1")


@pytest.mark.rule("14.4.2")
def test_a_bond_bars_every_hex_but_the_vacated_one():
    assert "0505" in targets(advancing(units={"US-141": "0405", "US-142": "0606"}), "advance")
    state = advancing(units={"US-141": "0406", "US-142": "0607"})
    assert_refused(state, "step 0505, step 0506", rule="14.4.2")


@pytest.mark.rule("14.5")
@pytest.mark.parametrize(
    ("hexsides", "end"),
    [
        ({}, "0505"),
        ({"minor_road": "0504/0505"}, "0506"),
        ({"minor_road": "0504/0505/0506"}, "0507"),
    ],
)
def test_a_hill_ends_an_advance_unless_a_road_leads_through(hexsides, end):
    assert farthest(hexes={"0505": "hill"}, defense=4, hexsides=hexsides) == end


@pytest.mark.rule("14.5")
def test_a_river_is_forded_only_into_the_hex_that_was_attacked():
    assert farthest(hexsides={"river": "0504/0505"}, defense=4) == "0507"
    assert farthest(hexsides={"river": "0505/0506"}) == "0505"


@pytest.mark.rule("14.5")
def test_a_mountain_is_climbed_only_into_the_hex_that_was_attacked_and_at_a_price():
    state = advancing(
        attacker={"attack": 12}, hexsides={"mountain": "0503/0504/0505"}, hexes=lane()
    )
    assert targets(state, "advance") == {"0505"}
    assert play(state, "advance 0505").units[ATTACKER].half_effective


@pytest.mark.rule("16.4", "5.7")
@pytest.mark.parametrize(
    ("marker", "end"), [({"supply": "out of supply"}, "0506"), ({"half_effective": True}, "0505")]
)
def test_out_of_supply_a_unit_advances_two_hexes_and_half_effective_one(marker, end):
    assert farthest("DS", attacker={"attack": 24, **marker}) == end


@pytest.mark.rule("14.5", "5.7")
def test_an_advance_goes_round_a_mountain_that_would_halve_it():
    state = advancing(attacker={"attack": 12}, hexsides={"mountain": "0504/0505"})
    assert not play(state, "advance 0505").units[ATTACKER].half_effective


@pytest.mark.rule("14.3", "16.3.4")
@pytest.mark.parametrize("objective", ["0505", "0605"])
def test_of_equal_paths_an_advance_takes_the_one_through_an_enemy_objective(objective):
    state = advancing(hexes={objective: "clear objective"}, allied_control=[objective])
    assert objective in play(state, "advance 0606").controlled("german")


@pytest.mark.rule("14.1")
def test_a_unit_need_not_advance_out_of_a_hex_that_was_overstacked_before():
    state = advancing(units={"GE-71": "0504", "GE-KGDor": "0504"})
    assert fate(play(state, "done"), ATTACKER)[0] == "0504"
