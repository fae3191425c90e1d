"""Chapters 2 to 7: the turn, weather, logistics, headquarters and activation."""

from fractions import Fraction

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.june6.positions import GAME, ME, RE, at, field, targets

US, US2, HQ = "US-8/4", "US-12/4", "US-HQ/4"
GE, GE2, GE_HQ = "GE-919/709", "GE-729/709", "GE-HQ/709"
SOURCE = {"E2005": "german_supply"}


def draws(state):
    return {action.target: chance for action, chance in state.chances()}


def veteran(place, **fields):
    return at(place, arrived=False, **fields)


@pytest.mark.rule("2.3")
def test_the_die_runs_from_zero_to_nine():
    state = field({}, phase="initiative")
    assert draws(state) == {str(face): Fraction(1, 10) for face in range(10)}


@pytest.mark.rule("3.31", "3.32", "10.35")
def test_the_german_commits_to_an_entry_area_before_the_allies_fly():
    sketch, units = hexwar.Sketch("E1020-E1345"), {"GE-HQ/Lehr": "due", GE: "E1230"}
    state = GAME.position(map=sketch, turn=2, phase="german entry", units=units, markers={"air": 2})
    assert (state.player, targets(state, "place")) == ("german", {"C", "D"})
    state = state.apply("place D")
    assert (state.player, state.unit("GE-HQ/Lehr").box) == ("allied", "D")
    assert targets(state, "bombard") == {"E1230"}
    assert targets(state, "interdict") >= {"supply", "CDE"}


@pytest.mark.rule("3.32")
def test_there_is_no_interdiction_on_the_sixth():
    state = field({GE: "E2005"}, phase="bombardment", turn=1, air=2)
    assert (targets(state, "bombard"), targets(state, "interdict")) == ({"E2005"}, set())


@pytest.mark.rule("3.41", "5.13", "4.12")
@pytest.mark.parametrize(
    ("markers", "more"),
    [
        ({"weather": "light"}, 0),
        ({"weather": "heavy"}, 2),
        ({"weather": "storm"}, 4),
        ({"interdiction": {"supply": 2}}, -2),
        ({"groups": {"group-1": 4}}, 3),
    ],
)
def test_what_changes_the_german_points(markers, more):
    state = field({GE_HQ: "E2005"}, phase="german logistics", **markers).apply("roll 4")
    assert state.resources["german"] == int(GAME.charts.track.rolled(5, "german_rp")) + 4 + more


@pytest.mark.rule("4.12", "5.13")
@pytest.mark.parametrize(
    ("markers", "most"), [({"weather": "storm"}, 10), ({"after_storm": True}, 15)]
)
def test_a_storm_caps_the_allied_points_for_two_turns(markers, most):
    state = field({HQ: "E2005"}, phase="allied logistics", **markers)
    assert state.apply("roll 9").resources["allied"] == most


@pytest.mark.rule("4.12")
def test_heavy_overcast_follows_a_storm_and_speeds_the_germans():
    state = field({GE: "E2005", US: "E2010"}, phase="initiative", weather="storm").apply("roll 0")
    assert (state.weather, state.air) == ("heavy", 0)
    assert [state.allowance(state.unit(id)) for id in (GE, US)] == [4 + 2, 6]


@pytest.mark.rule("4.12", "4.23", "7.22", "3.42")
@pytest.mark.parametrize(
    ("weather", "pool", "held"),
    [
        ("clear", ["allied-ops"], 0),
        ("light", ["german-ops"], 0),
        ("heavy", ["german-ops"] * 2, 0),
        ("storm", [], 2),
    ],
)
def test_the_weather_gives_the_free_operations(weather, pool, held):
    state = play(field({GE_HQ: "E2005"}, phase="allied logistics", weather=weather), "roll 0")
    state = play(state, *["end"] * (state.phase == "bombardment"), "roll 0")
    assert (list(state.pool), state.held_operations) == (pool, held)


@pytest.mark.rule("4.22")
@pytest.mark.parametrize(("turn", "side"), [(2, "allied"), (3, "allied"), (4, "german")])
def test_the_early_german_die_is_lowered_for_the_initiative_but_not_the_weather(turn, side):
    state = play(field({}, phase="initiative", turn=turn), "roll 9, roll 8")
    assert (state.initiative, state.weather) == (side, "storm")


@pytest.mark.rule("4.23", "7.24")
def test_in_a_storm_the_german_declares_operations_between_activations():
    units = {US: "E2010", "US-39/9": "E2012", GE_HQ: "E2005"}
    state = field(units, "US-4", pool=["US-4", "US-9"], weather="storm", held_operations=2)
    state = state.apply("end")
    assert state.apply("pass").activation.formation == "US-9"
    state = state.apply("activate GE-709")
    assert (state.activation.formation, state.held_operations) == ("GE-709", 1)


