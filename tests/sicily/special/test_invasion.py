"""Invasions and evacuations (13.0)."""

from random import Random

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    GAME,
    at,
    battle,
    declared,
    field,
    rigged,
    shore,
    targets,
    theatre,
    totals,
    until,
    where,
)

WAVE = dict.fromkeys(
    ["US-531", "US-20", "US-7", "US-15", "US-30", "US-16", "US-3Rngr", "BR-13", "BR-3Bch"],
    "invasion",
)
AFLOAT = {"US-531": at("0105", target="0205"), "US-7": at("0105", target="0205")}
BAYTOWN = [{"operation": "baytown", "turn": 7, "placed": 2}]
FOLLOWERS = ["US-70Tk", "US-753Tk", "US-91Rcn", "BR-3CLY", "BR-44RT", "BR-46RT", "BR-50RT"]


def landing(turn=1):
    return shore("allied transport", WAVE, turn=turn, operations=["husky_2"])


@pytest.mark.rule("13.1.1")
def test_the_first_plan_is_hidden_until_the_axis_has_redeployed():
    state = until(
        play(GAME.start("campaign"), "done, choose group-a, plan husky_1"), "pre-invasion"
    )
    assert [plan.operation for plan in state.view("axis").known.plans] == ["?"]
    guesses = {state.view("axis").sample(Random(seed)).plans[0].operation for seed in range(20)}
    assert guesses == {"husky_1", "husky_2"}
    assert play(state, "done").view("axis").known.operations == ("husky_1",)


@pytest.mark.rule("13.1.2", "13.1.7")
def test_a_secondary_plan_lies_five_turns_ahead_and_is_never_repeated():
    state = field("special events", {}, launched=["goblet"])
    assert targets(state, "schedule") == {str(turn) for turn in range(7, 15)}
    state = play(state, "schedule 7")
    assert targets(state, "plan") == {"baytown", "buttress", "no-invasion"}
    assert_refused(state, "plan goblet", rule="13.1.7")
    assert not any("baytown" in e.text for e in play(state, "plan baytown").view("axis").events)


@pytest.mark.rule("13.1.2")
def test_a_plan_may_be_put_back_or_cancelled_until_its_turn_and_waits_out_a_storm():
    state = field("special events", {}, turn=3, plans=BAYTOWN)
    assert (play(state, "cancel").plans, play(state, "schedule 9").plans[0].turn) == ((), 9)
    state = field("special events", {"US-7": "0606"}, turn=7, plans=BAYTOWN, mussolini_attempts=2)
    assert until(state, "allied movement").operations == ("baytown",)
    stormy = until(state, "allied movement", roll=8)
    assert (stormy.operations, stormy.plans[0].turn) == ((), 8)


@pytest.mark.rule("13.1.2")
def test_a_real_invasion_must_be_made_and_the_dummy_lands_nobody():
    assert_refused(landing(), "end", rule="13.1.2")
    state = shore("pre-invasion", WAVE, turn=7, plans=[{"operation": "no-invasion", "turn": 7}])
    assert (state.plans, targets(state, "land")) == ((), set())


@pytest.mark.rule("13.1.3")
def test_a_secondary_invasion_is_of_one_nation():
    script = "land US-531, place 0105, land BR-3Bch"
    assert where(play(landing(), script), "BR-3Bch") == ["0108"]
    assert_refused(landing(turn=7), script, rule="13.1.3")


@pytest.mark.rule("13.1.4", "7.6.5", "7.7.1")
def test_units_that_join_an_invasion_late_put_it_back():
    units = {"US-7": "africa", "US-15": "emergency", "US-30": "0606"}
    assert not targets(field("special movement", units), "stage")
    for turn, due in ((2, 7), (4, 9)):
        state = field("special movement", units, turn=turn, plans=BAYTOWN)
        assert targets(state, "stage") == {"US-7"}
        assert play(state, "stage US-7, place invasion").plans[0].turn == due


