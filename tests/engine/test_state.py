import copy
import pickle
from fractions import Fraction
from random import Random

import networkx as nx
import pytest
from attrs import frozen
from attrs.exceptions import FrozenInstanceError

from hexwar import CHANCE, Action, IllegalAction, MissingRules, PluginError, Result, UnknownName
from hexwar.engine import Decision, Phase
from hexwar.rules import RuleList
from hexwar.testing import assert_refused, play
from tests.core.toy import Toy

TOY = Toy()
ORDERS = "draw boost, choose dig"


def position(phase, turn=1, **units):
    return TOY.position(turn=turn, phase=phase, units=units)


def notation(state):
    return [str(action) for action in state.actions()]


@pytest.fixture
def duel():
    return position("blue combat", tank="0302", guard="0303")


def test_apply_leaves_the_old_state_as_it_was():
    before = position("blue movement", tank="0101")
    after = play(before, "select tank, move 0301")
    assert (before.units["tank"].hex, after.units["tank"].hex) == ("0101", "0301")
    assert notation(before) == ["select tank", "end"]


def test_states_units_and_markers_cannot_be_changed(duel):
    with pytest.raises(FrozenInstanceError):
        duel.turn = 2
    with pytest.raises(FrozenInstanceError):
        duel.units["tank"].hex = "0101"
    with pytest.raises(TypeError, match="cannot change"):
        duel.losses["red"] = 1
    with pytest.raises(TypeError, match="has no field turns"):
        duel.replace(turns=2)


@pytest.mark.parametrize("clone", [lambda s: pickle.loads(pickle.dumps(s)), copy.deepcopy])
def test_a_copy_made_in_mid_combat_is_equal_and_plays_on(duel, clone):
    state = duel.apply("attack 0303")
    twin = clone(state)
    assert twin == state
    assert hash(twin) == hash(state)
    assert twin.apply("roll 6").units["guard"].box == "eliminated"


def test_the_way_to_a_state_counts_for_neither_equality_nor_hash():
    start = position("blue movement", tank="0101", foot="0505")
    one = play(start, "select tank, move 0301, select foot, move 0504")
    other = play(start, "select foot, move 0504, select tank, move 0301")
    assert one.events != other.events
    assert len({one, other, start}) == 2


def test_caches_are_not_pickled(duel):
    before = pickle.dumps(duel)
    duel.reach("tank"), duel.graph("tank"), duel.actions()
    assert pickle.dumps(duel) == before


def test_a_plugins_state_prints_briefly(duel):
    assert repr(duel) == "<toy raid: turn 1, blue combat>"


def test_forced_choices_are_made_at_once(duel):
    state = duel.apply("attack 0303")
    assert state.forced == (Action("add", "tank"), Action("done"))
    assert state.player == CHANCE
    assert state.chances() == tuple((Action("roll", n), Fraction(1, 6)) for n in "123456")


def test_a_forced_choice_waits_if_it_is_secret():
    state = position("orders", tank="0101").apply("draw bluff")
    assert (state.player, notation(state)) == ("red", ["choose rest"])


def test_a_script_may_name_forced_choices_or_leave_them_out(duel):
    assert play(duel, "attack 0303, add tank, done, roll 6") == play(duel, "attack 0303, roll 6")
    assert play(duel.apply("attack 0303"), "done, roll 6") == play(duel, "attack 0303, roll 6")


def test_a_phase_is_skipped_unless_its_condition_holds():
    assert TOY.start("raid").phase == "orders"
    assert TOY.start("raid", options={"open": True}).phase == "blue movement"


def test_the_turn_follows_the_sequence_and_the_game_ends():
    last = position("red movement", turn=2, guard="0403")
    assert position("red movement", guard="0403").apply("end").turn == 2
    assert last.result is None
    assert last.apply("end").result == Result(None, "draw")
    won = play(last, "select guard, move 0404")
    assert (won.result.winner, won.player, won.actions(), won.chances()) == ("red", None, (), ())
    with pytest.raises(IllegalAction, match="the game is over"):
        won.apply("end")


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("select guard", "2.8"),
        ("select tank, done, select tank", "2.6"),
        ("select tank, move 0303", "2.4"),
        ("select foot, move 0104", "2.1"),
        ("select tank, move 0505", "2"),
        ("attack 0303", "2"),
        ("end now", "2"),
    ],
)
def test_a_refusal_names_its_rule(script, rule):
    state = position("blue movement", tank="0401", foot="0103", guard="0303")
    assert_refused(state, script, rule=rule)


