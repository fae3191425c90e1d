"""Determined defense (11.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import COAST, declare, facing
from tests.salerno.positions import field, targets
from tests.salerno.skirmish import ATTACKER, DEFENDER, IDLE, fate, lane, skirmish

LEAD = "lead US-143"
CITY = {"0505": "clear city"}
POCKET = {**lane(), "0506": "sea"}


@pytest.mark.rule("11.1", "11.4.1")
@pytest.mark.parametrize(
    ("die", "defender", "attacker_steps"),
    [(5, ("0505", 2, "good"), 2), (6, ("0505", 3, "disrupted"), 2)],
)
def test_a_hold_cancels_the_retreat_and_the_advance(die, defender, attacker_steps):
    state = skirmish("DR2", defender={"quality": "elite"}, hexes={"0505": "clear town"})
    state = play(state, LEAD, f"roll {die}")
    assert fate(state) == defender
    assert state.units[ATTACKER].steps == attacker_steps
    assert not targets(state, "select")


@pytest.mark.rule("11.2.1", "11.4.1", "11.4.4")
@pytest.mark.parametrize(("ground", "steps"), [("clear", 2), ("clear town", 3)])
def test_a_failure_on_a_2_costs_a_step_only_in_the_open(ground, steps):
    state = play(skirmish("DR2", hexes={"0505": ground}), LEAD, "roll 2, retreat 0507")
    assert fate(state) == ("0507", steps, "disrupted")


@pytest.mark.rule("11.2.1")
def test_the_combat_loss_comes_before_the_defense():
    state = skirmish("D1")
    assert state.units[DEFENDER].steps == 2
    assert targets(state, "lead") == {DEFENDER}


@pytest.mark.rule("11.2.2")
def test_a_red_result_allows_no_defense_even_in_a_pocket():
    assert fate(skirmish("DR4", hexes=POCKET))[0] == "eliminated"


@pytest.mark.rule("11.2.2", "11.2.4", "11.4.3")
@pytest.mark.parametrize(
    ("result", "quality", "die"),
    [("DR2", "normal", 5), ("DR2", "elite", 4), ("DR2", "low", 6), ("orange DR2", "normal", 6)],
)
def test_a_modified_5_offers_a_delay_or_a_hold(result, quality, die):
    state = play(skirmish(result, defender={"quality": quality}), LEAD, f"roll {die}")
    assert targets(state, "choose") == {"delay", "costly hold"}


@pytest.mark.rule("11.2.3")
def test_artillery_and_disrupted_units_cannot_lead():
    others = {"US-45Art": "0505", "US-1-142": {"at": "0505", "order": "disrupted"}}
    state = skirmish("DR2", others, defense=3)
    assert targets(state, "lead") == {DEFENDER}
    assert_refused(state, "lead US-45Art", rule="11.2.3")


@pytest.mark.rule("11.3", "11.2.4")
def test_one_support_of_the_leaders_nation_and_division_adds_1():
    guns = {"US-36Art": "0707", "US-VIArt": "0707", "US-45Art": "0707", "BR-XArt": "0707"}
    state = play(skirmish("DR2", guns), LEAD)
    assert targets(state, "support") == {"US-36Art", "US-VIArt"}
    state = play(state, "support US-36Art, roll 4")
    assert targets(state, "choose") == {"delay", "costly hold"}
    assert state.units["US-36Art"].fired
    assert not state.units["US-VIArt"].fired


@pytest.mark.rule("11.4.2", "14.2.2")
def test_a_hold_that_costs_the_last_step_gives_a_limited_advance():
    state = play(skirmish("DR2", defender={"steps": 1}), LEAD, "roll 6, select GE-129")
    assert targets(state, "advance") == {"0505"}


@pytest.mark.rule("11.5.1", "11.5.3")
def test_the_example_of_a_desperate_defense_costs_four_steps():
    units = {
        **IDLE,
        "GE-129": {"at": "0504", "attack": 18},
        "BR-138": {"at": "0505", "defense": 1},
        "BR-5H": {"at": "0505", "defense": 1},
        "BR-2Cdo": {"at": "0505", "defense": 1},
    }
    state = field("german combat", units, hexes={**POCKET, "0505": "hill"}, ready=[])
    state = play(state, *state.attack_script("0505", [ATTACKER]), "roll 6, lose BR-5H")
    state = play(state, "lead BR-2Cdo, roll 2, lead BR-138, roll 3, lead BR-138, roll 5")
    state = play(state, "choose costly hold, choose remnant")
    assert [(unit.id, unit.values[:3]) for unit in state.units.at("0505")] == [
        ("BR-138", (1, 3, 3))
    ]


@pytest.mark.rule("11.5.2")
def test_a_defense_with_a_way_out_is_not_desperate():
    assert_refused(skirmish("DR2"), "choose desperate", rule="11.5.2")


@pytest.mark.rule("11.5.2")
def test_the_defenders_of_their_only_beachhead_may_all_stay():
    state = play(skirmish("DR2", {"US-BH531R": "0505"}, defense=4), "choose desperate")
    state = play(state, LEAD, "roll 3")
    assert fate(state) == ("0505", 2, "good")
    assert DEFENDER in targets(state, "lead")


@pytest.mark.rule("11.5.2", "11.5.4")
def test_those_who_can_retreat_leave_the_vehicles_to_fight_on():
    tank = {"US-191": "0505"}
    town = {**lane(), "0505": "clear city"}
    state = skirmish("DR2", tank, defense=6, hexes=town, hexsides={"river": "0505/0506"})
    state = play(state, "choose desperate")
    assert fate(state) == ("0507", 3, "disrupted")
    assert targets(state, "lead") == {"US-191"}


@pytest.mark.rule("11.6.1", "14.2.2")
def test_a_delay_is_a_retreat_of_one_to_three_hexes_and_a_limited_advance():
    state = play(skirmish("DR2", hexes=lane()), LEAD, "roll 5, choose delay")
    assert targets(state, "retreat") == {"0506", "0507", "0508"}
    state = play(state, "retreat 0508, select GE-129")
    assert fate(state) == ("0508", 3, "disrupted")
    assert targets(state, "advance") == {"0505"}


@pytest.mark.rule("11.6.1")
def test_in_a_pocket_the_first_delay_fails_and_the_second_holds():
    state = play(skirmish("DR2", hexes={**POCKET, "0505": "clear town"}), LEAD, "roll 4")
    assert fate(state) == ("0505", 2, "good")
    state = play(state, LEAD, "roll 4, choose remnant")
    assert fate(state) == ("0505", 1, "good")
    assert targets(state, "attack") == {"1202"}


@pytest.mark.rule("11.6.2")
def test_a_partial_success_holds_a_city_and_marks_it():
    state = play(skirmish("DR2", defense=4, hexes=CITY), LEAD, "roll 3")
    assert fate(state) == ("0505", 3, "good")
    assert state.city_battles == {"0505"}


@pytest.mark.rule("11.6.2", "11.6.3")
def test_a_second_partial_success_is_a_delay_and_the_marker_goes_with_the_defender():
    state = skirmish("DR2", defense=4, hexes=CITY, city_battles=["0505"])
    state = play(state, LEAD, "roll 3, retreat 0506")
    assert fate(state) == ("0506", 3, "disrupted")
    assert not state.city_battles


@pytest.mark.rule("11.6.3")
def test_the_marker_goes_when_the_enemy_leaves():
    units = {ATTACKER: "0504", DEFENDER: "0505"}
    state = field("german movement", units, hexes=CITY, city_battles=["0505"])
    assert not play(state, "select GE-129, move 0502").city_battles


@pytest.mark.rule("11.3")
@pytest.mark.parametrize("marker", ["us-air", "us-navy"])
def test_one_air_or_naval_marker_of_the_leaders_nation_adds_1(marker):
    ready = {"us-air", "us-navy", "cw-air", "cw-navy"}
    units = {ATTACKER: "0504", DEFENDER: {"at": "0505", "defense": 2}}
    state = facing(units, hexes=COAST, ready=sorted(ready))
    state = declare(state, "pass, roll 3", LEAD)  # 3:1, DR2
    assert targets(state, "support") == {"us-air", "us-navy"}
    state = play(state, f"support {marker}, roll 4")
    assert targets(state, "choose") == {"delay", "costly hold"}
    assert state.ready == ready - {marker}


@pytest.mark.rule("11.3")
def test_ships_support_no_defense_beyond_their_range():
    state = skirmish("DR2", {"US-36Art": "0707"}, hexes={"0508": "sea"}, ready=["us-navy"])
    assert_refused(state, LEAD, "support us-navy", rule="9.6")
