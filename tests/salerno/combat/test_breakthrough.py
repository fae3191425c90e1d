"""Breakthrough combat (15.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import announced, declare, facing, shifts
from tests.salerno.positions import field, targets
from tests.salerno.skirmish import ATTACKER, IDLE, fate, lane, skirmish

SECOND = "US-1-142"


def broken_in(at="0506", units=(), result="D1", **setting):
    """The defender is gone and the attacker selected, with a battalion to attack next."""
    state = skirmish(result, {SECOND: at, **dict(units)}, defender={"steps": 1}, **setting)
    return play(state, "select GE-129")


def two_stacks():
    units = {
        **IDLE,
        ATTACKER: "0504",
        "GE-71": "0405",
        "US-2-141": "0505",
        SECOND: "0506",
        "US-2-157": "0305",
    }
    state = field("german combat", units, ready=[])
    script = state.attack_script("0505", [ATTACKER, "GE-71"], main="15 PG")
    return play(state, *script, "roll 5")  # 8 to 2: D1


@pytest.mark.rule("15.1", "15.2.1", "15.2.5")
def test_a_breakthrough_takes_the_hex_and_stops_whatever_advance_it_rolls():
    state = play(broken_in(), "step 0505, attack 0506, roll 6")
    assert targets(state, "advance") == {"0506"}
    assert not targets(state, "attack")


@pytest.mark.rule("15.1")
def test_a_limited_advance_allows_no_breakthrough():
    assert_refused(broken_in("0604", result="EX"), "attack 0604", rule="15.2.2")


@pytest.mark.rule("15.2.1", "15.2.4", "15.2.5")
def test_after_a_shattering_breakthrough_the_first_allowance_runs_on():
    state = broken_in(units={SECOND: {"at": "0506", "defense": 1}}, hexes=lane())
    state = play(state, "step 0505, attack 0506, roll 5")
    assert max(targets(state, "advance")) == "0507"


@pytest.mark.rule("15.2.2")
def test_only_the_first_stack_to_advance_may_attack():
    state = play(two_stacks(), "select GE-71, done, select GE-129, step 0505")
    assert_refused(state, "attack 0506", rule="15.2.2")


@pytest.mark.rule("15.2.3", "15.2.9")
def test_a_group_forms_in_the_vacated_hex_and_may_drop_units_for_good():
    state = play(two_stacks(), "select GE-129, step 0505, add GE-71")
    assert len(state.units.at("0505")) == 2
    state = play(state, "drop GE-71")
    assert not targets(state, "add")
    state = play(state, "advance 0605")
    assert (fate(state, ATTACKER)[0], fate(state, "GE-71")[0]) == ("0605", "0505")
    assert not targets(state, "select")


@pytest.mark.rule("15.2.4")
def test_turning_aside_costs_a_hex_and_the_hex_won_is_free():
    state = play(broken_in("0502"), "step 0503, attack 0502, roll 6, advance 0502")
    assert fate(state, ATTACKER)[0] == "0502"
    assert "0507" in targets(play(broken_in("0507"), "step 0505, step 0506"), "attack")
    assert "0501" not in targets(play(broken_in("0501"), "step 0503, step 0502"), "attack")


@pytest.mark.rule("15.2.6")
@pytest.mark.parametrize("obstacle", ["river", "mountain"])
def test_a_breakthrough_crosses_an_obstacle_only_by_road(obstacle):
    hexsides = {obstacle: "0505/0506"}
    assert_refused(broken_in(hexsides=hexsides), "step 0505, attack 0506", rule="15.2.6")
    state = broken_in(hexsides={**hexsides, "minor_road": "0505/0506"})
    assert targets(play(state, "step 0505"), "attack") == {"0506"}


@pytest.mark.rule("15.2.7", "15.2.8")
def test_a_breakthrough_has_no_support_and_its_failure_ends_the_advance():
    state = play(broken_in(units={"GE-14Pz": "0502"}), "step 0505, attack 0506")
    assert not targets(state, "support")
    state = play(state, "roll 2")
    assert fate(state, SECOND) == ("0506", 1, "disrupted")
    assert not targets(state, "advance")


@pytest.mark.rule("15.3", "15.2.6")
def test_a_unit_that_has_retreated_defends_at_half_and_survives_another_retreat():
    state = skirmish("DR2", {"US-BH531R": "0506"}, hexes=lane())
    state = play(state, "pass, retreat 0506, select GE-129, step 0505, attack 0506")
    state = play(state, "roll 5, pass")  # 6 to 3: DR2
    assert fate(state) == ("0508", 3, "full retreat")


@pytest.mark.rule("15.3")
def test_the_defender_leaves_out_what_is_overstacked():
    state = broken_in(units={"US-179": "0506", "US-180": "0506"})
    state = play(state, "step 0505, attack 0506")
    assert targets(state, "drop") == {SECOND, "US-179", "US-180"}


@pytest.mark.rule("15.4")
def test_an_automatic_ds_has_one_breakthrough_group():
    units = {
        ATTACKER: {"at": "0504", "attack": 18},
        "GE-71": "0405",
        "US-2-141": "0505",
        SECOND: "0506",
    }
    state = field("german movement", units, ready=[])
    state = play(state, *state.attack_script("0505", [ATTACKER, "GE-71"], main="15 PG"))
    assert targets(play(state, "select GE-129, step 0505"), "attack") == {"0506"}
    state = play(state, "select GE-71, done, select GE-129, step 0505")
    assert_refused(state, "attack 0506", rule="15.2.2")


@pytest.mark.rule("15.2.4", "15.2.7")
def test_a_tank_turns_aside_advances_a_hex_and_attacks_at_5_to_2_with_its_shift():
    state = facing({"GE-IIa2": "0504", "US-2-141": "0505", SECOND: "0502"})
    state = declare(state, "roll 6, select GE-IIa2, step 0503, attack 0502")  # D1: three hexes
    assert (announced(state), shifts(state)) == ("5 against 2 at 3:1", [("9.3.1", 1)])
    assert fate(play(state, "roll 6, advance 0502"), "GE-IIa2")[0] == "0502"
