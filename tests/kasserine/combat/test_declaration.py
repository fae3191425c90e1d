"""Declaring attacks (9.1, 12.1, 12.3, 12.4) and evading them (9.2)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    combat,
    declared,
    field,
    gi,
    grenadier,
    like,
    odds,
    panzer,
    rifles,
    rolled,
    targets,
    totals,
)

LINE = {"A": gi("0707"), "B": gi("0807"), "G": rifles("0706"), "F": rifles("0706")}


def declaring(units, **others):
    return field("axis declaration", units, **others)


def fought(state):
    """The declared attacks, the one in hand included."""
    return [attack for attack in (state.combat.attack, *state.attacks) if attack.hexes]


@pytest.mark.rule("9.1.1", "9.1.2", "12.1.4")
def test_attacks_are_voluntary_and_all_declared_before_any_is_fought():
    units = {
        "A": gi("0707"),
        "G": rifles("0706"),
        "F": rifles("0706"),
        "B": gi("0303"),
        "E": rifles("0302"),
    }
    state = play(declaring(units), "attack 0707, add G, done")
    assert (state.phase, targets(state, "attack")) == ("axis declaration", {"0303"})
    assert [attack.attackers for attack in fought(play(state, "end"))] == [("G",)]
    assert play(declaring(units), "end").phase == "allied movement"


@pytest.mark.rule("9.1.3", "12.3.2", "12.3.3")
def test_no_unit_attacks_or_defends_twice():
    state = play(
        declaring(LINE | {"E": rifles("0708"), "D": rifles("0907"), "C": gi("1007")}),
        "attack 0707, add G, done",
    )
    assert_refused(state, "attack 0707", rule="9.1.1")
    assert "G" not in targets(play(state, "attack 0807"), "add")


@pytest.mark.rule("9.1.4", "12.3.1")
def test_the_least_odds_are_those_of_the_table_and_count_no_barrage():
    units = {"A": gi("0707", defense=6), "G": rifles("0706", attack=1), "C": cannon("0704")}
    with pytest.raises(hexwar.IllegalAction, match=r"12\.3\.1"):
        odds(units, "G", support=["C"])
    assert not fought(play(declaring(units), "attack 0707"))
    tank = play(declaring(units | {"G": panzer("0706", attack=1)}), "attack 0707")
    assert [attack.table for attack in fought(tank)] == ["mobile"]


@pytest.mark.rule("9.1.5", "9.1.6", "12.1.2")
def test_only_an_adjacent_enemy_that_terrain_leaves_open_is_a_target():
    units = {"A": gi("0707"), "B": gi("0705"), "C": gi("0101"), "P": panzer("0706")}
    state = declaring(units, hexes={"0705": "mountain"})
    assert targets(state, "attack") == {"0707"}
    assert_refused(state, "attack 0807", rule="9.1.1")


@pytest.mark.rule("9.1.7")
def test_every_enemy_whose_zone_touches_an_attacker_must_be_attacked():
    state = declaring(LINE)
    assert_refused(state, "attack 0707, add G, add F, done", rule="9.1.7")
    assert len(fought(play(state, "attack 0707, add G, done"))) == 2
    assert_refused(
        declaring(LINE | {"E": rifles("0303"), "C": gi("0304")}),
        "attack 0707, add G, done, end",
        rule="9.1.7",
    )


@pytest.mark.rule("9.1.7")
def test_an_attack_lapses_if_its_required_companion_is_given_up():
    weak = LINE | {"B": gi("0807", defense=9), "E": rifles("0907", attack=1), "US-REPL": "1007"}
    state = play(declaring(weak), "attack 0707, add G, done, attack 0807, add E, pass, end")
    assert state.phase == "allied movement"
    assert any("lapses" in event.text for event in state.events)


@pytest.mark.rule("9.1.8", "12.1.1")
def test_one_attack_takes_on_every_hex_that_all_its_units_touch():
    units = LINE | {"US-REPL": "0607", "E": rifles("0708"), "D": gi("0707")}
    state = declaring(units)
    assert_refused(state, "attack 0707, add E, attack 0807", rule="9.1.8")
    assert "E" not in targets(play(state, "attack 0707, attack 0807"), "add")
    assert totals(play(state, "attack 0707, attack 0807, add G, add F, done, end, roll 1")) == (
        12,
        15,
    )


@pytest.mark.rule("9.1.8")
def test_one_call_declares_an_attack():
    match = hexwar.Match(declaring(LINE | {"F": panzer("0706")}), auto_roll=False)
    match.attack("0707", ["G", "F"], table="mobile", also=["0807"])
    assert [(a.hexes, a.table) for a in fought(match.state)] == [(("0707", "0807"), "mobile")]


@pytest.mark.rule("12.4.1", "14.2.1")
@pytest.mark.parametrize(
    "ground",
    [
        {"hexes": {"0707": "hill"}},
        {"hexes": {"0707": "city"}},
        {"hexes": {"0707": "mountain"}, "hexsides": {"trail": "0706/0707"}},
        {"hexsides": {"escarpment": "0706/0707", "trail": "0706/0707"}},
        {"strongpoints": {"0707": "allied"}},
    ],
)
def test_close_ground_needs_the_assault_table(ground):
    state = play(declaring({"A": gi("0707"), "P": panzer("0706")}, **ground), "attack 0707")
    assert [attack.table for attack in fought(state)] == ["assault"]


@pytest.mark.rule("12.4.3", "16.5.2")
@pytest.mark.parametrize(
    ("unit", "mobile"),
    [("US-G-1A", True), ("US-A-81RN", True), ("US-I-6A", False), ("FR-5RCA", False)],
)
def test_armor_may_choose_the_mobile_table_unless_it_is_french(unit, mobile):
    state = play(field("allied declaration", {"G": grenadier("0707"), unit: "0706"}), "attack 0707")
    assert targets(state, "choose") == ({"assault", "mobile"} if mobile else set())


@pytest.mark.rule("12.3.4", "12.4.3")
def test_self_propelled_artillery_attacks_only_in_company_and_is_no_armor_for_the_table():
    units = {"G": grenadier("0707"), "US-27FA": "0706", "A": gi("0706")}
    assert_refused(
        field("allied declaration", units), "attack 0707, add US-27FA, done", rule="12.3.4"
    )
    assert odds(units, "US-27FA", "A").attack == 5
    with pytest.raises(hexwar.IllegalAction, match=r"12\.4\.3"):
        odds(units, "US-27FA", "A", table="mobile")


def evading(**units):
    units = {"G": rifles("0706"), "R": like("US-A-81RN", "0707"), **units}
    return field("allied reaction", units, attacks=[declared("G")])


@pytest.mark.rule("9.2.1", "9.2.2")
def test_a_stack_under_attack_evades_only_if_all_have_a_rating():
    assert targets(evading(S=like("US-A-81RN", "0101")), "evade") == {"0707"}
    assert evading(A=gi("0707")).phase == "axis combat"


@pytest.mark.rule("9.2.3", "9.2.4", "13.3.1")
def test_evasion_is_a_roll_against_the_best_rating_and_three_hexes():
    state = evading(S=like("US-13RN", "0707"))
    ends = targets(play(state, "evade 0707, roll 4"), "retreat")
    assert {state.board.grid.distance("0707", hex) for hex in ends} == {3}
    assert play(state, "evade 0707, roll 5").phase == "axis combat"
    assert play(evading(G=like("GE-1-33AA", "0706")), "evade 0707, roll 4").phase == "axis combat"


@pytest.mark.rule("9.2.5")
def test_no_evasion_leads_through_an_empty_zone_or_into_an_attack():
    assert evading(F=rifles("0708")).phase == "axis combat"
    units = {
        "G": rifles("0706"),
        "R": like("US-A-81RN", "0707"),
        "A": gi("0710"),
        "F": rifles("0711"),
    }
    state = field("allied reaction", units, attacks=[declared("G"), declared("F", hexes=["0710"])])
    assert_refused(state, "evade 0707, roll 1, retreat 0710", rule="9.2.5")


@pytest.mark.rule("9.2.6")
def test_the_attacker_follows_two_hexes_and_has_no_combat():
    state = play(evading(), "evade 0707, roll 1, retreat 0710, select G")
    assert {"0707", "0708"} <= targets(state, "advance")
    assert play(state, "advance 0708").phase == "allied movement"
    watched = play(evading(A=gi("0808")), "evade 0707, roll 1, retreat 0710, select G")
    assert watched.units["G"].hex == "0707"


CHAIN = {
    "C": like("US-II-13A", "0703"),
    "K": like("GE-A29", "0704"),
    "B": gi("0705"),
    "G": rifles("0706"),
    "A": gi("0707"),
    "X": rifles("1210"),
    "Y": gi("1211"),
}
"""G's attack on A requires one on B. Only K is left for that, and it would require one on C."""


