"""The pack, and whole games."""

from itertools import pairwise

import pytest

import hexwar
from hexwar.errors import PackError
from hexwar_sicily import Sicily
from hexwar_sicily.model.places import read_places
from hexwar_sicily.model.tables import effects
from hexwar_sicily.special.victory import objectives
from tests.sicily.positions import GAME, field, theatre, totals


def harm(effect):
    return effect.eliminated, effect.losses


def test_better_odds_and_lower_rolls_never_serve_the_attacker_worse():
    chart = GAME.tables[0].chart
    lines = [[chart[row, column] for column in chart.columns] for row in chart.rows]
    lines += [[chart[row, column] for row in reversed(chart.rows)] for column in chart.columns]
    for line in lines:
        for worse, better in pairwise(map(effects, line)):
            assert harm(better[0]) <= harm(worse[0])
            assert harm(better[1]) >= harm(worse[1])


def test_the_printed_counter_figures():
    counters = GAME.counters
    assert [counters[id].port_bonus for id in ("US-20", "US-531", "US-540", "US-40")] == [
        2,
        2,
        0,
        0,
    ]
    for id in ("US-1051", "BR-6Port"):
        assert (counters[id].port_bonus, counters[id].improved_bonus, counters[id].capacity) == (
            4,
            5,
            0,
        )
    assert counters["GE-Ers1"].move == 4
    assert len(counters) > 150


def test_the_pack_marks_the_figures_that_the_rules_give():
    assert "port_bonus" in GAME.counters["US-531"].printed
    assert "move" in GAME.counters["GE-Ers1"].printed
    assert not GAME.counters["US-7"].printed
    assert [hex for hex, place in read_places(GAME.pack, GAME.layout).items() if place.printed] == [
        "2407"
    ]


@pytest.mark.parametrize("name", ["husky", "campaign", "what-if"])
def test_the_map_has_points_enough_for_a_decisive_allied_victory_if_messina_falls_early(name):
    def result(bonus):
        land = list(GAME.start(name).board.land)
        markers = {"allied_control": land, "messina_bonus": bonus}
        return str(theatre("victory", {}, scenario=name, turn=14, **markers).result)

    assert result(0) == "allied operational victory"
    assert result(6) == "allied decisive victory"


def test_the_totals_of_the_map_are_those_that_the_manual_gives():
    points = [sum(objectives(GAME.start(name)).values()) for name in ("husky", "campaign")]
    assert points == [20, 41 - 6 - 6]


def test_no_interdiction_stops_every_axis_ship():
    assert GAME.charts.naval_transport.rolled(99, "result") == "loss"


@pytest.mark.parametrize("name", GAME.scenarios)
def test_a_set_up_is_within_stacking_and_its_coast_defence_units_are_on_sites(name):
    state = GAME.start(name)
    assert not GAME.stacking.overstacked(state.units)
    assert {u.hex for u in state.units if u.kind == "coastal"} <= state.board.hexes("coast_defence")


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("crt.csv", "A1/D1R", "A1/A2", "expected a result such as"),
        ("movement.csv", "hill,2", "hill,0", "expected a cost above 0"),
        ("units.csv", "group-b", "group-c", "group"),
        ("units.csv", "allied,us", "axis,us", "cannot be axis"),
        ("untried.csv", ",ersatz,", ",coastal,", "no ersatz counter"),
        ("scenarios/campaign.toml", '"goblet"', '"goblin"', "goblin"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_cause(name, old, new, fault):
    pack = GAME.pack.with_files({name: GAME.pack.text(name).replace(old, new)})
    with pytest.raises(PackError, match=fault):
        Sicily(pack)


def test_a_match_moves_and_attacks_in_one_call_each():
    state = field("allied movement", {"US-7": "0603", "US-15": "0605", "GE-382": "0606"})
    match = hexwar.Match(state, auto_roll=False)
    match.move("US-7", "0605")
    odds = match.state.odds("0606", ["US-7", "US-15"])
    match.attack("0606", ["US-7", "US-15"])
    match.script(["lead US-7", "roll 5"])
    assert totals(match.state)[:2] == (odds.attack, odds.defense) == (10, 5)


@pytest.mark.parametrize("name", GAME.scenarios)
def test_random_bots_play_to_a_result(name):
    match = hexwar.Match(GAME.start(name), seed=1)
    assert match.play([hexwar.RandomBot(1), hexwar.RandomBot(2)]).winner in GAME.sides
    assert match.state.turn == GAME.scenario(name).last_turn


def test_a_blank_cell_gives_a_counter_its_zone_and_a_place_no_points():
    files = {
        "units.csv": GAME.pack.text("units.csv").replace("foot,yes", "foot,"),
        "places.csv": "hex,port_capacity,victory_points\n2407,8,\n",
    }
    game = Sicily(GAME.pack.with_files(files))
    assert game.counters["US-7"].zoc
    assert objectives(game.start("husky"))["2407"] == 0


def test_random_positions_keep_shore_units_in_supply():
    def cut_off(id):
        return GAME.unit_variety(GAME.counters[id])["out_of_supply"]

    assert [cut_off(id) for id in ("US-540", "US-1051", "US-7")] == [[False], [False], [True]]


def with_landmarks(old, new):
    text = GAME.pack.text("landmarks.csv").replace(old, new)
    return Sicily(GAME.pack.with_files({"landmarks.csv": text}))


def test_the_rules_follow_a_landmark_that_a_pack_moves():
    game = with_landmarks("palermo,2407", "Palermo, 1515")
    state = game.position(
        scenario="husky", turn=2, phase="allied movement", units={"US-16": "1515"}
    )
    assert state.captured == {"1515"}


@pytest.mark.parametrize(
    ("new", "fault"),
    [("", "no row for palermo"), ("palremo,2407", "palremo"), ("palermo,north", "north")],
)
def test_a_landmark_that_is_missing_or_misspelt_is_a_fault(new, fault):
    with pytest.raises(PackError, match=fault):
        with_landmarks("palermo,2407", new)
