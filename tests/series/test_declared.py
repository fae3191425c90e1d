"""The family's steps, on the toy's map. Even columns stand half a hex higher than odd ones."""

from fractions import Fraction

import pytest

from hexwar import PositionError, UnknownName
from hexwar.combat import Stage, Term
from hexwar.mechanics import Bar
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar.series import Effect, Route, capped_support, effects, lose_step
from hexwar.testing import assert_refused, play
from tests.core.toy.series import Advance, Losses, Retreat, Reveal, SeriesToy, Support

TOY = SeriesToy()


def position(phase="blue movement", markers=None, **units):
    return TOY.position(phase=phase, units=units, markers=markers or {})


def notation(state):
    return [str(action) for action in state.actions()]


def targets(state, verb):
    return {action.target for action in state.actions() if action.verb == verb}


def places(state, *units):
    return [state.unit(unit).place for unit in units]


def test_a_unit_moves_once_in_a_phase():
    state = play(position(tank="0101", foot="0105", guard="0505"), "select tank, move 0301")
    assert_refused(state, "select tank", rule="2")
    assert_refused(state, "select guard", rule="2")
    assert state.unit("tank").moved
    assert not play(state, "end").unit("tank").moved


def test_a_stack_goes_at_the_pace_of_its_slowest():
    # The road gives out in 0401 after 1 1/2 points, and 0501 costs one more.
    state = play(position(tank="0101", foot="0101", guard="0105"), "select tank")
    assert "0501" in targets(state, "move")
    stack = play(state, "add foot")
    assert_refused(stack, "move 0501", rule="2")
    assert places(play(stack, "move 0401"), "tank", "foot") == ["0401", "0401"]


def test_a_dropped_unit_stays_and_frees_the_others():
    state = position(tank="0101", foot="0101", scout="0305", guard="0105")
    state = play(state, "select tank, add foot, step 0201, drop foot, move 0501")
    assert places(state, "tank", "foot") == ["0501", "0201"]
    assert notation(state) == ["select scout", "end"]


def test_a_stack_is_made_up_before_it_moves_and_as_the_game_allows():
    state = play(position(foot="0101", scout="0101", tank="0201", guard="0505"), "select foot")
    assert_refused(state, "add scout", rule="2.6")
    assert not targets(play(state, "step 0201"), "add")


def test_a_step_into_a_zone_ends_the_move():
    state = play(position(tank="0301", foot="0105", guard="0303"), "select tank, step 0302")
    assert notation(state) == ["select foot", "end"]


def test_a_route_passes_through_the_places_where_it_may_not_end():
    state = position(tank="0101", guard="0505")
    route = Route(state.passage(state.unit("tank")), "0101", 1, Bar("2.7", "it is full", ["0201"]))
    assert route == {"0301": 1}
    assert (route.path("0301"), route.steps()) == (("0101", "0201", "0301"), ["0201"])
    assert [route.refusal(place).rule for place in ("0201", "0401")] == ["2.7", "2"]


@pytest.fixture
def front():
    """The tank touches both red units, and each other blue unit touches one."""
    units = {"tank": "0302", "foot": "0304", "scout": "0301", "guard": "0303", "militia": "0402"}
    return position("blue declaration", **units)


def test_a_unit_and_a_hex_are_in_one_attack_at_most(front):
    state = play(front, "attack 0303, add tank, done")
    assert state.attack_on("0303").attackers == ("tank",)
    assert state.hex_markers() == {"0303": ("attack",)}
    assert_refused(state, "attack 0303", rule="3")
    # With the tank busy, the foot is all that is left to attack 0303.
    state = play(front, "attack 0402, add tank, done, attack 0303")
    assert state.attack_on("0303").attackers == ("foot",)


def test_the_game_says_who_may_attack(front):
    state = front.update("tank", "foot", out_of_supply=True)
    assert_refused(state, "attack 0303", rule="3.1")


def test_an_incomplete_attack_can_be_given_up_for_the_phase(front):
    state = play(front, "attack 0402, add scout")
    assert_refused(state, "done", rule="3.2")
    assert notation(play(state, "pass")) == ["attack 0303", "end"]


@pytest.fixture
def declared(front):
    return play(front, "attack 0402, add tank, done, attack 0303")


def test_the_defender_tries_once_to_evade_each_attack(declared):
    assert (declared.player, targets(declared, "evade")) == ("red", {"0303", "0402"})
    assert notation(play(declared, "evade 0303")) == ["evade 0402", "pass"]
    assert_refused(declared.fortify("0303", "red", "5"), "evade 0303", rule="3.5")


def test_the_attacker_fights_in_any_order(declared):
    state = play(declared, "pass")
    assert (state.player, targets(state, "resolve")) == ("blue", {"0303", "0402"})
    state = play(state, "resolve 0303, roll 1")
    assert state.events[0].text == "the attack on 0303 is fought"
    assert (state.step.attack.hexes, state.attacks) == (("0402",), ())


def test_each_source_of_support_is_committed_once(front):
    state = play(front.push(Support("red")), "support guns")
    assert (state.player, targets(state, "support")) == ("red", {"air", "ships"})
    assert play(state, "support air").events[0].text == "guns and air"