@pytest.mark.rule("9.1.7")
def test_giving_up_a_required_attack_forbids_no_unrelated_one():
    state = play(declaring(CHAIN), "attack 0707, add G, done, attack 0705, add K, pass")
    assert not state.attacks
    assert play(state, "attack 1211, add X, done").attack_on("1211").attackers == ("X",)


@pytest.mark.rule("9.1.7")
def test_an_attack_that_has_lapsed_requires_nothing_more():
    units = CHAIN | {"D": gi("0806"), "F": rifles("0906")}
    state = play(declaring(units), "attack 0707, add G, done, attack 0705, add K, pass")
    assert play(state, "end").phase == "allied movement"


@pytest.mark.rule("9.1.7", "3.5.3")
def test_a_required_attack_is_possible_if_only_some_of_the_free_units_can_make_it():
    # E and F together have 2 against 10. Each alone is too weak, and the escarpment leaves W none.
    weak = {name: rifles("0907", attack=1) for name in "EF"} | {"W": rifles("0808", attack=1)}
    units = {"A": gi("0707"), "B": gi("0807", defense=10), "G": rifles("0706"), **weak}
    state = declaring(units, hexsides={"escarpment": "0808/0807"})
    state = play(state, "attack 0707, add G, done, attack 0807, add E, add F, done")
    assert [attack.attackers for attack in fought(state)] == [("G",), ("E", "F")]


