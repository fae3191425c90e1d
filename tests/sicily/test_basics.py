"""Control, zones, stacking, efficiency, weather and the sequence of play (2.0 to 4.0)."""

import pytest

from hexwar.testing import play
from tests.sicily.positions import (
    GAME,
    at,
    battle,
    field,
    targets,
    until,
    where,
)


@pytest.mark.rule("3.1", "3.2", "PB4.2")
def test_a_hex_belongs_to_the_last_side_to_pass_through_or_dominate_it():
    units = {"US-7": "0602", "GE-104": "0611"}
    state = field("allied movement", units, hexes={"0604": "city objective"})
    assert "0604" in state.controlled("axis")
    state = play(state, "select US-7, step 0603, step 0604, step 0504, move 0404")
    assert {"0603", "0604", "0304"} <= state.controlled("allied")
    assert state.score() == {"allied": 1}
    state = play(until(state, "axis movement"), "select GE-104, move 0604")
    assert state.score() == {"allied": 0}


@pytest.mark.rule("3.4.1", "3.4.2")
def test_artillery_and_disrupted_units_control_only_their_own_hexes():
    units = {"US-17FA": "0303", "US-504": at("0808", disrupted=True), "US-7": "0606"}
    state = field("allied movement", units)
    assert set(state.zoc("allied")) == {"0605", "0705", "0706", "0607", "0506", "0505"}
    assert {"0303", "0808"} <= state.controlled("allied")


@pytest.mark.rule("3.4.3")
def test_a_zone_reaches_neither_a_city_nor_ground_that_the_unit_cannot_enter():
    hexes = {"0605": "city", "0607": "mountain"}
    armor, infantry = (
        field("allied movement", {id: "0606"}, hexes=hexes) for id in ("US-CCA", "US-7")
    )
    assert set(armor.zoc("allied")) == {"0705", "0706", "0506", "0505"}
    assert set(infantry.zoc("allied")) == {"0705", "0706", "0506", "0505", "0607"}


@pytest.mark.rule("3.4.4", "3.4.5", "7.2.2")
def test_a_hex_in_both_zones_costs_the_extra_point_and_changes_no_hands():
    state = field("allied movement", {"US-7": "0604", "US-15": "0603", "GE-382": "0606"})
    assert "0605" in state.zoc("allied") & state.zoc("axis") & state.controlled("axis")
    assert (state.reach("US-15")["0604"], state.reach("US-15")["0605"]) == (1, 3)


@pytest.mark.rule("3.5.1", "3.5.2", "3.5.3", "7.1.2")
def test_the_owner_removes_what_exceeds_eleven_points_when_the_phase_ends():
    units = dict.fromkeys(["GE-104", "GE-115", "GE-129", "GE-382", "GE-Tiger"], "0606")
    state = field("axis movement", {**units, "GE-904": "0605"})
    assert "0607" in state.reach("GE-904")
    assert not play(state, "end").units.at("eliminated")
    state = play(state, "select GE-904, move 0606, end")
    assert targets(state, "eliminate") == {"GE-104", "GE-115", "GE-129", "GE-382", "GE-904"}
    assert where(play(state, "eliminate GE-904"), "GE-904", "GE-382") == ["eliminated", "0606"]


@pytest.mark.rule("3.6.1", "3.6.3")
def test_losses_and_markers_lower_efficiency_but_not_below_zero():
    units = {"US-7": at("0303", losses=1), "IT-5": at("0808", out_of_supply=True, disrupted=True)}
    state = field("allied movement", units)
    assert (state.efficiency("US-7"), state.efficiency("IT-5")) == (5, 3)
    assert state.efficiency("IT-5", in_combat=True) == 0


@pytest.mark.rule("2.3.1", "3.6.2", "7.7.3")
def test_a_check_on_the_ten_sided_die_passes_up_to_the_rating():
    state = field("special movement", {"US-7": "emergency"})
    assert targets(state, "roll") == {str(face) for face in range(1, 11)}
    assert where(play(state, "roll 6"), "US-7") == ["africa"]
    assert where(play(state, "roll 7"), "US-7") == ["emergency"]


@pytest.mark.rule("3.7.1", "3.7.2", "11.1.1", "12.1.1")
@pytest.mark.parametrize(
    ("roll", "weather", "storm", "air", "naval"),
    [(1, "dry", False, 5, 8), (8, "dry", True, 2, 4), (9, "mud", False, 5, 8)],
)
def test_the_weather_and_the_track_set_the_support_points(roll, weather, storm, air, naval):
    state = play(field("weather", {}), f"roll {roll}")
    assert (state.weather, state.storm) == (weather, storm)
    assert (state.air_points["allied"], state.naval_points) == (air, naval)


@pytest.mark.rule("3.8.1", "3.8.2", "3.8.3", "6.1.2")
def test_a_second_loss_eliminates_a_regiment_and_a_first_one_a_small_unit():
    def hit(id, **fields):
        state = battle({"GE-104": "0605", id: at("0606", **fields)}, "GE-104", "D1", side="axis")
        return play(state, "roll 5").unit(id)

    assert (hit("US-7").hex, hit("US-7").values.defense) == ("0606", 3)
    assert hit("US-7", losses=1).box == "eliminated"
    assert {hit(id).box for id in ("US-531", "US-17FA", "US-70Tk")} == {"eliminated"}


@pytest.mark.rule("4.0")
def test_the_phases_of_a_turn_come_in_order():
    state = field("weather", {"US-CCA": "0605", "GE-104": "0606"})
    seen = []
    while state.turn == 2:
        seen.append(state.phase)
        idle = [a for a in state.actions() if str(a) in ("end", "pass", "done", "roll 1")]
        state = state.apply(idle[0])
    assert list(dict.fromkeys(seen)) == [
        "weather",
        "readiness",
        *(
            f"{side} {phase}"
            for side in GAME.sides
            for phase in ("movement", "declaration", "motorized")
        ),
    ]


@pytest.mark.rule("3.2", "PB4.2")
@pytest.mark.parametrize("way", ["move 0606", "step 0603, step 0604, step 0605, move 0606"])
def test_a_unit_takes_what_its_zone_passes_over_unless_that_is_a_city_or_disputed(way):
    hexes = {"0503": "objective", "0504": "city objective", "0703": "objective"}
    state = field("allied movement", {"US-7": "0602", "GE-382": "0803"}, hexes=hexes)
    state = play(state, "select US-7", way)
    assert set(state.controlled("allied") & hexes) == {"0503"}
    assert state.score() == {"allied": 1}


@pytest.mark.rule("3.2")
def test_the_axis_takes_hexes_back_in_passing_but_its_artillery_only_those_that_it_enters():
    def left(id):
        state = field("axis movement", {id: "0602"}, allied_control=["0503", "0604"])
        return set(play(state, f"select {id}, move 0606").controlled("allied"))

    assert (left("GE-382"), left("GE-33Art")) == (set(), {"0503"})