def test_support_beyond_the_cap_is_taken_off():
    terms = [Term(Stage.ATTACK, "3.6", "guns", 3), Term(Stage.ATTACK, "3.6", "air", 2)]
    assert capped_support(terms, 5, "3.7") == terms
    assert [term.value for term in capped_support(terms, 4, "3.7")] == [3, 2, -1]
    assert capped_support([], 0, "3.7") == []


@pytest.mark.parametrize(
    ("code", "attacker", "defender"),
    [
        ("NE", Effect(), Effect()),
        ("AR", Effect(retreats=True), Effect()),
        ("DE", Effect(), Effect(eliminated=True)),
        ("A1/D2R", Effect(losses=1), Effect(losses=2, retreats=True)),
    ],
)
def test_a_result_has_a_part_for_each_side(code, attacker, defender):
    assert effects(code) == (attacker, defender)


@pytest.mark.parametrize("code", ["", "A", "D0", "DER", "A1/A2", "A1/", "X1"])
def test_a_malformed_result(code):
    with pytest.raises(ValueError, match="expected a result"):
        effects(code)


def test_the_last_step_takes_the_unit_with_it(front):
    reduced = lose_step(front, "guard", "3.8")
    assert (reduced.unit("guard").steps, reduced.unit("guard").hex) == (1, "0303")
    lost = lose_step(reduced, "guard", "3.8").unit("guard")
    assert (lost.steps, lost.box) == (0, ELIMINATED)


def test_the_owner_shares_out_the_losses_after_the_first(front):
    why = Refusal("3.12", "armor leads")
    state = Losses(("tank", "foot"), 2, first=("foot",), why_first=why).if_needed(front)
    assert_refused(state, "lose tank", rule="3.12")
    state = play(state, "lose foot, lose tank")
    assert [state.unit(unit).steps for unit in ("tank", "foot")] == [3, 1]


def test_losses_that_leave_no_choice_are_taken_at_once(front):
    assert Losses(("guard", "militia"), 2).if_needed(front).player == "red"
    assert Losses(("guard", "militia"), 0).if_needed(front) == front
    state = Losses(("guard", "militia"), 3).if_needed(front)
    assert (places(state, "guard", "militia"), state.step) == ([ELIMINATED] * 2, front.step)


def retreating(*party, **units):
    return Retreat(party).start(position(**units)).settled()


def test_a_stack_retreats_together_or_unit_by_unit():
    state = retreating("guard", "militia", tank="0302", guard="0303", militia="0303")
    assert (state.player, targets(state, "retreat")) == ("red", {"0204", "0304", "0404"})
    assert places(play(state, "retreat 0304"), "guard", "militia") == ["0304", "0304"]
    apart = play(state, "select militia, retreat 0204, retreat 0404")
    assert places(apart, "guard", "militia") == ["0404", "0204"]


def test_a_friend_opens_an_enemy_zone_and_a_trapped_unit_is_lost():
    for friend, end in (("0201", "0201"), ("0505", ELIMINATED)):
        state = retreating("guard", tank="0202", guard="0101", militia=friend)
        assert places(state, "guard") == [end]


def test_an_advance_keeps_within_stacking():
    state = position(tank="0302", foot="0304", scout="0403", guard="0505")
    state = state.push(Advance(("tank", "foot", "scout"), "0303"))
    assert places(play(state, "done"), "tank") == ["0302"]
    state = play(state, "select tank, select scout")
    assert places(state, "tank", "foot", "scout") == ["0303", "0304", "0303"]


def test_untried_units_draw_from_one_pool_and_stay_known(front):
    state = front.push(Reveal("guard"))
    assert [chance for _, chance in state.chances()] == [Fraction(1, 2)] * 2
    state = play(state, "draw steady").eliminate("guard", "3.8", "it is lost")
    assert state.unit("guard").proved == (3,)
    assert Reveal("militia").outcomes(state) == {"green": 1}


def test_a_strongpoint_lasts_until_the_enemy_stands_in_it(front):
    state = front.fortify("0303", "red", "5").fortify("0302", "red", "5")
    assert (set(state.fortified("red")), set(state.fortified("blue"))) == ({"0302", "0303"}, set())
    assert state.raze_captured("5").hex_markers() == {"0303": ("strongpoint",)}


def test_each_side_has_one_enemy(front):
    assert [front.enemy(side) for side in TOY.sides] == ["red", "blue"]
    with pytest.raises(UnknownName):
        front.enemy("green")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"guard": {"at": "0303", "losses": 2}}, "cannot have lost 2 of 2"),
        ({"markers": {"strongpoints": {"0909": "red"}}}, "0909"),
        ({"markers": {"strongpoints": {"0303": "rde"}}}, "rde"),
        ({"markers": {"attacks": [{"hexes": ["0303"], "attackers": ["tnak"]}]}}, "tnak"),
    ],
)
def test_an_impossible_position(fields, problem):
    with pytest.raises(PositionError, match=problem):
        position(tank="0101", **fields)
