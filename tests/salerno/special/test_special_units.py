"""Beachheads, garrisons and battleships in combat (18.1.3, 18.1.4, 19.3, 19.4)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import (
    COAST,
    NE,
    TARGET,
    N,
    S,
    announced,
    at,
    declare,
    facing,
    odds_of,
)
from tests.salerno.positions import field, targets
from tests.salerno.skirmish import DEFENDER, fate, lane, skirmish

BEACH, GARRISON = "US-BH531R", "GE-GarC"
FLEET = {"hexes": COAST, "ready": ["us-navy"], "turn": 8}


def beach_attacked(die):
    return declare(facing({"GE-129": N, BEACH: TARGET}), f"roll {die}")  # 3:1


@pytest.mark.rule("18.1.3")
def test_a_beachhead_is_never_disrupted_and_may_lead_a_defense():
    assert fate(beach_attacked(2), BEACH) == (TARGET, 1, "good")
    assert targets(beach_attacked(3), "lead") == {BEACH}


@pytest.mark.rule("18.1.3")
def test_a_loss_or_a_retreat_destroys_a_beachhead_and_costs_a_victory_point():
    for state in (beach_attacked(1), play(beach_attacked(3), "pass")):
        assert fate(state, BEACH)[0] == "eliminated"
        assert state.score()["allied"] == -1


@pytest.mark.rule("18.1.3")
def test_a_beachhead_is_not_replaced():
    units = {BEACH: "eliminated", "US-141": "eliminated"}
    assert targets(field("allied initial", units, turn=10), "replace") == {"US-141"}


@pytest.mark.rule("18.1.4")
def test_a_unit_beside_both_the_beachhead_and_the_attacker_lends_half_its_strength():
    units = {"GE-IIa2": N, BEACH: TARGET, "US-142": NE, "US-141": S}
    assert odds_of(units) == "5 against 4 at 2:1"
    assert odds_of(units | {"US-1-142": TARGET}) == "5 against 6 at 1:1"


@pytest.mark.rule("18.1.4")
@pytest.mark.parametrize(
    ("neighbour", "odds"),
    [
        ({"BR-128": NE}, "5 against 4 at 2:1"),
        ({"US-191": NE}, "5 against 3 at 2:1"),
        ({"US-142": at(NE, order="disrupted")}, "5 against 2 at 3:1"),
        ({"US-BH531B": NE}, "5 against 2 at 3:1"),
    ],
)
def test_the_half_is_rounded_down_with_no_tank_shift_and_from_sound_troops_only(neighbour, odds):
    assert odds_of({"GE-IIa2": N, BEACH: TARGET, **neighbour}) == odds


@pytest.mark.rule("18.1.4", "8.6.1")
def test_one_stack_may_attack_a_beachhead_that_two_together_could_not():
    attackers = {"GE-I9": at(N, attack=1), "GE-II9": at(S, attack=1)}
    state = facing({**attackers, BEACH: TARGET, "US-143": "0606", "US-179": "0606"})
    assert state.odds(TARGET, list(attackers)).refusal  # 2 against 8
    assert announced(play(state, "attack 0505")) == "1 against 2 at 1:2"


@pytest.mark.rule("18.1.4")
def test_the_neighbour_neither_leads_nor_suffers():
    state = facing({"GE-IIa2": N, BEACH: TARGET, "US-142": NE})
    assert targets(declare(state, "roll 5"), "lead") == {BEACH}
    state = declare(state, "roll 2")  # 2:1, EX
    assert (fate(state, BEACH)[0], fate(state, "US-142")) == ("eliminated", (NE, 2, "good"))


@pytest.mark.rule("19.3")
@pytest.mark.parametrize(("die", "odds"), [(4, "1 at 6:1"), (5, "1 at 6:1"), (6, "2 at 3:1")])
def test_a_garrison_rolls_for_a_strength_that_nothing_doubles(die, odds):
    ground = {"hexes": {TARGET: "clear city"}, "hexsides": {"river": "0504/0505"}}
    state = declare(facing({DEFENDER: N, GARRISON: TARGET}, **ground), f"roll {die}")
    assert announced(state) == f"6 against {odds}"


@pytest.mark.rule("19.3")
@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_garrison_of_no_strength_is_lost_and_if_alone_gives_a_ds(die):
    units = {"US-191": N, GARRISON: TARGET}
    state = declare(facing(units, hexes=lane()), f"roll {die}, select US-191")
    assert max(targets(state, "advance")) == "0508"
    state = declare(facing(units | {"GE-I9": TARGET}), f"roll {die}")
    assert (fate(state, GARRISON)[0], announced(state)) == ("eliminated", "3 against 3 at 2:1")


@pytest.mark.rule("19.3")
def test_a_garrison_rolls_afresh_for_each_combat():
    state = facing({DEFENDER: N, "GE-GarA": TARGET}, hexes={**lane(), S: "clear city"})
    state = declare(state, "roll 6, roll 3, pass, retreat 0506")  # 3:1, DR2
    state = play(state, "select US-143, step 0505, attack 0506")
    assert fate(play(state, "roll 1"), "GE-GarA")[0] == "eliminated"


@pytest.mark.rule("19.3")
def test_a_garrison_takes_losses_and_leads_but_a_fixed_one_cannot_retreat():
    state = declare(facing({DEFENDER: N, GARRISON: TARGET}), "roll 6")  # 3:1
    assert fate(play(state, "roll 1"), GARRISON)[0] == "eliminated"
    assert targets(play(state, "roll 3"), "lead") == {GARRISON}
    assert fate(play(state, "roll 3, pass"), GARRISON)[0] == "eliminated"


@pytest.mark.rule("19.3")
def test_a_garrison_never_attacks_and_counts_2_against_an_automatic_ds():
    assert_refused(facing({"GE-GarA": N, DEFENDER: TARGET}), "attack 0505", rule="19.3")
    weak, strong = (
        facing({"US-7": at(N, attack=n), GARRISON: TARGET}, "movement") for n in (19, 20)
    )
    assert_refused(weak, "attack 0505", rule="8.7.1")
    assert fate(declare(strong), GARRISON)[0] == "eliminated"


def bombarding(**setting):
    return facing({DEFENDER: N, "GE-I9": TARGET}, **FLEET | setting)


@pytest.mark.rule("19.4")
@pytest.mark.parametrize(("die", "result"), [(1, "Dis"), (5, "D1"), (6, "D1")])
def test_the_battleships_add_1_to_the_die_up_to_6(die, result):
    state = declare(bombarding(), f"roll {die}", support=["us-navy", "warspite"])
    assert announced(state) == "6 against 3 at 3:1, die +1"
    assert f"the result is {result}" in [event.text for event in state.events]
    assert state.warspite_uses == 1


@pytest.mark.rule("19.4")
def test_the_battleships_fire_twice_from_turn_8_and_only_with_naval_support():
    assert_refused(bombarding(), "attack 0505, support warspite", rule="19.4")
    for setting, available in (
        ({"turn": 7}, 0),
        ({"warspite_uses": 1}, 1),
        ({"warspite_uses": 2}, 0),
    ):
        state = play(bombarding(**setting), "attack 0505, support us-navy")
        assert len(targets(state, "support")) == available


@pytest.mark.rule("19.4")
def test_with_the_battleships_an_elite_defense_has_plus_3():
    state = skirmish("DR2", defender={"quality": "elite"}, **FLEET)
    state = play(state, "lead US-143, support us-navy, support warspite, roll 3")
    assert fate(state) == (TARGET, 2, "good")
    rules = [term.rule for event in state.events for term in event.trace]
    assert rules == ["11.2.4", "11.3", "19.4"]
