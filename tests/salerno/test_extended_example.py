"""The rulebook's extended example of turn 1, with its dice.

Where only a picture shows a hex, the test takes one that fits the text.
"""

import pytest

from hexwar.testing import assert_refused, play


def places(state, *ids):
    return [state.units[id].place for id in ids]


def said(state, rule):
    return [event.text for event in state.events if event.rule == rule]


@pytest.fixture(scope="module")
def salerno_taken(game):
    state = play(
        game.start("avalanche"),
        "attack 2407, roll 3, select US-1Rgr, add US-3Rgr, advance 2406, done",
        "attack 2607, roll 4, select BR-2Cdo, add BR-41Cdo",
    )
    return play(
        state,
        "attack 2707, main Commandos, roll 6, roll 3",
        "lead GE-GarC, roll 2, choose costly failure, advance 2707",
    )


@pytest.fixture(scope="module")
def ashore(salerno_taken):
    return play(
        salerno_taken,
        "attack 2710, roll 3",
        "attack 2711, roll 5, select BR-169, add BR-2-5Q, advance 2811",
        "attack 2712, roll 3, select BR-167, add BR-Greys, advance 2813, done",
        "attack 2616, roll 6, select US-142, add US-1-142, advance 2715",
        "attack 2617, roll 4, select US-141, advance 2717, done",
    )


@pytest.fixture(scope="module")
def germans_moved(ashore):
    return play(
        ashore,
        "place N1, place S2",
        "select GE-HGAA, move 2605",
        "select GE-III2, move 3113, select GE-16Art, move 3113",
        "select GE-I3FJ, truck GE-I3FJ, move 3213",
        "select GE-IIa2, move 2815, select GE-I79, add GE-IIb2, move 2816",
        "end",
    )


@pytest.fixture(scope="module")
def americans_driven_back(germans_moved):
    attackers = ["GE-IIa2", "GE-I79", "GE-IIb2"]
    return play(
        germans_moved,
        *germans_moved.attack_script("2715", attackers, support=["GE-16Art"]),
        "support us-air, roll 4",
        "lead US-1-142, support us-navy, done, roll 2, retreat 2616",
    )


@pytest.fixture(scope="module")
def beach_overrun(americans_driven_back):
    return play(
        americans_driven_back,
        "select GE-IIa2, step 2715, add GE-I79, attack 2616, main 16 Pz, roll 1",
        "lose US-BH531R, lose GE-IIa2",
        "select GE-IIb2, advance 2815",
    )


@pytest.fixture(scope="module")
def allied_turn(beach_overrun):
    state = beach_overrun
    if state.phase == "german combat":
        state = play(state, "end")
    return play(state, "resupply GE-16Art")


@pytest.fixture(scope="module")
def allies_moved(allied_turn):
    return play(
        allied_turn,
        "select BR-169, add BR-2-5Q, move 2911",
        "select BR-167, add BR-Greys, move 2912, select BR-7OB, move 2912",
        "select US-141, move 2716, select US-2-141, move 2716",
        "select US-36Art, move 2617, select US-191, move 2716, select US-645, move 2716",
    )


@pytest.fixture(scope="module")
def battipaglia_held(allies_moved):
    state = play(allies_moved, "end")
    division = ["BR-169", "BR-2-5Q", "BR-167", "BR-7OB", "BR-Greys"]
    return play(
        state,
        *state.attack_script(
            "3012", division, main="56 Inf", attach="BR-Greys", support=["cw-air"]
        ),
        "roll 3, lead GE-II64, support GE-16Art, done, roll 3, choose costly hold",
    )


@pytest.mark.rule("24.2.4", "19.3")
def test_the_commandos_take_salerno_at_three_to_one(salerno_taken):
    assert said(salerno_taken, "8.3") == ["attack on 2707: 4 against 2 at 3:1"]
    assert said(salerno_taken, "10.1") == ["the result is DR2"]
    assert places(salerno_taken, "BR-2Cdo", "BR-41Cdo", "GE-GarC") == ["2707", "2707", "eliminated"]
    assert places(salerno_taken, "US-1Rgr", "US-3Rgr", "US-4Rgr") == ["2406", "2406", "2407"]


