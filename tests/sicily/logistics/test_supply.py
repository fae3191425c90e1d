"""Supply (5.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    at,
    field,
    targets,
    theatre,
)

ROAD = {"main_road": "/".join(f"06{row:02}" for row in range(1, 13))}


def unsupplied(units, on=field, **more):
    return {unit.id for unit in on("supply", units, **more).units if unit.out_of_supply}


@pytest.mark.rule("5.1.1", "5.1.2", "7.6.2")
def test_units_in_boxes_are_always_in_supply():
    boxes = ["africa", "invasion", "follow-up", "emergency", "italy", "evacuation", "0606"]
    ids = ["US-7", "US-15", "US-30", "US-16", "GE-104", "GE-115", "GE-382"]
    assert unsupplied(dict(zip(ids, boxes, strict=True))) == {"GE-382"}


@pytest.mark.rule("5.2.1", "5.2.2", "5.3.1", "5.3.4")
def test_markers_come_off_units_within_five_hexes_of_a_beach_and_go_on_others():
    units = {"US-531": "0601", "BR-13": at("0606", out_of_supply=True), "US-15": "0607"}
    assert unsupplied(units) == {"US-15"}


@pytest.mark.rule("5.2.3")
def test_an_unsupplied_unit_moves_and_attacks_at_half_and_stays_so_all_turn():
    units = {"US-531": "0601", "US-7": at("0604", out_of_supply=True), "GE-382": "0606"}
    state = field("allied movement", units)
    assert state.allowance(state.unit("US-7")) == 2
    odds = play(state, "select US-7, move 0605").odds("0606", "US-7")
    assert (odds.attack, odds.drm) == (2, 2)


@pytest.mark.rule("5.3.6")
def test_mud_shortens_the_overland_leg_and_a_storm_does_not():
    units = {"US-531": "0601", "US-7": "0606", "US-15": "0605"}
    assert unsupplied(units, weather="mud") == {"US-7"}
    assert unsupplied(units, storm=True) == set()


@pytest.mark.rule("5.3.2", "16.2.2")
def test_what_cuts_a_route():
    def cut(unit="US-7", others=None, **more):
        return unit in unsupplied({"US-531": "0601", unit: "0606", **(others or {})}, **more)

    assert not cut()
    assert cut(hexsides={"sea": "0603/0604"})
    assert cut(strongpoints={"0603": "axis"})
    assert cut(others={"GE-382": "0703"})
    assert not cut(others={"GE-382": "0703", "US-15": "0503"})
    assert cut(hexes={"0603": "alpine"})
    assert not cut("FR-Tabor", hexes={"0603": "alpine"})
    assert not cut(hexes={"0603": "alpine"}, hexsides=ROAD)


@pytest.mark.rule("5.3.5", "5.5.5")
def test_a_port_feeds_a_road_net_and_a_beach_does_not():
    more = {"hexes": {"0601": "port"}, "hexsides": ROAD}
    assert unsupplied({"US-531": at("0601", port=True), "US-7": "0912"}, **more) == set()
    assert unsupplied({"US-531": "0601", "US-7": "0912"}, **more) == {"US-7"}


@pytest.mark.rule("5.3.5")
def test_the_allied_road_net_ends_after_forty_points_and_the_axis_net_never():
    road = {"minor_road": "/".join(f"01{row:02}" for row in range(1, 51))}
    more = {"area": "0101-0150", "hexes": {"0101": "port"}, "hexsides": road}
    assert unsupplied({"US-1051": "0101", "US-7": "0146", "US-15": "0147"}, **more) == {"US-15"}
    assert unsupplied({"GE-382": "0150"}, **more) == set()


@pytest.mark.rule("5.3.3", "5.4.1", "5.5.6")
def test_axis_sources_are_its_own_ports_and_the_north_edge():
    germans = dict.fromkeys(["GE-104", "GE-115", "GE-129"], "0604")
    assert unsupplied(germans, hexes={"0601": "north_edge"}) == set()
    assert unsupplied({"GE-104": "0604"}, hexes={"0601": "port"}) == set()
    assert unsupplied({"GE-104": "0604", "US-1051": "0601"}, hexes={"0601": "port"}) == {"GE-104"}
    assert unsupplied({"US-7": "0604"}, hexes={"0601": "north_edge port"}) == {"US-7"}


@pytest.mark.rule("5.5.6")
def test_cutting_reggio_off_starves_the_sicilian_ports():
    def capacities(units, **markers):
        ports = theatre("axis movement", {"GE-104": "2420", **units}, **markers).port_capacities(
            "axis"
        )
        return ports["2407"], ports["4226"]

    blockade = {"US-7": "4325", "US-15": "4227", "US-30": "4126", "US-16": "4326"}
    assert capacities({}) == (8, 8)
    assert capacities(blockade) == (2, 4)
    assert capacities({}, evacuating=True) == (0, 8)


@pytest.mark.rule("5.5.1", "5.5.2", "5.5.3")
def test_the_owner_chooses_who_goes_without_and_spare_capacity_elsewhere_is_no_help():
    near = dict.fromkeys(["US-7", "US-15", "US-30"], "0202")
    units = {"US-531": at("0101", capacity=2), **near, "US-20": "1212", "US-16": "1211"}
    state = field("supply", units)
    assert targets(state, "deny") == set(near)
    assert_refused(state, "deny US-16", rule="5.5.1")
    assert {unit.id for unit in play(state, "deny US-15").units if unit.out_of_supply} == {"US-15"}


@pytest.mark.rule("5.5.3")
def test_a_unit_with_two_sources_leaves_the_scarce_one_to_another():
    beaches = {"US-531": at("0601", capacity=1), "US-20": at("0610", capacity=1)}
    state = field("supply", {**beaches, "US-7": "0605", "US-15": "0602"})
    assert state.phase == "readiness"
    assert not any(unit.out_of_supply for unit in state.units)


@pytest.mark.rule("5.5.3", "5.4.2")
def test_the_example_of_palermo():
    ports = {"US-20": at("2407", port=True), "US-531": at("2407", port=True), "US-39Eng": "2632"}
    state = theatre("engineering", ports, turn=8, demolitions={"2407": 6}, storm=True)
    assert state.port_capacities("allied") == {"2407": 4, "2632": 8}
    state = play(state, "pass, repair 2407")
    assert (state.turn, state.port_capacities("allied")["2407"]) == (9, 8)


@pytest.mark.rule("5.5.3")
def test_the_large_port_units_improve_in_the_turn_after_palermo_falls():
    assert theatre("special movement", {"US-1051": "2407"}).port_capacities("allied") == {
        "2407": 12
    }
    assert theatre("supply", {"US-1051": "2407"}).port_capacities("allied") == {"2407": 13}


@pytest.mark.rule("5.5.5")
def test_a_storm_halves_a_beach():
    units = {"US-531": at("0601", capacity=3), "US-7": "0602", "US-15": "0602"}
    assert not targets(field("supply", units), "deny")
    assert targets(field("supply", units, storm=True), "deny") == {"US-7", "US-15"}


@pytest.mark.rule("5.5.7")
def test_germans_demolish_one_port_a_turn_down_to_minus_one():
    units = {"GE-382": "2407", "IT-5": "3027", "GE-104": "1620", "GE-115": "2632"}
    state = play(theatre("engineering", units, demolitions={"1620": 4, "2632": 8}), "pass")
    assert targets(state, "demolish") == {"2407", "1620"}
    state = play(state, "demolish 2407")
    assert (state.turn, state.port_capacities("axis")["2407"]) == (3, 6)


@pytest.mark.rule("PB5.1.4")
def test_everyone_is_in_supply_at_gela():
    state = theatre("allied movement", {"US-7": "2224", "GE-382": "1927"}, scenario="gela")
    assert all(unit.hex in state.supply(unit.side) for unit in state.units)
    assert state.supply("allied").path("2224") == ("2224",)


@pytest.mark.rule("5.5.1", "5.5.3")
@pytest.mark.parametrize("beaches", [("US-531", "US-20"), ("US-20", "US-531")])
@pytest.mark.parametrize("between", ["US-7", "US-15", "US-30"])
def test_a_unit_that_a_second_source_can_serve_is_not_among_those_that_compete(beaches, between):
    units = {id: at(hex, capacity=1) for id, hex in zip(beaches, ["0601", "0610"], strict=True)}
    units |= dict.fromkeys(["US-7", "US-15", "US-30"], "0602") | {between: "0605"}
    assert targets(field("supply", units), "deny") == {"US-7", "US-15", "US-30"} - {between}


@pytest.mark.rule("5.3.1", "5.5.2")
def test_the_state_says_who_has_a_route_or_needs_none():
    units = {
        "US-531": "0601",
        "US-7": "0606",
        "US-15": "0607",
        "US-1051": "1212",
        "US-30": "africa",
    }
    state = field("allied movement", units)
    assert [id for id in units if not state.in_supply(id)] == ["US-15"]