@pytest.mark.rule("7.12", "4.23", "7.24")
def test_free_operations_go_to_no_marked_headquarters_nor_a_fourth_time():
    units = {
        HQ: "E2004",
        "US-HQ/9": at("E2006", re=True),
        "US-HQ/1": at("E2008", isolated=True),
        "US-HQ/2": "E2010",
    }
    state = field(units, "allied-ops", activations={"US-2": 2})
    assert targets(state, "activate") == {"US-4", "US-2"}
    assert_refused(state, "activate US-2, end, activate US-2", rule="7.24")


@pytest.mark.rule("5.11", "5.19", "7.21", "3.42")
def test_a_marker_costs_a_point_and_goes_into_the_cup():
    units = {GE_HQ: "E2005", "GE-HQ/91": "E2007", "GE-HQ/77": "E2009"}
    before = field(units, phase="german logistics", initiative="german").apply("roll 0")
    state = play(before, "buy GE-709, buy GE-91, buy GE-91, buy GE-77")
    assert state.resources["german"] == before.resources["german"] - 4
    state = play(state, "done, choose GE-709, end")
    assert draws(state) == {"GE-91": Fraction(2, 3), "GE-77": Fraction(1, 3)}


@pytest.mark.rule("3.61", "3.64", "3.65", "5.15")
def test_the_markers_are_played_out_and_a_division_without_one_waits():
    units = {US: "E2010", "US-39/9": "E2012", "US-16/1": "E2014", GE: "E2005"}
    state = field(units, pool=["US-4", "US-9", "GE-709"])
    assert (state.player, targets(state, "choose")) == ("allied", {"US-4", "US-9"})
    state = play(state, "choose US-9, end")
    assert set(draws(state)) == {"US-4", "GE-709"}
    state = play(state.apply(next(a for a, _ in state.chances() if a.target == "GE-709")), "end")
    assert (state.phase, state.activation.formation) == (ME, "US-4")
    state = state.apply("end")
    assert (state.phase, state.activation.formation) == (RE, "US-1")


@pytest.mark.rule("3.63")
@pytest.mark.parametrize("marker", ["re", "isolated", "scattered"])
def test_a_marked_unit_sits_out_maximum_efficiency(marker):
    units = {"US-505/82": "E2004", "US-507/82": at("E2006", **{marker: True})}
    assert field(units, "US-82").activation.units == ("US-505/82",)


@pytest.mark.rule("5.16", "7.23")
@pytest.mark.parametrize(
    ("turn", "units", "free"),
    [
        (5, ["BR-HQ/49"], ["BR-49", "BR-49"]),
        (4, ["US-HQ/9"], ["US-9"]),
        (3, ["BR-HQ/7Ar"], []),
        (2, ["US-HQ/V", "BR-HQ/I"], ["CW-corps", "CW-corps", "US-corps", "US-corps"]),
        (8, ["BR-31Tk"], ["CW-corps", "CW-corps"]),
        (2, ["US-HQ/82"], []),
    ],
)
def test_the_free_markers_of_arrivals(turn, units, free):
    state = field(dict.fromkeys(units, "due"), phase="allied logistics", turn=turn, weather="light")
    assert list(state.pool) == free


@pytest.mark.rule("5.16")
@pytest.mark.parametrize(
    ("turn", "units", "marker"),
    [(2, {"US-HQ/82": "due"}, "US-82"), (4, {"BR-HQ/7Ar": "E2005"}, "BR-7Ar")],
)
def test_the_answers_about_markers_that_must_be_bought(turn, units, marker):
    state = field(units, phase="allied logistics", turn=turn).apply("roll 0")
    assert (marker in state.pool, targets(state, "buy")) == (False, {marker})


@pytest.mark.rule("5.16", "10.34")
def test_the_answer_about_a_division_that_hesitated():
    state = field({"GE-HQ/12SS": "E"}, phase="german logistics", turn=2)
    assert state.pool == ("GE-12SS", "GE-12SS")


@pytest.mark.rule("5.17")
@pytest.mark.parametrize("marker", ["re", "isolated"])
def test_a_marked_headquarters_gets_no_marker(marker):
    marked = {id: at("E2005", **{marker: True}) for id in (HQ, "US-HQ/V", "BR-HQ/I")}
    state = field({**marked, "US-HQ/VII": "E2007"}, phase="allied logistics", turn=4)
    assert targets(state.apply("roll 0"), "buy") == {"US-corps"}


