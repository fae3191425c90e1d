"""Exact outcomes in games whose combats differ from Salerno's, each worked on paper."""

from fractions import Fraction as F

import pytest
from attrs import evolve

import hexwar
from hexwar.analysis import hex_taken, outcomes, outcomes_by_choice, steps_lost
from hexwar.testing import play

FIELD = hexwar.Sketch("0101-0909")


@pytest.mark.parametrize("seats", [2, 3])
def test_no_retreat_a_hidden_card_shifts_the_odds(seats):
    # The hex falls at 4 to 6 in the 2:1 column, and at a 6 two columns lower.
    holder = "allied" if seats == 2 else "us"
    state = hexwar.load("noretreat").position(
        map=FIELD,
        phase="german combat",
        options={"three-player": seats == 3},
        units={"GE-148": {"at": "0504", "strength": 6}, "US-92": "0505"},
        markers={"hands": {holder: [9]}, "targets": {"german": 1}},
    )
    state = state.apply("pass")  # No counterblow.
    assert len(state.seats) == seats
    script, taken = state.attack_script("0505", ["GE-148"]), hex_taken(state, "0505")
    assert outcomes(state, script).of(taken, steps_lost(state, "allied")) == {
        (False, 0): F(2, 6),
        (False, 1): F(1, 6),
        (True, 0): F(2, 6),
        (True, 1): F(1, 6),
    }
    assert outcomes(state, script, best={"german": taken}).chance(taken) == F(1, 6)


def eager(*verbs):
    """A policy that takes any action with one of these verbs."""
    return lambda view: next((action for action in view.actions() if action.verb in verbs), None)


def kasserine(defender, **others):
    """A German battalion of strength 6 is about to declare an attack on 0505."""
    units = {"GE-12-5": "0504", defender: "0505", **others}
    field = evolve(FIELD, hexes={"0502": "axis_supply", "0508": "allied_supply"})
    state = hexwar.load("kasserine").position(map=field, phase="axis declaration", units=units)
    return state, state.attack_script("0505", ["GE-12-5"])


def test_kasserine_a_declared_attack_meets_an_untried_unit():
    # Of 13 counters, 1 defends with 1 (6:1), 3 with 2 (3:1), 6 with 3 (2:1) and 3 with 4 (3:2).
    state, script = kasserine("FR-U1")
    ends = outcomes(state, script)
    assert ends.mean(steps_lost(state, "allied")) == F(1 * 6 + 3 * 5 + 6 * 4 + 3 * 3, 13 * 6)
    assert ends.of(lambda end: end.phase) == {"axis combat": 1}


def test_kasserine_the_defender_may_evade():
    state, script = kasserine("US-A-81RN")  # It evades at 1 to 4, and cannot survive 6:1.
    lost = steps_lost(state, "allied")
    assert outcomes(state, script).mean(lost) == 1
    assert outcomes(state, script, policy=eager("evade")).mean(lost) == F(2, 6)


def test_kasserine_aircraft_roll_to_arrive():
    # At 3:2 the defender loses a step at 1, 3 and 4. The dive bombers come at 1 to 4, and take 2
    # off the roll: then it does at all but a 4.
    state, script = kasserine("US-I-26", **{"GE-21PZ-HQ": "0503", "GE-6-3JU": "ready"})
    state = state.update("US-I-26", counter=evolve(state.unit("US-I-26").counter, defense=4))
    ends = outcomes(state, script, policy=eager("support"))
    assert ends.chance(steps_lost(state, "allied")) == F(4, 6) * F(5, 6) + F(2, 6) * F(3, 6)


def sicily(**attackers):
    """Americans are about to declare an attack on a regiment of 4 and 4, as efficient as they."""
    figures = {"attack": 4, "defense": 4, "efficiency": 6}
    units = {"GE-X": {"at": "0525", "like": "US-26", "side": "axis", "nation": "german", **figures}}
    units |= {id.replace("_", "-"): figures | unit for id, unit in attackers.items()}
    state = hexwar.load("sicily").position(
        map=hexwar.Sketch("0121-0929"), phase="allied declaration", units=units
    )
    return state, state.attack_script("0525", list(units)[1:])


