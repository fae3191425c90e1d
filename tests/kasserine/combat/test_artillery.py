"""Artillery (10.0)."""

from random import Random

import pytest

from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    combat,
    drms,
    field,
    gi,
    howitzer,
    like,
    odds,
    rifles,
    targets,
    totals,
    until,
)

FRONT = {"A": gi("0707"), "G": rifles("0706")}


def covered(units, **fire):
    """An Axis attack on 0707, with Allied markers laid out."""
    return combat(FRONT | units, "G", fire=fire)


@pytest.mark.rule("10.1.1", "10.2.1")
def test_a_barrage_adds_to_the_attack_if_its_owner_likes():
    state = combat(FRONT | {"C": cannon("0703")}, "G")
    assert totals(play(state, "support C, place 0707, done, roll 1")) == (10, 5)
    assert totals(play(state, "done, roll 1")) == (6, 5)


@pytest.mark.rule("10.1.2", "10.1.3", "10.4.1")
def test_a_gun_must_be_in_range_deployed_and_ready():
    guns = {
        "C": cannon("0702"),
        "far": cannon("0701"),
        "march": cannon("0703", deployed=False),
        "used": cannon("0703", exhausted=True),
    }
    state = combat(FRONT | guns, "G")
    assert targets(state, "support") == {"C"}
    for gun, rule in (("far", "10.1.2"), ("march", "10.1.3"), ("used", "10.4.1")):
        assert_refused(state, f"support {gun}", rule=rule)


@pytest.mark.rule("10.1.4")
def test_a_gun_supports_one_combat_in_a_turn():
    state = combat(FRONT | {"C": cannon("0703"), "D": cannon("0703")}, "G")
    state = play(state, "support C, place 0707, done, roll 5")  # 2:1, A1/D1
    assert (state.phase, targets(state, "support")) == ("axis reserve", {"D"})


@pytest.mark.rule("10.1.5", "10.1.6")
def test_fire_crosses_anything_and_needs_one_defending_hex_in_range():
    units = FRONT | {"B": gi("0807"), "C": cannon("1207", range=4), "US-REPL": "1007"}
    ground = {"hexes": {"1107": "mountain"}, "hexsides": {"escarpment": "0907/0807"}}
    assert odds(units, "G", also=["0807"], support=["C"], **ground).attack == 10


@pytest.mark.rule("10.1.7", "10.2.2", "13.1.3")
def test_only_adjacent_guns_share_the_attackers_retreat():
    units = FRONT | {
        "A": gi("0707", defense=12),
        "near": cannon("0706", barrage=1),
        "far": cannon("0703", barrage=1),
    }
    script = "support near, place 0707, support far, place 0707, done, roll 4"  # 1:2, A1R
    state = play(combat(units, "G"), script)
    assert state.units["G"].losses == 1
    assert [state.units[id].place for id in ("near", "far")] == ["eliminated", "0703"]


@pytest.mark.rule("10.2.3")
def test_a_gun_in_an_enemy_zone_fires_only_on_that_enemy():
    state = combat(FRONT | {"C": cannon("0704"), "B": gi("0703"), "D": cannon("0706")}, "G")
    assert_refused(state, "support C", rule="10.2.3")
    assert targets(state, "support") == {"D"}


@pytest.mark.rule("10.2.4", "10.4.2")
def test_a_marker_comes_back_only_to_a_gun_in_supply():
    script = "support C, place 0707, done, roll 4"
    units = FRONT | {"C": cannon("0703")}
    assert not play(combat(units, "G"), script).units["C"].exhausted
    assert play(combat(units, "G", supplied=False), script).units["C"].exhausted
    used = {"C": cannon("0703", exhausted=True)}
    assert not field("supply", used).units["C"].exhausted
    assert field("supply", used, supplied=False).units["C"].exhausted


