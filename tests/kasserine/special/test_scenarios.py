"""Setting up (4.1), and the scenarios (18.0)."""

from fractions import Fraction
from random import Random

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    GAME,
    field,
    gi,
    holder,
    rifles,
    targets,
    theatre,
    until,
)

EL_ALA, TEBESSA, THALA, SBIBA = "5706", "1016", "2809", "4109"
OTHERS = ["5726", "4420", "3119", "2123"]


def judged(places, turn, scenario="campaign", **markers):
    """Who wins at the end of a turn in which the Axis holds these places, if anybody."""
    control = dict.fromkeys(places, "axis")
    state = theatre("victory", {}, scenario=scenario, turn=turn, control=control, **markers)
    return state.result and state.result.winner


def begun(option):
    state = play(GAME.start("campaign"), "done, done", f"choose {option}")
    while state.step.rule == "18.2.4":
        state = state.apply(state.actions()[0])
    return state


def group(state, name):
    return [unit for unit in state.units if unit.group == name]


@pytest.mark.rule("4.1.3", "4.1.4", "4.1.8")
def test_the_allies_set_up_first_and_choose_their_guns_modes_and_markers():
    state = GAME.start("faid-pass")
    assert (state.player, state.units["US-III-13A"].losses) == ("allied", 1)
    state = play(state, "deploy US-91FA, done, support FR-67RAA, place 6324, done")
    assert (state.player, state.units["US-91FA"].deployed) == ("axis", True)
    state = play(state, "done")
    assert (state.turn, state.phase, state.fire) == (1, "weather", {"FR-67RAA": "6324"})


@pytest.mark.rule("4.1.5")
def test_strongpoints_and_reserves_are_part_of_the_set_up():
    state = GAME.start("campaign")
    assert state.strongpoints["5823"] == "allied"
    assert play(state, "reserve US-I-6A").units["US-I-6A"].reserve
    assert_refused(state, "reserve US-DRAKE", rule="8.2.2")


@pytest.mark.rule("18.1.1", "18.2.1", "18.3.1", "4.3.2")
@pytest.mark.parametrize(
    ("name", "first", "last"), [("faid-pass", 1, 6), ("campaign", 1, 18), ("axis-decide", 11, 18)]
)
def test_the_allies_win_when_time_is_up(name, first, last):
    plan = {} if name == "faid-pass" else {"plan": "arnim"}
    assert GAME.start(name).turn == first
    assert (judged([], last - 1, name, **plan), judged([], last, name, **plan)) == (None, "allied")


@pytest.mark.rule("18.1.2", "18.1.3", "4.1.7")
def test_faid_pass_keeps_to_its_corner():
    state = until(GAME.start("faid-pass"), "allied movement")
    places = {*state.occupied("allied"), *state.occupied("axis"), *state.reach("US-G-1A")}
    assert all(hex[:2] >= "40" and hex[2:] >= "17" for hex in places)
    assert_refused(state, "select US-CCA-HQ, move 3920", rule="18.1.2")
    assert_refused(state, "select US-CCA-HQ, move 3020", rule="18.1.2")


@pytest.mark.rule("18.1.4")
def test_faid_pass_has_no_building_and_no_air_base_penalty():
    state = play(until(GAME.start("faid-pass"), "weather"), "roll 1")
    assert state.phase == "air"
    state = play(state, "select US-84-A20, choose 64, place 6424, done, done, roll 3")
    assert state.units["US-84-A20"].box == "aloft"


@pytest.mark.rule("18.1.5")
def test_faid_pass_needs_the_crossroads_and_three_more_on_turn_six():
    three = ["6326", "6322", "5228"]
    assert judged(["5324", *three], 6, "faid-pass") == "axis"
    assert judged(["5324", *three], 5, "faid-pass") is None
    assert judged(["5324", *three[:2]], 6, "faid-pass") == "allied"
    assert judged([*three, "6127", "5823", "5726"], 6, "faid-pass") == "allied"


@pytest.mark.rule("18.2.2", "18.3.2", "18.3.3")
@pytest.mark.parametrize("name", ["campaign", "axis-decide"])
def test_the_long_scenarios_use_the_whole_map(name):
    state = GAME.start(name)
    assert {hex[0] for hex in state.occupied("allied") | state.occupied("axis")} == set("123456")
    assert not GAME.stacking.overstacked(state.units)
    assert all(map(state.in_supply, state.units))


