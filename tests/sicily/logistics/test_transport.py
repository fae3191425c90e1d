"""Air and naval operations (11.0, 12.0)."""

import pytest

from hexwar.testing import assert_refused, play
from hexwar_sicily.model.markers import Interdiction
from tests.sicily.positions import (
    at,
    field,
    targets,
    theatre,
    until,
    where,
)

FIELDS = ["1402", "1406", "1410", "1602", "1923", "1927", "2025", "2133"]
TROOPS = ["US-7", "US-15", "US-30", "US-16", "US-18"]
GERMANS = ["GE-904", "GE-923", "GE-926", "GE-Neapel", "GE-Reggio", "GE-I2HG", "GE-AAHG"]


def crossing_drm(origin, destination, **points):
    state = theatre("axis transport", {"GE-382": origin}, interdiction=points)
    event = play(state, f"sail GE-382, place {destination}, roll 1").events[0]
    return int(event.text.split(" at ")[1].partition(":")[0])


@pytest.mark.rule("11.2.1", "12.2.1", "12.2.4")
def test_the_allies_set_points_aside_and_the_axis_answers_at_once():
    state = theatre(
        "allied transport", {"US-7": "1823"}, air_points={"allied": 4, "axis": 2}, naval_points=3
    )
    state = play(state, "choose 3, choose 2")
    assert state.player == "axis"
    state = play(state, "choose 1")
    assert (state.air_points, state.naval_points) == ({"allied": 1, "axis": 1}, 1)
    assert state.interdiction == Interdiction(air=3, naval=2, cover=1)


@pytest.mark.rule("11.2.2", "11.2.3", "11.2.4")
def test_air_points_count_half_under_axis_skies_less_the_axis_cover():
    assert crossing_drm("2632", "3027", air=1) == 1
    assert crossing_drm("4225", "4226", air=1) == 0
    assert crossing_drm("4225", "4226", air=12) == 6
    assert crossing_drm("2632", "3027", air=3, cover=1) == 2


@pytest.mark.rule("11.2.5", "12.2.2", "12.2.3", "12.2.5")
def test_naval_points_count_in_full_and_add_to_the_air():
    assert crossing_drm("4225", "4226", naval=9, cover=2) == 9
    assert crossing_drm("4225", "4226", air=4, naval=2) == 4


@pytest.mark.rule("11.3.1")
def test_air_missions_share_a_capacity_that_a_storm_cuts_to_one():
    units = dict.fromkeys(["US-504", "US-505", "US-325", "BR-1Para"], "africa")
    more = {"hexes": {"0606": "airfield"}, "allied_control": ["0606"]}
    state = field("allied transport", units, **more)
    assert not targets(play(state, "fly US-504, fly US-505, jump US-325, place 0303"), "fly")
    assert not targets(
        play(field("allied transport", units, storm=True, **more), "fly US-504"), "fly"
    )


@pytest.mark.rule("11.3.2", "7.6.1")
def test_airborne_units_fly_to_safe_friendly_airfields_in_dry_weather_and_then_move():
    hexes = dict.fromkeys(["0202", "0606", "0808", "1111"], "airfield")
    units = {
        "US-504": "africa",
        "US-7": "africa",
        "US-15": "0808",
        "GE-382": "0607",
        "GE-904": "0809",
        "US-30": "0605",
    }
    more = {"hexes": hexes, "allied_control": ["0202", "0606"]}
    state = field("allied transport", units, **more)
    assert targets(state, "fly") == {"US-504"}
    assert targets(play(state, "fly US-504"), "place") == {"0202", "0808"}
    assert "US-504" in targets(play(state, "fly US-504, place 0202, roll 1"), "select")
    assert not targets(field("allied transport", units, weather="mud", **more), "fly")


