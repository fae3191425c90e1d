"""Strongpoints (14.0) and the return of headquarters (15.3)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    combat,
    field,
    gi,
    grenadier,
    panzer,
    rifles,
    sherman,
    targets,
    until,
)

FORT = {"0707": "allied"}


@pytest.mark.rule("14.1.2")
def test_an_enemy_strongpoint_costs_two_more_and_stops_vehicles():
    state = field("axis movement", {"G": grenadier("0706"), "P": panzer("0706")}, strongpoints=FORT)
    assert state.reach("G")["0707"] == state.reach("P")["0707"] == 3
    assert "0708" in targets(play(state, "select G, step 0707"), "step")
    assert targets(play(state, "select P, step 0707"), "select") == {"G"}


@pytest.mark.rule("14.1.3")
def test_no_zone_reaches_into_an_enemy_strongpoint():
    assert "0707" not in field("weather", {"G": grenadier("0706")}, strongpoints=FORT).zoc("axis")


@pytest.mark.rule("14.3.2", "14.3.6")
def test_the_example_of_construction():
    state = field("supply", {"A": gi("0707"), "G": grenadier("0101")}, turn=10)
    assert state.player == "axis"
    state = until(play(state, "done, fortify 0707"), "allied movement")
    assert (state.works, state.strongpoints) == ({"0707": "A"}, {})
    assert play(state, "end").strongpoints == FORT


@pytest.mark.rule("14.3.1")
def test_the_markers_limit_the_strongpoints():
    forts = {f"{column:02}03": "allied" for column in range(1, 8)}
    state = field("supply", {"A": gi("0707"), "B": gi("0909")}, strongpoints=forts)
    assert play(state, "fortify 0707").phase == "allied movement"


@pytest.mark.rule("14.3.3", "14.3.4")
def test_supplied_infantry_builds_where_there_is_no_strongpoint():
    units = {
        "A": gi("0703"),
        "T": sherman("0704"),
        "far": gi("0713"),
        "dug": gi("0707"),
        "P": panzer("0803"),
    }
    state = field(
        "supply", units, strongpoints=FORT, hexes={"0601": "allied_supply"}, supplied=False
    )
    assert targets(state, "fortify") == {"0703"}


@pytest.mark.rule("14.3.4")
def test_the_owner_names_the_builder_where_several_could_build():
    units = {"A": gi("0707"), "B": gi("0707"), "T": sherman("0707")}
    state = play(field("supply", units), "fortify 0707")
    assert_refused(state, "select T", rule="14.3.4")
    assert play(state, "select B").works == {"0707": "B"}


@pytest.mark.rule("14.3.3", "14.3.4")
def test_a_site_is_refused_for_what_stops_its_infantry():
    units = {"A": sherman("0707"), "B": gi("0707"), "C": sherman("0708"), "D": gi("0709")}
    state = field("supply", units, strongpoints=FORT)
    assert_refused(state, "fortify 0707", rule="14.3.3")
    assert_refused(state, "fortify 0708", rule="14.3.4")


@pytest.mark.rule("16.5.3")
def test_one_french_unit_begins_in_a_turn():
    state = field("supply", {"FR-U1": "0602", "FR-U2": "0603", "A": gi("0707")})
    assert_refused(state, "fortify 0602, fortify 0603", rule="16.5.3")


@pytest.mark.rule("14.3.5", "14.4.2")
def test_building_ends_with_a_move_or_an_attack_and_forbids_attacking():
    units, works = {"A": gi("0707"), "G": rifles("0706"), "B": gi("0705")}, {"0707": "A"}
    assert not play(field("allied movement", units, works=works), "select A, move 0709").works
    assert not play(
        field("axis declaration", {"A": gi("0707"), "G": rifles("0706")}, works=works),
        "attack 0707",
    ).works
    state = field("allied declaration", units | {"C": gi("0705")}, works=works)
    assert_refused(state, "attack 0706, add A", rule="14.3.5")


@pytest.mark.rule("14.4.1", "14.4.3")
def test_strongpoints_go_in_the_recovery_phase():
    state = field("recovery", {"G": grenadier("0707")}, strongpoints=FORT | {"0303": "allied"})
    assert state.strongpoints == play(state, "done").strongpoints == {"0303": "allied"}
    assert not play(state, "raze 0303").strongpoints


@pytest.mark.rule("15.3.1", "15.3.2")
def test_a_lost_headquarters_returns_with_its_formation():
    units = {
        "US-1-HQ": "0707",
        "G": rifles("0706"),
        "A": gi("0101"),
        "B": gi("due", arrives=9, entry="le-kef"),
        "US-G-1A": "0102",
    }
    state = play(combat(units, "G"), "roll 1, roll 1")
    state = until(state, "reinforcement")
    assert (state.turn, targets(state, "select")) == (3, {"A", "B"})
    assert play(state, "select A").units["US-1-HQ"].hex == "0101"
    assert play(state, "select B").units["US-1-HQ"].arrives == 9


@pytest.mark.rule("15.3.2")
def test_a_headquarters_without_a_formation_is_lost_for_good():
    state = field(
        "reinforcement", {"US-1-HQ": {"at": "eliminated", "arrives": 2}, "G": rifles("0706")}
    )
    assert (state.units["US-1-HQ"].box, state.units["US-1-HQ"].arrives) == ("eliminated", 0)


RETURNING = {"US-1-HQ": {"at": "eliminated", "arrives": 2}, "A": gi("0708"), "G": rifles("1414")}


@pytest.mark.rule("15.3.2", "5.2.2")
def test_the_return_of_a_headquarters_may_be_delayed():
    state = play(field("reinforcement", RETURNING), "pass")
    assert state.units["US-1-HQ"].box == "eliminated"
    state = play(until(state, "reinforcement"), "select A")
    assert (state.turn, state.units["US-1-HQ"].hex) == (3, "0708")


@pytest.mark.rule("15.3.1", "5.2.3")
def test_a_rebuilt_headquarters_has_a_reinforcements_movement_supply():
    state = field("reinforcement", RETURNING, hexes={"0701": "allied_supply"}, supplied=False)
    state = play(state, "select A")
    assert "0709" in state.reach("US-1-HQ")
