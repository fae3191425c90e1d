"""Fine points of results, fire, bridges and arrivals."""

from random import Random

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.playbook import small
from tests.june6.positions import ME, at, field, fight, targets

US, US2, HQ, GE = "US-8/4", "US-12/4", "US-HQ/4", "GE-919/709"
BR, SS, ROCKETS = "BR-44/15", "GE-19/9SS", "GE-7NW/XLVII"
RESTING = {"US-22/4": at("E2015", disorder=1)}  # It keeps the activation open.


@pytest.mark.rule("13.62", "13.64")
def test_after_a_rout_a_defender_advances_once_and_the_activation_goes_on():
    weak = {"cohesion": 2, "strength": 3}
    units = {US: at("E2004", **weak), US2: at("E2104", **weak), GE: "E2005"}
    state = fight(field(units | RESTING, "US-4"), "E2005", [US, US2], 0)
    state = play(state, f"select {US}, retreat E2003, retreat E2103, select {GE}")
    assert (state.unit(GE).hex, targets(state, "select")) == ("E2004", set())
    assert targets(state.apply("pass"), "recover") == set(RESTING)


@pytest.mark.rule("13.71")
def test_code_b_spares_no_support_unit():
    guns = {"GE-A/IIIFlak": at("E2005", strength=4), "GE-B/IIIFlak": at("E2005", strength=4)}
    state = fight(field({US: "E2004", **guns}, "US-4"), "E2005", US, 5)  # B-Dis1
    assert [state.unit(id).disorder for id in guns] == [1, 1]


@pytest.mark.rule("13.73")
def test_a_beachhead_does_not_lend_its_cohesion_to_a_lone_unit():
    units = {US: at("E3019", cohesion=3, strength=2), GE: "E2919"}
    state = fight(field(units, "GE-709", beachheads=["E3019"]), "E3019", GE, 2)  # E-Dis1
    assert state.unit(US).disorder == 1


@pytest.mark.parametrize(("hex", "disorder"), [("E2004", 1), ("E2003", 0)])
def test_supporting_artillery_shares_the_result_only_from_beside_the_defender(hex, disorder):
    state = field({US: "E2004", HQ: hex, GE: "E2005"}, "US-4")
    assert fight(state, "E2005", US, 6, support=[HQ]).unit(HQ).disorder == disorder  # A-Dis1


@pytest.mark.rule("7.3")
def test_no_bombardment_follows_a_recovery():
    units = {ROCKETS: at("E2001", disorder=1), "GE-HQ/XLVII": "E2001", US: "E2005"}
    assert_refused(field(units, "GE-corps"), f"recover {ROCKETS}, fire {ROCKETS}", rule="7.3")


@pytest.mark.rule("20.45")
def test_a_blown_bridge_over_a_minor_river_stops_a_strategic_move():
    road = {"minor_river": "E2004/E2005", "primary_road": "E2003/E2004/E2005"}
    state = field({US: "E2004", HQ: "E2002"}, "US-4", hexsides=road)
    blown = state.apply("blow E2004")
    assert ["E2005" in s.reach(US, strategic=True) for s in (state, blown)] == [True, False]


@pytest.mark.rule("19.15")
def test_a_new_detachment_absorbs_a_delay_point():
    state = field({"GE-915/352": "E2004", "GE-Det1": "spare"}, "GE-352", delay_points=["E2005"])
    assert not play(state, "detach GE-915/352, place E2005").delay_points


@pytest.mark.rule("10.34")
@pytest.mark.parametrize(("turn", "free"), [(3, 2), (4, 0)])
def test_a_corps_that_stays_off_the_map_has_free_markers_for_one_more_turn(turn, free):
    state = small({"GE-HQ/ISS": at("B", released=True)}, turn, "german logistics")
    assert state.pool.count("GE-corps") == free


@pytest.mark.rule("PB2.84")
def test_the_historical_drop_zone_is_no_way_out_of_a_free_drop():
    units = {"US-505/82": "utah", "US-507/82": "utah"}
    state = small(units, 1, "airdrop", chits={"allied": 1}).apply("choose 15")
    state = state.apply(state.actions()[0])
    first = state.unit("US-505/82").hex
    assert {action.target for action in state.actions()} <= set(state.board.grid.within(first, 4))


@pytest.mark.rule("PB6.101")
def test_a_sampled_state_never_hides_a_forbidden_probe():
    units = {SS: at("E1530", arrived=True), BR: "E1630"}
    state = small(units, 12, ME, "epsom", pool=["GE-9SS"])
    state = play(state, *state.attack_script("E1630", SS))
    view = state.apply("choose assault", until=lambda s: bool(s.mode)).view("allied")
    assert {view.sample(Random(seed)).mode[1] for seed in range(8)} == {"assault"}


@pytest.mark.rule("PB6.103")
def test_the_units_at_caen_lend_nothing_to_epsom():
    units = {BR: at("E2032", arrived=True), SS: "E2031", "BR-HQ/15": at("E1932", arrived=True)}
    waiting = {"BR-HQ/I": "E2233", "BR-Inns/I": "E2233"}
    state = small(units | waiting, 12, ME, "epsom-caen", pool=["BR-15"], air=1)
    assert not targets(state, "attach")
    script = f"attack E2031, add {BR}, done, resolve E2031, support BR-HQ/I"
    assert_refused(state, script, rule="PB6.103")


@pytest.mark.rule("20.22")
def test_a_german_division_borrows_the_engineers_of_one_corps_only():
    other, corps = "GE-729/709", {"GE-HQ/LXXXIV": "E2002", "GE-HQ/LXXXI": "E2002"}
    units = {GE: "E2004", other: "E2004", "GE-HQ/709": "E2003", **corps}
    state = field(units, "GE-709", hexsides={"major_river": "E2004/E2005"})
    state = play(state, f"select {GE}, cross E2005, select GE-HQ/LXXXI, done")
    state = play(state, f"select {other}, cross E2005")
    assert targets(state, "select") == {"GE-HQ/709", "GE-HQ/LXXXI"}