@pytest.mark.rule("11.3.2", "7.6.3")
def test_where_and_when_a_unit_may_jump():
    units = {
        "US-504": "africa",
        "US-505": at("africa", jumped=True),
        "US-325": "0909",
        "IT-5": "0606",
    }
    state = field(
        "allied transport", units, hexes={"0202": "city", "0303": "alpine", "0404": "sea"}
    )
    assert_refused(state, "jump US-505", rule="11.3.2")
    assert_refused(state, "jump US-325", rule="7.6.3")
    assert len(targets(play(state, "jump US-504"), "place")) == 144 - 4
    assert not targets(field("allied transport", units, storm=True), "jump")


@pytest.mark.rule("11.3.2")
def test_an_untried_unit_spoils_a_jump_and_disruption_lasts_for_the_turn():
    state = field("allied transport", {"US-504": "africa", "IT-CD1": "0606"})
    assert not play(state, "jump US-504, place 0604, roll 3").unit("US-504").disrupted
    state = play(state, "jump US-504, place 0605, roll 3")
    assert (state.allowance(state.unit("US-504")), state.odds("0606", "US-504").attack) == (2, 1)
    assert not until(state, "readiness").unit("US-504").disrupted


@pytest.mark.rule("11.3.2")
def test_air_supply_serves_foot_units_under_friendly_skies():
    places = {"US-7": "0202", "US-CCA": "0202", "US-15": "0606"}
    units = {id: at(hex, out_of_supply=True) for id, hex in places.items()}
    state = field("allied transport", units, hexes={"0606": "axis_air_zone"})
    assert targets(state, "resupply") == {"US-7"}
    assert not play(state, "resupply US-7").unit("US-7").out_of_supply
    assert not targets(field("allied transport", units, storm=True), "resupply")


@pytest.mark.rule("11.4.1", "11.4.2", "PB4.3")
def test_eight_airfields_score_six_and_end_the_axis_zone():
    def outlook(fields):
        state = theatre(
            "readiness", {"US-7": at("4225", out_of_supply=True)}, allied_control=fields, turn=11
        )
        return state.score()["allied"], bool(
            targets(play(state, "pass, pass, choose 0, choose 0"), "resupply")
        )

    assert outlook(FIELDS[:7]) == (5, False)
    assert outlook(FIELDS) == (11, True)


@pytest.mark.rule("12.3.1", "12.3.2", "13.1.6")
def test_a_unit_sails_once_between_working_ports_and_then_moves_in_full():
    units = {
        "US-7": "africa",
        "US-15": "africa",
        "US-39Eng": "2632",
        "US-531": "1823",
        "US-30": "1823",
    }
    state = theatre("allied transport", units)
    assert "US-30" not in targets(state, "sail")
    state = play(state, "sail US-7")
    assert where(state, "US-7") == ["2632"]
    assert_refused(state, "sail US-7", rule="12.3.1")
    assert max(play(state, "end").reach("US-7").values()) == 5


@pytest.mark.rule("12.3.3")
def test_a_port_lands_as_many_units_as_it_supplies():
    state = theatre(
        "allied transport",
        {**dict.fromkeys(TROOPS, "africa"), "US-39Eng": "1410", "US-3Rngr": "africa"},
    )
    assert_refused(state, "sail US-7, sail US-15, sail US-30", rule="12.3.3")


@pytest.mark.rule("12.3.4")
@pytest.mark.parametrize(("storm", "ships"), [(False, 4), (True, 3)])
def test_the_allies_ship_four_units_or_three_in_a_storm(storm, ships):
    units = {
        **dict.fromkeys(TROOPS, "africa"),
        "US-1051": "3027",
        "BR-13": at("1823", out_of_supply=True),
    }
    state = play(
        theatre("allied transport", units, storm=storm),
        *(f"sail {id}" for id in TROOPS[: ships - 1]),
    )
    assert not targets(play(state, "sail US-18"), "sail")
    assert where(play(state, "sail US-18"), "US-18") == ["3027"]