@pytest.mark.rule("24.1", "24.2.3")
def test_the_landings_lead_straight_to_the_german_turn(ashore):
    assert ashore.phase == "german initial"
    assert places(ashore, "BR-128", "BR-169", "US-142", "US-2-141") == [
        "2710",
        "2811",
        "2715",
        "2617",
    ]
    assert ashore.units["BR-128"].losses == 0


@pytest.mark.rule("24.3", "5.8", "17.3")
def test_the_trucks_reach_eboli_and_the_guns_stay_in_order(germans_moved):
    assert places(germans_moved, "GE-I3FJ", "GE-HGAA") == ["3213", "2605"]
    assert germans_moved.units["GE-16Art"].good_order


@pytest.mark.rule("9.4", "11.3", "12.1.5")
def test_the_142nd_fails_to_stand_and_stops_on_its_beach(americans_driven_back):
    state = americans_driven_back
    assert said(state, "8.3") == ["attack on 2715: 10 against 6 at 3:1"]
    assert said(state, "11.2.1") == ["determined defense at 3: failure"]
    assert places(state, "US-142", "US-1-142") == ["2616", "2616"]
    assert not state.units["US-142"].good_order
    assert state.ready == {"cw-air", "cw-navy"}


@pytest.mark.rule("15.2.3", "15.3", "18.1.3")
def test_the_breakthrough_destroys_red_beach_by_an_exchange(beach_overrun):
    assert said(beach_overrun, "8.3") == ["attack on 2616: 7 against 5 at 3:1"]
    assert said(beach_overrun, "10.1") == ["the result is EX"]
    assert places(beach_overrun, "US-BH531R", "GE-IIa2", "GE-I79") == ["eliminated", "2715", "2715"]
    assert beach_overrun.units["GE-IIa2"].losses == 1


@pytest.mark.rule("17.5")
def test_the_germans_spend_one_of_three_supply_points(allied_turn):
    assert allied_turn.supply_points["german"] == 2
    assert not allied_turn.units["GE-16Art"].fired
    assert not allied_turn.units["GE-I3FJ"].trucked


@pytest.mark.rule("18.4.4", "24.4.2")
def test_one_american_beach_lands_three_points_and_no_more(allies_moved):
    assert allies_moved.units["US-191"].half_effective
    assert_refused(allies_moved, "select US-143, move 2617", rule="18.4.4")


@pytest.mark.rule("8.4.3", "11.4.3")
def test_battipaglia_holds_at_the_cost_of_a_step(battipaglia_held):
    assert said(battipaglia_held, "8.3") == ["attack on 3012: 13 against 6 at 3:1"]
    assert said(battipaglia_held, "11.2.1") == ["determined defense at 5: partial or costly hold"]
    assert (battipaglia_held.units["GE-II64"].hex, battipaglia_held.units["GE-II64"].losses) == (
        "3012",
        1,
    )


@pytest.mark.rule("18.4.2", "13.4")
def test_the_36th_division_drives_the_panzers_off_and_rallies(battipaglia_held):
    state = battipaglia_held
    attackers = ["US-141", "US-2-141", "US-191", "US-645"]
    state = play(
        state,
        *state.attack_script(
            "2715", attackers, main="36 Inf", attach="US-191", support=["US-36Art"]
        ),
        "roll 6, lose GE-I79, lose US-2-141, pass",
    )
    assert said(state, "8.3") == ["attack on 2715: 9 against 5 at 2:1"]
    assert said(state, "10.1") == ["the result is A1/D1"]
    while state.player == "german":
        state = state.apply(state.actions()[0])
    assert state.board.grid.distance("2715", state.units["GE-IIa2"].hex) == 2
    state = play(state, "done")
    if state.phase == "allied combat":
        state = play(state, "end")
    assert (state.turn, state.phase) == (2, "weather")
    assert state.units["US-142"].good_order
    assert state.units["US-36Art"].fired
    assert all(unit.supplied and not unit.half_effective for unit in state.units.of("allied"))
