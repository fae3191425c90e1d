"""Asking for odds, and attacking in one call."""

from fractions import Fraction

import pytest

from hexwar import IllegalAction, Match, UnknownName
from hexwar.testing import play
from tests.salerno.attacks import COAST, NE, TARGET, N, S, announced, at, declare, facing
from tests.salerno.skirmish import skirmish

PAIR = {"GE-129": N, "US-1-142": TARGET}
ASSAULT = {"US-143": N, "US-191": N, "US-179": S, "US-36Art": N, "GE-I9": TARGET}
ATTACKERS = ["US-143", "US-191", "US-179"]


def attacked(state, *arguments, **choices):
    """The odds that `Match.attack` announces."""
    events = Match(state, auto_roll=False).attack(*arguments, **choices)
    return announced(state.replace(events=events))


def test_the_trace_gives_every_term_its_rule():
    state = facing(ASSAULT, hexes=COAST, hexsides={"river": "0504/0505"}, ready=["us-navy"], turn=8)
    support = ["US-36Art", "us-navy", "warspite"]
    odds = state.odds(TARGET, ATTACKERS, main="36 Inf", attach="US-191", support=support)
    assert [(term.stage, term.rule, term.value) for term in odds.trace] == [
        ("attack", "8.3", 6),
        ("attack", "9.8", 2),
        ("attack", "8.4.1", 3),
        ("defense", "8.3", 3),
        ("ratio", "8.3", 0),
        ("shift", "9.5.1", 1),
        ("shift", "9.6", 1),
        ("drm", "19.4", 1),
    ]
    assert str(odds) == "11 against 3 at 5:1, die +1"
    sixth = Fraction(1, 6)
    assert odds.outcomes == {**dict.fromkeys(["DRX", "A1/D1", "D1", "DR4"], sixth), "DS": 2 * sixth}


def test_the_trace_shows_doubling_and_the_strength_limit():
    state = facing(
        {"GE-129": at(N, attack=9), "BR-138": TARGET, "BR-139": TARGET}, hexes={TARGET: "hill"}
    )
    terms = [term for term in state.odds(TARGET, "GE-129").trace if term.stage == "defense"]
    assert [(term.rule, term.value) for term in terms] == [("9.8", 14), ("9.8", 14), ("8.4.5", -8)]


@pytest.mark.parametrize(
    ("choices", "odds"),
    [
        ({}, "12 against 3 at 5:1"),
        ({"attach": ""}, "9 against 3 at 4:1"),
        ({"main": "45 Inf"}, "11 against 3 at 3:1"),
        ({"main": "US-179"}, "11 against 3 at 3:1"),
        ({"support": "US-36Art"}, "12 against 3 at 6:1"),
        ({"support": ["us-navy", "warspite"]}, "12 against 3 at 6:1, die +1"),
        ({"support": ["warspite", "us-navy"]}, "12 against 3 at 6:1, die +1"),
    ],
)
def test_an_attack_is_fought_at_the_odds_that_were_quoted(choices, odds):
    state = facing(ASSAULT, hexes=COAST, ready=["us-navy"], turn=8)
    assert str(state.odds(TARGET, ATTACKERS, **choices)) == odds
    assert attacked(state, TARGET, ATTACKERS, **choices) == odds


@pytest.mark.parametrize("hex", ["0505", "505", 505])
def test_a_hex_and_a_lone_attacker_may_be_named_in_any_way(hex):
    state = facing(PAIR)
    unit = state.units["GE-129"]
    for attackers in ("GE-129", unit, ["GE-129"], (unit,)):
        assert str(state.odds(hex, attackers)) == "6 against 2 at 3:1"
        assert str(state.attack_script(hex, attackers)[0]) == "attack 0505"
        assert attacked(state, hex, attackers) == "6 against 2 at 3:1"


