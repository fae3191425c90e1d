"""Beachheads, ports and naval transport (18.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import targets, theatre

RED, BLUE, UNCLE, ROGER = "2616", "2617", "2710", "2712"
SALERNO, VIETRI, AMALFI, SUGAR = "2707", "2607", "2306", "2711"
BEACHES = {"US-BH531R": RED, "US-BH531B": BLUE, "BR-BH35": UNCLE, "BR-BH21": ROGER}


def allied(units=(), afloat="", ports=(), **markers):
    units = {**BEACHES, "US-7": "3520", **dict.fromkeys(afloat.split(), "reserve"), **dict(units)}
    return theatre("allied movement", units, allied_control=list(ports), **markers)


def land(state, **harbours):
    return play(state, *(f"select {u.replace('_', '-')}, move {h}" for u, h in harbours.items()))


def next_allied_movement(state):
    turn = state.turn
    while (state.turn, state.phase) != (turn + 1, "allied movement"):
        actions = state.actions()
        state = state.apply(next((a for a in actions if a.verb in ("end", "done")), actions[0]))
    return state


@pytest.mark.rule("18.1.1")
def test_a_beachhead_cannot_move_and_is_what_opens_its_beach():
    assert_refused(allied(), "select US-BH531R", rule="5.1")
    state = allied({"US-BH531R": "eliminated"}, afloat="US-143")
    assert targets(play(state, "select US-143"), "step") == {BLUE, UNCLE, ROGER}


@pytest.mark.rule("18.1.2")
def test_a_beachhead_supplies_either_nation():
    assert theatre("allied supply", {"US-BH531R": RED, "BR-128": "2816"}).units["BR-128"].supplied
    assert not theatre("allied supply", {"BR-128": "2816"}).units["BR-128"].supplied


@pytest.mark.rule("18.2.1")
def test_a_port_must_have_been_held_as_the_phase_began():
    state = land(allied({"US-1Rgr": "2305"}, afloat="US-191"), US_1Rgr=AMALFI)
    assert_refused(state, f"select US-191, move {AMALFI}", rule="18.2.1")
    assert land(next_allied_movement(state), US_191=AMALFI).units["US-191"].hex == AMALFI


@pytest.mark.rule("18.2.2")
@pytest.mark.parametrize(("port", "usable"), [("1803", False), ("2202", False), (AMALFI, True)])
def test_the_mined_ports_neither_land_nor_supply(port, usable):
    state = play(allied(afloat="US-191", ports=[port]), "select US-191")
    assert (port in targets(state, "step")) is usable
    assert theatre("allied supply", {"US-143": port}).units["US-143"].supplied is usable


@pytest.mark.rule("18.3", "18.4.1", "18.4.5")
def test_a_unit_can_leave_an_enemy_zone_for_the_floating_reserve_and_wait_there():
    state = allied({"US-143": RED, "GE-GarC": "2615"}, afloat="US-179 US-180 US-30")
    state = next_allied_movement(land(state, US_143="reserve"))
    assert len(state.units.at("reserve")) == 4


@pytest.mark.rule("18.4.1")
def test_germans_never_sail():
    state = theatre("german movement", {"GE-I64": SALERNO})
    assert not {"reserve", "2424"} & set(state.reach("GE-I64"))


@pytest.mark.rule("18.4.2", "5.7")
def test_a_landing_is_the_first_of_two_tactical_hexes_and_halves_all_but_commandos():
    state = allied(afloat="US-143 US-1Rgr")
    assert "2614" not in targets(play(state, "select US-143"), "move")
    state = land(state, US_143="2615", US_1Rgr=BLUE)
    assert state.units["US-143"].half_effective
    assert not state.units["US-1Rgr"].half_effective


@pytest.mark.rule("18.4.2")
def test_the_other_nations_beach_disrupts():
    unit = land(allied(afloat="US-143"), US_143=UNCLE).units["US-143"]
    assert (unit.order, unit.half_effective) == ("disrupted", False)


@pytest.mark.rule("18.4.2")
def test_only_a_unit_in_good_order_sails():
    state = allied({"US-143": {"at": RED, "order": "disrupted"}})
    assert_refused(state, "select US-143, move reserve", rule="18.4.2")


@pytest.mark.rule("18.4.2")
@pytest.mark.parametrize(
    ("to", "enemy", "fires"), [(RED, "2614", True), ("2715", "2614", False), (RED, "2615", False)]
)
def test_guns_fire_on_landing_if_they_stay_put_outside_enemy_zones(to, enemy, fires):
    state = allied({"US-143": "2714", "GE-I64": enemy}, afloat="US-36Art")
    state = play(land(state, US_36Art=to), "end")
    state = play(state, *state.attack_script(enemy, ["US-143"])[:-1])
    assert ("US-36Art" in {action.target for action in state.actions()}) is fires


@pytest.mark.rule("18.4.3")
def test_twelve_points_land_in_a_turn():
    state = allied(afloat="US-143 US-179 BR-138 BR-139 US-191", ports=[SALERNO])
    state = land(state, US_143=RED, US_179=BLUE, BR_138=UNCLE)
    assert SALERNO in state.reach("US-191")
    assert not land(state, BR_139=ROGER).reach("US-191")


@pytest.mark.rule("18.4.3", "18.4.4")
def test_a_tank_battalion_guns_and_a_remnant_fill_a_beach():
    state = allied({"US-143": {"at": "reserve", "losses": 2}}, afloat="US-191 US-36Art US-645")
    state = land(state, US_191=RED, US_36Art=RED, US_143=RED)
    assert_refused(state, f"select US-645, step {RED}", rule="18.4.4")


@pytest.mark.rule("18.4.4")
@pytest.mark.parametrize(("enemy", "lands"), [("2705", False), ("2704", True)])
def test_germans_within_two_hexes_cut_salerno_to_one_point(enemy, lands):
    state = allied({"GE-I64": enemy}, afloat="US-143", ports=[SALERNO])
    assert (SALERNO in targets(play(state, "select US-143"), "step")) is lands


@pytest.mark.rule("18.4.4")
def test_a_regiment_takes_two_turns_to_land_at_a_small_port():
    state = allied(afloat="US-143", ports=[AMALFI])
    assert_refused(state, f"select US-143, move {AMALFI}", rule="18.4.4")
    state = next_allied_movement(play(state, f"select US-143, transfer {AMALFI}"))
    assert land(state, US_143=AMALFI).units["US-143"].hex == AMALFI


@pytest.mark.rule("18.4.4")
def test_a_transfer_turns_back_if_its_port_falls():
    state = allied({"US-143": {"at": "transfer", "bound_for": AMALFI}, "GE-I64": AMALFI})
    assert state.units["US-143"].box == "reserve"
    assert_refused(state, "select US-143", rule="5.1")


@pytest.mark.rule("18.4.5")
def test_a_voyage_takes_one_of_a_tactical_moves_two_hexes():
    assert "2706" in allied({"US-143": RED}, ports=[SALERNO]).reach("US-143")
    state = allied({"US-143": "2615"}, ports=[SALERNO])
    assert "2706" not in state.reach("US-143")
    assert land(state, US_143=SALERNO).units["US-143"].hex == SALERNO


@pytest.mark.rule("18.4.5")
def test_three_points_change_harbour_in_a_turn():
    state = land(allied({"US-143": RED, "US-191": BLUE}, ports=[SALERNO, AMALFI]), US_143=SALERNO)
    assert_refused(state, f"select US-191, move {AMALFI}", rule="18.4.5")


@pytest.mark.rule("18.4.2")
@pytest.mark.parametrize("beach", [RED, BLUE])
def test_guns_that_are_moved_to_a_beach_land_on_it_and_can_fire(beach):
    state = land(allied({"GE-I15": "2619", "US-142": "2618"}, afloat="US-36Art"), US_36Art=beach)
    assert state.units["US-36Art"].good_order
    odds = play(state, "end").odds("2619", "US-142", support=["US-36Art"])
    assert str(odds) == "4 against 3 at 2:1"


@pytest.mark.rule("18.4.4")
@pytest.mark.parametrize(
    ("units", "harbours"),
    [("US-179 US-180", (RED, BLUE)), ("US-191 US-751", (VIETRI, SALERNO))],
)
def test_a_move_to_one_harbour_leaves_the_next_one_free(units, harbours):
    first, second = units.split()
    for taken, free in (harbours, harbours[::-1]):
        state = allied(afloat=units, ports=[VIETRI, SALERNO])
        state = play(state, f"select {first}, move {taken}, select {second}")
        assert free in targets(state, "step")


@pytest.mark.rule("18.4.2")
def test_a_move_inland_goes_by_the_beach_that_does_not_disrupt():
    for own, foreign in ((RED, BLUE), (BLUE, RED)):
        state = allied({"US-BH531R": own, "BR-BH35": foreign, "US-BH531B": ROGER}, afloat="US-143")
        assert land(state, US_143="2716").units["US-143"].good_order


@pytest.mark.rule("18.4.2", "5.7")
@pytest.mark.parametrize(("unit", "sails"), [("US-4Rgr", True), ("US-3-531", False)])
def test_a_move_goes_by_sea_only_if_that_spares_the_unit_a_marker(unit, sails):
    ridge = {"mountain": ["2407/2507", "2407/2506", "2407/2408", "2407/2406"]}
    state = allied({unit: "2407"}, ports=["2407", VIETRI], hexsides=ridge, turn=1)
    state = play(state, f"select {unit}, move 2507")
    assert (bool(state.shipping.ferried), state.units[unit].half_effective) == (sails, not sails)


@pytest.mark.rule("18.4.2", "5.6")
def test_rangers_may_climb_to_a_port_and_sail_from_it():
    units, ridge = {"US-1Rgr": "2305", "US-3-531": "2305"}, {"mountain": "2305/2306"}
    state = allied(units, ports=[AMALFI], hexsides=ridge)
    assert land(state, US_1Rgr="reserve").units["US-1Rgr"].box == "reserve"
    assert "reserve" not in state.reach("US-3-531")


@pytest.mark.rule("18.4.4")
def test_a_transfer_that_lands_at_a_freed_salerno_takes_all_its_points():
    transfer = {"US-179": {"at": "transfer", "bound_for": SALERNO}}
    state = land(allied(transfer, afloat="US-191", ports=[SALERNO]), US_179=SALERNO)
    assert_refused(state, f"select US-191, step {SALERNO}", rule="18.4.4")


@pytest.mark.rule("18.4.4")
def test_a_harbour_serves_arrivals_or_departures_in_a_turn():
    state = allied({"US-191": RED, "US-601": RED}, afloat="US-751")
    assert_refused(land(state, US_751=RED), "select US-191, step reserve", rule="18.4.4")
    state = land(state, US_191="reserve")
    assert_refused(state, f"select US-751, step {RED}", rule="18.4.4")
    assert land(state, US_601="reserve").units["US-601"].box == "reserve"
    assert RED in targets(play(next_allied_movement(state), "select US-751"), "step")


@pytest.mark.rule("18.4.3", "18.4.4")
def test_a_transfer_can_begin_when_the_turns_twelve_points_have_landed():
    state = allied(afloat="US-143 US-179 BR-138 BR-139 US-180", ports=[AMALFI])
    state = land(state, US_143=RED, US_179=BLUE, BR_138=UNCLE, BR_139=ROGER)
    assert play(state, f"select US-180, transfer {AMALFI}").units["US-180"].box == "transfer"


@pytest.mark.rule("24.4.3")
def test_sugar_beach_only_lands_the_follow_up_wave():
    state = allied({"BR-169": SUGAR, "US-191": RED}, afloat="BR-138", turn=1)
    assert SUGAR in targets(play(state, "select BR-138"), "step")
    assert_refused(state, "select BR-169, step reserve", rule="24.4.3")
    assert_refused(state, f"select US-191, step {SUGAR}", rule="24.4.3")