@pytest.mark.rule("5.22")
def test_cherbourg_supplies_its_garrison_until_the_allies_enter_it():
    garrison = "GE-Ausb/Cher"
    units = {garrison: "W5013", GE: "W5013", US: "W4909"}
    state = GAME.position(scenario="cherbourg", turn=9, phase=RE, units=units)
    assert (state.in_supply(garrison), state.in_supply(GE)) == (True, False)
    state = play(state, f"choose first, select {US}, move W4910")
    assert not state.put("eliminated", US).in_supply(garrison)


@pytest.mark.rule("5.23")
def test_each_army_draws_on_its_own_beaches():
    units = {US: "E3019", "BR-8/3": "E3019", US2: "E2834", "BR-9/3": "E2834"}
    sketch = hexwar.Sketch("E2615-E3140")
    state = GAME.position(map=sketch, turn=5, phase="end", units=units)
    assert {unit.id for unit in state.units if unit.isolated} == {"BR-8/3", US2}


@pytest.mark.rule("3.82", "3.83", "3.84", "3.87")
def test_the_end_phase_clears_the_markers_and_turns_the_turn():
    units = {
        "US-505/82": at("E3019", pinned=True, scattered=True),
        "US-HQ/V": at("E3020", fired=True),
    }
    state = field(units, phase="end", air=3, naval=2)
    assert not any(unit.pinned or unit.scattered or unit.fired for unit in state.units)
    assert (state.air, state.naval, state.turn) == (0, 0, 6)


@pytest.mark.rule("3.85", "3.86")
def test_who_keeps_the_reduced_efficiency_marker():
    places = {"GE-HQ/Cher": "E2005", GE_HQ: "E2005", GE: "E2005", "GE-1057/91": "E2006"}
    state = field({id: at(hex, re=True) for id, hex in places.items()}, phase="end", hexes=SOURCE)
    assert {unit.id for unit in state.units if unit.re} == {"GE-HQ/Cher", "GE-1057/91"}


@pytest.mark.rule("6.14")
def test_each_unassigned_brigade_gets_a_corps_of_its_own():
    corps = {"BR-HQ/I": "E2004", "BR-HQ/XXX": "E2006", "BR-HQ/VIII": "E2008", "US-HQ/V": "E2010"}
    units = {**corps, "BR-31Tk": at("E2004", assigned="BR-I"), "BR-32Gds": "due"}
    state = field(units, phase="allied reinforcement", turn=12).apply("place gold")
    assert targets(state, "choose") == {"BR-XXX", "BR-VIII"}
    assert state.apply("choose BR-XXX").unit("BR-32Gds").formation == "BR-XXX"


@pytest.mark.rule("6.15")
@pytest.mark.parametrize(("last", "box"), [("eliminated", "eliminated"), ("E2005", None)])
def test_a_division_without_troops_loses_its_headquarters_but_a_corps_does_not(last, box):
    corps = {"GE-HQ/LXXXIV": "E2005", "GE-30/LXXXIV": "eliminated"}
    state = field({GE_HQ: "E2005", GE: "eliminated", GE2: last, **corps}, phase="end", hexes=SOURCE)
    assert (state.unit(GE_HQ).box or None, state.unit("GE-HQ/LXXXIV").hex) == (box, "E2005")


def overrun(state):
    """An assault on E2005 that comes to 9, in which the headquarters holds its fire."""
    roll = 9 - state.odds("E2005", US).drm
    script = state.attack_script("E2005", US)
    return play(state, *script, f"done, choose assault, choose stand, roll {roll}")


@pytest.mark.rule("6.16", "6.17")
@pytest.mark.parametrize(
    ("hq", "unit", "box", "due"),
    [
        ({GE_HQ: "E2005"}, GE, "reforming", 7),
        ({GE_HQ: at("E2005", losses=1)}, GE, "eliminated", 0),
        ({"GE-HQ/LXXXIV": "E2005"}, "GE-30/LXXXIV", "eliminated", 0),
    ],
)
def test_a_lost_headquarters(hq, unit, box, due):
    state = field({US: at("E2004", strength=2), **hq, unit: "E2015"}, "US-4")
    state = overrun(state)
    lost = state.unit(*hq)
    assert (lost.box, lost.due, state.unit(unit).re) == (box, due, True)


@pytest.mark.rule("6.16")
def test_a_headquarters_is_the_last_of_its_stack_to_lose_a_step():
    units = {US: at("E2004", strength=14), GE: "E2005", GE_HQ: at("E2005", cohesion=4)}
    state = overrun(field(units, "US-4"))
    assert (state.unit(GE).losses, state.unit(GE_HQ).hex) == (True, "E2005")


