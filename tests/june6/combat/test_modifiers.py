from fractions import Fraction

import pytest

from hexwar import IllegalAction, Sketch
from hexwar.testing import assert_refused, play
from hexwar_june6.model.charts import effect
from tests.june6.positions import GAME, at, field, terms

US, GE = "US-8/4", "GE-919/709"


@pytest.mark.rule("12.51")
@pytest.mark.parametrize(
    ("attack", "defense", "ratio"),
    [(18, 10, "2:1"), (10, 11, "1:1"), (21, 19, "1:1"), (13, 5, "3:1"), (15, 2, "7:1 or 8:1")],
)
def test_odds_go_to_the_nearest_ratio(attack, defense, ratio):
    assert GAME.tables[0].quote(attack, defense).ratio == ratio


@pytest.mark.rule("12.42")
@pytest.mark.parametrize("table", GAME.tables.names)
def test_a_higher_roll_is_never_worse_for_the_attacker(table):
    def harm(text):  # To a force of three units.
        return sum(
            hit.harm * {"A": 3, "B": 2, "C": 2}.get(hit.code, 1) for hit in effect(text).hits
        )

    cells = [GAME.tables[table].chart[roll, "result"].split(" / ") for roll in range(16)]
    attacker, defender = ([harm(cell[side]) for cell in cells] for side in (0, 1))
    assert attacker == sorted(attacker, reverse=True)
    assert defender == sorted(defender)


@pytest.mark.parametrize(
    ("mine", "theirs", "ground", "number", "value"),
    [
        pytest.param({}, {}, "clear", "12.52", 2, marks=pytest.mark.rule("12.52")),
        ({"cohesion": 8}, {}, "clear", "12.52", 3),
        pytest.param(
            {"disorder": 2}, {}, "clear", "12.57", -1, marks=pytest.mark.rule("12.57", "13.11")
        ),
        ({}, {"disorder": 2}, "clear", "12.57", 1),
        pytest.param({}, {"scattered": True}, "clear", "12.58", 3, marks=pytest.mark.rule("12.58")),
        ({"scattered": True}, {}, "clear", "12.58", -3),
        pytest.param(
            {"armor": 1}, {"kind": "flak"}, "clear", "12.55", -1, marks=pytest.mark.rule("12.55")
        ),
        pytest.param(
            {"kind": "assault_armor"}, {}, "clear", "12.56", 1, marks=pytest.mark.rule("12.56")
        ),
        pytest.param({}, {}, "clear strongpoint", "19.41", -1, marks=pytest.mark.rule("19.41")),
        pytest.param(
            {"armor": 3},
            {"armor": 1, "antitank": 0},
            "clear",
            "15.12",
            2,
            marks=pytest.mark.rule("12.12", "15.11", "15.12"),
        ),
        pytest.param(
            {"armor": 3, "antitank": 2},
            {"armor": 1, "antitank": 3},
            "clear",
            "15.12",
            0,
            marks=pytest.mark.rule("12.13", "15.13"),
        ),
        pytest.param(
            {"armor": 4}, {"antitank": 1}, "bocage", "15.12", 1, marks=pytest.mark.rule("15.2")
        ),
    ],
)
def test_a_modifier(mine, theirs, ground, number, value):
    state = field(
        {US: at("E2004", **mine), GE: at("E2005", **theirs)}, "US-4", hexes={"E2005": ground}
    )
    assert terms(state.odds("E2005", US), number) == value


@pytest.mark.rule("12.53", "12.54", "12.59")
def test_flanks_modes_and_two_kinds_of_hexside():
    sides = {"minor_river": "E2004/E2005", "marsh": "E2006/E2005"}
    state = field({US: "E2004", "US-12/4": "E2006", GE: "E2005"}, "US-4", hexsides=sides)
    odds = state.odds("E2005", [US, "US-12/4"], table="probe-stand")
    assert [terms(odds, number) for number in ("12.53", "12.54", "12.59")] == [2, -3, -1]


@pytest.mark.rule("12.11", "22.22")
def test_strengths_of_lone_armor_isolated_units_and_headquarters():
    units = {"US-CCA/2Ar": "E2004", "US-HQ/2Ar": "E2006", GE: at("E2005", isolated=True)}
    state = field(units, "US-2Ar")
    odds = state.odds("E2005", "US-CCA/2Ar")
    assert (odds.attack, odds.defense) == (4, 3)
    with pytest.raises(IllegalAction, match=r"12\.11"):
        state.odds("E2005", "US-HQ/2Ar")