def test_a_move_that_a_zone_cuts_short_is_refused_under_the_zones_rule():
    state = position("blue movement", foot="0302", guard="0203")
    assert_refused(state, "select foot, move 0304", rule="2.5")


def test_assert_refused_fails_for_a_legal_action_and_for_another_rule(duel):
    with pytest.raises(AssertionError, match="is allowed"):
        assert_refused(duel, "end", rule="3")
    with pytest.raises(AssertionError, match="not refused under 9"):
        assert_refused(duel, "roll 1", rule="9")


def test_notation_is_forgiving_and_a_misspelling_names_the_nearest_match():
    state = position("blue movement", tank="0101")
    assert state.apply(" Select  tank ").apply("move 301").units["tank"].hex == "0301"
    with pytest.raises(IllegalAction, match="did you mean 'tank'"):
        state.apply("select tnak")
    with pytest.raises(TypeError, match="expected an Action"):
        state.apply(3)


def test_questions_about_movement():
    state = position("blue movement", scout="0101")
    half = Fraction(1, 2)
    assert state.reach("scout") == {"0201": half, "0301": 1, "0401": 3 * half}
    assert state.path("scout", "401") == ("0101", "0201", "0301", "0401")
    assert state.path("scout", "0102") is None
    assert nx.is_frozen(state.graph("scout"))
    assert state.graph("scout")["0101"]["0102"]["cost"] == 2


def test_the_defender_chooses_a_retreat_and_can_play_each_path(duel):
    # The tank's zone covers 0203 and 0403, so the guard leaves by 0204, 0304 or 0404.
    state = play(duel, "attack 0303, roll 4")
    assert state.player == "red"
    ends = {action.target for action in state.actions() if action.verb == "retreat"}
    assert ends == {"0103", "0205", "0305", "0405", "0504", "0503"}
    for by in ("0204", "0304"):
        after = play(state, f"step {by}, retreat 0205")
        assert after.events[0].text == f"retreat by 0303 {by} 0205"
    assert_refused(state, "step 0404, retreat 0205", rule="3.4")


def test_the_owner_chooses_what_an_overstacked_hex_loses():
    state = position("blue movement", tank="0101", foot="0101", scout="0101").apply("end")
    assert notation(state) == ["eliminate tank", "eliminate foot", "eliminate scout"]
    assert [unit.id for unit in state.apply("eliminate foot").units.at("0101")] == ["tank", "scout"]


def test_a_view_holds_its_own_secret_and_not_the_other():
    state = play(TOY.start("raid"), ORDERS)
    blue, red = state.view("blue"), state.view("red")
    assert (blue.known.card, blue.known.plan) == ("boost", "?")
    assert [event.text for event in red.events] == ["red will dig"]
    assert (blue.actions(), red.actions()) == (state.actions(), ())
    assert (red.known.trail, red.known.forced) == (None, ())


def test_views_are_equal_where_only_the_other_secret_differs():
    one, other = (play(TOY.start("raid"), f"draw boost, choose {p}") for p in ("dig", "rest"))
    assert len({one.view("blue"), other.view("blue")}) == 1
    assert one.view("red") != other.view("red")


def test_a_sample_draws_the_secrets_afresh():
    view = play(TOY.start("raid"), ORDERS).view("blue")
    samples = [view.sample(Random(seed)) for seed in range(20)]
    assert {(s.card, s.plan) for s in samples} == {("boost", "dig"), ("boost", "rest")}
    assert all(sample.view("blue") == view for sample in samples)


def test_an_unknown_seat_names_the_nearest(duel):
    with pytest.raises(UnknownName, match="did you mean 'blue'"):
        duel.view("bleu")


@frozen
class Stuck(Decision):
    rule = "9"
    prompt = "do the impossible"

    def offers(self, state):
        return []


def test_a_dead_end_is_the_plugins_fault():
    sequence = RuleList(Phase("limbo", "9", lambda state: state.push(Stuck()), "blue"))
    with pytest.raises(PluginError, match="dead end in the limbo phase"):
        TOY.variant("stuck", sequence=sequence).position()


def test_a_question_that_a_game_has_no_rules_for(duel):
    for question in (duel.supply, duel.controlled):
        with pytest.raises(MissingRules, match="toy has no"):
            question("blue")