@pytest.mark.rule("13.1.5", "7.7.2", "13.4.1")
def test_the_follow_up_box_is_loaded_freely_once_the_last_wave_has_left():
    units = {"US-7": "africa", "US-15": "follow-up", "US-30": "africa"}
    state = field("special movement", units, turn=4, plans=BAYTOWN)
    state = play(state, "stage US-7, place follow-up, stage US-15")
    assert (where(state, "US-7", "US-15"), state.plans[0].turn) == (["follow-up", "africa"], 7)
    busy = field("special movement", units, plans=BAYTOWN, invasion_turn=1)
    assert where(play(busy, "stage US-7"), "US-7") == ["invasion"]


@pytest.mark.rule("13.2.1", "13.2.2", "14.2.3", "6.2.1")
def test_troops_join_a_beach_unit_of_their_own_on_a_hex_of_the_operation():
    state = landing()
    assert_refused(state, "land US-7", rule="13.2.2")
    assert targets(play(state, "land US-3Rngr"), "place") == {"0105", "0108"}
    state = play(state, "land US-531, place 0105")
    assert where(play(state, "land US-20"), "US-20") == ["0108"]
    assert_refused(state, "land BR-13", rule="14.2.3")
    assert_refused(state, "land US-7, land US-15, land US-30, land US-16", rule="3.5.1")


@pytest.mark.rule("13.2.3", "7.3.2")
def test_an_unopposed_unit_lands_and_checks_to_use_the_rest_of_half_its_allowance():
    state = shore("allied movement", AFLOAT)
    assert where(state, "US-531", "US-7") == ["0205", "0205"]
    assert max(state.reach("US-7").values()) == 1
    assert where(play(state, "select US-7, roll 5, move 0305"), "US-7") == ["0305"]
    assert_refused(state, "select US-7, roll 6, select US-7", rule="7.1.4")
    assert where(shore("allied movement", AFLOAT, hexes={"0205": "mountain"}), "US-7") == ["0205"]


@pytest.mark.rule("13.2.4")
def test_an_opposed_landing_must_attack_its_target_leads_and_adds_one():
    state = shore(
        "allied declaration", {**AFLOAT, "GE-382": "0205", "IT-5": "0206", "US-15": "0204"}
    )
    assert_refused(state, "attack 0206", rule="13.2.4")
    assert play(state, "end").combat.attackers == ("US-7",)
    state = play(state, "attack 0205, add US-15, done")
    assert state.combat.lead == "US-7"
    assert totals(play(state, "roll 7, roll 1")) == (7, 5, 0, 1)


@pytest.mark.rule("13.2.5", "13.3")
def test_the_example_of_a_landing_that_fails():
    other = {"US-20": at("0108", target="0208"), "US-15": at("0108", target="0208"), "IT-5": "0208"}
    attacks = declared(h0205="US-7", h0208="US-15")
    state = shore(
        "allied combat", {**AFLOAT, **other, "GE-382": "0205"}, game=rigged("NE"), attacks=attacks
    )
    state = play(state, "resolve 0205, roll 1, roll 7, roll 1")
    assert where(state, "US-7", "US-531", "US-15") == ["emergency", "emergency", "0108"]
    assert state.unit("US-7").losses == 1


@pytest.mark.rule("13.2.6")
def test_a_landing_that_wins_must_come_ashore():
    state = battle({**AFLOAT, "GE-382": "0205"}, "US-7", "DE", on=shore, hex="0205")
    assert where(play(state, "roll 1"), "US-7", "US-531") == ["0205", "0205"]


