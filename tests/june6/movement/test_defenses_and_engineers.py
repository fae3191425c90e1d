"""The German defenses, engineers, recovery and isolation (19.0 to 22.0)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.june6.positions import RE, at, field, fight, targets, terms

US, HQ, CORPS, GE = "US-8/4", "US-HQ/4", "US-HQ/VII", "GE-919/709"
SP, DET, RANGERS, REGIMENT = "GE-SP1", "GE-Det1", "US-2Rngr/V", "GE-915/352"
SPARES = {f"GE-Det{number}": "spare" for number in range(1, 7)}
RIVER = {"major_river": "E2004/E2005"}
BRIDGE = RIVER | {"primary_road": "E2004/E2005"}
SUPPLIED = {"E2005": "german_supply"}


@pytest.mark.rule("19.15")
@pytest.mark.parametrize(
    ("script", "left"),
    [
        (f"select {REGIMENT}, move E2006", set()),
        (f"select {REGIMENT}, step E2006, move E2007", {"E2006"}),
        (f"detach {REGIMENT}, place E2006", set()),
    ],
)
def test_a_german_unit_that_stops_on_a_delay_point_absorbs_it(script, left):
    state = field({REGIMENT: "E2005", **SPARES}, "GE-352", delay_points=["E2006"])
    assert play(state, script).delay_points == left


@pytest.mark.rule("19.21", "19.34")
@pytest.mark.parametrize(("id", "values"), [(SP, "(2)-3-4"), (DET, "2-4-4")])
def test_strongpoints_and_detachments_act_at_reduced_efficiency_unattached(id, values):
    state = field({id: "E2005", "GE-HQ/352": "E2006"}, "GE-352", pool=["GE-352"])
    assert state.unit(id).face().values == values
    assert_refused(state, f"attach {id}", rule="6.13")
    state = play(state, "end")
    assert (state.phase, state.activation.units) == (RE, (id,))


@pytest.mark.rule("19.22")
def test_a_strongpoint_enters_a_zone_but_never_attacks_and_has_one_step():
    state = field({SP: "E2006", US: at("E2004", activated=True)}, phase=RE)
    assert "E2005" in state.reach(SP)
    state = field({SP: "E2005", US: at("E2004", activated=True)}, phase=RE)
    assert_refused(state, "attack E2004", rule="12.11")
    state = field({SP: "E2005", US: at("E2004", strength=2)}, "US-4")
    assert not fight(state, "E2005", US, 9).unit(SP).alive


@pytest.mark.rule("19.22", "19.34", "21.24")
@pytest.mark.parametrize("id", [SP, DET])
def test_strongpoints_and_detachments_stay_disordered(id):
    assert_refused(field({id: at("E2005", disorder=1)}, phase=RE), f"recover {id}", rule="21.24")


@pytest.mark.rule("19.33")
@pytest.mark.parametrize(("strength", "count"), [(6, 3), (8, 4)])
def test_the_examples_of_a_breakdown(strength, count):
    state = field({REGIMENT: at("E2005", strength=strength), **SPARES}, "GE-352")
    places = ["place E2005", "place E2005", "place E2006", "place E2006"][:count]
    state = play(state, f"dissolve {REGIMENT}", *places)
    assert (len(state.units.on_map()), targets(state, "place")) == (count, set())


@pytest.mark.rule("19.35")
def test_a_lost_detachment_comes_back():
    state = field({REGIMENT: "E2005", DET: "eliminated"}, "GE-352")
    assert play(state, f"detach {REGIMENT}, place E2006").unit(DET).hex == "E2006"


@pytest.mark.rule("19.43")
@pytest.mark.parametrize(("visitor", "drm"), [(US, 0), (HQ, -1)])
def test_an_allied_combat_unit_destroys_a_strongpoint(visitor, drm):
    units = {visitor: "E2004", "US-12/4": "E2001", GE: "E2009"}
    state = field(units, "US-4", hexes={"E2005": "strongpoint"})
    state = play(state, f"select {visitor}, step E2005, move E2004")
    state = state.put("E2005", GE).put("E2006", "US-12/4")
    assert terms(state.odds("E2005", "US-12/4"), "19.41") == drm


@pytest.mark.rule("19.42", "19.43", "20.12")
def test_the_germans_build_nothing_and_a_strongpoint_shelters_no_ally():
    units = {GE: "E2005", "GE-HQ/709": "E2007", US: "E2006"}
    river = {"major_river": "E2008/E2009"}
    state = field(units, "GE-709", hexes={"E2006": "strongpoint"}, hexsides=river)
    assert terms(state.odds("E2006", GE), "19.41") == 0
    assert_refused(state, "build E2008", rule="20.12")
    assert_refused(state, "build E2005", rule="20.12")


@pytest.mark.rule("20.14")
def test_a_corps_builds_for_itself_or_for_its_own_division_within_four_hexes():
    spent = at("E2003", engineers=0)
    for units, marker, builds in [
        ({CORPS: "E2003"}, "US-corps", True),
        ({HQ: spent, CORPS: "E2007"}, "US-4", True),
        ({HQ: spent, CORPS: "E2008"}, "US-4", False),
        ({HQ: spent, "US-HQ/V": "E2007"}, "US-4", False),
    ]:
        state = field(units, marker, hexsides=RIVER)
        assert bool(targets(state, "build")) == builds
        if builds:
            state = play(state, "build E2004")
            assert (len(state.pontoons), targets(state, "build")) == (1, set())


@pytest.mark.rule("20.21", "20.22")
@pytest.mark.parametrize(("corps", "helps"), [(CORPS, True), ("US-HQ/V", False)])
def test_a_third_unit_crosses_with_the_engineers_of_its_corps(corps, helps):
    units = {US: "E2004", "US-12/4": "E2004", "US-22/4": "E2003", HQ: "E2002", corps: "E2001"}
    state = field(units, "US-4", hexsides=RIVER)
    own = [f"select {HQ}"] if helps else []
    for id in (US, "US-12/4"):
        state = play(state, f"select {id}, cross E2005", *own, "move E2006")
    state = play(state, "select US-22/4, step E2004")
    if helps:
        assert play(state, "cross E2005").unit("US-22/4").hex == "E2005"
    else:
        assert_refused(state, "cross E2005", rule="20.13")


def river_assault(*corps):
    units = {US: "E2004", "US-12/4": "E2004", "US-22/4": "E2104", HQ: "E2002", GE: "E2005"}
    river = {"major_river": "E2004/E2005 E2104/E2005"}
    return field(units | dict.fromkeys(corps, "E2001"), "US-4", hexsides=river)


@pytest.mark.rule("20.22", "20.31")
def test_a_match_attacks_over_a_river_with_the_divisions_engineers_and_then_the_corps():
    match = hexwar.Match(river_assault(CORPS), seed=1)
    match.attack("E2005", [US, "US-12/4", "US-22/4"])
    assert targets(match.state, "choose") == {"assault", "probe"}
    assert [match.state.unit(hq).engineers for hq in (HQ, CORPS)] == [0, 1]


@pytest.mark.rule("20.13")
def test_no_odds_are_given_for_more_units_than_the_engineers_can_ferry():
    state = river_assault()
    assert terms(state.odds("E2005", [US, "US-12/4"]), "20.33") == -3
    with pytest.raises(hexwar.IllegalAction, match=r"20\.13"):
        state.odds("E2005", [US, "US-12/4", "US-22/4"])


@pytest.mark.rule("20.21", "20.33")
@pytest.mark.parametrize("more", ["", ", add US-12/4, done"])
def test_the_odds_do_not_charge_the_engineers_twice_for_a_unit_that_has_joined(more):
    units = {US: "E2004", "US-12/4": "E2004", "US-22/4": "E2006", HQ: "E2002", GE: "E2005"}
    state = field(units, "US-4", hexsides={"major_river": "E2004/E2005"})
    state = play(state, f"attack E2005, add {US}{more}")
    assert terms(state.odds("E2005", [US, "US-12/4"]), "20.33") == -3


@pytest.mark.rule("20.23")
def test_a_crossing_may_end_in_an_enemy_zone():
    state = field({US: "E2004", HQ: "E2002", GE: "E2006"}, "US-4", hexsides=RIVER)
    assert play(state, f"select {US}, cross E2005").unit(US).hex == "E2005"


@pytest.mark.rule("20.24")
@pytest.mark.parametrize(
    ("id", "marker", "verb"), [(US, "US-4", "cross"), (RANGERS, "US-corps", "step")]
)
def test_a_crossing_costs_two_more(id, marker, verb):
    state = field({id: "E2004", HQ: "E2002"}, marker, hexsides=RIVER)
    ends = targets(play(state, f"select {id}, {verb} E2005"), "move")
    assert {"E2008", "E2009"} & ends == {"E2008"}  # Three of its six points are left.


@pytest.mark.rule("20.32")
@pytest.mark.parametrize(("id", "marker"), [(US, "US-4"), (RANGERS, "US-corps")])
def test_an_assault_crossing_begins_at_the_river(id, marker):
    state = field(
        {id: "E2003", HQ: "E2002", "US-HQ/V": "E2001", GE: "E2005"}, marker, hexsides=RIVER
    )
    assert_refused(state, f"select {id}, move E2004, attack E2005", rule="20.32")


@pytest.mark.rule("20.33", "20.34")
def test_an_assault_crossing_takes_three_off_and_may_advance():
    units = {US: at("E2004", strength=12), HQ: "E2002", GE: at("E2005", strength=2)}
    state = field(units, "US-4", hexsides=RIVER)
    assert terms(state.odds("E2005", US), "20.33") == -3
    state = fight(state, "E2005", US, 10, modes=("assault", "retreat"))
    while state.player == "german":
        state = state.apply(state.actions()[0])
    assert state.unit(US).hex == "E2005"


@pytest.mark.rule("20.41", "20.44")
def test_two_attempts_on_a_bridge_leave_the_bridge_action_whole():
    state = field({US: "E2004", HQ: "E2002", GE: "E2005"}, "US-4", hexsides=BRIDGE)
    state = play(state, "blow E2004, roll 5")
    assert_refused(state, "blow E2004, roll 5, blow E2004", rule="20.41")
    state = play(state, "blow E2004, roll 4")
    assert (len(state.blown), targets(state, "attack")) == (1, {"E2005"})


@pytest.mark.rule("20.43", "20.44")
def test_a_bridge_is_blown_after_a_move_or_an_attack_but_only_from_beside_it():
    units = {US: "E2003", HQ: "E2002", "US-12/4": "E1602", GE: "E1603"}
    state = field(units, "US-4", hexsides=BRIDGE)
    assert_refused(state, "blow E2004", rule="20.44")
    state = fight(play(state, f"select {US}, move E2004"), "E1603", "US-12/4", 6)
    assert len(play(state, "blow E2004").blown) == 1


@pytest.mark.rule("21.11", "21.21", "21.22")
@pytest.mark.parametrize(("disorder", "pinned"), [(2, False), (1, True)])
def test_a_recovery_takes_off_one_level_from_6_june_on(disorder, pinned):
    state = field({US: at("E2004", disorder=disorder, pinned=pinned), HQ: "E2002"}, "US-4", turn=1)
    state = play(state, f"recover {US}")
    assert (state.unit(US).disorder, targets(state, "recover")) == (disorder - 1, set())


def depleted(units=None, turn=4, **fields):
    given = {GE: at("E2005", losses=1), "GE-HQ/709": "E2006", **(units or {})}
    return field(given, **{"active": "GE-709", "turn": turn, "hexes": SUPPLIED, **fields})


@pytest.mark.rule("21.11", "21.31")
def test_steps_come_back_from_11_june():
    assert_refused(depleted(turn=3), f"replace {GE}", rule="21.31")
    assert not play(depleted(), f"replace {GE}").unit(GE).losses


@pytest.mark.rule("21.12")
def test_an_eliminated_unit_does_not_recover():
    assert_refused(depleted({GE: at("eliminated", losses=1)}), f"replace {GE}", rule="21.11")


@pytest.mark.rule("21.33")
def test_each_nation_restores_one_unit_a_turn():
    state = depleted({"GE-729/709": at("E2005", losses=1)})
    assert_refused(state, f"replace {GE}, replace GE-729/709", rule="21.33")
    state = field(
        {US: at("E3019", losses=1), HQ: "E3019"}, "US-4", replaced=["commonwealth", "german"]
    )
    assert play(state, f"replace {US}").replaced == {"commonwealth", "german", "us"}


@pytest.mark.rule("21.34")
def test_a_unit_that_regains_a_step_does_nothing_else_at_either_efficiency():
    assert_refused(depleted(), f"select {GE}, move E2004, replace {GE}", rule="21.22")
    assert_refused(depleted(), f"replace {GE}, select {GE}", rule="8.11")
    assert not play(depleted(active="", phase=RE), f"replace {GE}").unit(GE).losses


@pytest.mark.rule("22.24")
def test_an_isolated_unit_enters_no_zone_but_attacks_from_one():
    enemy = {US: at("E2004", activated=True)}
    state = field({GE: at("E2006", isolated=True), **enemy}, phase=RE)
    assert_refused(state, f"select {GE}, step E2005", rule="22.24")
    state = field({GE: at("E2005", isolated=True), **enemy}, phase=RE)
    assert targets(state, "attack") == {"E2004"}


@pytest.mark.rule("22.25")
@pytest.mark.parametrize("verb", ["recover", "replace"])
def test_an_isolated_unit_does_not_recover_though_its_line_is_open_again(verb):
    unit = at("E2005", losses=1, disorder=1, isolated=True)
    assert_refused(depleted({GE: unit}, active="", phase=RE), f"{verb} {GE}", rule="21.23")


@pytest.mark.rule("22.12", "22.21")
def test_a_unit_that_stays_isolated_is_disordered_again():
    unit = field({GE: at("E2005", isolated=True, disorder=1)}, phase="end").unit(GE)
    assert (unit.isolated, unit.disorder) == (True, 2)
