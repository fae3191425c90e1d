"""The reconstructed combat."""

from fractions import Fraction

import pytest

import hexwar
from hexwar.board import cost_rule
from hexwar.testing import play
from tests.noretreat.positions import GAME, field, shifts, targets

FRONT = {"US-3": "0504", "US-45": "0504", "GE-94": {"at": "0505", "strength": 4}}
ATTACK = "attack 0505, add US-3, add US-45, done"


def fight(units=FRONT, phase="allied combat", **rest):
    return field(phase, units, **{"targets": {"allied": 2}, **rest})


@pytest.mark.rule("R13.2", "R24.2")
@pytest.mark.parametrize(
    ("weather", "cost", "shift"), [("clear", Fraction(1, 2), []), ("mud", 1, [("R24.2", -1)])]
)
def test_a_road_costs_half_a_point_but_in_mud(weather, cost, shift):
    state = fight(
        {**FRONT, "US-36": "0101"},
        hexes={"0102": "mountain"},
        hexsides={"road": "0101/0102"},
        weather=weather,
    )
    assert state.reach("US-36")["0102"] == cost
    assert shifts(state.odds("0505", "US-3")) == shift


@pytest.mark.rule("R14.3", "R14.7")
@pytest.mark.parametrize(
    ("strength", "script", "steps", "hex"),
    [
        (8, "roll 1, lose US-3", [1, 2, 2], "0505"),
        (4, "roll 1", [2, 2, 2], "0505"),
        (4, "roll 3, lose US-45", [2, 1, 1], "0505"),
        (4, "roll 4, retreat 0507", [2, 2, 2], "0507"),
        (4, "roll 6, retreat 0507", [2, 2, 1], "0507"),
        (2, "roll 6, retreat 0507", [2, 2, 1], "0507"),
    ],
)
def test_results(strength, script, steps, hex):
    state = play(fight({**FRONT, "GE-94": {"at": "0505", "strength": strength}}), ATTACK, script)
    assert ([unit.steps for unit in state.units], state.unit("GE-94").hex) == (steps, hex)


@pytest.mark.rule("R14.4", "R2.13", "R14.6.10", "R12.2")
def test_shifts():
    units = {**FRONT, "BR-5": {"at": "0504", "out_of_supply": True}}
    state = fight(
        units,
        hexes={"0505": "mountain city", "0101": "airfield"},
        hexsides={"river": "0504/0505"},
        allied_control=["0101"],
    )
    assert shifts(state.odds("0505", ["US-3", "BR-5"])) == [
        ("R14.4", -2),
        ("R14.4", -1),
        ("R2.13", 1),
        ("R12.2", -1),
        ("R14.6.10", -1),
    ]


@pytest.mark.rule("R14.6.2", "R14.5")
def test_a_shock_marker_and_each_sides_card_shift_the_odds():
    match = hexwar.Match(
        fight(shocks={"allied": 1}, hands={"allied": [1], "german": [5]}), auto_roll=False
    )
    match.apply("pass")
    match.attack("0505", ["US-3", "US-45"], support=["shock"])
    events = match.script(["play 1", "pass", "play 5", "roll 1"])
    assert any("at 4:1" in event.text for event in events)
    assert match.state.shocks == {"allied": 0}


@pytest.mark.rule("R14.1", "R22.1")
def test_a_unit_attacks_once_and_each_attack_needs_a_target_marker():
    units = {**FRONT, "GE-65": "0503", "US-36": "0502"}
    assert targets(play(fight(units), ATTACK, "roll 1, attack 0503"), "add") == set()
    assert play(fight(units, targets={"allied": 1}), ATTACK, "roll 1").phase == "german movement"
    with pytest.raises(hexwar.IllegalAction, match="could not step"):
        fight(units).odds("0505", "US-36")


@pytest.mark.rule("R14.8")
def test_a_counterblow_forces_an_attack_that_ignores_terrain():
    state = fight(hexes={"0505": "mountain"}, hands={"german": [1]}, targets={})
    state = play(state, "counterblow 0505, discard 1")
    assert {action.verb for action in state.actions()} == {"add"}
    state = play(state, "add US-3, add US-45, done, roll 4, retreat 0507")
    assert state.phase == "german movement"


@pytest.mark.rule("R14.9", "R14.10")
def test_a_unit_with_no_retreat_loses_a_step_and_the_victors_may_enter_an_emptied_hex():
    ringed = fight({**FRONT, "US-36": "0506"})
    held = play(ringed, ATTACK, "roll 4").unit("GE-94")  # 2:1, DR
    assert (held.hex, held.steps) == ("0505", 1)
    state = play(ringed, ATTACK, "roll 6, select US-45")  # 2:1, DL
    assert (state.unit("GE-94").place, state.unit("US-45").hex) == ("eliminated", "0505")


@cost_rule("H1", "nobody enters a marsh")
def no_marsh(step, cost):
    return None if step.ground.terrain == "marsh" else cost


def test_terrain_that_stops_a_move_stops_a_retreat_and_an_advance():
    game = GAME.variant("dry feet", cost_rules=GAME.cost_rules.adding(no_marsh))
    state = game.position(
        scenario="standard",
        map=hexwar.Sketch("0101-1212", {"0505": "marsh", "0507": "marsh"}, {}),
        turn=2,
        phase="allied combat",
        units=FRONT,
        markers={"targets": {"allied": 2}},
    )
    state = play(state, ATTACK, "roll 5")  # 3:2 for the marsh, DR
    assert "0507" not in targets(state, "retreat")
    assert play(state, "retreat 0407").phase == "german movement"


@pytest.mark.rule("R21.2")
def test_untried_units_are_rolled_for_when_they_fight():
    fort = {"at": "0505", "rolled": 3, "hidden": True}
    state = fight({"US-3": "0504", "US-45": "0504", "IT-Napoli": "0505", "GE-Fort1": fort})
    assert state.view("allied").units["GE-Fort1"].rolled == 0
    state = play(state, ATTACK, "roll 1")
    assert [unit.strength for unit in state.units.at("0505")] == [3, 1]


@pytest.mark.rule("R15.1", "R16.1")
def test_armor_fights_again_and_idle_units_move_half_in_an_offensive():
    units = {
        **FRONT,
        "US-1Armd": {"at": "0504", "fought": True},
        "US-36": "0101",
        "US-34": {"at": "0101", "moved": True},
    }
    state = fight(units, "allied second combat", week=1)
    assert play(state, "attack 0505").attack.attackers == ("US-1Armd",)
    state = play(state, "end")
    assert (targets(state, "select"), state.allowance(state.unit("US-36"))) == ({"US-36"}, 3)
    assert fight(units, "allied second combat").phase == "german movement"
