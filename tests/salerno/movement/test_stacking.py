"""Stacking (4.0)."""

import pytest

from hexwar.testing import play
from tests.salerno.attacks import TARGET, N, S, at, declare, facing
from tests.salerno.positions import field, targets

FULL = {"US-143": "0505", "US-179": "0505"}


def after_joining(*newcomers):
    """The end of a movement phase in which some units join six points of infantry."""
    state = field("allied movement", {**FULL, **dict.fromkeys(newcomers, "0504"), "US-7": "1212"})
    return play(state, *(f"select {unit}, move 0505" for unit in newcomers), "end")


@pytest.mark.rule("4.1", "4.4")
def test_a_seventh_point_is_lost_as_the_movement_phase_ends():
    state = after_joining("US-1-142")
    assert targets(state, "eliminate") == {"US-143", "US-179", "US-1-142"}
    assert play(state, "eliminate US-1-142").units["US-1-142"].box == "eliminated"


@pytest.mark.rule("4.2")
def test_any_number_of_units_without_points_can_stack():
    state = after_joining("US-36Art", "US-45Art", "US-VIArt")
    assert not targets(state, "eliminate")
    assert len(state.units.at("0505")) == 5


@pytest.mark.rule("4.2")
def test_a_reduced_unit_counts_the_points_on_its_back():
    units = {"US-143": {"at": "0505", "losses": 1}, "US-179": "0505", "US-1-142": "0504"}
    state = field("allied movement", {**units, "US-7": "1212"})
    assert not targets(play(state, "select US-1-142, move 0505, end"), "eliminate")


@pytest.mark.rule("4.3")
def test_only_the_first_tank_battalion_stacks_free():
    assert not targets(after_joining("US-191"), "eliminate")
    assert "US-645" in targets(after_joining("US-191", "US-645"), "eliminate")


@pytest.mark.rule("4.3")
def test_a_reconnaissance_battalion_does_not_stack_free():
    assert "BR-11H" in targets(after_joining("BR-11H"), "eliminate")


@pytest.mark.rule("4.4")
def test_a_unit_may_pass_through_a_full_hex():
    state = field("allied movement", {**FULL, "US-7": "0504"})
    state = play(state, "select US-7, step 0505, step 0506, done, end")
    assert state.units["US-7"].hex == "0506"
    assert not targets(state, "eliminate")


@pytest.mark.rule("4.4")
def test_stacks_are_checked_again_as_the_combat_phase_ends():
    state = field("allied combat", {**FULL, "US-7": "0505", "GE-I64": "0506"})
    assert targets(play(state, "end"), "eliminate") == {"US-143", "US-179", "US-7"}


HEAP = dict.fromkeys(["GE-129", "GE-I71", "GE-I9", "GE-II15", "GE-III15"], "0909")
"""Seven points, far from the fight."""


@pytest.mark.rule("4.4")
def test_an_automatic_ds_enforces_the_limit_in_every_hex():
    state = declare(facing({"GE-IIa2": N, "GE-KGDor": N, "US-36Art": TARGET, **HEAP}, "movement"))
    assert targets(state, "eliminate") == set(HEAP)
    state = play(state, "eliminate GE-I71")
    assert (state.phase, state.units["US-36Art"].steps) == ("german movement", 0)


@pytest.mark.rule("4.4")
def test_a_breakthrough_enforces_the_limit_in_every_hex_and_a_regular_attack_does_not():
    units = {"GE-71": at(N, attack=6), "US-2-141": TARGET, "US-1-142": S, **HEAP}
    state = declare(facing(units), "roll 6, select GE-71, step 0505")  # 3:1, D1
    assert targets(play(state, "attack 0506"), "eliminate") == set(HEAP)