def test_sicily_a_second_hex_rolls_for_coordination():
    # It passes at 1 to 6, for 2:1 and a loss at 1 to 5; or else it is 3:2, and a loss at 1 to 3.
    state, script = sicily(US_16={"at": "0524"}, US_18={"at": "0625"})
    expected = F(6, 10) * F(5, 10) + F(4, 10) * F(3, 10)
    assert outcomes(state, script).chance(steps_lost(state, "axis")) == expected


def test_sicily_a_counterattack_belongs_to_the_combat():
    # At 2:1 a 1 or a 2 is D1R. The reduced defender strikes back with 2 doubled (9.8.4), at 1:1 and
    # +1 for its efficiency: that costs its last step, and at a 1 an American step too.
    state, script = sicily(US_16={"at": "0524", "attack": 8})
    measures = steps_lost(state, "allied"), steps_lost(state, "axis")
    assert outcomes(state, script).of(*measures)[0, 1] == F(2, 10)
    ends = outcomes(state, script, policy={"axis": eager("attack")}).of(*measures)
    assert ends[0, 2] == F(2, 10) * F(9, 10)


def test_june6_each_pair_of_secret_modes_has_its_own_table():
    # 8 against 4 in the clear, at equal cohesion, is 2:1 and +2: the die gives rows 2 to 11, or up
    # to 8 for a probe against a stand (12.54). Only an assault on a stand reduces anybody there:
    # the attacker at 2 and 3, the defender at 8 to 11. A lone attacker takes any disorder (13.73),
    # and then cannot advance (13.41): that spoils the assault's 10 and 11 against a stand, and its
    # 2 to 7 against a retreat. A probe follows a retreat at 6 to 11.
    state = hexwar.load("june6").position(
        map=hexwar.Sketch("E1001-E3120"),
        turn=5,
        phase="maximum efficiency",
        units={
            "US-8/4": {"at": "E2005", "arrived": True},
            "GE-32/16LW": {"at": "E2006", "strength": 4, "cohesion": 5},
        },
        markers={"pool": ["US-4", "allied-ops"], "lead": "US-4"},
    )
    measures = hex_taken(state, "E2006"), steps_lost(state, "allied"), steps_lost(state, "german")
    table = outcomes_by_choice(state, state.attack_script("E2006", ["US-8/4"]))
    assert {modes: tuple(map(ends.mean, measures)) for modes, ends in table.items()} == {
        ("choose assault", "choose stand"): (0, F(2, 10), F(4, 10)),
        ("choose assault", "choose retreat"): (F(4, 10), 0, 0),
        ("choose probe", "choose stand"): (0, 0, 0),
        ("choose probe", "choose retreat"): (F(6, 10), 0, 0),
    }


def test_june6_a_combat_ends_before_the_next_declared_one():
    state = hexwar.load("june6").position(
        map=hexwar.Sketch("E1001-E3120"),
        turn=5,
        phase="maximum efficiency",
        units={
            "US-8/4": {"at": "E2005", "arrived": True},
            "US-12/4": {"at": "E2205", "arrived": True},
            "US-HQ/4": {"at": "E2103", "arrived": True},
            "GE-32/16LW": "E2006",
            "GE-31/16LW": "E2206",
        },
        markers={"pool": ["US-4", "allied-ops"], "lead": "US-4"},
    )
    state = play(state, "attack E2006, add US-8/4, done, attack E2206, add US-12/4, done")
    other = state.unit("GE-31/16LW")
    ends = outcomes(state, ["resolve E2006"])
    assert ends.of(lambda end: end.unit(other)) == {other: 1}
    assert ends.chance(hex_taken(state, "E2006")) > 0
