"""Disengagement (25.1)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets
from tests.salerno.skirmish import ATTACKER, DEFENDER, IDLE, fate, lane


def engaged(units=(), option=True, **setting):
    units = {**IDLE, ATTACKER: "0504", DEFENDER: "0505", **dict(units)}
    setting = {"hexes": lane(), **setting}
    return field("allied combat", units, options={"disengagement": option}, ready=[], **setting)


@pytest.mark.rule("25.1.1")
def test_disengagement_is_an_option():
    assert DEFENDER in targets(engaged(), "disengage")
    assert not targets(engaged(option=False), "disengage")


@pytest.mark.rule("25.1.2", "25.1.4")
@pytest.mark.parametrize(
    ("kind", "die", "steps"), [("infantry", 3, 2), ("infantry", 4, 3), ("motorized", 2, 2)]
)
def test_a_unit_falls_back_one_or_two_hexes_and_pays_a_step_on_a_3(kind, die, steps):
    state = play(engaged({DEFENDER: {"at": "0505", "kind": kind}}), f"disengage US-143, roll {die}")
    assert targets(state, "retreat") == {"0506", "0507"}
    assert fate(play(state, "retreat 0506")) == ("0506", steps, "disrupted")


@pytest.mark.rule("25.1.2", "25.1.3")
def test_a_mixed_stack_rolls_once_without_the_bonus_and_cannot_then_attack():
    state = play(engaged({"US-191": "0505"}), "disengage US-191, add US-143, roll 2")
    assert fate(state) == ("0505", 3, "good")
    assert_refused(state, "disengage US-143", rule="25.1.3")
    assert "0504" not in targets(state, "attack")


@pytest.mark.rule("25.1.3", "25.1.4")
def test_a_disrupted_unit_disengages_into_full_retreat():
    state = engaged({DEFENDER: {"at": "0505", "order": "disrupted"}})
    assert fate(play(state, "disengage US-143, roll 6, retreat 0507"))[2] == "full retreat"


@pytest.mark.rule("25.1.4")
def test_the_way_out_enters_an_enemy_zone_only_where_a_friend_stands():
    flank, hexes = {"GE-215": "0606"}, lane("0606")
    assert_refused(engaged(flank, hexes=hexes), "disengage US-143", rule="25.1.4")
    assert DEFENDER in targets(engaged({**flank, "US-141": "0506"}, hexes=hexes), "disengage")


@pytest.mark.rule("25.1.4", "5.7")
def test_a_half_effective_unit_does_not_disengage_over_a_mountain():
    ridge = {"mountain": "0505/0506"}
    assert DEFENDER in targets(engaged(hexsides=ridge), "disengage")
    state = engaged({DEFENDER: {"at": "0505", "half_effective": True}}, hexsides=ridge)
    assert_refused(state, "disengage US-143", rule="25.1.4")


@pytest.mark.rule("20.4")
def test_a_unit_that_takes_a_replacement_does_not_disengage():
    state = engaged({DEFENDER: {"at": "0505", "replaced": True}})
    assert_refused(state, "disengage US-143", rule="20.4")


@pytest.mark.rule("25.1.3")
def test_a_unit_need_not_touch_the_enemy_to_disengage():
    state = play(engaged({"US-141": "0509"}), "disengage US-141, roll 4, retreat 0511")
    assert fate(state, "US-141") == ("0511", 2, "disrupted")


@pytest.mark.rule("19.2")
def test_a_unit_that_is_still_held_does_not_disengage():
    units = {**IDLE, "GE-III1FJ": {"at": "0505", "held": True}}
    state = field("german combat", units, turn=1, options={"disengagement": True})
    assert_refused(state, "disengage GE-III1FJ", rule="19.2")