@pytest.mark.rule("12.3.5")
@pytest.mark.parametrize(
    ("storm", "voyages"),
    [
        (False, ["4226"] * 6),
        (True, ["4226"] * 5),
        (False, ["italy", "3027", "4226", "4226"]),
        (True, ["italy"] + ["4226"] * 3),
    ],
)
def test_the_axis_ferries(storm, voyages):
    state = theatre("axis transport", dict.fromkeys(GERMANS, "4225"), storm=storm)
    for id, port in zip(GERMANS, voyages, strict=False):
        state = play(state, f"sail {id}, place {port}, roll 1")
    assert where(state, *GERMANS[: len(voyages)]) == voyages
    assert state.phase == "axis movement"


@pytest.mark.rule("12.3.5", "PB4.4.5")
def test_an_axis_voyage_may_turn_back_or_cost_a_step_worth_a_point():
    state = theatre("axis transport", {"GE-382": "4226"}, interdiction={"naval": 3})
    state = play(state, "sail GE-382, place 4225")
    assert where(play(state, "roll 7"), "GE-382") == ["4226"]
    state = play(state, "roll 10")
    assert (where(state, "GE-382"), state.unit("GE-382").losses, state.victory_points) == (
        ["4225"],
        1,
        1,
    )


@pytest.mark.rule("12.3.5", "PB4.5.7", "15.1.3")
def test_sailing_under_axis_skies_costs_a_point_and_may_cost_a_second():
    def cost(roll, pool):
        units = {"US-7": "africa", "US-15": "africa", "US-1051": "2407"}
        state = theatre("allied transport", units, replacements={"allied": pool})
        state = play(state, f"sail US-7, sail US-15, end, roll {roll}")
        return state.victory_points, state.replacements["allied"]

    assert (cost(4, 1), cost(3, 1), cost(3, 0)) == ((-1, 1), (-1, 0), (-2, 0))


@pytest.mark.rule("11.3.2")
def test_a_unit_that_flies_out_does_not_hold_the_airfield_for_the_next():
    units = {"US-504": "0606", "US-505": "0606", "US-325": "africa", "GE-382": "0607"}
    state = field("allied transport", units, hexes={"0606": "airfield"})
    assert targets(state, "fly") == {"US-504", "US-505", "US-325"}
    assert_refused(state, "fly US-504, fly US-505", rule="11.3.2")
    assert targets(play(state, "fly US-504"), "fly") == {"US-325"}


@pytest.mark.rule("11.3.2", "7.5.2")
def test_towed_guns_are_not_motorized_and_may_be_supplied_by_air():
    units = {id: at("0202", out_of_supply=True) for id in ("US-17FA", "US-5AFA")}
    assert targets(field("allied transport", units), "resupply") == {"US-17FA"}


@pytest.mark.rule("12.3.3", "6.2.4")
@pytest.mark.parametrize(
    "voyages", ["sail US-7, sail US-15, sail US-1051", "sail US-1051, sail US-7, sail US-15"]
)
def test_a_port_unit_counts_against_a_working_port_whenever_it_sails(voyages):
    units = dict.fromkeys(["US-7", "US-15", "US-1051", "US-3Rngr"], "africa")
    state = theatre("allied transport", {**units, "US-39Eng": "1410"})
    assert state.port_capacities("allied") == {"1410": 2}
    assert_refused(state, voyages, rule="12.3.3")


@pytest.mark.rule("12.3.3", "6.3.2")
def test_a_beach_unit_leaves_without_using_the_port_in_its_hex():
    units = {"US-531": "0202", "US-39Eng": "0202", "US-7": "africa"}
    state = field("allied transport", units, hexes={"0202": "port"})
    assert where(play(state, "sail US-531, sail US-7"), "US-7") == ["0202"]


@pytest.mark.rule("12.3.3", "12.3.5")
def test_the_ferries_do_not_use_up_messina_for_other_voyages():
    state = theatre("axis transport", dict.fromkeys(GERMANS, "4225"))
    state = state.replace(working_ports=state.working_ports.set("4225", 1))
    state = play(state, "sail GE-904, place 4226, roll 1, sail GE-923, place 3027, roll 1")
    assert where(state, "GE-904", "GE-923") == ["4226", "3027"]
