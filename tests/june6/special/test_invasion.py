"""The turn of 6 June (PB1)."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import GAME, RE, at, field, targets

US, GE, RANGERS, GLIDER = "US-16/1", "GE-919/709", "US-2Rngr/V", "US-325/82"
DROP = [*["pass"] * 8, *["roll 9"] * 8, "place B"]


@cache
def set_up():
    return GAME.start("campaign")


@cache
def before_the_landing():
    return play(set_up(), "end", *DROP, "end")


@cache
def chits_drawn(german):
    state = play(GAME.start("campaign", {"random-events": True}), "end")
    for chit in (4, german):
        state = state.apply(next(a for a, _ in state.chances() if a.target == str(chit)))
    return state


def landing(units, **fields):
    return field({"US-26/1": "omaha", **units}, phase="landing", turn=1, **fields)


@pytest.mark.rule("PB1.13")
@pytest.mark.parametrize(
    ("point", "beach"),
    [
        ("W3327", "utah"),
        ("W3527", "utah"),
        ("E2917", "omaha"),
        ("E2920", "omaha"),
        ("E2734", "juno"),
        ("E2440", "sword"),
    ],
)
def test_six_delay_points_lie_in_empty_hexes_behind_their_beaches(point, beach):
    state = set_up()
    board, hexes = state.board, targets(play(state, f"shift {point}"), "place") - {point}
    assert hexes
    for hex in hexes:
        assert hex in board.beaches[beach].within(3) - board.hexes("coastal", "beach")
        assert not state.units.at(hex)
        assert hex not in state.delay_points


@pytest.mark.rule("PB1.13")
def test_no_detachment_is_set_up_on_a_delay_point():
    hexes = targets(play(set_up(), "detach GE-916/352"), "place")
    assert {"E2917", "E2918"} & hexes == {"E2918"}


@pytest.mark.rule("PB1.14")
@pytest.mark.parametrize("point", ["W3424", "W2726", "W2627", "E2810"])
def test_four_delay_points_lie_in_empty_cities(point):
    state = set_up()
    empty = {hex for hex in state.board.hexes("city") if not state.units.at(hex)}
    assert targets(play(state, f"shift {point}"), "place") == empty - state.delay_points | {point}


@pytest.mark.rule("PB1.31", "PB1.33", "PB1.62")
def test_the_markers_of_6_june_are_given_not_bought():
    state = before_the_landing()
    allied = ["US-1", "US-4", "US-29", "US-82", "US-101", "BR-3", "CA-3", "BR-6Abn", "BR-50"]
    german = [
        f"GE-{name}" for name in ["corps", "21Pz", "12SS", "91", "243", "352", "709", "711", "716"]
    ]
    assert Counter(state.pool) == Counter(allied + german * 2)
    assert not state.resources


@pytest.mark.rule("PB1.64", "PB1.101")
def test_the_marker_set_aside_in_secret_follows_the_landing():
    state, other = (before_the_landing().apply(f"choose GE-{name}") for name in (352, 716))
    assert state.view("allied") == other.view("allied")
    state = play(state, "end, roll 0")
    assert (state.activation.formation, state.pool.count("GE-352")) == ("GE-352", 1)
    assert play(state, "end").chances()


@pytest.mark.rule("PB1.41", "PB1.42")
def test_a_chit_and_a_plan_are_secret_and_anyone_may_bluff():
    state = chits_drawn(4)
    assert state.chits == {"allied": 4, "german": 4}
    assert state.view("allied") == chits_drawn(3).view("allied")
    assert state.apply("choose GE-716").view("allied") == state.apply("choose GE-91").view("allied")
    late = field({GE: "E2005"}, "GE-709", turn=2, chits={"german": 4}, plan={GE: "E2008"})
    assert not late.view("allied").known.plan


@pytest.mark.rule("PB1.42")
def test_the_example_of_a_formation_that_is_not_where_it_seemed():
    units = {US: "omaha", GE: "E2005"}
    state = landing(units, chits={"german": 3}, plan={GE: "E2919"})
    state = play(state, f"select {US}, move E3019, roll 0")
    assert (state.shown, state.unit(GE).hex) == (set(), "E2005")
    state = play(state, "end")
    assert (state.shown, targets(state, "attack")) == ({"german"}, {"E2919"})


@pytest.mark.rule("PB1.42")
def test_the_example_of_four_more_aircraft():
    state = field({GE: "E2005"}, phase="bombardment", turn=1, air=8, chits={"allied": 3})
    mission = "bombard E2005, choose air-2, roll 0"
    state = play(state, *[mission] * 3)
    assert not state.shown
    state = play(state, mission)
    assert (state.shown, state.air) == ({"allied"}, 4)


def test_a_sample_has_a_fresh_lawful_plan_for_a_chit_that_needs_one():
    state = play(chits_drawn(4), "done", *DROP)
    view, board = state.view("allied"), state.board
    samples = [view.sample(Random(seed)) for seed in range(16)]
    assert {1, 3} <= {sample.chits["german"] for sample in samples}
    for sample in samples:
        chit, plan = sample.chits["german"], sample.plan
        assert (bool(plan), sample.view("allied")) == (chit in (1, 3), view)
        if plan:
            (hq,) = [unit for unit in sample.units.each(plan) if unit.is_hq]
            assert all(board.grid.distance(plan[hq.id], hex) <= 4 for hex in plan.values())
        if chit == 1:
            assert (hq.formation, len(plan)) == ("GE-12SS", 7)
            assert not board.grid.set(plan.values()) & board.hexes("coastal")
            assert not board.grid.set(plan.values()) & state.occupied("allied").within(1)
    plans = [sample.plan for sample in samples if sample.plan]
    assert len(set(plans)) == len(plans)


def test_no_sample_hides_a_formation_once_the_landing_is_over():
    view = field({GE: "E2005"}, "US-4", turn=1, chits={"german": 4}).view("allied")
    assert {view.sample(Random(seed)).chits["german"] for seed in range(40)} == {2, 4, 6}


@pytest.mark.rule("PB1.71")
def test_what_the_beach_has_no_room_for_waits_a_turn():
    crowd = {"US-115/29": "E3019", "US-116/29": "E3019"}
    state = landing({US: "omaha", **crowd})
    assert targets(play(state, f"select {US}"), "move") == {"E3118", "E3020"}
    state = field({US: "omaha", "US-HQ/1": "E2005"}, phase="landing", turn=1, pool=["US-1"])
    assert play(state, "end").activation.units == ("US-HQ/1",)


@pytest.mark.rule("PB1.71")
def test_a_support_unit_follows_a_combat_unit_onto_a_beach_under_fire():
    state = landing({US: "omaha", "US-745/1": "omaha", GE: "E2919"})
    assert "E3019" not in targets(play(state, "select US-745/1"), "move")
    state = play(state, f"select {US}, move E3019, roll 0, select US-745/1, move E3019, roll 9")
    assert (state.unit("US-745/1").hex, state.unit("US-745/1").pinned) == ("E3019", True)


@pytest.mark.rule("PB1.71")
def test_a_division_takes_any_corps_units_of_its_beach():
    units = {"US-HQ/1": "E3019", RANGERS: at("E2005", acted=True), "US-5Rngr/V": "E2005"}
    state = play(field(units, "US-1", turn=1), f"attach {RANGERS}, attach US-5Rngr/V")
    assert set(state.activation.units) == set(units)


@pytest.mark.rule("PB1.82")
def test_a_brigade_of_five_points_gets_one_hex_inland():
    state = landing({US: at("omaha", move=5)})
    ends = targets(play(state, f"select {US}, step E3019, roll 3"), "move")
    assert ends == set(state.board.grid.neighbours("E3019"))


@pytest.mark.rule("PB1.85")
def test_rangers_escape_omahas_modifier_on_the_coast_beside_it():
    state = landing({RANGERS: "omaha", US: "omaha"}, hexes={"E3115": "coastal", "E3114": "coastal"})
    assert {"E3115", "E3114"} & targets(play(state, f"select {RANGERS}"), "move") == {"E3115"}
    assert "E3115" not in targets(play(state, f"select {US}"), "move")
    assert not play(state, f"select {RANGERS}, move E3115, roll 7").unit(RANGERS).pinned
    assert not play(state, f"select {RANGERS}, move E3019, roll 7").unit(RANGERS).alive


@pytest.mark.rule("PB1.85", "PB1.91")
def test_all_the_beaches_are_one_activation_and_commandos_keep_to_sword():
    state = play(before_the_landing(), "choose GE-352")
    assert {"US-8/4", US, "BR-69/50", "CA-7/3", "BR-8/3"} <= targets(state, "select")
    assert not {"US-359/90", GLIDER, "US-HQ/82"} & targets(state, "select")
    assert targets(play(state, "select BR-1SpSvc/I"), "move") == {"E2640", "E2540"}


@pytest.mark.rule("PB1.92")
def test_the_landing_attacks_from_the_beach_alone():
    state = play(landing({US: "omaha", GE: "E2919"}), f"select {US}, move E3019, roll 4")
    assert targets(state, "attack") == {"E2919"}
    inland = landing({US: "omaha", GE: "E2819"})
    script = f"select {US}, step E3019, roll 0, move E2919, attack E2819"
    assert_refused(inland, script, rule="PB1.92")


@pytest.mark.rule("PB1.102")
def test_a_formation_once_released_stays_so_and_one_that_is_not_does_nothing():
    units = {GE: "E2005", "GE-HQ/709": "E2006", US: "E1002"}
    state = field(units, "GE-709", turn=1, pool=["GE-709"] * 2)
    assert play(state, "roll 0, end").activation.formation == "GE-709"
    assert play(state, "roll 9, roll 0").activation.formation == "GE-709"
    state = play(state, "roll 9, roll 9")
    assert (state.phase, state.activation.formation) == (RE, "US-1")
    assert play(state, "end").turn == 2


@pytest.mark.rule("PB1.102")
def test_a_division_that_hesitated_off_the_map_has_free_markers_next_turn():
    state = field({"GE-HQ/12SS": "B", "GE-25/12SS": "B"}, phase="german logistics", turn=2)
    assert state.pool.count("GE-12SS") == 2


@pytest.mark.rule("PB1.103")
@pytest.mark.parametrize(
    ("id", "marker", "turn", "points"),
    [
        ("BR-8/3", "BR-3", 1, 2),
        ("BR-8/3", "BR-3", 2, 5),
        ("BR-69/50", "BR-50", 1, 5),
        ("BR-1SpSvc/I", "CW-corps", 1, 6),
    ],
)
def test_swords_units_but_for_commandos_move_at_half_on_6_june(id, marker, turn, points):
    assert max(field({id: "E2010"}, marker, turn=turn).reach(id).values()) == points


@pytest.mark.rule("PB1.104")
def test_6_june_ends_as_any_turn_does():
    units = {"US-505/82": at("W3523", re=True), "US-359/90": at("utah", re=True)}
    state = GAME.position(turn=1, phase=RE, units=units)
    state = play(state, "activate US-90, select US-359/90, move W3428, end")
    assert (state.unit("US-359/90").hex, state.activation.formation) == ("W3428", "US-82")
    assert play(state, "end").turn == 2


@pytest.mark.rule("PB1.105")
def test_a_glider_lands_by_its_parachutists_on_its_marker_and_acts_at_once():
    units = {"US-505/82": at("E2005", re=True), "US-501/101": "E2010", GLIDER: "utah"}
    state = field(units, "US-82", turn=1, hexes={"E2004": "marsh", "E2006": "bocage"})
    assert targets(state, "place") == {"E2005", "E2006", "E2104", "E2105", "E1904", "E1905"}
    state = play(state, "place E2104, roll 2")
    assert (state.activation.efficient, state.activation.units) == (True, (GLIDER,))
    assert state.unit(GLIDER).disorder == 1