@pytest.mark.parametrize(
    ("hex", "attackers", "choices", "rule"),
    [
        (TARGET, [], {}, "8.1"),
        (NE, ATTACKERS, {}, "8.1"),
        (TARGET, ["US-36Art"], {}, "17.7"),
        (TARGET, ATTACKERS, {"attach": "US-179"}, "8.4.3"),
        (TARGET, ATTACKERS, {"support": "us-air"}, "9.4"),
        (TARGET, ATTACKERS, {"support": "warspite"}, "19.4"),
    ],
)
def test_a_forbidden_attack_is_refused_with_its_rule(hex, attackers, choices, rule):
    match = Match(facing(ASSAULT))
    for ask in (match.state.odds, match.attack):
        with pytest.raises(IllegalAction) as refusal:
            ask(hex, attackers, **choices)
        assert refusal.value.rule == rule
    assert not match.history


@pytest.mark.parametrize(
    ("choices", "nearest"),
    [
        ({"main": "36 inf"}, "36 Inf"),
        ({"attach": "US191"}, "US-191"),
        ({"support": "usair"}, "us-air"),
    ],
)
def test_a_misspelt_choice_is_answered_with_the_nearest(choices, nearest):
    with pytest.raises(UnknownName, match=f"did you mean '{nearest}'"):
        facing(ASSAULT).odds(TARGET, ATTACKERS, **choices)


@pytest.mark.parametrize("help_", [{"GE-129": S}, {"GE-14Pz": N}])
def test_odds_that_are_too_low_are_never_made_up_with_what_was_not_named(help_):
    match = Match(facing({"GE-II9": N, "BR-138": TARGET, **help_}))
    assert match.state.odds(TARGET, "GE-II9").refusal.rule == "8.6.1"
    with pytest.raises(IllegalAction, match=r"8\.6\.1"):
        match.attack(TARGET, "GE-II9")
    assert not match.history


def test_an_attack_is_rolled_unless_the_defender_has_a_choice_first():
    assert "10.1" in [event.rule for event in Match(facing(PAIR), seed=1).attack(TARGET, "GE-129")]
    match = Match(facing(PAIR, ready=["us-air"]), seed=1)
    match.attack(TARGET, "GE-129")
    assert (match.state.player, match.state.step.rule) == ("allied", "9.4")


def test_in_the_movement_phase_an_attack_is_an_automatic_ds():
    strong = facing(PAIR | {"GE-129": at(N, attack=20)}, "movement")
    assert attacked(strong, TARGET, "GE-129") == "20 against 2 at 10:1"
    with pytest.raises(IllegalAction, match=r"8\.7\.1"):
        Match(facing(PAIR, "movement")).attack(TARGET, "GE-129")


def test_the_main_assault_force_is_chosen_for_a_garrison_that_fights():
    state = facing({"US-143": at(N, attack=4), "US-1Rgr": S, "GE-GarC": TARGET})
    assert str(state.odds(TARGET, ["US-143", "US-1Rgr"])) == "4 against 2 at 3:1"
    assert announced(declare(state, "roll 6")) == "4 against 2 at 3:1"


def test_a_garrison_that_is_yet_to_be_rolled_forbids_no_attack():
    state = facing({"US-1-142": N, "GE-71": TARGET, "GE-GarC": TARGET})
    odds = state.odds(TARGET, "US-1-142")
    assert (str(odds), odds.refusal) == ("2 against 8 at 1:3", None)
    assert announced(declare(state, "roll 6")) == str(odds)


def test_there_are_no_odds_against_units_that_have_just_retreated():
    state = facing({"GE-129": N, "US-143": at(TARGET, retreated=True)})
    with pytest.raises(IllegalAction, match="attacked already"):
        state.odds(TARGET, "GE-129")


def test_an_advancing_stack_has_the_odds_of_a_breakthrough():
    state = skirmish("D1", {"US-1-142": S, "GE-14Pz": "0502"}, defender={"steps": 1})
    state = play(state, "select GE-129, step 0505")
    assert str(state.odds(S, "GE-129")) == attacked(state, S, "GE-129") == "6 against 2 at 3:1"
    with pytest.raises(IllegalAction, match=r"15\.2\.7"):
        state.odds(S, "GE-129", support="GE-14Pz")
