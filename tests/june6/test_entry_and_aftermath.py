"""Chapters 8 to 14: leaving and entering the map, who attacks, and what follows a combat."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.june6.positions import GAME, ME, RE, at, field, fight, targets, terms

US, US2, US3 = "US-8/4", "US-12/4", "US-22/4"
GE, GE2, GE3, GE_HQ = "GE-919/709", "GE-729/709", "GE-739/709", "GE-HQ/709"
KG, KG_HQ = "GE-KG/275", "GE-HQ/275"  # Due on turn 4 at E or F, with a release number of 5.
ROAD = {"primary_road": "/".join(f"E20{column:02}" for column in range(1, 16))}


@pytest.mark.rule("8.13")
def test_a_unit_that_leaves_the_map_stays_away():
    state = field({GE: "E1005", GE2: "E2005"}, "GE-709", pool=["GE-709", "GE-709"])
    state = play(state, f"select {GE}, exit, end")
    assert (state.phase, state.unit(GE).box) == (ME, "withdrawn")
    assert targets(state, "select") == {GE2}


@pytest.mark.rule("8.31", "4.12")
@pytest.mark.parametrize(
    ("weather", "roll", "reduced"),
    [("clear", 4, False), ("clear", 5, True), ("light", 5, False), ("light", 6, True)],
)
def test_attrition_falls_on_a_unit_that_moved_strategically(weather, roll, reduced):
    units = {GE: "E2002", GE2: "E2205", GE_HQ: "E2205"}
    state = field(units, "GE-709", hexsides=ROAD, weather=weather)
    state = play(state, f"select {GE}, strategic, move E2008, end, roll {roll}")
    assert (state.unit(GE).losses, state.unit(GE2).losses) == (reduced, False)


@pytest.mark.rule("8.31")
@pytest.mark.parametrize("weather", ["heavy", "storm"])
def test_bad_weather_stops_attrition(weather):
    state = field({GE: "E2002", GE_HQ: "E2205"}, "GE-709", hexsides=ROAD, weather=weather)
    assert play(state, f"select {GE}, strategic, move E2008, end").turn == 6


@pytest.mark.rule("8.48", "10.38")
def test_germans_enter_by_either_hex_with_their_whole_allowance():
    road = {"primary_road": "/".join(f"E{row}11" for row in range(10, 21))}
    state = field({KG: at("E", released=True)}, "GE-275", turn=4, hexsides=road)
    reach = state.reach(KG)
    assert (reach["E1011"], reach["E1012"], reach["E1311"], "E1411" in reach) == (1, 1, 4, False)
    state = play(state, f"select {KG}, strategic")
    assert targets(state, "move") & {"E1711", "E1811"} == {"E1711"}


@pytest.mark.rule("3.5", "10.11", "10.21")
def test_allied_arrivals_go_to_their_landing_box_on_their_turn():
    units = {"US-HQ/9": "due", "US-41/2Ar": "due", "US-HQ/79": "due"}
    state = field(units, phase="allied reinforcement", turn=4)
    assert [state.unit(id).box for id in units] == ["utah", "omaha", "due"]


@pytest.mark.rule("10.21")
def test_a_landing_may_enter_a_zone_but_not_a_held_beach():
    state = field({"US-23/2": "omaha", GE: "E3019"}, "US-2", turn=3).apply("select US-23/2")
    assert targets(state, "move") == {"E3118", "E3020"}


@pytest.mark.rule("10.12", "7.23")
def test_a_late_arrival_enters_at_reduced_efficiency():
    units = {"US-749/V": "due", "US-HQ/V": "E3019"}
    state = field(units, phase="allied reinforcement", turn=4, pool=["US-corps"])
    assert state.activation.units == ("US-HQ/V",)
    state = state.apply("end")
    assert (state.phase, targets(state, "select")) == (RE, {"US-749/V"})


@pytest.mark.rule("10.23")
def test_gliders_land_when_their_marker_is_drawn():
    units = {"US-505/82": at("E2005", re=True), "US-325/82": "utah", US: "E2010"}
    state = field(units, "US-4", pool=["US-4", "US-82"], turn=1)
    assert state.unit("US-325/82").box == "utah"
    state = play(state, "end, place E2006")
    assert state.unit("US-325/82").hex == "E2006"


@pytest.mark.rule("10.34")
def test_a_formation_that_fails_twice_enters_free_on_the_next_turn():
    state = field({KG: "E", KG_HQ: "E"}, "GE-275", turn=4, pool=["GE-275", "GE-275"])
    state = play(state, "roll 6, pass, roll 6, pass")
    state = play(state, "roll 0, roll 9, roll 0")
    state = play(state, "interdict CDE, end, roll 0")
    state = state.apply(next(draw for draw, _ in state.chances() if draw.target == "GE-275"))
    assert (state.turn, state.phase, targets(state, "select")) == (5, ME, {KG, KG_HQ})


@pytest.mark.rule("10.34")
def test_the_example_of_panzer_lehr():
    units = {"GE-HQ/Lehr": "D", "GE-130/Lehr": "D", "GE-901/Lehr": "D"}
    markers = {"pool": ["GE-Lehr"], "lead": "GE-Lehr", "interdiction": {"CDE": 1}}
    state = GAME.position(
        map=hexwar.Sketch("E1020-E1330"), turn=2, phase=ME, units=units, markers=markers
    )
    assert targets(state.apply("roll 5"), "select") == set(units)  # Its number is 6.
    state = play(state, "roll 6, choose enter")
    assert (state.player, targets(state, "lose")) == ("allied", {"GE-130/Lehr", "GE-901/Lehr"})
    assert state.apply("lose GE-130/Lehr").unit("GE-130/Lehr").losses


def southern_edge(units, phase):
    """A map with entry areas D and E."""
    return GAME.position(map=hexwar.Sketch("E1001-E1330"), turn=4, phase=phase, units=units)


@pytest.mark.rule("10.36")
def test_a_formation_held_back_may_take_any_area_and_must_still_be_released():
    state = southern_edge({KG: "due", KG_HQ: "due"}, "german entry").apply("pass")
    assert "GE-275" not in state.pool
    state = play(state, "roll 0, roll 4, roll 0, roll 0")
    assert (state.turn, targets(state, "place")) == (5, {"D", "E"})
    state = play(state, "place D, end, roll 0")
    assert (state.step.rule, state.pool.count("GE-275")) == ("10.32", 1)  # The other is in play.


@pytest.mark.rule("10.37")
def test_an_entry_hex_is_closed_by_a_unit_but_not_by_its_zone():
    state = field({KG: at("E", released=True), US: "E1011"}, "GE-275", turn=4)
    assert targets(state.apply(f"select {KG}"), "move") == {"E1012"}


@pytest.mark.rule("10.37")
def test_a_blocked_formation_waits_a_turn_and_takes_an_open_area():
    state = southern_edge({KG: "E", US: "E1011", US2: "E1012"}, "end")
    state = play(state, "roll 0, roll 9, roll 0")
    assert (state.turn, state.unit(KG).box) == (5, "D")


@pytest.mark.rule("12.22")
def test_at_reduced_efficiency_a_unit_that_has_moved_cannot_attack():
    units = {US: "E2004", US2: "E2007", US3: "E2015", GE: at("E2005", activated=True)}
    state = field(units, phase=RE)
    assert targets(state, "attack") == {"E2005"}
    assert_refused(
        state, f"select {US}, move E2003, select {US2}, move E2006, attack E2005", rule="12.22"
    )


@pytest.mark.rule("12.23")
def test_the_attacker_picks_his_hexes_and_meets_all_that_is_in_them():
    units = {US: at("E2004", strength=12), GE: "E2005", GE2: "E2005", GE3: "E2003"}
    state = field(units, "US-4")
    assert state.apply("end").phase == RE
    assert targets(state, "attack") == {"E2003", "E2005"}
    state = fight(state, "E2005", US, 6)
    assert [state.unit(id).disorder for id in (GE, GE2, GE3)] == [1, 1, 0]


@pytest.mark.rule("12.24")
@pytest.mark.parametrize("marker", ["isolated", "pinned", "disorder", "scattered"])
def test_a_marked_unit_attacks_but_does_not_advance(marker):
    unit = "US-505/82"
    units = {unit: at("E2004", strength=24, **{marker: 1 if marker == "disorder" else True})}
    state = field({**units, GE: at("E2005", losses=1, activated=True)}, phase=RE)
    state = fight(state, "E2005", unit, 13)
    assert (state.unit(GE).box, state.units.at("E2005")) == ("eliminated", ())


def driven_back():
    state = field({US: at("E2004", strength=12), GE: "E2005", GE2: "E2005"}, "US-4")
    return fight(state, "E2005", US, 5, modes=("assault", "retreat"))


@pytest.mark.rule("13.22")
def test_a_stack_that_is_reduced_loses_one_step_of_its_owners_choice():
    state = driven_back().apply("retreat E2204")
    assert (state.player, targets(state, "lose")) == ("german", {GE, GE2})
    state = state.apply(f"lose {GE2}")
    assert (state.unit(GE).losses, state.unit(GE2).losses) == (False, True)


@pytest.mark.rule("13.33")
def test_a_stack_may_retreat_together_or_apart():
    state = driven_back()
    assert len(state.apply("retreat E2006").units.at("E2006")) == 2
    state = play(state, f"select {GE}, retreat E2006, retreat E2105")
    assert (state.unit(GE).hex, state.unit(GE2).hex) == ("E2006", "E2105")


@pytest.mark.rule("13.51")
def test_a_foot_unit_advances_one_hex_in_a_breakthrough_and_attacks_no_more():
    units = {US: at("E2004", strength=30), GE: at("E2005", losses=1), GE2: "E2006"}
    state = fight(field(units, "US-4"), "E2005", US, 15).apply(f"select {US}")
    assert state.unit(US).hex == "E2005"
    assert (state.phase, state.activation.formation) == (RE, "GE-709")


def two_attacks(units, total, modes="choose assault, choose stand", attackers=(US,)):
    """The first attack is on E2005, and a second on E2011 waits."""
    state = field({**units, US3: "E2010", GE3: "E2011"}, "US-4")
    drm = state.odds("E2005", attackers).drm
    state = play(state, "attack E2011", *state.attack_script("E2005", attackers))
    return play(state, f"{modes}, roll {total - drm}")


def at_the_second_attack(state):
    return (state.player, targets(state, "choose")) == ("allied", {"assault", "probe"})


@pytest.mark.rule("13.64")
def test_the_activation_goes_on_after_a_rout():
    state = two_attacks({US: at("E2004", cohesion=2), GE: "E2005"}, 0)
    state = play(state, f"retreat E2003, select {GE}, attack E2003")
    state = play(state, "choose probe, choose stand, roll 0, roll 9")  # The first die rounds.
    assert at_the_second_attack(state)


def counterattack():
    units = {US: at("E2004", strength=6), US2: at("E2004", strength=6)}
    units[GE] = at("E2005", cohesion=6, disorder=1)
    state = two_attacks(units, 8, "choose assault, choose retreat", (US, US2))
    return play(state, f"retreat E2006, select {US}, attack E2005")


@pytest.mark.rule("14.25")
def test_a_counterattack_keeps_the_other_modifiers():
    state = play(counterattack(), "choose probe, choose stand, roll 5")
    odds = next(event for event in state.events if event.trace)
    assert [terms(odds, rule) for rule in ("12.52", "12.54", "12.57")] == [1, -3, -1]


@pytest.mark.rule("14.27", "14.28")
def test_more_units_follow_an_advance_that_has_held():
    state = play(counterattack(), "choose probe, choose stand, roll 6")
    assert len(state.units.at("E2005")) == 2
    assert at_the_second_attack(state)


@pytest.mark.rule("14.26", "14.28", "14.29")
def test_nobody_follows_a_unit_that_was_thrown_out_but_the_other_attacks_go_on():
    state = play(counterattack(), "choose assault, choose retreat, roll 4, retreat E2004")
    assert (state.unit(US).hex, state.unit(US2).hex) == ("E2004", "E2004")
    assert at_the_second_attack(state)