def test_the_campaign_leaves_no_place_open_to_a_raid_from_the_front():
    state = GAME.start("campaign")
    assert set(state.rules.objectives) - set(state.occupied("allied")) == {THALA}


def test_bots_are_advised_to_leave_the_two_best_defenders_in_a_victory_place():
    units = {"A": gi("4420"), "B": gi("4420"), "US-G-1A": "4420", "C": gi("4421")}
    state = theatre("allied movement", units)
    assert {a.target for a in state.actions() if GAME.advice.merit(state, a) == -1} == {"A", "B"}


def test_bots_are_advised_to_leave_one_axis_battalion_on_foot_there():
    units = {"G": rifles("4420"), "GE-I-47": "4420", "GE-A27": "4420"}
    state = theatre("axis movement", units)
    assert [a.target for a in state.actions() if GAME.advice.merit(state, a) == -1] == ["GE-I-47"]


def test_only_the_axis_weighs_its_secret_plan_among_its_objectives():
    state = theatre("axis movement", {"G": rifles("4420")}, turn=11, plan="rommel")
    dearer = {hex: worth for hex, worth in state.objectives("axis").items() if worth > 1}
    assert (dearer, set(state.objectives("allied").values())) == ({TEBESSA: 2, "3119": 4}, {1})


def test_a_misspelt_side_has_no_objectives():
    with pytest.raises(hexwar.UnknownName, match="axis"):
        GAME.start("faid-pass").objectives("axsi")


def test_the_axis_decide_begins_with_the_pass_unfortified_and_sbiba_standing_fast():
    state = until(GAME.start("axis-decide"), "allied movement")
    assert "3119" not in state.strongpoints  # The comment that opens 14.0.
    assert "US-I-19ENG" in targets(state, "select")
    assert_refused(state, "select US-III-18", rule="18.2.3")


@pytest.mark.rule("18.2.3")
def test_a_garrison_waits_for_its_turn_or_the_enemy():
    units = {
        "A": gi("0707", release=5, group="fondouk"),
        "B": gi("0101", release=5, group="fondouk"),
        "C": gi("1414", release=3),
        "D": gi("0114"),
        "G": rifles("0704"),
    }
    state = field("axis movement", units)
    assert_refused(state, "end, select A", rule="18.2.3")
    assert targets(play(state, "select G, move 0706, end", "end"), "select") == set("ABD")
    assert targets(until(play(state, "end"), "allied movement"), "select") == set("CD")


@pytest.mark.rule("18.2.4")
def test_option_a_assembles_at_fondouk_and_faid():
    state = begun("a")
    assert {unit.hex for unit in group(state, "10-panzer")} <= state.board.hexes("fondouk_assembly")
    assert {unit.hex for unit in group(state, "21-panzer")} <= state.board.hexes("faid_assembly")
    assert not GAME.stacking.overstacked(state.units)


@pytest.mark.rule("18.2.4")
def test_option_b_sends_the_21st_through_6034_at_once():
    state = until(begun("b"), "axis movement")
    assert {unit.hex for unit in group(state, "10-panzer")} <= state.board.hexes("faid_assembly")
    assert_refused(state, "end", rule="18.2.4")
    assert_refused(state, "select GE-12-5, done", rule="18.2.4")
    assert targets(play(state, "select GE-12-5"), "step") == {"6034"}


@pytest.mark.rule("18.2.5")
def test_the_southern_entry_is_for_passing_through_until_the_axis_comes():
    units = {"A": gi("south"), "B": gi("2632"), "G": rifles("south")}
    state = theatre("allied movement", units, south_closed=True)
    assert_refused(state, "select A, move 2633", rule="18.2.5")
    assert_refused(state, "select B, move 2633", rule="18.2.5")
    assert play(state, "select A, step 2633, done").units["A"].box == "south"
    assert play(state, "select A, move 2631").units["A"].hex == "2631"
    state = play(until(state, "axis movement"), "select G, move 2032")
    assert "2633" in state.reach("B")


