"""Italians and forts draw their strength from cups that run out."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from hexwar.testing import play
from tests.noretreat.positions import GAME, field, targets, until

FORTS = [1, 1, 1, 2, 2, 2, 2, 3, 3, 3]


def attacked(defender, others):
    units = {"US-3": "0504", defender: "0505", **others}
    return play(field("allied combat", units, targets={"allied": 1}), "attack 0505")


def strengths(state, unit):
    """The chance of each strength, at the draw for a unit."""
    chances = Counter()
    for action, chance in state.chances():
        chances[state.apply(action).unit(unit).strength] += chance
    return chances


@pytest.mark.rule("R21.2", "PB3.A")
@pytest.mark.parametrize(
    ("unit", "cup"),
    [
        ("IT-206", {1: 11, 2: 2}),
        ("IT-Napoli", {1: 4, 2: 5, 3: 4}),
        ("GE-Fort1", {1: 3, 2: 4, 3: 3}),
    ],
)
def test_the_full_cups(unit, cup):
    size = sum(cup.values())
    assert strengths(attacked(unit, {}), unit) == {s: Fraction(n, size) for s, n in cup.items()}


@pytest.mark.rule("R21.2", "PB3.A")
def test_a_strength_that_has_been_drawn_is_not_in_the_cup():
    drawn = {"at": "0101", "rolled": 2}
    state = attacked("IT-206", {"IT-18": drawn, "IT-Napoli": drawn})
    assert strengths(state, "IT-206") == {1: Fraction(11, 12), 2: Fraction(1, 12)}
    state = attacked("IT-206", {"IT-18": drawn, "IT-207": drawn})
    assert targets(state, "roll") == {"1", "2", "3", "4", "5"}


@pytest.mark.rule("R21.2")
@pytest.mark.parametrize(
    ("unit", "place", "rolled"), [("IT-206", "eliminated", 1), ("GE-Fort1", "pool", 0)]
)
def test_only_a_fort_goes_back_in_the_cup(unit, place, rolled):
    lost = play(attacked(unit, {}), "roll 1, roll 2").unit(unit)  # 4:1, DR, and it is static.
    assert (lost.place, lost.rolled) == (place, rolled)


@pytest.mark.rule("PB4.B")
def test_diadem_sets_up_all_ten_forts_of_the_cup():
    state = until(GAME.start("diadem"), "card draw")
    guesses = (state.view("allied").sample(Random(seed)) for seed in range(5))
    for each in (state, *guesses):
        assert sorted(unit.rolled for unit in each.units if unit.kind == "fort") == FORTS


@pytest.mark.rule("PB4.B")
def test_the_allies_see_the_first_five_forts_drawn_and_not_the_rest():
    state, witnesses = GAME.start("diadem"), []
    while state.chances():
        witnesses.append(state.step.seen_by(state))
        state = state.apply(state.actions()[0])
    assert witnesses == [None] * 5 + [("german",)] * 5
