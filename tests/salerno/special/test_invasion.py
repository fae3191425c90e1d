"""Turn 1, and the scenarios' set-ups (24.0, S1, S2.1)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import GAME, field, targets, theatre


def landing(units):
    return theatre("invasion", {"GE-I9": "4020", "US-141": "offshore", **units}, turn=1)


@pytest.mark.rule("S1.1", "S1.3", "S2.1", "24.2.1")
@pytest.mark.parametrize(("scenario", "turns"), [("avalanche", 8), ("campaign", 22)])
def test_the_game_opens_with_seven_landings(scenario, turns):
    state = GAME.start(scenario)
    assert (state.turn, state.weather, GAME.scenario(scenario).last_turn) == (1, "A", turns)
    assert state.ready == {"cw-air", "cw-navy", "us-air", "us-navy"}
    assert (state.supply_points.get("allied", 0), state.supply_points["german"]) == (0, 3)
    assert targets(state, "attack") == {"2407", "2607", "2710", "2711", "2712", "2616", "2617"}


@pytest.mark.rule("S1.4")
def test_the_tournament_opens_with_the_allies_ashore():
    state = GAME.start("tournament")
    assert (state.turn, state.phase) == (1, "german initial")
    assert not state.units.at("offshore")
    assert state.units["BR-2Cdo"].hex == "2707"


@pytest.mark.rule("24.1")
def test_the_invasion_replaces_the_first_weather_phase():
    state = play(landing({}), "attack 2617, roll 1")
    assert state.phase == "german movement"
    state = play(play(state, "end"), "end")
    assert (state.turn, state.phase) == (2, "weather")


@pytest.mark.rule("24.2.2", "24.2.3")
@pytest.mark.parametrize(
    ("unit", "beach", "inland_from", "loses_up_to"),
    [("US-1Rgr", "2407", 2, 0), ("BR-128", "2710", 6, 2), ("BR-169", "2711", 3, 0)],
)
def test_the_invasion_table(unit, beach, inland_from, loses_up_to):
    for roll in range(1, 7):
        state = play(landing({unit: "offshore"}), f"attack {beach}, roll {roll}")
        assert (state.units[unit].hex, state.units[unit].losses) == (beach, roll <= loses_up_to)
        assert (unit in targets(state, "select") and state.phase == "invasion") == (
            roll >= inland_from
        )


@pytest.mark.rule("24.2.4")
def test_only_the_commandos_break_through_and_only_into_salerno():
    commandos = landing({"BR-2Cdo": "offshore", "GE-GarC": "2707", "GE-I3FJ": "2606"})
    assert targets(play(commandos, "attack 2607, roll 4, select BR-2Cdo"), "attack") == {"2707"}
    infantry = landing({"BR-169": "offshore", "GE-GarC": "2811"})
    assert not targets(play(infantry, "attack 2711, roll 4, select BR-169"), "attack")


@pytest.mark.rule("24.3")
def test_a_german_allowance_of_five_is_three_and_six_when_extended():
    state = field("german movement", {"GE-I64": "0501"}, turn=1)
    assert state.allowance(state.units["GE-I64"]) == 3
    assert "0507" in state.reach("GE-I64")
    assert "0508" not in state.reach("GE-I64")


@pytest.mark.rule("24.4.1")
def test_the_allies_have_only_tactical_movement():
    state = field("allied movement", {"US-191": "0501"}, turn=1)
    assert "0503" in state.reach("US-191")
    assert_refused(state, "select US-191, move 0504", rule="24.4.1")


@pytest.mark.rule("24.4.2")
def test_the_follow_up_wave_lands_half_effective_and_goes_one_hex_inland():
    units = {"US-BH531R": "0505", "US-143": "reserve", "US-191": "reserve", "GE-I64": "0507"}
    state = play(field("allied movement", units, turn=1), "select US-143, move 0506")
    assert (state.units["US-143"].hex, state.units["US-143"].half_effective) == ("0506", True)


@pytest.mark.rule("24.4.3")
@pytest.mark.parametrize(("turn", "open_"), [(1, True), (2, False)])
def test_sugar_beach_closes_after_turn_1(turn, open_):
    state = theatre("allied movement", {"BR-138": "reserve", "US-100": "1625"}, turn=turn)
    assert ("2711" in state.reach("BR-138")) is open_
