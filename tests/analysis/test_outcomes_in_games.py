"""Exact outcomes in games whose combats differ from Salerno's, each worked on paper."""

from fractions import Fraction as F

import pytest

import hexwar
from hexwar.analysis import hex_taken, outcomes, steps_lost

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