@pytest.mark.rule("13.2.7", "14.1.3")
def test_a_blank_coast_defence_unit_lets_attackers_in_from_the_sea_or_the_land():
    state = battle({**AFLOAT, "IT-CD1": "0205"}, "US-7", on=shore, hex="0205")
    assert where(play(state, "draw blank-1"), "US-7", "IT-CD1") == ["0205", "eliminated"]
    state = battle({"US-7": "0605", "IT-CD1": "0606"}, "US-7")
    assert where(play(state, "draw blank-1, select US-7"), "US-7") == ["0606"]


@pytest.mark.rule("13.2.8")
def test_what_did_not_land_goes_to_the_follow_up_box_or_to_africa():
    state = shore(
        "special movement", dict.fromkeys(["US-531", "US-7", "US-15"], "invasion"), invasion_turn=2
    )
    state = play(state, "stage US-7, place follow-up, end")
    assert where(state, "US-7", "US-15", "US-531") == ["follow-up", "africa", "africa"]


@pytest.mark.rule("13.3")
def test_who_may_evacuate_as_movement_ends_and_the_risk_under_axis_skies():
    units = {"US-531": "0205", "BR-13": "0205", "US-7": "0208", "US-504": "0208", "US-505": "0308"}
    state = shore("allied movement", units, hexes={"0208": "axis_air_zone"}, storm=True)
    state = play(state, "choose evacuation")
    assert targets(state, "evacuate") == {"US-531", "BR-13", "US-504"}
    assert [play(state, f"evacuate US-504, roll {n}").unit("US-504").losses for n in (5, 6)] == [
        0,
        1,
    ]


@pytest.mark.rule("13.4.2", "13.4.3", "13.4.4")
def test_a_follow_up_unit_lands_over_any_beach_and_moves_on_unchecked():
    units = {"BR-3Bch": "0205", "US-CCA": "follow-up"}
    assert not targets(shore("special movement", {"US-CCA": "follow-up"}, invasion_turn=2), "land")
    assert not targets(shore("allied transport", units, invasion_turn=2), "land")
    state = play(shore("special movement", units, invasion_turn=2), "land US-CCA")
    assert (where(state, "US-CCA"), max(state.reach("US-CCA").values())) == (["0205"], 3)
    assert where(play(state, "move 0505"), "US-CCA") == ["0505"]


@pytest.mark.rule("13.4.6", "13.4.7")
@pytest.mark.parametrize(("storm", "most"), [(False, 6), (True, 2)])
def test_six_follow_up_in_a_turn_and_after_the_second_the_rest_go_home(storm, most):
    units = {"US-531": "0205", **dict.fromkeys(FOLLOWERS, "follow-up")}
    state = shore("special movement", units, invasion_turn=1, storm=storm)
    state = play(state, *(f"land {id}, done" for id in FOLLOWERS[:most]))
    assert_refused(state, "land BR-50RT", rule="13.4.6")
    assert where(play(state, "end"), "BR-50RT") == ["africa"]


@pytest.mark.rule("13.4.5")
def test_stacking_waits_until_all_have_followed_up():
    units = {**dict.fromkeys(["US-531", "US-7", "US-15", "US-30"], "0205"), "US-CCA": "follow-up"}
    state = play(shore("special movement", units, invasion_turn=2), "land US-CCA")
    assert not play(state, "move 0305").units.at("eliminated")
    assert "US-CCA" in targets(play(state, "done"), "eliminate")


@pytest.mark.rule("13.5.1", "13.5.2")
def test_allied_commandos_raid_any_coast_without_a_plan_in_fair_weather():
    units = {"US-3Rngr": "africa", "BR-3Cdo": "0202", "IT-ADRA": "italy"}
    state = shore("allied transport", units)
    assert targets(state, "raid") == {"US-3Rngr"}
    assert targets(play(state, "raid US-3Rngr"), "place") == {f"02{row:02}" for row in range(1, 13)}
    assert where(play(state, "raid US-3Rngr, place 0210, place 0110"), "US-3Rngr") == ["0210"]
    assert not targets(shore("allied transport", units, storm=True), "raid")
    assert not targets(shore("axis transport", units), "raid")


