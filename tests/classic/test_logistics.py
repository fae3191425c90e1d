"""Supply, replacements, the free set-up and arrivals."""

import pytest

from hexwar.testing import assert_refused, play
from tests.classic.small import at, fighting, game, moving, offered

PHASES = 'sequence.phases = ["supply", "replacements", "movement", "combat"]\n'
SUPPLY = PHASES + '[supply]\nsources.blue = ["0501"]\n'
LAKES = {f"0{column}03": "lake" for column in range(1, 10) if column != 5}  # The way is by 0503.
CUT_OFF = {"at": "0504", "supplied": False}


def supplied(settings, scenario="", **keywords):
    state = at(game(SUPPLY + settings, scenario), "blue supply", **{"B1": "0505", **keywords})
    return state.unit("B1").supplied


@pytest.mark.parametrize(
    ("length", "expected"), [("", True), ("length = 4", True), ("length = 3", False)]
)
def test_the_length_of_a_line(length, expected):
    assert supplied(length) == expected


def test_a_road_carries_supply_any_distance():
    road = {"road": "0501/0502/0503/0504"}
    assert supplied('length = 1\nroads = ["road"]', sides=road)
    assert not supplied("length = 1", sides=road)


def test_weather_shortens_a_line():
    weather = "length = 4\n[weather]\nkinds.snow = { supply_length = 3 }"
    assert not supplied(weather, markers={"weather": "snow"})


def test_a_scenarios_own_sources():
    assert supplied("length = 1", 'sources.blue = ["0406 to 0606"]')


def test_a_side_with_no_sources_is_in_supply():
    assert moving(SUPPLY + "length = 0", R1="0505").in_supply("R1")


def test_a_line_goes_where_a_class_can():
    hexes = LAKES | {"0503": "swamp"}
    assert supplied("", hexes=hexes)
    assert not supplied('traced_as = "horse"', hexes=hexes)


def test_zones_cut_a_line_unless_a_friend_negates_them():
    gap = {"hexes": LAKES, "R1": "0404", "B2": "0503", "B3": "0504"}
    assert not supplied("", **gap)
    assert supplied("zones_block = false", **gap)
    assert supplied('[zones]\nfriends_negate = ["supply"]', **gap)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [("", (2, 4, 2)), ('attack = "1/4"\ndefense = "1/2"\nmovement = "3/4"', (1, 2, 3))],
)
def test_what_the_lack_of_supply_does(settings, expected):
    state = fighting(SUPPLY + settings, B1=CUT_OFF, R1="0505")
    attack, defense = state.odds("0505", "B1").attack, state.odds("0504", "R1").defense
    assert (attack, defense, state.allowance(state.unit("B1"))) == expected


def test_no_attack_without_supply():
    state = fighting(SUPPLY + "attack = 0", B1=CUT_OFF, R1="0505", B2="0902")
    assert_refused(state, "attack 0505", rule="supply.attack")


@pytest.mark.parametrize(
    ("attrition", "left"), [("none", [2, 2]), ("at once", [1, 1]), ("second time", [1, 2])]
)
def test_attrition(attrition, left):
    state = at(
        SUPPLY + f'length = 1\nattrition = "{attrition}"', "blue supply", B1=CUT_OFF, B2="0506"
    )
    assert [state.unit(id).steps for id in ("B1", "B2")] == left


REPLACEMENTS = SUPPLY + "length = 4\n[replacements]\nsteps.blue = 1\n"


def weak(hex):
    return {"at": hex, "losses": 1}


def test_a_step_is_spent_once():
    state = at(REPLACEMENTS, "blue replacements", B1=weak("0502"), B2=weak("0503"))
    state = play(state, "replace B1")
    assert (state.phase, state.unit("B1").steps, state.unit("B2").steps) == ("blue movement", 2, 1)


@pytest.mark.parametrize(
    ("settings", "able"),
    [("", {"B1"}), ("need_supply = false", {"B1", "B2"}), ("in_zones = true", {"B1", "B3"})],
)
def test_who_takes_a_step(settings, able):
    units = {"B1": weak("0502"), "B2": weak("0509"), "B3": weak("0301"), "R1": "0201"}
    state = at(REPLACEMENTS + settings, "blue replacements", BG="eliminated", **units)
    assert offered(state, "replace") == able


@pytest.mark.parametrize(("saved", "left"), [("true", {"blue": 3}), ("false", {})])
def test_saving_a_scenarios_own_steps(saved, left):
    rules = game(REPLACEMENTS + f"saved = {saved}", "replacements.blue = 3")
    assert at(rules, "blue replacements").replacements == left


def test_a_unit_is_rebuilt_at_home_with_one_step():
    settings = REPLACEMENTS + 'rebuild = true\n[reinforcements]\nhome.blue = ["0101"]'
    unit = play(at(settings, "blue replacements", B1="eliminated"), "replace B1").unit("B1")
    assert (unit.hex, unit.steps) == ("0101", 1)


SET_UP = """
    [[setup]]
    units = ["B1", "B2"]
    hexes = ["0101 to 0202"]
    [[setup]]
    units = ["R1"]
    hexes = ["Mill", "0908"]
"""


def test_a_free_set_up():
    state = game("", SET_UP).start("test")
    assert (state.player, offered(state, "place")) == ("red", {"0908", "0909"})
    state = play(state, "place 0909")
    assert_refused(state, "end", rule="sequence.sets_up_first")
    state = play(state, "select B1, place 0202")
    assert offered(state, "place") == {"0101", "0102", "0201"}


def test_who_sets_up_first():
    assert game('sequence.sets_up_first = "blue"', SET_UP).start("test").player == "blue"


def arriving(settings="", turn=2, **units):
    scenario = '[[arrivals]]\nturn = 2\nunits = ["B1"]\nhexes = ["0101"]'
    rules = game(f"[reinforcements]\n{settings}", scenario)
    assert rules.scenario("test").position.units == {"B1": "due"}
    return at(rules, "blue reinforcements", turn=turn, B1="due", **units)


@pytest.mark.parametrize(("turn", "place"), [(1, "due"), (2, "0101"), (3, "0101")])
def test_a_unit_arrives_from_its_turn_on(turn, place):
    assert arriving(turn=turn).unit("B1").place == place


def test_an_arrival_may_be_delayed():
    assert play(arriving("may_delay = true"), "end").unit("B1").box == "due"


@pytest.mark.parametrize(("into_zones", "place"), [("true", "0101"), ("false", "due")])
def test_arriving_in_a_zone(into_zones, place):
    assert arriving(f"into_zones = {into_zones}", R1="0102").unit("B1").place == place


def test_a_blocked_arrival_waits_or_takes_the_nearest_hex():
    assert arriving(R1="0101").unit("B1").box == "due"
    state = arriving('if_blocked = "nearest"', R1="0101")
    assert offered(state, "place") == {"0102", "0201", "0202"}