def followed(first, *others, side="axis", table="mobile", **units):
    """An attack on 0707 and 0807, whose `first` unit follows a patrol that evades from 0707."""
    attacks = [declared(first, *others, hexes=["0707", "0807"], table=table)]
    state = field(f"{'allied' if side == 'axis' else 'axis'} reaction", units, attacks=attacks)
    return play(state, f"evade 0707, roll 1, retreat 0509, select {first}, advance 0707, done")


@pytest.mark.rule("12.4.3", "9.2.6")
@pytest.mark.parametrize(
    ("follower", "rest", "table"), [("P", "G", "assault"), ("G", "P", "mobile")]
)
def test_an_attack_leaves_the_mobile_table_when_its_armor_leaves_it(follower, rest, table):
    units = {"P": panzer("0706"), "G": rifles("0706"), "R": like("US-A-81RN", "0707")}
    state = followed(follower, rest, B=gi("0807"), **units)
    assert f"on the {table} table" in rolled(play(state, "roll 1")).text


@pytest.mark.rule("12.3.4", "9.2.6")
def test_an_attack_that_is_left_to_artillery_is_cancelled():
    units = {"A": gi("0706"), "US-27FA": "0706", "R": like("GE-1-33AA", "0707")}
    state = followed("A", "US-27FA", side="allied", table="assault", G=rifles("0807"), **units)
    assert "12.3.4" in [event.rule for event in state.events]
    assert state.phase != "allied combat"


@pytest.mark.rule("12.4.3", "3.5.3")
def test_armor_that_halving_takes_out_of_the_attack_takes_the_mobile_table_with_it():
    units = {"A": gi("0707"), "G": rifles("0706"), "P": panzer("0708", attack=1)}
    state = combat(units, "G", "P", table="mobile", hexes={"0701": "axis_supply"}, supplied=False)
    assert "on the assault table" in rolled(play(state, "roll 1")).text