@pytest.mark.rule("13.6.1")
def test_the_axis_may_declare_the_evacuation_after_the_fall_or_a_landing_in_calabria():
    assert not targets(field("special events", {}), "choose")
    for cause in ({"fall_turn": 1}, {"calabria_invaded": True}):
        assert play(field("special events", {}, **cause), "choose evacuation").evacuating


@pytest.mark.rule("13.6.2")
def test_three_units_try_to_escape_before_each_movement_phase_and_none_sails_in():
    units = dict.fromkeys(["GE-382", "GE-904", "GE-923", "GE-926"], "4225")
    assert not targets(theatre("axis movement", units), "evacuate")
    state = theatre("axis movement", units, evacuating=True)
    state = play(
        state, "evacuate GE-382, place 4226, roll 1, evacuate GE-904, place evacuation, roll 1"
    )
    state = play(state, "evacuate GE-923, place 4226, roll 10")
    assert where(state, *units) == ["4226", "evacuation", "4225", "4225"]
    assert targets(state, "select") == {"GE-382", "GE-923", "GE-926"}
    state = play(state, "end")
    assert (state.phase, targets(state, "evacuate")) == ("axis motorized", {"GE-923", "GE-926"})
    assert where(until(state, "engineering"), "GE-904") == ["italy"]
    inbound = theatre("axis transport", {"GE-382": "4226"}, evacuating=True)
    assert_refused(inbound, "sail GE-382, place 4225", rule="13.6.2")


@pytest.mark.rule("13.1.2", "PB5.4.4")
def test_invasions_may_follow_each_other_at_five_turns_and_a_storm_delays_both():
    state = field("special events", {"US-7": "0606"}, turn=7, plans=BAYTOWN, mussolini_attempts=2)
    assert targets(state, "schedule") == {"12", "13", "14"}
    assert not targets(state, "cancel")
    assert_refused(state, "schedule 12, plan baytown", rule="13.1.2")
    state = play(state, "schedule 12, plan goblet")
    calm, stormy = (until(state, "allied movement", roll) for roll in (1, 8))
    assert (calm.operations, [plan.turn for plan in calm.plans]) == (("baytown",), [12])
    assert [(plan.operation, plan.turn) for plan in stormy.plans] == [
        ("baytown", 8),
        ("goblet", 13),
    ]


@pytest.mark.rule("13.1.2")
def test_each_of_two_first_operations_must_be_made_while_anything_can_land():
    def first_landing(units):
        state = shore("allied transport", units, turn=1, operations=["husky_2", "baytown"])
        return play(state, "land US-531, place 0105")

    assert_refused(first_landing(WAVE), "end", rule="13.1.2")
    assert targets(play(first_landing(WAVE), "land BR-3Bch, place 0111"), "end")
    assert targets(first_landing({"US-531": "invasion", "US-7": "invasion"}), "end")


def may_leave(state, script=""):
    """The units that may be evacuated as the movement phase ends."""
    state = play(state, script) if script else state
    if "evacuation" not in targets(state, "choose"):
        return set()
    return targets(play(state, "choose evacuation"), "evacuate")


@pytest.mark.rule("13.3", "5.5.3")
def test_a_working_port_still_evacuates_after_a_second_port_unit_joins():
    units = {"US-20": at("2632", port=True), "US-7": "2632", "US-1051": "africa"}
    assert "US-7" in may_leave(theatre("allied transport", units), "sail US-1051, end")


@pytest.mark.rule("13.3", "5.5.3", "6.2.3")
def test_a_port_works_for_the_turn_only_if_it_had_its_crew_as_supply_was_judged():
    def leavers(crew, script):
        state = field("allied transport", {"US-7": "0202", **crew}, hexes={"0202": "port"})
        return may_leave(until(play(state, script), "allied movement"))

    assert "US-7" not in leavers({"US-39Eng": "0203"}, "select US-39Eng, move 0202")
    assert "US-7" not in leavers({"US-1051": "africa"}, "sail US-1051")
    assert "US-7" in leavers({"US-39Eng": "0202"}, "end, select US-39Eng, move 0203")