@pytest.mark.rule("18.2.5")
def test_the_french_reserve_comes_one_unit_a_turn():
    reserve = {"at": "due", "arrives": 2, "entry": "maktar", "group": "xix-reserve"}
    state = theatre("reinforcement", {"FR-U7": reserve, "FR-U8": reserve})
    state = play(state, "select FR-U8")
    assert (state.phase, [unit.box for unit in state.units]) == (
        "allied movement",
        ["due", "maktar"],
    )


@pytest.mark.rule("18.2.6")
def test_the_early_victories():
    three = [EL_ALA, *OTHERS[:2]]
    assert judged(three, 6, entry_option="a") == judged(three, 3, entry_option="a") == "axis"
    assert judged(three, 7, entry_option="a") is judged(three, 6, entry_option="b") is None
    assert judged(OTHERS[:3], 6, entry_option="a") is None
    assert judged(OTHERS, 10) == judged(OTHERS, 4) == "axis"
    assert judged(OTHERS, 11, plan="rommel") is None


@pytest.mark.rule("18.2.7")
@pytest.mark.parametrize(
    ("plan", "key", "others"),
    [
        ("arnim", EL_ALA, 3),
        ("rommel", TEBESSA, 4),
        ("compromise", THALA, 4),
        ("compromise", SBIBA, 4),
    ],
)
def test_the_victory_plans(plan, key, others):
    assert judged([key, *OTHERS[:others]], 18, plan=plan) == "axis"
    assert judged([key, *OTHERS[: others - 1]], 18, plan=plan) == "allied"
    assert judged([*OTHERS, EL_ALA if plan != "arnim" else THALA], 18, plan=plan) == "allied"


@pytest.mark.rule("18.2.7")
def test_the_plan_is_drawn_in_secret_on_turn_eleven():
    units = {"G": rifles("4420")}
    assert theatre("reinforcement", units, turn=10).phase == "axis movement"
    state = theatre("reinforcement", units, turn=11)
    assert [chance for _, chance in state.chances()] == 3 * [Fraction(1, 3)]
    one, other = play(state, "draw arnim"), play(state, "draw rommel")
    assert (one.phase, one.view("axis").known.plan) == ("axis movement", "arnim")
    assert one.view("allied") == other.view("allied")
    assert len({one.view("allied").sample(Random(n)).plan for n in range(20)}) == 3


@pytest.mark.rule("18.2.8")
def test_enigma_may_show_the_plan_from_turn_twelve():
    state = theatre("reinforcement", {"G": rifles("4420")}, turn=12, plan="rommel")
    assert play(state, "roll 1").view("allied").known.plan == "rommel"
    assert play(state, "roll 6").view("allied").known.plan == "?"


@pytest.mark.rule("18.3.4", "18.3.5")
def test_the_axis_decide_opens_cloudy_with_the_plan_and_a_try_to_read_it():
    state = until(GAME.start("axis-decide"), "reinforcement")
    assert (state.weather, holder(state, "4420"), holder(state, "5726")) == (
        "cloudy",
        "axis",
        "axis",
    )
    assert play(state, "roll 1").view("allied").known.plan == state.plan
    late = {u.id: u.arrives for u in GAME.start("campaign").units.of("allied") if u.arrives >= 11}
    assert {unit.id: unit.arrives for unit in state.units.at("due")} == late


@pytest.mark.rule("5.2.2")
def test_ordinary_reinforcements_may_wait_at_the_maizila_pass():
    state = until(GAME.start("faid-pass"), "axis movement")
    assert "6034" in state.reach("GE-34-5")
    assert play(state, "end").units["GE-34-5"].box == "maizila"


@pytest.mark.rule("18.3.5")
def test_the_axis_decide_draws_the_plan_before_its_first_turn():
    state = until(GAME.start("axis-decide"), "supply")
    assert state.view("axis").known.plan in ("arnim", "rommel", "compromise")


@pytest.mark.rule("18.2.7")
@pytest.mark.parametrize(("turn", "known"), [(17, "?"), (18, "rommel")])
def test_the_allies_are_shown_the_plan_when_the_game_ends_and_no_sooner(turn, known):
    state = theatre("victory", {"G": rifles("4420")}, turn=turn, plan="rommel")
    assert state.view("allied").known.plan == known
