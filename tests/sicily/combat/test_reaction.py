"""Declarations, combat refusal and reaction (8.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    at,
    declared,
    field,
    targets,
    totals,
    where,
)

ATTACK = declared(h0606="US-7")


def reaction(units, attacks=ATTACK, **more):
    return field("axis reaction", {"US-7": "0605", **units}, attacks=attacks, **more)


@pytest.mark.rule("8.1.1", "8.1.2", "9.1.5", "9.1.6")
def test_a_stack_may_split_but_no_unit_or_hex_is_in_two_attacks():
    units = {"US-7": "0605", "US-15": "0605", "US-30": "0505", "GE-382": "0606", "IT-5": "0705"}
    state = field("allied declaration", units)
    state = play(state, "attack 0606, add US-7, add US-30, done")
    assert_refused(state, "attack 0606", rule="8.1.1")
    state = play(state, "attack 0705")
    assert [attack.attackers for attack in state.attacks] == [("US-7", "US-30"), ("US-15",)]


@pytest.mark.rule("8.1.3", "8.1.4", "9.2.5")
def test_who_may_not_be_declared():
    units = {"US-17FA": "0605", "US-91Rcn": at("0605", out_of_supply=True), "US-CCA": "0605"}
    units |= {"US-7": "0605", "US-15": "0505", "GE-382": "0606"}
    state = play(field("allied declaration", units, hexes={"0606": "mountain"}), "attack 0606")
    assert_refused(state, "add US-17FA", rule="8.1.3")
    assert_refused(state, "add US-91Rcn", rule="8.1.3")
    assert_refused(state, "add US-CCA", rule="8.1.4")


@pytest.mark.rule("9.1.1", "9.1.2", "9.1.3", "9.1.4")
def test_only_what_was_declared_is_fought_and_only_in_the_combat_phase():
    units = {"US-7": "0605", "US-15": "0605", "GE-382": "0606", "IT-5": "0705"}
    state = field("allied movement", units)
    assert_refused(state, "attack 0606", rule="7.1.4")
    state = play(state, "end, attack 0606, add US-7, done, end")
    assert (state.phase, state.combat.attackers) == ("allied combat", ("US-7",))
    assert totals(play(state, "roll 3"))[:2] == (5, 5)


@pytest.mark.rule("8.2.1")
@pytest.mark.parametrize(
    "other", [{"GE-382": "0606"}, {"IT-10Ber": "0606"}, {"GE-115": at("0606", out_of_supply=True)}]
)
def test_one_slow_poor_or_unsupplied_unit_keeps_a_stack_from_refusing(other):
    assert targets(reaction({"GE-104": "0606"}), "evade") == {"0606"}
    assert not targets(reaction({"GE-104": "0606", **other}), "evade")


@pytest.mark.rule("8.2.2", "8.3.1")
def test_the_best_unit_checks_the_stack_goes_two_hexes_and_the_attacker_may_follow():
    units = {"GE-104": "0606", "GE-1HG": "0606", "US-15": "0809", "GE-382": "0709"}
    state = play(reaction(units, declared(h0606="US-7", h0709="US-15")), "evade 0606")
    assert play(state, "roll 8").phase == "allied combat"
    state = play(state, "roll 7")
    assert "0607" not in targets(state, "retreat")
    state = play(state, "retreat 0608, select US-7")
    assert where(state, "GE-104", "GE-1HG", "US-7") == ["0608", "0608", "0606"]
    assert (state.phase, state.combat.hex) == ("allied combat", "0709")


@pytest.mark.rule("8.2.3")
def test_a_refusal_may_pass_an_attacked_hex_but_not_end_in_one():
    units = {"GE-104": "0606", "GE-382": "0607", "IT-5": "0608", "US-15": "0707", "US-30": "0609"}
    attacks = declared(h0606="US-7", h0607="US-15", h0608="US-30")
    ends = targets(play(reaction(units, attacks), "evade 0606, roll 1"), "retreat")
    assert "0507" in ends
    assert "0608" not in ends


@pytest.mark.rule("8.2.4")
def test_there_is_no_refusal_through_an_empty_enemy_zone():
    assert not targets(reaction({"GE-104": "0606", "US-15": "0607"}), "evade")


@pytest.mark.rule("8.3.1", "8.3.2")
def test_motorized_units_within_two_hexes_check_once_to_react():
    units = {
        "GE-382": "0606",
        "GE-104": "0608",
        "GE-115": "0609",
        "GE-129": "0705",
        "IT-10Ber": "0505",
    }
    state = reaction({**units, "GE-904": "0607", "GE-1HG": at("0607", out_of_supply=True)})
    assert targets(state, "select") == {"GE-104", "GE-129"}
    assert_refused(state, "select GE-104, roll 8, select GE-104", rule="8.3.2")
    assert_refused(state, "select GE-104, roll 7, move 0612", rule="7.3.2")
    assert where(play(state, "select GE-104, roll 7, move 0611"), "GE-104") == ["0611"]


@pytest.mark.rule("8.3.3")
def test_a_reaction_enters_a_zone_only_where_a_friend_stands_and_stops_there():
    state = play(reaction({"GE-382": "0606", "GE-104": "0608"}), "select GE-104, roll 1")
    assert state.reach("GE-104")["0606"] == 2
    assert_refused(state, "move 0705", rule="8.3.3")
    assert totals(play(state, "step 0607, step 0606, lead GE-104, roll 1"))[1] == 12


@pytest.mark.rule("8.3.4")
def test_a_reaction_passes_a_full_hex_but_ends_neither_there_nor_in_prohibited_terrain():
    full = dict.fromkeys(["IT-5", "IT-6", "IT-29"], "0607")
    state = reaction({"GE-382": "0606", "GE-PzHG": "0608", **full}, hexes={"0609": "mountain"})
    state = play(state, "select GE-PzHG, roll 1")
    assert_refused(state, "move 0607", rule="8.3.4")
    assert_refused(state, "step 0607, done", rule="8.3.4")
    assert_refused(state, "step 0609", rule="7.3.5")
    assert where(play(state, "step 0607, move 0606"), "GE-PzHG") == ["0606"]


@pytest.mark.rule("8.2.2")
def test_a_stack_that_refuses_combat_stays_together():
    state = play(reaction({"GE-104": "0606", "GE-1HG": "0606"}), "evade 0606, roll 1")
    assert targets(state, "retreat")
    assert not targets(state, "select")


@pytest.mark.rule("8.3.1", "8.3.4")
def test_the_reach_in_a_reaction_phase_is_what_can_be_played():
    full = dict.fromkeys(["IT-5", "IT-6", "IT-29"], "0607")
    state = reaction({"GE-382": "0606", "GE-104": "0608", "GE-115": "0610", **full})
    assert set(state.reach("GE-104")) == targets(play(state, "select GE-104, roll 1"), "move")
    assert state.path("GE-104", "0606") == ("0608", "0607", "0606")
    assert (state.path("GE-104", "0607"), state.reach("GE-115")) == (None, {})