@pytest.mark.rule("6.17")
def test_a_headquarters_returns_within_four_hexes_after_its_units_have_moved():
    units = {GE_HQ: at("reforming", losses=1, due=5), GE: at("E2005", re=True)}
    state = play(field(units, phase=RE, hexes={"E2007": "german_supply"}), f"select {GE}")
    state = play(state, "move E2006, end")
    assert targets(state, "place") & {"E2010", "E2011"} == {"E2010"}
    assert not state.apply("place E2007").unit(GE).re


@pytest.mark.rule("7.24")
def test_a_headquarters_cut_off_after_one_activation_still_acts_at_reduced_efficiency():
    state = field({HQ: veteran("E2917"), US: veteran("E2917")}, "US-4", pool=["US-4", "US-4"])
    assert state.activation.efficient
    state = play(state, f"select {HQ}, move E2912, end")
    assert (state.phase, set(state.activation.units)) == (RE, {HQ, US})


@pytest.mark.rule("7.24", "7.25", "10.12")
def test_an_arriving_headquarters_needs_no_line_and_frees_the_units_that_came_first():
    units = {"US-HQ/2": veteran("omaha"), "US-9/2": veteran("E2005", re=True)}
    state = field(units, "US-2", pool=["US-2", "US-2"], turn=3)
    assert targets(state, "select") == {"US-HQ/2"}
    state = play(state, "select US-HQ/2, move E2717")
    assert (targets(state, "select"), state.unit("US-9/2").re) == ({"US-9/2"}, False)
    assert not state.in_supply("US-HQ/2")
    state = state.apply("end")
    assert (state.phase, targets(state, "select")) == (ME, set(units))


@pytest.mark.rule("7.4")
def test_at_reduced_efficiency_nobody_splits_and_only_a_unit_in_a_zone_attacks():
    unit = "GE-915/352"
    units = {unit: "E2005", HQ: at("E2004", activated=True), "GE-Det1": "spare"}
    state = field(units, phase=RE)
    assert (targets(state, "select"), targets(state, "detach")) == ({unit}, set())
    assert_refused(state, "attack E2004", rule="7.4")
    assert targets(field(units, "GE-352"), "detach") == {unit}


VII = {"US-HQ/VII": "E3019", HQ: "E3019", US: "E3020", "US-HQ/V": "E3020", "US-HQ/1": "E3020"}


def allied_corps(turn=5, roll=2, **markers):
    units = {**VII, US2: "E3008", "US-22/4": "E3009", "US-HQ/9": "E3007", "US-HQ/79": "E3018"}
    return field(units, phase="allied logistics", turn=turn, **markers).apply(f"roll {roll}")


@pytest.mark.rule("7.51")
def test_a_corps_activation_takes_twelve_points_the_initiative_and_the_thirteenth_of_june():
    before = allied_corps()
    state = before.apply("offensive US-VII")
    assert state.resources["allied"] == before.resources["allied"] - 12
    assert not targets(state, "offensive")
    assert not targets(allied_corps(turn=4, roll=9), "offensive")
    assert not targets(allied_corps(initiative="german"), "offensive")
    assert not targets(allied_corps(weather="storm"), "offensive")


@pytest.mark.rule("7.52", "7.53")
@pytest.mark.parametrize("marker", ["US-corps", "US-4"])
def test_a_corps_activation_leaves_the_second_markers_for_sale(marker):
    state = play(allied_corps(roll=9), f"offensive US-VII, buy {marker}")
    assert_refused(state, f"buy {marker}", rule="5.14")


@pytest.mark.rule("7.52", "7.53", "7.55")
def test_one_corps_acts_with_its_own_units_within_ten_hexes():
    state = play(allied_corps(), "offensive US-VII, done")
    state = play(state, *["end"] * (state.phase == "bombardment"), "roll 0")
    assert targets(state, "activate") == {"US-4", "US-79"}
    state = state.apply("activate US-4")
    assert set(state.activation.units) == {HQ, US, "US-22/4"}
    state = play(state, "end, end")
    assert state.activation.units == ("US-HQ/VII",)
    assert not state.apply("end").unit("US-HQ/V").activated


@pytest.mark.rule("7.54", "7.57")
def test_the_german_names_five_divisions_once_in_a_game():
    divisions = ["77", "84", "85", "91", "243", "709"]
    units = {f"GE-HQ/{name}": f"E200{n}" for n, name in enumerate(["LXXXIV", *divisions], 1)}
    start = field(units, phase="german logistics", initiative="german")
    state = play(start, "roll 9, offensive GE-LXXXIV", *(f"choose GE-{d}" for d in divisions[:5]))
    assert (len(state.offensive), targets(state, "choose")) == (6, set())
    later = start.replace(german_offensive_used=state.german_offensive_used)
    assert not targets(later.apply("roll 9"), "offensive")
