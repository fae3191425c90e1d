"""The helpers for example tests."""

import pytest

from hexwar.errors import HexwarError, IllegalAction
from hexwar.testing import assert_refused, play, position
from tests.core.toy import Toy


def contact(phase):
    return position(
        Toy(),
        f"""
        phase = "{phase}"
        [units]
        tank = "0302"
        guard = "0303"
        militia = "0505"
        """,
    )


def test_a_position_from_indented_lines():
    state = contact("blue combat")
    assert (state.phase, state.player) == ("blue combat", "blue")
    assert {u.id: u.hex for u in state.units} == {
        "tank": "0302",
        "guard": "0303",
        "militia": "0505",
    }


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("turn = ", "the position"), ("trun = 1", "trun"), ('units.tnak = "0101"', "tnak")],
)
def test_a_bad_position_names_its_fault(text, complaint):
    with pytest.raises(HexwarError, match=complaint):
        position(Toy(), text)


@pytest.mark.parametrize(("roll", "lost"), [(1, ["tank"]), (2, []), (6, ["guard"])])
def test_play_scripts_the_dice(roll, lost):
    state = play(contact("blue combat"), f"attack 0303, roll {roll}")
    assert [unit.id for unit in state.units.at("eliminated")] == lost


def test_forced_choices_may_be_named_or_left_out():
    state = contact("blue combat")
    spelled_out = play(state, "attack 0303, add tank", "done", "roll 2")
    assert spelled_out == play(state, "attack 0303, roll 2")


def test_play_waits_for_a_roll_and_takes_actions():
    state = contact("blue combat")
    assert play(state, state.actions()[0]).player == "chance"
    assert play(state) is state


def test_play_keeps_the_events_of_the_whole_script():
    state = play(contact("blue combat"), "attack 0303, roll 6, select militia, move 0504")
    assert [event.rule for event in state.events] == ["3.3", "3.3", "2"]


def test_play_raises_a_refusal():
    with pytest.raises(IllegalAction, match="not yours"):
        play(contact("blue movement"), "select guard")


def test_assert_refused_wants_a_refusal_under_that_rule():
    state = contact("blue movement")
    assert_refused(state, "select tank, step 0303", rule="2.4")
    with pytest.raises(AssertionError, match=r"'step 0303' is not refused under 2\.5, but.*2\.4"):
        assert_refused(state, "select tank, step 0303", rule="2.5")
    with pytest.raises(AssertionError, match="'step 0301' is allowed"):
        assert_refused(state, "select tank, step 0301", rule="2.4")


def test_assert_refused_is_not_satisfied_by_an_earlier_refusal():
    with pytest.raises(IllegalAction):
        assert_refused(contact("blue movement"), "select guard, select guard", rule="2.8")


def test_assert_refused_needs_an_action():
    with pytest.raises(ValueError, match="needs an action"):
        assert_refused(contact("blue movement"), rule="2")