@pytest.mark.rule("10.3.1", "10.3.3")
def test_an_escorted_gun_lends_its_fire_or_else_its_defense():
    assert totals(play(covered({"H": howitzer("0707")}), "done, roll 1")) == (6, 5 + 4)
    assert totals(play(covered({"H": howitzer("0707", exhausted=True)}), "roll 1")) == (6, 5 + 1)


@pytest.mark.rule("10.1.1", "10.3.1")
def test_an_escorted_gun_may_save_its_fire():
    state = covered({"H": howitzer("0707")})
    assert state.player == "allied"
    state = play(state, "drop H, roll 6")
    assert (totals(state), state.units["H"].fired) == ((6, 5 + 1), False)


@pytest.mark.rule("10.5.2")
def test_the_defender_picks_which_american_gun_fires():
    state = covered({"H": howitzer("0707"), "far": howitzer("0709", fpf=2)}, far="0707")
    assert_refused(state, "done", rule="10.5.2")
    assert totals(play(state, "drop far, done, roll 6")) == (6, 5 + 4)
    state = play(state, "drop H, roll 6")
    assert totals(state) == (6, 5 + 1 + 2)
    assert (state.units["H"].fired, state.units["far"].fired) == (False, True)


@pytest.mark.rule("10.3.2")
def test_a_gun_without_an_escort_only_defends_and_loses_its_marker():
    units = {"H": howitzer("0707", defense=20), "US-1-HQ": "0707", "G": rifles("0706")}
    state = play(combat(units, "G"), "roll 1")
    assert totals(state) == (6, 21)
    assert state.units["H"].exhausted


@pytest.mark.rule("10.3.4")
def test_the_enemy_sees_where_a_marker_lies_but_not_whose_it_is():
    units = FRONT | {"H": howitzer("0709"), "I": howitzer("0710", fpf=1)}
    state = field("allied reserve", units)
    one, other = (play(state, f"support {gun}, place 0707, done") for gun in "HI")
    assert one.view("axis") == other.view("axis")
    assert list(one.view("axis").known.fire.values()) == ["0707"]
    assert one.view("allied").known.fire == {"H": "0707"}
    assert {next(iter(one.view("axis").sample(Random(n)).fire)) for n in range(20)} == {"H", "I"}
    attack = until(one, "axis declaration")
    assert totals(play(attack, "attack 0707, roll 1")) == (6, 9)


@pytest.mark.rule("10.3.5")
def test_unfired_allied_protective_fire_can_become_a_barrage():
    state = field("axis reserve", FRONT | {"H": howitzer("0709")}, fire={"H": "0709"})
    state = play(
        until(state, "allied declaration"), "attack 0706, support H, place 0706, done, roll 1"
    )
    assert totals(state) == (8, 6)


@pytest.mark.rule("10.3.6")
def test_an_enemy_that_passes_a_gun_cancels_its_fire():
    units = FRONT | {"H": howitzer("0710"), "F": rifles("0911")}
    state = field("axis movement", units, fire={"H": "0707"})
    assert play(state, "select F, move 0912").fire == {"H": "0707"}
    assert not play(state, "select F, step 0811, step 0812, done").fire


@pytest.mark.rule("10.5.1")
def test_support_counts_for_no_more_than_the_troops():
    units = FRONT | {"C": cannon("0703", barrage=9), "H": howitzer("0709", fpf=9)}
    state = play(combat(units, "G", fire={"H": "0707"}), "support C, place 0707, done, roll 1")
    assert totals(state) == (12, 10)


@pytest.mark.rule("10.5.2")
def test_one_american_gun_joins_any_number_of_british_in_defense():
    british = {id: {"at": "0709", "deployed": True} for id in ("BR-F-12RHA", "BR-90-23FD")}
    units = {"A": gi("0707", defense=20), "H": howitzer("0709"), "I": howitzer("0709"), **british}
    state = field("allied reserve", FRONT | units)
    assert_refused(state, "support H, place 0707, support I, place 0707", rule="10.5.2")
    fire = dict.fromkeys(["H", "I", *british], "0707")
    assert totals(play(covered(units, **fire), "drop I, roll 1")) == (6, 20 + 4 + 2 + 2)


