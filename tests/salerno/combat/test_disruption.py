"""Disruption, full retreat and recovery (13.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets
from tests.salerno.skirmish import ATTACKER, DEFENDER, IDLE, fate, lane, skirmish

DISRUPTED = {"at": "0505", "order": "disrupted"}
ROUTED = {"at": "0505", "order": "full retreat"}


@pytest.mark.rule("13.1.1", "13.1.2")
def test_a_dis_result_disrupts_in_place():
    assert fate(skirmish("Dis")) == ("0505", 3, "disrupted")


@pytest.mark.rule("13.1.3")
@pytest.mark.parametrize(("result", "steps"), [("DR4", 3), ("DS", 2)])
def test_the_worst_results_bring_full_retreat(result, steps):
    assert fate(skirmish(result, hexes=lane())) == ("0509", steps, "full retreat")


@pytest.mark.rule("13.1.3", "13.2.1")
@pytest.mark.parametrize("result", ["Dis", "DR2"])
def test_a_disrupted_unit_defends_at_half_and_breaks_at_a_second_disruption(result):
    state = skirmish(result, defender={**DISRUPTED, "defense": 3}, hexes=lane())
    assert fate(state) == ("0507", 3, "full retreat")


@pytest.mark.rule("13.2.1")
def test_a_disrupted_unit_moves_two_hexes_and_never_attacks():
    state = field("allied movement", {DEFENDER: DISRUPTED}, hexes=lane())
    assert set(state.reach(DEFENDER)) - {"0505"} == {"0503", "0504", "0506", "0507"}
    state = field("allied combat", {**IDLE, DEFENDER: DISRUPTED, ATTACKER: "0504"})
    assert_refused(state, "attack 0504", rule="13.2.1")


@pytest.mark.rule("13.2.2")
def test_a_disrupted_tank_keeps_its_zone_and_its_shift():
    state = field("german combat", {ATTACKER: "0504", "US-191": DISRUPTED}, ready=[])
    assert "0506" in state.zoc("allied")
    state = play(state, *state.attack_script("0505", [ATTACKER]), "roll 1")
    assert fate(state, ATTACKER)[1] == 3  # DR2 at 5:1, where 6:1 would cost a step


@pytest.mark.rule("13.1.1", "13.2.3")
def test_disruption_does_not_spread():
    state = field("allied movement", {DEFENDER: DISRUPTED, "US-141": "0504"})
    assert fate(play(state, "select US-141, move 0505"), "US-141") == ("0505", 2, "good")


@pytest.mark.rule("13.3.1")
def test_a_unit_in_full_retreat_has_extended_movement():
    state = field("allied movement", {DEFENDER: ROUTED}, hexes=lane())
    assert max(targets(play(state, "select US-143"), "move")) == "0511"


@pytest.mark.rule("13.3.2")
def test_a_unit_in_full_retreat_has_no_zone_and_flees_from_a_mover():
    state = field("german movement", {**IDLE, DEFENDER: ROUTED, ATTACKER: "0502"}, hexes=lane())
    assert "0504" not in state.zoc("allied")
    state = play(state, "select GE-129, move 0504")
    assert fate(state) == ("0507", 3, "full retreat")


@pytest.mark.rule("13.3.2")
def test_a_unit_in_full_retreat_does_not_flee_into_an_enemy_city():
    hexes = {**lane("0406", "0305"), "0507": "clear city"}
    state = field("german movement", {**IDLE, DEFENDER: ROUTED, ATTACKER: "0502"}, hexes=hexes)
    assert fate(play(state, "select GE-129, move 0504"))[0] == "0305"


@pytest.mark.rule("13.3.2")
@pytest.mark.parametrize(("escort", "place"), [({}, "eliminated"), ({"US-141": "0505"}, "0505")])
def test_a_unit_in_full_retreat_is_lost_if_a_phase_finds_it_alone_by_the_enemy(escort, place):
    state = field("german movement", {DEFENDER: ROUTED, ATTACKER: "0504", **escort})
    assert fate(state)[0] == place


@pytest.mark.rule("13.3.3")
def test_no_extended_move_ends_beside_a_unit_in_full_retreat():
    state = field("german movement", {DEFENDER: ROUTED, "GE-I3FJ": "0511"}, hexes=lane())
    assert min(targets(play(state, "select GE-I3FJ"), "move")) == "0507"


@pytest.mark.rule("13.3.4")
def test_a_voluntary_full_retreat_leaves_a_zone_for_nothing():
    state = field("allied movement", {**IDLE, DEFENDER: DISRUPTED, ATTACKER: "0504"}, hexes=lane())
    assert fate(play(state, "select US-143, rout, move 0511")) == ("0511", 3, "full retreat")


@pytest.mark.rule("13.4")
def test_the_phasing_side_recovers_one_level_away_from_the_enemy():
    units = {ATTACKER: DISRUPTED, "GE-71": ROUTED, DEFENDER: {**DISRUPTED, "at": "0909"}}
    state = field("german recovery", units)
    assert [state.units[id].order for id in units] == ["good", "disrupted", "disrupted"]


@pytest.mark.rule("13.4", "13.5")
@pytest.mark.parametrize(
    ("quality", "ground", "friends", "needed"),
    [
        ("normal", "clear", {}, 5),
        ("elite", "clear", {}, 4),
        ("low", "clear", {}, 6),
        ("normal", "clear city", {}, 3),
        ("normal", "clear", {"US-BH531R": "0505"}, 3),
    ],
)
def test_a_unit_in_an_enemy_zone_rolls_to_rally(quality, ground, friends, needed):
    units = {DEFENDER: {**DISRUPTED, "quality": quality}, ATTACKER: "0504", **friends}
    state = field("allied recovery", units, hexes={"0505": ground})
    assert play(state, f"roll {needed}").units[DEFENDER].good_order
    assert not play(state, f"roll {needed - 1}").units[DEFENDER].good_order


@pytest.mark.rule("13.3.2")
def test_a_rout_flees_from_a_unit_that_is_routed_toward_it():
    state = skirmish("DR4", {"GE-I9": {**ROUTED, "at": "0510"}}, hexes=lane())
    assert (fate(state)[0], fate(state, "GE-I9")[0]) == ("0509", "0512")


@pytest.mark.rule("13.3.2")
def test_two_routs_in_a_pocket_do_not_chase_each_other_for_ever():
    hexes = {**lane("0610"), "0511": "sea", "0611": "clear"}
    state = skirmish("DR4", {"GE-I9": {**ROUTED, "at": "0510"}}, hexes=hexes)
    assert targets(state, "retreat") == {"0610", "0611"}
    state = play(state, "retreat 0610")
    assert (fate(state)[0], fate(state, "GE-I9")[0]) == ("0509", "0610")
