"""The example of play: the battle of Thala (17.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.kasserine.positions import drms, rolled, theatre, totals

GROUP_B = ["GE-7PZ-HQ", "GE-58-7", "GE-34-K10", "GE-56-69", "GE-78-69"]
GROUP_C = ["GE-86PG-HQ", "GE-II-86", "GE-1-90PJ"]
GROUP_D = ["GE-11-90", "GE-12-90"]
UNITS = {
    "BR-C-1721L": {"at": "2810", "reserve": True},
    "BR-90-23FD": {"at": "2810", "deployed": True},
    "BR-450-71FD": {"at": "2811", "deployed": True},
    "BR-10RB": "2811",
    "BR-6A-HQ": "2908",
    "BR-F-12RHA": {"at": "2908", "deployed": True},
    "BR-25LEI": "2910",
    "BR-C-2LOTH": {"at": "3010", "reserve": True, "defense": 2},  # As the example counts it.
    "GE-7-7": "2812",
    "GE-1-K10": "2812",
    "GE-2-K10": "2912",
    "GE-1-90": "2912",
    **dict.fromkeys(GROUP_B, "3012"),
    **dict.fromkeys([*GROUP_C, "GE-19-90"], "3111"),
    **dict.fromkeys(GROUP_D, "3112"),
    **dict.fromkeys(["US-84-A20", "US-86-A20", "US-379-B25", "BR-225-HUR"], "used"),
    **dict.fromkeys(["GE-6-3JU", "GE-7-3JU", "GE-9-3JU"], "used"),
}
FIRE = {"BR-450-71FD": "2811", "BR-90-23FD": "2910", "BR-F-12RHA": "3010"}


def march(units, hex):
    first, *others = units
    return ", ".join([f"select {first}", *(f"add {id}" for id in others), f"move {hex}"])


def attack(hex, units):
    return ", ".join([f"attack {hex}", *(f"add {id}" for id in units), "done"])


@pytest.fixture(scope="module")
def declared_attacks():
    state = theatre("weather", UNITS, turn=16, fire=FIRE, plan="compromise", plan_read=True)
    state = play(state, "roll 3, done")
    for id in ("BR-10RB", "BR-25LEI"):
        state = play(state, f"fortify {state.unit(id).hex}, select {id}")
    assert (state.weather, len(state.units.at("ready"))) == ("cloudy", 7)
    state = play(
        state,
        "select GE-2-K10, move 2812, deploy GE-1-90",
        march(GROUP_B, "2911"),
        march(GROUP_C, "3011"),
        march(GROUP_D, "3110"),
        "deploy GE-11-90, deploy GE-12-90, end, reserve GE-19-90, done",
        attack("2910", GROUP_B[1:] + GROUP_C[1:]),
    )
    assert not state.units["BR-C-2LOTH"].reserve
    assert_refused(state, "end", rule="9.1.7")
    state = play(state, attack("2811", ["GE-7-7", "GE-1-K10", "GE-2-K10"]), attack("3010", GROUP_D))
    return play(state, "choose assault, select BR-C-1721L, move 2910")


@pytest.fixture(scope="module")
def first(declared_attacks):
    # The example adds up 7 without the barrage that it mentions, so none is fired here.
    script = "done, resolve 2811, support BR-225-HUR, done, support GE-6-3JU, done"
    return play(declared_attacks, script, "roll 3, roll 2, done, roll 4")


@pytest.fixture(scope="module")
def second(first):
    state = play(first, "lose BR-450-71FD, lose GE-7-7, retreat 2909, select GE-7-7, done")
    script = (
        "resolve 2910, support US-84-A20, support US-86-A20, support GE-7-3JU, support GE-9-3JU"
    )
    return play(state, script, "roll 4, roll 1, roll 2, roll 3, roll 4")


@pytest.mark.rule("12.5.7", "11.1.6")
def test_the_attack_on_2811(first):
    assert totals(first) == (7, 6)
    assert drms(first) == {"11.3.4": -2, "12.2.2": 1, "16.2.1": -1}
    assert rolled(first).text.endswith("1:1, die -2 on the assault table: A1/D1R")
    assert first.units["BR-225-HUR"].box == "ready"
    assert not first.works


@pytest.mark.rule("10.3.6", "3.5.1")
def test_the_attack_on_2910(second):
    assert totals(second) == (24, 8)
    assert drms(second) == {"12.2.2": 1, "16.2.1": -1}
    assert rolled(second).text.endswith("3:1 on the assault table: A1/D2R")
    boxes = [second.units[id].box for id in ("US-84-A20", "US-86-A20", "GE-7-3JU", "GE-9-3JU")]
    assert boxes == ["used", "used", "used", "ready"]


@pytest.mark.rule("16.1.2", "13.3.5", "13.5.5", "8.2.6")
def test_the_attack_on_3010_and_the_reserve(second):
    state = play(second, "lose BR-C-1721L, lose BR-C-1721L, lose GE-78-69, retreat 2909")
    state = play(state, *(f"select {id}" for id in GROUP_B[1:]))
    # The example leaves its Stuka out of the sum, so here that does not arrive either.
    state = play(state, "support BR-225-HUR, done, support GE-9-3JU, roll 3, roll 3, roll 1")
    assert totals(state) == (6, 4)
    assert rolled(state).text.endswith("3:2, die +1 on the assault table: DR")
    state = play(state, "retreat 2909")
    assert {unit.id for unit in state.units.at("2909")} == {"BR-10RB", "BR-25LEI", "BR-C-2LOTH"}
    assert (state.phase, state.units.at("3010")) == ("axis reserve", ())
    assert_refused(state, "select GE-19-90, move 3010", rule="8.2.6")
    assert play(state, "select GE-19-90, move 3110").units["GE-19-90"].hex == "3110"
