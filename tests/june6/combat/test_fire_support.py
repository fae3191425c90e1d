"""Armor, artillery, aircraft and ships (15.0 to 18.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import at, field, targets, terms

US, HQ, CORPS, GE = "US-8/4", "US-HQ/4", "US-HQ/VII", "GE-919/709"
GROUP, ROCKETS = "US-5Arty/V", "GE-8NW/LXXXI"
COAST = {"E2010": "coastal"}


def total(state):
    """What the last bombardment's roll came to."""
    (event,) = [event for event in state.events if " comes to " in event.text]
    return int(event.text.partition(" comes to ")[2].partition(":")[0])


def missions(units=None, **markers):
    given = {GE: "E2005", "GE-729/709": "E2001", **(units or {})}
    return field(given, phase="bombardment", **{"hexes": COAST, "air": 8, "naval": 6, **markers})


@pytest.mark.rule("15.11", "15.12", "15.13", "15.2")
@pytest.mark.parametrize(
    ("armor", "defense", "terrain", "drm"),
    [
        (3, {"armor": 1, "antitank": 0}, "clear", 2),
        (3, {"armor": 1, "antitank": 3}, "clear", 0),
        (4, {"antitank": 1}, "clear", 2),
        (4, {"antitank": 1}, "bocage", 1),
    ],
)
def test_the_examples_of_armor_superiority(armor, defense, terrain, drm):
    units = {US: at("E2004", armor=armor, antitank=2), GE: at("E2005", **defense)}
    assert terms(field(units, "US-4", hexes={"E2005": terrain}).odds("E2005", US), "15.12") == drm


@pytest.mark.rule("16.24")
def test_a_corps_defends_its_own_divisions_once_a_turn():
    units = {US: "E2004", CORPS: "E2001", "US-HQ/V": "E2002", GE: "E2005"}
    state = play(field(units, "GE-709"), f"attack E2004, add {GE}, done")
    state = play(state, "resolve E2004")
    assert targets(state, "support") == {CORPS}
    assert_refused(state, "support US-HQ/V", rule="16.24")
    assert play(state, f"support {CORPS}").unit(CORPS).fired


@pytest.mark.rule("16.21")
def test_two_divisions_in_one_hex_both_have_their_guns():
    guns = ["GE-HQ/709", "GE-HQ/91"]
    units = {GE: "E2005", "GE-1057/91": "E2005", US: "E2004", **dict.fromkeys(guns, "E2008")}
    state = field({**units, HQ: "E2002"}, "US-4")
    drms = [
        terms(state.odds("E2005", US, support=[HQ], defense_support=guns[:count]), "16.32")
        for count in (1, 2)
    ]
    assert drms == [2, 1]  # 6 points against 2, then against 5.


@pytest.mark.rule("16.25")
@pytest.mark.parametrize(("attach", "fired"), [([], True), ([f"attach {GROUP}"], False)])
def test_the_artillery_group_fires_once_unless_it_is_attached(attach, fired):
    units = {"US-16/1": "E2004", "US-HQ/1": "E2001", GROUP: "E2002", GE: at("E2005", strength=9)}
    state = play(field(units, "US-1"), *attach, "attack E2005, add US-16/1, done, resolve E2005")
    state = play(state, f"support {GROUP}, choose 4, done, choose probe, choose stand, roll 2")
    state = play(state, "end") if state.activation.formation == "US-1" else state
    assert state.unit(GROUP).fired == fired


@pytest.mark.rule("16.26")
def test_a_corps_activation_has_a_free_barrage_and_twice_the_guns():
    units = {US: "E2418", HQ: "E2416", CORPS: "E3019", GE: "E2419"}
    state = field(units, offensive=["US-VII", "US-4"])
    state = play(state, f"bombard E2419, roll 0, attack E2419, add {US}, done, resolve E2419")
    assert "16" in targets(play(state, f"support {CORPS}"), "choose")


