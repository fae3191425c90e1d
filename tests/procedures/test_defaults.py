"""The procedures on a plain state. Even columns stand half a hex higher than odd ones."""

import pickle
from fractions import Fraction

import pytest

from hexwar import UnknownName
from hexwar.procedures import ApplyResult, IfNeeded, RetreatStack, Route, TakeLosses, Then
from hexwar.testing import assert_refused, play
from tests.procedures.skirmish import Skirmish, Towns

GAME = Skirmish()


def position(phase="blue combat", markers=None, **units):
    return GAME.position(phase=phase, units=units, markers=markers or {})


def targets(state, verb):
    return {action.target for action in state.actions() if action.verb == verb}


def pushed(state, *steps):
    return state.push(*steps).settled()


def test_a_move_through_a_town_takes_it():
    state = position("blue movement", tank="0504", foot="0101", guard="0105")
    assert set(state.controlled("red")) == {"0404"}
    state = play(state, "select tank, step 0404")
    assert [event.text for event in state.events] == ["tank moves to 0404", "blue takes 0404"]
    state = play(state, "move 0403")
    assert set(state.controlled("blue")) == {"0404"}
    assert not state.controlled("red")


def test_a_unit_holds_the_place_in_which_it_is_set_up():
    state = position(markers={"blue_control": ["0404"]}, tank="0101", guard="0404")
    assert set(state.controlled("red")) == {"0404"}
    assert not Towns().settle(state).blue_control


def test_only_an_undisputed_zone_holds_a_place():
    class ByZones(Towns):
        by_zones = True

    assert set(ByZones().held(position(tank="0403", guard="0101"), "blue")) == {"0404"}
    assert not ByZones().held(position(tank="0403", guard="0405"), "blue")


def test_control_and_enemies_are_asked_of_a_real_side():
    state = position(tank="0101", guard="0505")
    assert (state.enemy("blue"), state.enemy("red")) == ("red", "blue")
    for question in (state.enemy, state.controlled, state.bonds):
        with pytest.raises(UnknownName):
            question("green")


def test_one_hex_is_always_in_reach_if_the_game_says_so():
    state = position(scout="0203", guard="0505")
    passage = state.passage(state.unit("scout"))
    assert "0202" not in Route(passage, "0203", 1)  # A hill costs 2.
    route = Route(passage, "0203", 1, one_hex=True)
    assert (route["0202"], route.path("0202")) == (Fraction(1), ("0203", "0202"))
    assert "0201" not in route


def test_an_attack_needs_an_enemy_in_contact_and_units_beside_it():
    state = position(tank="0302", foot="0304", scout="0101", guard="0303", militia="0505")
    assert targets(state, "attack") == {"0303"}
    assert_refused(state, "attack 0505", rule="3")
    state = play(state, "attack 0303")
    assert targets(state, "add") == {"tank", "foot"}
    assert_refused(state, "done", rule="3.1")
    assert_refused(state, "add scout", rule="3.1")


def test_a_retreat_keeps_out_of_zones_and_an_advance_follows():
    # 4 against 2 is 2:1, where a 4 is DR. The tank in 0302 has 0203 and 0403 in its zone.
    state = play(position(tank="0302", guard="0303"), "attack 0303, roll 4")
    assert state.player == "red"
    assert targets(state, "retreat") == {"0204", "0304", "0404"}
    state = play(state, "retreat 0304")
    assert state.player == "blue"
    assert play(state, "select tank").unit("tank").hex == "0303"


def test_a_stack_with_no_way_back_is_eliminated():
    # From the corner, 0102 is held and 0201 and 0202 lie in a zone.
    state = position(tank="0102", foot="0301", militia="0101")
    state = pushed(state, IfNeeded(RetreatStack(("militia",))))
    assert state.unit("militia").box == "eliminated"


def test_a_long_retreat_goes_straight_away():
    state = position(tank="0505", foot="0405", guard="0504", militia="0101")
    state = pushed(state, IfNeeded(RetreatStack(("militia",), length=2)))
    assert targets(state, "retreat") == {"0103", "0203", "0301", "0302"}


def test_losses_come_before_retreats_and_the_defender_goes_first():
    state = position(tank="0302", foot="0302", guard="0303", militia="0303")
    state = pushed(state, ApplyResult("0303", ("tank", "foot"), ("guard", "militia"), "A1/D1R"))
    assert (state.player, targets(state, "lose")) == ("red", {"guard", "militia"})
    state = state.apply("lose militia")
    assert (state.player, targets(state, "lose")) == ("blue", {"tank", "foot"})
    state = state.apply("lose tank")
    assert (state.unit("tank").steps, state.player) == (3, "red")
    assert targets(state, "retreat")


def test_attackers_that_retreat_do_not_advance():
    state = position(tank="0302", foot="0505", guard="0303", militia="0504")
    state = pushed(state, ApplyResult("0303", ("tank",), ("guard",), "AR/DE"))
    assert state.unit("guard").box == "eliminated"
    assert targets(state.apply("retreat 0301"), "attack") == {"0504"}


def test_a_named_side_picks_the_loss():
    state = position(tank="0302", foot="0302", guard="0303")
    assert pushed(state, TakeLosses(("tank", "foot"), 1, side="red")).player == "red"


def note(state, text):
    return state.log("9", text)


def test_a_function_waits_on_the_stack_as_a_value():
    step = Then(note, "later")
    assert pickle.loads(pickle.dumps(step)) == step == Then(note, "later")
    assert pushed(position(tank="0302", guard="0303"), step).events[-1].text == "later"