@pytest.mark.rule("7.7.3", "13.3", "13.6.2")
@pytest.mark.parametrize(
    ("id", "box", "home"), [("US-7", "emergency", "africa"), ("GE-382", "evacuation", "italy")]
)
def test_an_evacuated_unit_waits_in_its_box_until_it_passes_a_check(id, box, home):
    state = field("special movement", {id: box})
    assert [where(play(state, f"roll {roll}"), id) for roll in (6, 7)] == [[home], [box]]


@pytest.mark.rule("13.2.3")
def test_the_check_to_leave_a_beach_is_never_worse_than_three():
    units = {"US-14Rngr": at("0105", target="0205", move=12)}
    state = shore("allied movement", units, hexes={"0205": "alpine"})
    assert targets(play(state, "select US-14Rngr, roll 5"), "move")
    assert not targets(play(state, "select US-14Rngr, roll 6"), "move")


@pytest.mark.rule("13.2.8", "13.4.7")
def test_the_log_cites_the_rule_that_sends_a_unit_home():
    def cited(box, invasion_turn):
        state = field("special movement", {"US-7": box}, invasion_turn=invasion_turn)
        return [event.rule for event in play(state, "end").events if "Africa" in event.text]

    assert (cited("invasion", 2), cited("follow-up", 1)) == (["13.2.8"], ["13.4.7"])


def track(state):
    return sorted((plan.turn, plan.operation) for plan in state.plans)


BLUFF = [*BAYTOWN, {"operation": "no-invasion", "turn": 9, "placed": 2}]


@pytest.mark.rule("PB5.3.3", "13.1.2")
def test_the_dummy_may_lie_before_or_after_a_real_marker_and_the_axis_cannot_tell():
    def planned(first, second):
        return play(field("special events", {}), f"plan 7, plan {first}, plan 9, plan {second}")

    early, late = planned("goblet", "no-invasion"), planned("no-invasion", "goblet")
    assert track(early) == [(7, "goblet"), (9, "no-invasion")]
    assert early.view("axis").known == late.view("axis").known
    assert targets(early, "plan") == {"9"}
    for seed in range(10):
        guess = early.view("axis").sample(Random(seed))
        assert [name for _, name in track(guess)].count("no-invasion") == 1


@pytest.mark.rule("PB5.3.3", "PB5.4.4")
def test_two_real_markers_lie_five_turns_apart_and_there_is_one_dummy():
    state = field("special events", {}, plans=BAYTOWN)
    assert "7" not in targets(state, "plan")
    assert targets(play(state, "plan 11"), "plan") == {"no-invasion"}
    assert targets(play(state, "plan 12"), "plan") == {"buttress", "goblet", "no-invasion"}
    bluffing = field("special events", {}, plans=BLUFF[1:])
    assert targets(play(bluffing, "plan 8"), "plan") == {"baytown", "buttress", "goblet"}


@pytest.mark.rule("13.1.2", "13.1.4")
def test_either_marker_may_be_changed_and_the_later_keeps_its_distance():
    state = field("special events", {}, turn=3, plans=BLUFF)
    assert track(play(state, "cancel")) == [(9, "no-invasion")]
    assert track(play(state, "plan 9, cancel, pass")) == [(7, "baytown")]
    assert [turn for turn, _ in track(play(state, "plan 9, schedule 12, pass"))] == [7, 12]
    assert [turn for turn, _ in track(play(state, "schedule 8"))] == [8, 10]
    state = field("special movement", {"US-7": "africa"}, turn=4, plans=BLUFF)
    assert [turn for turn, _ in track(play(state, "stage US-7, place invasion"))] == [9, 11]