@pytest.mark.rule("16.41", "16.42")
def test_only_an_american_corps_fires_time_on_target_and_it_may_then_move():
    state = field({CORPS: "E2013", GE: "E2005", "GE-729/709": "E2004"}, "US-corps")
    state = play(state, f"fire {CORPS}, bombard E2005, roll 3")
    assert (total(state), state.unit(GE).pinned, state.unit(CORPS).fired) == (5, True, True)
    assert_refused(state, f"fire {CORPS}", rule="16.22")
    assert play(state, f"select {CORPS}, move E2014").unit(CORPS).hex == "E2014"
    british = field({"BR-HQ/I": "E2008", GE: "E2005"}, "CW-corps")
    assert_refused(british, "fire BR-HQ/I", rule="16.41")


@pytest.mark.rule("16.43")
def test_rockets_reach_four_hexes_and_add_one():
    state = play(field({ROCKETS: "E2008", US: "E2004"}, "GE-corps"), f"fire {ROCKETS}, roll 4")
    assert (total(state), state.unit(US).pinned, state.unit(ROCKETS).fired) == (5, True, True)
    far = field({ROCKETS: "E2009", US: "E2004"}, "GE-corps")
    assert_refused(far, f"fire {ROCKETS}", rule="16.12")
    pinned = field({ROCKETS: at("E2008", pinned=True), US: "E2004", GE: "E1001"}, "GE-corps")
    assert not targets(pinned, "fire")


@pytest.mark.rule("17.12", "17.21", "17.22")
def test_one_or_two_aircraft_bomb_any_hex_and_are_used_up():
    state = play(missions(air=3), "bombard E2005")
    assert targets(state, "choose") == {"air-1", "air-2", "naval-1", "naval-2"}
    state = play(state, "choose air-2, roll 3")
    assert (state.air, state.unit(GE).pinned) == (1, True)
    state = play(state, "bombard E2001, choose air-1, roll 0")
    assert (state.air, targets(state, "bombard")) == (0, set())


@pytest.mark.rule("18.12", "18.21", "18.22")
def test_ships_shell_what_is_in_range_and_never_what_aircraft_bomb():
    state = missions(naval=2)
    assert "naval-1" not in targets(play(state, "bombard E2001"), "choose")
    state = play(state, "bombard E2005, choose naval-2, roll 3")
    assert (state.naval, state.unit(GE).pinned, targets(state, "bombard")) == (0, True, {"E2001"})


@pytest.mark.rule("17.23")
def test_each_of_two_aircraft_on_supply_costs_a_resource_point():
    state = missions({"GE-HQ/709": "E2008"})
    cut = play(state, "interdict supply, interdict supply")
    assert_refused(cut, "interdict supply", rule="17.23")
    whole, less = (play(s, "end, roll 5").resources["german"] for s in (state, cut))
    assert (whole - less, cut.air) == (2, 6)


@pytest.mark.rule("18.11")
def test_the_ships_of_each_weather():
    start = field({}, phase="initiative")
    states = [play(start, f"roll {(roll + 1) % 10}, roll {roll}") for roll in range(10)]
    ships = {state.weather: state.naval for state in states}
    assert ships == {"clear": 6, "light": 6, "heavy": 3, "storm": 0}


@pytest.mark.rule("18.23")
@pytest.mark.parametrize(("area", "released"), [("A", False), ("B", True)])
def test_ships_hinder_entry_area_a_alone(area, released):
    state = play(missions(), "interdict A-naval, interdict A-naval")
    assert (state.naval, state.air) == (4, 8)
    assert_refused(state, "interdict A-naval", rule="18.23")
    units = {"GE-HQ/275": area, "GE-KG/275": area}  # Its number is 5.
    state = field(units, "GE-275", turn=4, interdiction=dict(state.interdiction))
    assert state.apply("roll 4").unit("GE-KG/275").released == released


@pytest.mark.rule("19.41")
def test_a_strongpoint_takes_one_from_a_bombardment():
    state = missions(hexes={"E2005": "strongpoint"})
    assert total(play(state, "bombard E2005, choose air-1, roll 4")) == 3
