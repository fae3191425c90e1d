"""Beach and port units, and strongpoints (6.0, 16.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    at,
    field,
    shore,
    targets,
    theatre,
    until,
    where,
)

PORTS = {"0202": "port", "0210": "port", "1010": "port"}
HELD = {"hexes": PORTS, "allied_control": ["0202", "0210"]}


@pytest.mark.rule("6.1.3", "6.3.4.1", "6.3.4.2", "6.3.4.4")
def test_a_beach_unit_becomes_a_port_unit_in_a_port_for_good():
    state = shore("engineering", {"US-531": "0205", "US-540": "0208", "US-20": "0202"}, **HELD)
    assert_refused(state, "relocate US-540", rule="6.1.3")
    assert targets(play(state, "relocate US-20"), "place") == {"0202", "0210"}
    state = play(state, "relocate US-531, place 0210")
    assert state.port_capacities("allied") == {"0210": 2}
    state = play(until(until(state, "readiness"), "engineering"), "relocate US-531")
    assert (where(state, "US-531"), state.unit("US-531").beach) == (["0202"], False)


@pytest.mark.rule("6.3.3.1", "6.3.3.2", "6.3.3.4")
def test_port_units_relocate_any_distance_without_shipping():
    ports = ["1205", "1302", "1410", "1515", "1602"]
    ids = ["US-20", "US-531", "US-36Eng", "US-1051", "BR-6Port"]
    goals = ["2407", "2632", "2830", "3027", "4225"]
    units = {id: at(port, port=True) for id, port in zip(ids, ports, strict=True)}
    state = theatre("engineering", units, allied_control=goals)
    state = play(
        state, *(f"relocate {id}, place {hex}" for id, hex in zip(ids, goals, strict=True))
    )
    assert (where(state, *ids), state.victory_points) == (goals, 0)


@pytest.mark.rule("6.3.3.3", "6.3.4.3")
def test_a_port_gains_one_unit_a_turn():
    state = shore(
        "engineering", {"US-531": "0205", "US-20": "0208"}, hexes=PORTS, allied_control=list(PORTS)
    )
    assert_refused(state, "relocate US-531, place 0210, relocate US-20, place 0210", rule="6.2.3")


@pytest.mark.rule("6.3.3.5")
def test_nothing_relocates_in_a_storm():
    state = shore("engineering", {"US-531": "0205", "US-1051": "0202"}, storm=True, **HELD)
    assert not targets(state, "relocate")


@pytest.mark.rule("6.1.4")
def test_a_shore_unit_neither_moves_nor_attacks_nor_has_a_zone():
    state = field(
        "allied movement", {"US-531": "0605", "US-7": "0505", "US-15": "0505", "GE-382": "0606"}
    )
    assert_refused(state, "select US-531", rule="6.1.4")
    assert "0705" not in state.zoc("allied")
    assert_refused(state, "end, attack 0606, add US-531", rule="8.1.3")


@pytest.mark.rule("6.2.2", "6.2.3", "6.2.4")
def test_a_port_unit_sails_from_africa_to_a_port_that_works_from_the_next_turn():
    units = dict.fromkeys(["US-531", "US-540", "US-1051", "US-7"], "africa")
    state = shore("allied transport", units, **HELD)
    assert_refused(state, "sail US-540", rule="6.2.2")
    state = play(state, "sail US-531, place 0202")
    assert state.unit("US-531").port
    assert targets(state, "sail") == {"US-1051"}
    assert where(play(state, "sail US-1051"), "US-1051") == ["0210"]


@pytest.mark.rule("6.3.2", "6.4", "7.6.4")
def test_a_beach_unit_sails_to_africa_and_joins_the_next_invasion():
    plans = [{"operation": "baytown", "turn": 7, "placed": 2}]
    state = play(shore("allied transport", {"US-531": "0205"}, plans=plans), "sail US-531")
    assert where(state, "US-531") == ["africa"]
    assert where(play(state, "stage US-531"), "US-531") == ["invasion"]


@pytest.mark.rule("16.1.1", "16.1.2", "16.1.3", "16.1.6")
def test_the_axis_builds_one_strongpoint_a_turn_in_any_supplied_hex_of_its_own():
    state = field("engineering", {"US-7": "0404"}, hexes={"0601": "port"})
    assert state.player == "axis"
    for hex in ("0607", "0403"):
        assert_refused(state, f"fortify {hex}", rule="16.1.3")
    state = play(state, "fortify 0606")
    assert (state.turn, state.strongpoints) == (3, {"0606": "axis"})


@pytest.mark.rule("16.1.4", "16.1.5")
def test_a_strongpoint_may_be_built_in_an_allied_zone_but_not_twice():
    units = {"US-7": "0604", "GE-382": "0603"}
    state = field("engineering", units, hexes={"0601": "port"}, strongpoints={"0602": "axis"})
    assert "0603" in targets(state, "fortify")
    assert_refused(state, "fortify 0602", rule="16.1.5")


@pytest.mark.rule("16.2.3", "16.2.5", "16.2.6")
def test_a_strongpoint_costs_a_point_until_the_allies_stand_in_it_in_the_engineering_phase():
    state = field("allied movement", {"US-7": "0605"}, strongpoints={"0606": "axis"})
    assert state.reach("US-7")["0606"] == 2
    assert field("allied movement", {"US-7": "0606"}, strongpoints={"0606": "axis"}).strongpoints
    assert not until(play(state, "select US-7, move 0606"), "readiness").strongpoints
    assert until(play(state, "select US-7, step 0606, move 0607"), "readiness").strongpoints
