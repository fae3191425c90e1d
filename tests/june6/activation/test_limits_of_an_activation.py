"""What one deed of an activation rules out or demands, and when its conditions are judged."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.playbook import small
from tests.june6.positions import ME, RE, at, field, targets, terms

US, US2, HQ = "US-8/4", "US-12/4", "US-HQ/4"
GE, GE2, GE_HQ = "GE-919/709", "GE-729/709", "GE-HQ/709"
REGIMENT, DETACHMENT = "GE-915/352", "GE-Det1"
SS, SS2, BR = "GE-19/9SS", "GE-20/9SS", "BR-44/15"
ROAD = {"primary_road": "/".join(f"E20{column:02}" for column in range(1, 16))}


def broken_down():
    units = {REGIMENT: "E1011", "GE-HQ/352": "E1012", DETACHMENT: "spare"}
    return play(small(units, 5, ME, pool=["GE-352"]), f"detach {REGIMENT}, place E1011")


@pytest.mark.rule("7.3", "3.63")
def test_a_unit_that_broke_down_does_not_recover():
    assert_refused(broken_down(), f"replace {REGIMENT}", rule="7.3")


@pytest.mark.rule("7.3", "3.63")
def test_a_unit_that_broke_down_moves_but_not_strategically():
    state = broken_down()
    assert (bool(state.reach(REGIMENT)), state.reach(REGIMENT, strategic=True)) == (True, {})
    assert_refused(state, f"select {REGIMENT}, strategic", rule="7.3")


@pytest.mark.rule("7.3")
def test_no_strategic_move_follows_a_bombardment():
    rockets = "GE-7NW/XLVII"
    state = field(
        {rockets: "E2001", "GE-HQ/XLVII": "E2101", US: "E2005"}, "GE-corps", hexsides=ROAD
    )
    assert state.reach(rockets, strategic=True)
    assert_refused(state, f"fire {rockets}, roll 0, select {rockets}, strategic", rule="7.3")


@pytest.mark.rule("19.32")
def test_no_unit_breaks_down_before_its_headquarters_has_come():
    units = {"GE-17/17SS": at("E1011", arrived=True), "GE-HQ/17SS": "due", DETACHMENT: "spare"}
    assert_refused(small(units, 3, ME, pool=["GE-17SS"]), "dissolve GE-17/17SS", rule="19.32")


@pytest.mark.rule("19.33", "11.13")
def test_a_new_detachment_does_not_go_from_zone_to_zone():
    units = {REGIMENT: "E2005", "GE-HQ/352": "E2008", DETACHMENT: "spare", US: "E2004"}
    state = field(units, "GE-352").apply(f"detach {REGIMENT}")
    assert targets(state, "place") == {"E2005", "E2006", "E2105", "E1905"}


def last_marker(units, turn=12, pool=("GE-9SS", "allied-ops")):
    units = {id: at(place, arrived=True) for id, place in units.items()}
    return small({**units, BR: "E1630"}, turn, ME, "epsom", pool=list(pool), lead="GE-9SS")


@pytest.mark.rule("PB6.101")
def test_an_ss_division_cannot_walk_away_from_its_attack():
    state = last_marker({SS: "E1530"})
    assert set(state.reach(SS)) <= set(state.board.neighbours("E1630"))
    assert_refused(state, f"select {SS}, move E1430", rule="PB6.101")


@pytest.mark.rule("PB6.101")
def test_an_ss_division_cannot_rest_instead_of_attacking():
    state = last_marker({SS: at("E1530", disorder=1), SS2: at("E1530", disorder=1)})
    assert_refused(state, f"recover {SS}, recover {SS2}", rule="PB6.101")


@pytest.mark.rule("PB6.101")
@pytest.mark.parametrize(
    "script",
    ["end", f"select {SS}, done", f"select {SS}, exit", f"select {SS}, step E1131, done"],
)
def test_an_ss_division_that_can_reach_the_enemy_must(script):
    state = last_marker({SS: at("E1031", move=20), "GE-HQ/9SS": "E1031"})
    assert_refused(state, script, rule="PB6.101")


@pytest.mark.rule("PB6.101")
def test_the_unit_that_owes_the_attack_takes_no_step_that_leads_to_none():
    state = last_marker({SS: at("E1430", move=4), "GE-HQ/9SS": "E1031"}).apply(f"select {SS}")
    assert "E1530" in targets(state, "step")
    assert_refused(state, "step E1330", rule="PB6.101")


@pytest.mark.rule("PB6.101")
def test_the_attack_binds_neither_other_units_nor_an_earlier_marker_nor_those_too_far_off():
    states = [
        last_marker({SS: "E1530", SS2: "E1530"}),
        last_marker({SS: "E1530"}, pool=["GE-9SS", "GE-9SS"]),
    ]
    assert [play(s, f"select {SS}, move E1430").unit(SS).hex for s in states] == ["E1430"] * 2
    assert last_marker({SS: at("E1031", move=2)}).apply("end").activation.formation != "GE-9SS"


@pytest.mark.rule("22.24", "7.4")
@pytest.mark.parametrize(("isolated", "hexes"), [(True, {"E2004"}), (False, set())])
def test_an_isolated_unit_attacks_an_enemy_that_has_no_zone(isolated, hexes):
    units = {GE: at("E2005", isolated=isolated), "US-70/4": at("E2004", activated=True)}
    assert targets(field(units, phase=RE), "attack") == hexes


@pytest.mark.rule("5.33", "7.11")
def test_every_corps_traces_its_line_as_the_marker_is_drawn():
    """The line to entry area E is open only while a friend stands in the zone at E1211."""
    first, second, friend = "GE-HQ/LXXXIV", "GE-HQ/LXXXI", "GE-30/LXXXIV"
    road = {"primary_road": "/".join(f"E{row}11" for row in range(10, 21))}
    units = {first: "E1015", friend: "E1211", second: at("E1811", arrived=False), US: "E1210"}
    state = field(units, "GE-corps", hexes={"E1011": "german_supply"}, hexsides=road)
    state = play(state, f"activate GE-LXXXIV, select {friend}, move E1213, end")
    assert not state.in_supply(second)
    assert (state.activation.formation, state.activation.efficient) == ("GE-LXXXI", True)


@pytest.mark.rule("16.21")
def test_a_divisions_guns_fire_in_every_defense_of_an_activation():
    units = {US: at("E2004", strength=6), US2: at("E2008", strength=6), GE_HQ: "E2206"}
    state = field({**units, GE: "E2005", GE2: "E2007"}, "US-4")
    state = play(state, "attack E2007", *state.attack_script("E2005", US))
    state = play(state, f"support {GE_HQ}, choose 2, choose probe, choose stand, roll 9")
    assert terms(state.odds("E2007", US2, defense_support=[GE_HQ]), "16.32") == -2


@pytest.mark.rule("19.42")
def test_the_germans_never_rebuild_a_strongpoint_nor_dig_a_new_one():
    units = {GE: "E2006", GE2: "E2007", US: "E2104", US2: "E2008"}
    state = field(units, "GE-709", hexes={"E2005": "strongpoint"}, razed=["E2005"])
    state = play(state, f"select {GE}, move E2005, end, end")
    assert (state.turn, state.unit(GE).hex) == (6, "E2005")
    attacks = (state.odds("E2005", US), state.odds("E2007", US2))
    assert [terms(odds, "19.41") for odds in attacks] == [0, 0]


@pytest.mark.rule("7.24")
def test_the_marker_of_a_formation_that_is_not_in_play_stays_out_of_the_pool():
    assert field({US: "E2004"}, "US-4", pool=["GE-352", "US-4"]).pool == ()


@pytest.mark.rule("7.52", "7.23")
def test_a_corps_activation_and_a_free_marker_leave_no_corps_marker_to_buy():
    units = {"US-HQ/VII": "E2002", HQ: "E2003", "US-HQ/XIX": "due"}
    state = play(field(units, phase="allied logistics"), "roll 9, offensive US-VII")
    assert (state.pool.count("US-corps"), targets(state, "buy")) == (1, {"US-4"})


@pytest.mark.rule("7.24")
def test_an_arriving_headquarters_takes_command_of_its_fit_units_ashore_only():
    ashore = {"US-9/2": at("E2005", re=True), "US-38/2": at("E2007", re=True, isolated=True)}
    state = field({"US-HQ/2": "omaha", "US-23/2": "due", **ashore}, "US-2", turn=3)
    state = play(state, "select US-HQ/2, move E3019")
    assert state.activation.units == ("US-HQ/2", "US-9/2")


@pytest.mark.rule("6.13")
def test_only_a_division_attaches_and_only_before_it_attacks():
    cavalry = "US-4/VII"
    assert not targets(field({"US-HQ/VII": "E2002", cavalry: "E2003"}, "US-corps"), "attach")
    units = {HQ: "E2002", cavalry: "E2003", US: "E2004", US2: "E2006", GE: "E2005"}
    state = field(units, "US-4")
    assert targets(state, "attach") == {cavalry}
    assert not targets(play(state, f"attack E2005, add {US}, done"), "attach")
