"""Weather and the other business of the strategic segment (5.0)."""

from fractions import Fraction

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    GAME,
    field,
    gi,
    howitzer,
    panzer,
    rifles,
    sherman,
    targets,
    theatre,
    until,
)

ROUGH = {"0708": "rough"}


@pytest.mark.rule("5.1.1")
def test_the_roll_is_read_in_the_turns_own_box():
    units = {"G": panzer("0707")}
    assert play(field("weather", units, turn=16), "roll 3").weather == "cloudy"
    assert play(field("weather", units, turn=1), "roll 3").weather == "dry"


@pytest.mark.rule("5.1.2", "7.5.1")
def test_costs_change_with_the_weather_at_once():
    state = field("weather", {"G": panzer("0707")}, hexes=ROUGH, weather="rain", turn=10)
    assert play(state, "roll 1").reach("G")["0708"] == 2
    assert play(state, "roll 6").reach("G")["0708"] == 3


@pytest.mark.rule("5.1.3", "5.1.4", "11.2.3")
def test_only_dry_weather_allows_interdiction():
    units = {"US-84-A20": "ready", "G": panzer("0707")}
    assert targets(field("air", units), "select") == {"US-84-A20"}
    for weather in ("cloudy", "rain"):
        assert field("air", units, weather=weather).phase == "axis movement"


@pytest.mark.rule("5.1.5", "12.4.2")
def test_rain_closes_wadis_to_vehicles_and_the_mobile_table_to_all():
    units = {"G": rifles("0707"), "P": panzer("0303"), "A": gi("0304")}
    state = field("axis movement", units, hexsides={"wadi": "0707/0708"}, weather="rain")
    assert_refused(state, "select G, step 0708", rule="7.3.3")
    with pytest.raises(hexwar.IllegalAction, match=r"12\.4\.2"):
        state.odds("0304", "P", table="mobile")


@pytest.mark.rule("5.1.6")
def test_historical_weather_needs_no_roll():
    state = field("weather", {"G": panzer("0707")}, turn=9, options={"historical-weather": True})
    assert (state.weather, state.phase) == ("rain", "axis movement")


def due(turn, entry="le-kef", **fields):
    return gi("due", arrives=turn, entry=entry, **fields)


@pytest.mark.rule("5.2.1", "4.1.6")
def test_reinforcements_come_on_their_turn():
    units = {"A": due(2), "B": due(3), "BR-225-HUR": {"at": "due", "arrives": 2, "entry": "ready"}}
    state = theatre("reinforcement", units)
    assert [state.units[id].box for id in units] == ["le-kef", "due", "ready"]


@pytest.mark.rule("5.2.2")
def test_a_reinforcement_may_wait_and_must_while_the_enemy_blocks_it():
    state = theatre("allied movement", {"A": gi("tebessa"), "B": gi("le-kef")})
    later = until(state, "allied movement")
    assert play(later, "select A, move 1016").units["A"].hex == "1016"
    assert not theatre("weather", {"A": gi("tebessa"), "G": rifles("1016")}).reach("A")


@pytest.mark.rule("5.2.3", "6.3.2")
def test_an_entering_unit_has_movement_supply():
    desert = hexwar.Sketch("2026-3034", {"2633": "south_entry"})
    state = theatre("supply", {"T": sherman("south", out_of_supply=True)}, sketch=desert)
    assert state.allowance(state.units["T"]) == 7
    assert play(state, "select T, move 2627").units["T"].hex == "2627"


@pytest.mark.rule("5.2.4", "8.3.3")
def test_entry_pays_for_the_first_hex_at_the_road_rate_and_in_march_mode():
    gun = howitzer("due", arrives=2, entry="le-kef")
    state = theatre("reinforcement", {"A": due(2), "H": gun})
    assert (state.reach("A")["2401"], state.reach("A")["2301"]) == (Fraction(1, 2), 1)
    state = play(state, "select A, add H, move 2402")
    assert (state.units["H"].hex, state.units["H"].deployed) == ("2402", False)


@pytest.mark.rule("5.2.5", "15.1.2")
def test_guns_and_headquarters_off_the_map_do_nothing():
    units = {"US-1A-HQ": "le-kef", "US-33FA": "le-kef", "T": sherman("2401")}
    state = theatre("allied movement", units)
    assert not targets(state, "deploy")
    assert play(state, "end").phase == "weather"


@pytest.mark.rule("5.2.6")
def test_a_withdrawal_takes_the_unit_unless_it_is_lost():
    units = {
        "A": gi("0707", withdraws=2),
        "B": gi("eliminated", withdraws=2),
        "C": gi("0101", withdraws=3),
    }
    state = field("reinforcement", units)
    assert [state.units[id].place for id in units] == ["withdrawn", "eliminated", "0101"]


@pytest.mark.rule("5.3.1", "5.3.2", "5.3.4", "11.1.3")
def test_used_aircraft_are_ready_again_and_unused_ones_stay_so():
    state = field("air", {"GE-6-3JU": "used", "GE-7-3JU": "ready", "G": panzer("0707")})
    assert [unit.id for unit in state.units.at("ready")] == ["GE-6-3JU", "GE-7-3JU"]


@pytest.mark.rule("7.5.3")
def test_a_trail_in_rain_saves_the_woods_but_not_the_hexside():
    def cost(road):
        sides = {road: "0707/0708", "escarpment": "0707/0708"}
        ground = {"hexes": {"0708": "woods"}, "hexsides": sides}
        return field("axis movement", {"P": panzer("0707")}, weather="rain", **ground).reach("P")

    rates = GAME.charts.rates["rain", True]
    assert cost("trail")["0708"] == rates.clear + rates.escarpment
    assert cost("primary_road")["0708"] == rates.primary_road