@pytest.mark.rule("10.5.3")
@pytest.mark.parametrize(
    ("hq", "at", "drm"),
    [("US-1-HQ", "0710", {"10.5.3": -1}), ("US-1-HQ", "0714", {}), ("FR-XIX-HQ", "0710", {})],
)
def test_twenty_points_of_barrage_under_one_headquarters_give_one(hq, at, drm):
    units = {
        "A": gi("0706"),
        "G": rifles("0707"),
        hq: at,
        "H": howitzer("0709", barrage=10),
        "I": howitzer("0710", barrage=10),
    }
    script = "support H, place 0707, support I, place 0707, done, roll 1"
    assert drms(play(combat(units, "A", side="allied"), script)) == drm


@pytest.mark.rule("10.2.4")
def test_a_gun_whose_line_the_combat_opens_keeps_its_marker():
    tanks = {"A": like("US-II-13A", "0706"), "B": like("US-III-13A", "0706")}
    units = tanks | {"H": howitzer("0705"), "G": like("GE-A29", "0707", losses=1)}
    ground = {"hexes": {"0712": "allied_supply", "0101": "axis_supply"}, "supplied": False}
    state = combat(units, "A", "B", side="allied", **ground)
    assert not state.in_supply("H")
    state = play(state, "support H, place 0707, done, roll 1, done")
    assert (state.in_supply("H"), state.units["H"].exhausted) == (True, False)


@pytest.mark.rule("10.2.4")
def test_a_gun_whose_line_the_combat_cuts_loses_its_marker():
    # The gun's seven hexes run down column 07, where friends hold open the zone of G.
    units = {
        "A": gi("0707"),
        "B": gi("0706"),
        "G": rifles("0807", attack=90),
        "H": howitzer("0704"),
    }
    ground = {"hexes": {"0711": "allied_supply", "1007": "axis_supply"}, "supplied": False}
    state = combat(units, "G", fire={"H": "0707"}, **ground)
    assert state.in_supply("H")
    assert play(state, "roll 1, select G").units["H"].exhausted


def guesses(state, seat):
    """The ways in which a seat might lay out the markers that it cannot see."""
    view = state.view(seat)
    return {tuple(sorted(view.sample(Random(n)).fire.items())) for n in range(30)}


@pytest.mark.rule("10.3.4", "10.3.6")
def test_a_face_down_marker_is_never_guessed_to_be_that_of_a_gun_beside_the_enemy():
    guns = {"H": howitzer("0709"), "pressed": howitzer("0705")}
    state = field("axis movement", FRONT | guns, fire={"H": "0707"})
    assert guesses(state, "axis") == {(("H", "0707"),)}


@pytest.mark.rule("10.2.1", "10.2.3")
def test_a_face_down_barrage_is_guessed_to_be_that_of_a_gun_that_may_fire_it():
    guns = {"C": cannon("0704"), "engaged": cannon("1007"), "B": gi("1008")}
    state = play(
        combat(FRONT | guns | {"GE-DAK-HQ": "0704", "GE-6-3JU": "ready"}, "G"),
        "support C, place 0707, done",
    )
    assert guesses(state, "allied") == {(("C", "0707"),)}


@pytest.mark.rule("10.3.4", "10.1.2")
def test_every_face_down_marker_is_guessed_to_have_a_gun_of_its_own():
    # H reaches all three hexes, J the nearer two, and I only 0707.
    troops = {"A": gi("0707"), "B": gi("0711"), "C": gi("0709"), "G": rifles("0101")}
    guns = {"H": howitzer("0709"), "I": howitzer("0703"), "J": howitzer("0704", range=5)}
    state = field("axis movement", troops | guns, fire={"I": "0707", "J": "0709", "H": "0711"})
    assert guesses(state, "axis") == {(("H", "0711"), ("I", "0707"), ("J", "0709"))}
