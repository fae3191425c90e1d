"""Control, zones, stacking, steps and halving (3.0)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    GAME,
    combat,
    field,
    gi,
    grenadier,
    holder,
    like,
    odds,
    panzer,
    rifles,
    rolled,
    sherman,
    targets,
    theatre,
    totals,
    until,
)


@pytest.mark.rule("3.2.1", "3.2.3")
def test_a_unit_has_a_zone_in_six_hexes_that_stops_only_the_enemy():
    state = field("axis movement", {"A": gi("0707"), "G": grenadier("0704"), "F": rifles("0703")})
    assert set(state.zoc("allied")) == {"0706", "0708", "0607", "0608", "0807", "0808"}
    assert state.reach("F")["0706"] == 3


@pytest.mark.rule("3.2.2")
def test_a_zone_goes_wherever_its_unit_could():
    ground = {"hexes": {"0706": "mountain"}, "hexsides": {"wadi": "0707/0708"}}
    assert {"0706", "0708"} <= field("weather", {"A": gi("0707")}, **ground).zoc("allied")
    assert not {"0706", "0708"} & field("weather", {"A": sherman("0707")}, **ground).zoc("allied")


@pytest.mark.rule("3.2.4", "3.2.5")
def test_banded_units_and_rommel_have_no_zone():
    state = field("weather", {"US-REPL": "0707", "GE-ROMMEL": "0303"})
    assert not state.zoc("allied")
    assert not state.zoc("axis")
    assert len(field("weather", {"US-REPL": "0707", "A": gi("0707")}).zoc("allied")) == 6


@pytest.mark.rule("3.1.1", "3.1.2")
def test_a_place_belongs_to_whoever_last_occupied_or_controlled_it():
    state = theatre("axis movement", {"G": rifles("4622"), "F": rifles("5925")})
    assert holder(state, "4420") == "allied"
    assert holder(play(state, "select G, move 4520"), "4420") == "axis"
    passed = play(state, "select F, step 5826, step 5726, step 5626, step 5526, done")
    assert holder(passed, "5726") == "axis"


@pytest.mark.rule("3.1.3")
def test_a_contested_hex_does_not_change_hands():
    state = theatre("axis movement", {"G": rifles("4622"), "A": gi("4319")})
    assert holder(play(state, "select G, move 4520"), "4420") == "allied"


@pytest.mark.rule("3.3.1", "3.3.2", "3.3.3")
def test_more_than_eight_points_may_pass_but_not_stay():
    stack = {"A": rifles("0707"), "B": rifles("0707"), "C": panzer("0707"), "GE-DAK-HQ": "0707"}
    state = field("axis movement", {**stack, "GE-7-7": "0706"})
    assert play(state, "select GE-7-7, step 0707, step 0708, done, end").step.rule == "8.2.2"
    state = play(state, "select GE-7-7, move 0707, end")
    assert targets(state, "eliminate") == {"A", "B", "C", "GE-7-7"}
    assert play(state, "eliminate GE-7-7").units["GE-7-7"].box == "eliminated"


@pytest.mark.rule("3.3.5", "8.3.2")
def test_a_box_has_no_stacking_limit_and_no_zone():
    boxed = {name: gi("le-kef") for name in "ABCD"}
    state = theatre("allied movement", {**boxed, "G": grenadier("2401")})
    assert not state.zoc("allied")
    assert [unit.box for unit in until(state, "weather").units if unit.side == "allied"] == 4 * [
        "le-kef"
    ]


@pytest.mark.rule("3.3.4", "4.2.1", "4.2.2", "7.1.6")
def test_an_untried_unit_moves_and_stays_unknown_to_both():
    state = play(
        field("allied movement", {"FR-U1": "0707", "A": gi("0101")}), "select FR-U1, move 0711"
    )
    for seat in state.seats:
        assert state.view(seat).units["FR-U1"].face().values == "?-4"
    assert state.view("axis").units["A"].face().values == "4-5-5"


@pytest.mark.rule("3.4.3", "4.2.3", "12.1.6")
def test_untried_units_are_drawn_from_those_left_when_they_fight():
    known = {"at": "0101", "identity": "I/7 RTM", "proved": [3, 4]}
    state = combat({"FR-U1": "0707", "FR-U2": known, "G": rifles("0706")}, "G")
    assert len(state.chances()) == 12
    assert "I/7 RTM" not in targets(state, "draw")
    state = play(state, "draw I/3 RTA", "roll 4")
    assert totals(state) == (6, 4)
    assert rolled(state).text.endswith("A1/D1R")
    assert state.units["FR-U1"].box == "eliminated"


@pytest.mark.rule("3.4.1", "13.2.1")
def test_a_two_step_unit_is_reduced_first():
    state = play(combat({"A": gi("0707"), "G": rifles("0706")}, "G"), "roll 3")  # 1:1, A1/D1
    assert (state.units["A"].face().values, state.units["G"].face().values) == ("2-3-5", "3-3-8")


@pytest.mark.rule("3.4.2", "13.2.2")
@pytest.mark.parametrize("unit", ["US-33FA", "US-1-HQ", "US-A-81RN"])
def test_guns_headquarters_and_one_sided_counters_have_one_step(unit):
    state = play(combat({unit: "0707", "G": grenadier("0706", attack=1)}, "G"), "roll 3")
    assert state.units[unit].box == "eliminated"


@pytest.mark.rule("3.5.1", "3.5.2", "14.2.4")
def test_the_example_of_halving_adds_the_armor_up_first():
    units = {
        "T4": sherman("0706", attack=4),
        "T3": sherman("0706"),
        "M": like("US-I-6A", "0706"),
        "G": grenadier("0707"),
    }
    answer = odds(units, "T4", "T3", "M", strongpoints={"0707": "axis"})
    assert (answer.attack, answer.defense) == (3 + 4, 5)


@pytest.mark.rule("3.5.3", "12.1.5")
def test_a_unit_halved_to_nothing_cannot_attack():
    units = {
        "A": gi("0707"),
        "G": grenadier("0706", attack=1),
        "F": rifles("0708"),
        "E": rifles("0708"),
        "GE-DAK-HQ": "0708",
    }
    state = field("axis declaration", units, hexsides={"escarpment": "0706/0707"})
    assert_refused(state, "attack 0707, add F, add G, done", rule="12.1.5")
    assert_refused(state, "attack 0707, add GE-DAK-HQ", rule="12.1.5")


@pytest.mark.rule("3.5.4", "8.2.4")
def test_half_an_allowance_keeps_its_half_point():
    road = {"primary_road": "0705/0706"}
    state = field("axis reserve", {"P": panzer("0702", reserve=True)}, hexsides=road)
    assert play(state, "select P, move 0706").units["P"].hex == "0706"
    assert_refused(state, "select P, move 0707", rule="7.1.3")


@pytest.mark.rule("3.6.1", "3.6.2", "3.6.3", "7.5.2")
def test_the_movement_classes_pay_from_their_own_columns():
    units = {
        "foot": gi("0707"),
        "yellow": like("US-I-19ENG", "0707"),
        "tank": sherman("0707", mobility="foot"),
    }
    state = field("weather", units, hexes={"0708": "rough"}, weather="rain")
    assert [state.reach(id)["0708"] for id in units] == [2, 3, 3]


@pytest.mark.rule("4.3.1")
def test_the_sequence_of_play():
    assert GAME.sequence.names[1:] == (
        *("weather", "supply", "reinforcement", "air"),
        *("axis movement", "axis declaration", "allied reaction", "axis combat", "axis reserve"),
        *("allied movement", "allied declaration", "axis reaction", "allied combat"),
        *("allied reserve", "recovery", "victory"),
    )
    state = play(
        field("weather", {"A": gi("0101", release=9), "G": panzer("0707")}), "roll 1, done"
    )
    assert (state.phase, state.player) == ("axis movement", "axis")


@pytest.mark.rule("3.1.2")
def test_a_zone_takes_a_hex_in_passing():
    lane = {"primary_road": "0605/0606/0607/0608/0609/0610"}
    ground = {"hexes": {"0707": "allied_supply"}, "hexsides": lane}

    def taker(mover, **others):
        state = field("axis movement", {"U": mover, "V": rifles("1407"), **others}, **ground)
        return holder(play(state, "select U, move 0610"), "0707")

    assert taker(rifles("0605")) == "axis"
    assert taker(rifles("0605", zoc=False)) == "allied"
    assert taker(rifles("0605"), A=gi("0807")) == "allied"


@pytest.mark.rule("3.1.3")
@pytest.mark.parametrize(("side", "mover", "guard"), [("axis", rifles, gi), ("allied", gi, rifles)])
def test_a_hex_in_both_sides_zones_stays_with_its_holder(side, mover, guard):
    owner = "allied" if side == "axis" else "axis"
    ground = {"hexes": {"0707": f"{owner}_supply"}}
    units = {"M": mover("0704"), "N": mover("0407")}
    state = field(f"{side} movement", units | {"G": guard("0708")}, **ground)
    state = play(state, "select M, move 0706")
    assert (holder(state, "0707"), state.lost_sources) == (owner, frozenset())
    assert "3.1.1" not in [event.rule for event in state.events]
    unguarded = field(f"{side} movement", units, **ground)
    assert holder(play(unguarded, "select M, move 0706"), "0707") == side


@pytest.mark.parametrize(
    ("unit", "complaint"),
    [
        (gi("0707", deployed=True), "no deployed mode"),
        (like("US-84-A20", "0707"), "stays in a box"),
    ],
)
def test_a_position_with_an_impossible_unit_is_refused(unit, complaint):
    with pytest.raises(hexwar.HexwarError, match=complaint):
        field("weather", {"U": unit})
