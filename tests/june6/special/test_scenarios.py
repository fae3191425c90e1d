"""The playbook's set-ups and charts, by samples of each list, and the start of each scenario."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import GAME, targets


@pytest.mark.parametrize("scenario", GAME.scenarios)
def test_a_set_up_is_on_land_and_within_the_stacking_limits(scenario):
    state = GAME.start(scenario)
    assert not list(state.faults())
    assert not GAME.stacking.overstacked(state.units.on_map())


@pytest.mark.parametrize(
    ("scenario", "places"),
    [
        pytest.param(
            "campaign",
            "GE-HQ/Cher W4911 GE-914/352 E3111 GE-192/21Pz E2136 GE-SP8 W3725",
            marks=pytest.mark.rule("PB1.11", "PB1.12", "PB2.3"),
        ),
        pytest.param(
            "campaign",
            "US-746/VII utah US-2Rngr/V omaha BR-56/XXX gold CA-2/3 juno",
            marks=pytest.mark.rule("PB1.21", "PB1.22", "PB1.23", "PB1.24"),
        ),
        pytest.param(
            "first-week",
            "BR-1SpSvc/I sword GE-HQ/91 W3318",
            marks=pytest.mark.rule("PB1.25", "PB2.4", "PB3.2", "PB3.3"),
        ),
        pytest.param(
            "cherbourg",
            "GE-Det1 W3606 GE-HQ/Cher W5111 GE-1050/77 W3808",
            marks=pytest.mark.rule("PB4.2.1", "PB4.2.2", "PB4.2.3"),
        ),
        pytest.param(
            "cherbourg",
            "GE-KG/91 W4009 GE-921/243 W4104 GE-729/709 W4624",
            marks=pytest.mark.rule("PB4.2.4", "PB4.2.5", "PB4.2.6"),
        ),
        pytest.param(
            "cherbourg",
            "US-4/VII W3709 US-22/4 W4024 US-60/9 W3309 US-315/79 W3817",
            marks=pytest.mark.rule("PB4.3.1", "PB4.3.2", "PB4.3.3", "PB4.3.4"),
        ),
        pytest.param(
            "st-lo",
            "GE-Det3 E2210 GE-38/2Pz E1319 US-102/V E2218",
            marks=pytest.mark.rule("PB5.3.1", "PB5.3.2", "PB5.4.1"),
        ),
        pytest.param(
            "epsom", "GE-KG/12SS E1731 BR-46/15 E1932", marks=pytest.mark.rule("PB6.31", "PB6.41")
        ),
        pytest.param(
            "caen", "GE-12/12SS E1834 BR-Inns/I E2240", marks=pytest.mark.rule("PB6.32", "PB6.42")
        ),
        pytest.param(
            "epsom-caen",
            "GE-KG/12SS E1731 BR-46/15 E1932 GE-25/12SS E2035 CA-9/3 E2033",
            marks=pytest.mark.rule("PB6.33", "PB6.43"),
        ),
    ],
)
def test_set_up_hexes(scenario, places):
    state, words = GAME.start(scenario), places.split()
    assert [state.unit(id).place for id in words[::2]] == words[1::2]


@pytest.mark.rule("PB1.26", "PB1.61", "PB1.63", "PB1.32")
def test_the_morning_of_6_june():
    state = play(GAME.start("campaign"), "end", *["pass"] * 8, *["roll 9"] * 8, "place B")
    assert (state.weather, state.air, state.naval, len(state.pool)) == ("clear", 8, 6, 9)
    assert_refused(state, "interdict supply", rule="PB1.63")


@pytest.mark.rule("PB4.7.1", "PB4.3.1", "7.56")
def test_cherbourg_opens_with_a_corps_activation():
    state = GAME.start("cherbourg")
    state = state.apply("pass") if targets(state, "bombard") else state
    assert targets(state, "activate") == {"US-4", "US-9", "US-79"}
    assert state.pool == ("US-4", "US-79", "US-9")


@pytest.mark.rule("PB6.51", "PB6.61")
def test_epsom_opens_with_the_49th_division():
    assert GAME.start("epsom").activation.formation == "BR-49"