@pytest.mark.rule("12.14", "16.11", "16.31", "16.32")
def test_artillery_is_compared():
    state = field(
        {US: "E2004", "US-HQ/4": "E2002", GE: "E2005", "GE-HQ/709": at("E2008", artillery=4)},
        "US-4",
    )
    assert terms(state.odds("E2005", US, support=["US-HQ/4"]), "16.32") == 2
    odds = state.odds("E2005", US, support=["US-HQ/4"], defense_support=["GE-HQ/709"])
    assert terms(odds, "16.32") == 1


@pytest.mark.parametrize(
    ("id", "place", "number"),
    [
        pytest.param("US-HQ/4", "E2010", "16.12", marks=pytest.mark.rule("16.12")),
        pytest.param("US-HQ/4", at("E2002", pinned=True), "16.13", marks=pytest.mark.rule("16.13")),
        pytest.param(
            "US-HQ/4", at("E2002", isolated=True), "16.13", marks=pytest.mark.rule("22.23")
        ),
        pytest.param(
            "US-HQ/4", at("E2002", artillery=1, re=True), "16.14", marks=pytest.mark.rule("16.14")
        ),
        pytest.param("US-HQ/9", "E2002", "16.21", marks=pytest.mark.rule("16.21")),
        pytest.param(
            "US-HQ/VII", at("E2002", fired=True), "16.22", marks=pytest.mark.rule("16.22")
        ),
        pytest.param("US-HQ/V", "E2002", "16.23", marks=pytest.mark.rule("16.23")),
    ],
)
def test_artillery_that_cannot_help(id, place, number):
    state = field({US: "E2004", "US-HQ/4": "E2001", GE: "E2005", id: place}, "US-4", air=1)
    state = play(state, f"attack E2005, add {US}, done, resolve E2005")
    assert_refused(state, f"support {id}", rule=number)


@pytest.mark.rule("17.31", "17.32", "18.31", "18.32")
def test_two_markers_of_one_arm():
    state = field({US: "E2004", GE: "E2005"}, "US-4", air=3, naval=3, hexes={"E2705": "coastal"})
    assert terms(state.odds("E2005", US, support=["air", "air"]), "17.31") == 2
    assert terms(state.odds("E2005", US, support=["naval"]), "18.31") == 1
    state = play(state, f"attack E2005, add {US}, done, resolve E2005")
    assert_refused(state, "support air, support naval", rule="18.32")
    assert_refused(state, "support naval, support air", rule="17.32")


@pytest.mark.rule("18.13")
def test_the_ships_reach_eight_hexes_counting_the_coast():
    shore = Sketch("E1030-E2545", {"E2540": "coastal"})
    reach = GAME.board_for(shore).naval_range
    assert ("E1837" in reach, "E1736" in reach) == (True, False)


@pytest.mark.rule("12.41", "12.43")
def test_modes_are_secret_and_drawn_in_solitaire():
    state = field({US: "E2004", GE: "E2005"}, "US-4", options={"solitaire": True})
    state = play(state, *state.attack_script("E2005", US))
    assert state.apply("choose probe").view("german") == state.apply("choose assault").view(
        "german"
    )
    chances = play(state, "choose assault, choose retreat").chances()
    assert {a.target: p for a, p in chances} == {"assault": Fraction(2, 3), "probe": Fraction(1, 3)}


@pytest.mark.rule("15.2")
def test_the_defenders_armor_is_worth_one_in_the_bocage():
    units = {"GE-919/709": "E2004", "US-745/1": "E2005"}
    state = field(units, "GE-709", hexes={"E2005": "bocage"})
    assert terms(state.odds("E2005", "GE-919/709"), "15.12") == -1


@pytest.mark.rule("15.13")
@pytest.mark.parametrize(("losses", "modifier"), [(0, 0), (1, 1)])
def test_a_regiment_loses_its_anti_tank_point_with_its_step(losses, modifier):
    units = {"US-70/4": "E2004", "GE-914/352": at("E2005", losses=losses)}
    assert terms(field(units, "US-4").odds("E2005", "US-70/4"), "15.12") == modifier
