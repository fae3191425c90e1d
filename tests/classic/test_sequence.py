"""The order of the phases, second movement and the weather."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.classic.small import at, fighting, files, game, moving, offered, write

SECOND = '[sequence]\nphases = ["movement", "second movement"]\nsecond_movers = ["horse"]\n'
WEATHER = """
[weather]
kinds.clear = {}
kinds.mud = { movement = "1/2", roads = false, second_movement = false, shift = -1, die = -2 }
"""
MUD = {"weather": "mud"}


def test_any_order_of_phases_for_each_side():
    rules = game("""
        [sequence]
        phases = ["combat", "movement", "combat"]
        phases_of.red = ["supply", "movement"]
    """)
    assert rules.sequence.names == (
        *("blue combat", "blue movement", "blue combat 2"),
        *("red supply", "red movement", "victory"),
    )


def test_only_some_classes_move_again():
    state = play(moving(SECOND, B1="0505"), "select BH, move 0108, end")
    assert (state.phase, offered(state, "select")) == ("blue second movement", {"BH"})
    assert_refused(state, "select B1", rule="sequence.second_movers")


def test_the_second_allowance():
    settings = SECOND + 'second_allowance = "1/3"'
    states = [at(settings, f"blue {phase}") for phase in ("movement", "second movement")]
    assert [state.allowance(state.unit("BH")) for state in states] == [6, 2]


@pytest.mark.parametrize(("turn", "weather"), [(1, "clear"), (2, "mud"), (3, "mud")])
def test_weather_by_turn(turn, weather):
    assert at(WEATHER + 'by_turn = ["clear", "mud"]', "weather", turn=turn).weather == weather


def test_a_scenarios_own_weather():
    rules = game(WEATHER + 'by_turn = ["clear"]', 'weather = ["mud"]')
    assert at(rules, "weather").weather == "mud"


@pytest.mark.parametrize("by_turn", ["", 'by_turn = ["roll"]'])
def test_weather_by_die(by_turn):
    faces = 'by_die = ["clear", "clear", "clear", "clear", "mud", "mud"]\n'
    state = at(WEATHER + faces + by_turn, "weather")
    assert [play(state, f"roll {face}").weather for face in (4, 5)] == ["clear", "mud"]


@pytest.mark.parametrize(("fractions", "points"), [("up", 2), ("down", 1)])
def test_weather_slows_a_unit(fractions, points):
    state = moving(f'movement.fractions = "{fractions}"' + WEATHER, markers=MUD, BG="0505")
    assert state.allowance(state.unit("BG")) == points


def test_a_closed_road_saves_nothing_but_still_crosses_a_river():
    sides = {"road": "0505/0504", "river": "0505/0504"}
    state = moving(WEATHER, markers=MUD, hexes={"0504": "woods"}, sides=sides, B1="0505")
    assert state.reach("B1")["0504"] == 2


def test_weather_skips_the_second_movement():
    assert play(moving(SECOND + WEATHER, markers=MUD), "end").phase == "red movement"


def test_weather_shifts_the_odds_and_the_roll():
    state = fighting(WEATHER, markers=MUD, B1="0504", B2="0506", R1="0505")
    odds = state.odds("0505", ["B1", "B2"])
    assert (str(odds.ratio), odds.drm) == ("1:1", -2)


def test_a_sides_colour_and_the_attacker():
    rules = game('colours = { red = "#112233" }', 'attacker = "red"')
    assert rules.counters["R1"].colour == "#112233" != rules.counters["B1"].colour
    assert rules.scenario("test").attacker == "red"


def test_a_scenario_extends_another(tmp_path):
    texts = files(scenario='position.units = { B1 = "0101", R1 = "0909" }')
    texts["scenarios/longer.toml"] = 'extends = "test"\nlast_turn = 7\nposition.units.B1 = "0202"'
    longer = hexwar.load(write(tmp_path, texts)).start("longer")
    assert longer.game.scenario("longer").last_turn == 7
    assert (longer.unit("B1").hex, longer.unit("R1").hex) == ("0202", "0909")
