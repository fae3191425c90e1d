"""Infiltration, reserves and holding boxes (8.0), and reaction (9.3)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    declared,
    field,
    gi,
    grenadier,
    howitzer,
    like,
    panzer,
    rifles,
    sherman,
    targets,
    theatre,
    until,
)


def infiltrator(unit, **others):
    return field("axis movement", {"U": unit, "F": rifles("0706"), "A": gi("0707")}, **others)


@pytest.mark.rule("8.1.1", "8.1.2")
def test_infiltration_takes_the_whole_allowance_of_a_fast_unit():
    state = play(infiltrator(grenadier("0706")), "select U, step 0807")
    assert (state.units["U"].hex, targets(state, "select")) == ("0807", {"F"})
    assert "0807" in targets(
        play(infiltrator(rifles("0706", move=5, out_of_supply=True)), "select U"), "step"
    )
    assert_refused(infiltrator(grenadier("0706", move=4)), "select U, step 0807", rule="7.2.2")
    assert_refused(infiltrator(cannon("0706", deployed=False)), "select U, step 0807", rule="7.6.2")


@pytest.mark.rule("8.1.3", "8.1.4")
def test_infiltration_needs_the_points_and_shuns_strongpoints():
    dear = {"hexes": {"0807": "mountain woods"}, "hexsides": {"wadi": "0706/0807"}}
    assert_refused(infiltrator(rifles("0706", move=6), **dear), "select U, step 0807", rule="7.2.2")
    fort = infiltrator(grenadier("0706"), strongpoints={"0807": "allied"})
    assert_refused(fort, "select U, step 0807", rule="7.2.2")


@pytest.mark.rule("8.2.2", "15.1.1", "15.2.1")
def test_who_may_go_into_reserve():
    units = {
        "GE-DAK-HQ": {"at": "0707", "mobility": "red"},
        "near": panzer("0711"),
        "far": panzer("0712"),
        "engaged": panzer("0907"),
        "slow": rifles("0703"),
        "quick": rifles("0702"),
        "foot": grenadier("0708"),
        "A": gi("1007"),
    }
    state = play(
        field("axis movement", units), "select slow, move 0707, select quick, move 0707, end"
    )
    assert targets(state, "reserve") == {"near", "slow"}
    assert_refused(state, "reserve GE-DAK-HQ", rule="15.2.1")


@pytest.mark.rule("16.5.1")
def test_a_french_headquarters_puts_no_british_unit_in_reserve():
    state = field("allied movement", {"FR-XIX-HQ": "0707", "BR-10RB": "0707", "T": sherman("0707")})
    assert_refused(state, "end, reserve BR-10RB", rule="16.5.1")


@pytest.mark.rule("8.2.1", "8.2.3", "8.2.5")
def test_only_reserves_move_again_and_they_have_no_zone_till_then():
    units = {"GE-DAK-HQ": "0101", "P": panzer("0303"), "Q": panzer("0101"), "A": gi("1414")}
    state = play(field("axis movement", units), "end, reserve P, done")
    assert "0304" not in state.zoc("axis")
    assert_refused(state, "select Q", rule="8.2.1")
    assert not play(state, "select P, move 0305").units["P"].reserve


@pytest.mark.rule("8.2.5")
def test_a_reserve_is_roused_by_an_enemy_zone_and_stops_the_mover():
    units = {"T": sherman("0707", reserve=True), "P": panzer("0705"), "Q": panzer("0101")}
    state = play(field("axis movement", units), "select P, step 0706")
    assert not state.units["T"].reserve
    assert targets(state, "select") == {"Q"}


@pytest.mark.rule("8.2.6")
def test_a_reserve_enters_a_zone_only_on_a_friend():
    units = {"P": panzer("0705", reserve=True), "G": grenadier("0807"), "A": gi("0707")}
    state = field("axis reserve", units)
    assert_refused(state, "select P, move 0706", rule="8.2.6")
    assert play(state, "select P, move 0807").units["P"].hex == "0807"


@pytest.mark.rule("8.2.7")
def test_a_self_propelled_reserve_moves_or_places_its_marker():
    gun = {"at": "0705", "reserve": True, "deployed": True, "move": 12}
    state = field("allied reserve", {"US-27FA": gun, "H": howitzer("0704"), "A": gi("0707")})
    assert "US-27FA" in targets(play(state, "end"), "support")
    moved = "limber US-27FA, select US-27FA, move 0706, deploy US-27FA, end"
    assert_refused(state, moved, "support US-27FA", rule="8.2.7")


@pytest.mark.rule("8.3.1", "8.3.4")
def test_only_the_allies_leave_the_map_and_they_stop_in_the_box():
    state = theatre("axis movement", {"G": rifles("4001"), "A": gi("2402"), "B": gi("1016")})
    assert_refused(state, "select G, move le-kef", rule="8.3.1")
    state = play(state, "end, select A, step 2401, step le-kef")
    assert (state.units["A"].box, targets(state, "select")) == ("le-kef", {"B"})


@pytest.mark.rule("8.3.5")
def test_a_move_leads_from_one_box_to_the_next():
    state = theatre("allied movement", {"A": gi("le-kef")})
    assert set(state.reach("A")) & {"le-kef", "maktar", "ousseltia"} == {"maktar"}
    assert play(state, "select A, move maktar").units["A"].box == "maktar"


def reaction(**units):
    front = {"G": rifles("0706"), "A": gi("0707")}
    return field("allied reaction", front | units, attacks=[declared("G")])


@pytest.mark.rule("9.3.1")
def test_no_attack_brings_no_reaction():
    units = {"T": sherman("0710", reserve=True), "G": rifles("0101")}
    assert field("axis declaration", units).phase == "allied movement"
    assert targets(reaction(T=sherman("0710", reserve=True)), "select") == {"T"}


@pytest.mark.rule("9.3.2")
def test_reserves_react_at_half_their_current_allowance():
    state = reaction(
        T=sherman("0710", reserve=True),
        S=sherman("0710", reserve=True, out_of_supply=True),
        U=sherman("0710"),
    )
    assert ("0707" in state.reach("T"), "0707" in state.reach("S")) == (True, False)
    assert_refused(state, "select U", rule="9.3.2")
    assert play(state, "end").units["T"].reserve


@pytest.mark.rule("9.3.3", "9.3.4", "9.3.5")
def test_one_unit_reacts_into_a_defending_hex_and_none_into_contact_alone():
    state = reaction(
        T=sherman("0709", reserve=True),
        S=sherman("0709", reserve=True),
        L=sherman("0101", reserve=True, move=1),
    )
    assert_refused(state, "select T, move 0807", rule="9.3.3")
    assert_refused(state, "select T, move 0707, select S, move 0707", rule="9.3.4")
    assert not state.reach("L")


@pytest.mark.rule("15.5.1")
def test_those_with_rommel_react_within_four_hexes_of_an_attack():
    def movers(hex):
        units = {
            "A": gi("0706"),
            "G": grenadier("0707"),
            "P": panzer(hex),
            "Q": panzer("0709"),
            "GE-ROMMEL": hex,
        }
        state = field("axis reaction", units, attacks=[declared("A")])
        return targets(state, "select") if state.phase == "axis reaction" else set()

    assert (movers("0711"), movers("0712")) == ({"P"}, set())


@pytest.mark.rule("16.4.1")
def test_von_koenen_rolls_for_a_second_zone_even_after_open_ground():
    units = {"GE-KOENEN": "0704", "A": gi("0707"), "B": gi("0905"), "G": rifles("0101")}
    state = field("axis movement", units, options={"commando": True})
    state = play(state, "select GE-KOENEN, step 0705, step 0706, step 0705")
    assert_refused(state, "step 0805", rule="16.4.1")
    assert play(state, "slip 0805, roll 4").units["GE-KOENEN"].box == "eliminated"
    commando = play(state, "slip 0805, roll 3, done").units["GE-KOENEN"]
    assert (commando.hex, commando.spotted) == ("0805", False)


def with_rommel(**units):
    """The Axis reaction to an attack on 0707, with Rommel and a panzer unit in 0703."""
    front = {"GE-ROMMEL": "0703", "N": panzer("0703"), "G": grenadier("0707"), "A": gi("0708")}
    return field("axis reaction", front | units, attacks=[declared("A")])


@pytest.mark.rule("15.5.1", "9.3.2")
def test_rommel_does_not_react_himself_to_wake_another_stack():
    state = with_rommel(P=panzer("0704"))
    assert targets(state, "select") == {"N"}
    assert_refused(state, "select GE-ROMMEL", rule="9.3.2")


@pytest.mark.rule("15.5.1")
def test_only_a_red_allowance_reacts_with_rommel():
    state = with_rommel(foot=grenadier("0703"), yellow=rifles("0703", mobility="yellow"))
    assert targets(state, "select") == {"N"}


@pytest.mark.rule("15.5.1")
def test_nobody_reacts_with_rommel_out_of_an_enemy_zone():
    state = with_rommel(B=gi("0702"), R=panzer("0101", reserve=True))
    assert targets(state, "select") == {"R"}


@pytest.mark.rule("8.1.1", "7.1.2")
def test_infiltration_takes_the_whole_allowance_of_each_unit_in_a_stack():
    units = {"GE-11-90": "0706", "G": grenadier("0706"), "A": gi("0707"), "F": rifles("0101")}
    state = play(field("axis movement", units), "select GE-11-90, add G, step 0807")
    assert_refused(state, "deploy GE-11-90", rule="7.6.2")


def commando(at, **others):
    units = {"GE-KOENEN": at, "A": gi("0707"), "G": rifles("0101")}
    return field("axis movement", units, options={"commando": True}, **others)


@pytest.mark.rule("16.4.1")
def test_von_koenen_goes_on_after_slipping_out_of_the_zone_that_he_began_in():
    state = play(commando("0706"), "select GE-KOENEN, slip 0807, roll 1, slip 0808, roll 1")
    assert play(state, "move 0909").units["GE-KOENEN"].hex == "0909"


@pytest.mark.rule("16.4.1")
def test_von_koenens_move_takes_the_short_way_through_one_hex_of_a_zone():
    state = commando("0806", hexes={"0906": "rough"})
    assert (state.path("GE-KOENEN", "0907"), state.reach("GE-KOENEN")["0907"]) == (
        ("0806", "0807", "0907"),
        2,
    )
    assert play(state, "select GE-KOENEN, move 0907").units["GE-KOENEN"].spent == 2
    assert "0807" not in state.path("GE-KOENEN", "0808")


@pytest.mark.rule("16.4.1")
def test_von_koenen_slips_only_when_he_moves_alone():
    units = {"GE-KOENEN": "0706", "G": rifles("0706"), "A": gi("0707")}
    state = play(field("axis movement", units, options={"commando": True}), "select GE-KOENEN")
    assert targets(state, "slip") == {"0607", "0807"}
    assert not targets(play(state, "add G"), "slip")


@pytest.mark.rule("9.3.4")
def test_a_reserve_that_stays_in_the_defending_hex_has_not_reacted_into_it():
    reserves = {"T": sherman("0707", reserve=True), "S": sherman("0709", reserve=True)}
    state = reaction(G=like("GE-KOENEN", "0706"), **reserves)
    assert play(state, "select T, done, select S, move 0707").units["S"].hex == "0707"


@pytest.mark.rule("8.1.1", "8.2.5")
def test_no_unit_infiltrates_from_a_zone_that_was_not_there_when_the_phase_began():
    units = {"GE-DAK-HQ": "0706", "T": sherman("0707", reserve=True), "P": panzer("0709")}
    state = play(field("axis movement", units), "select P, move 0708")
    assert_refused(state, "select GE-DAK-HQ, step 0807", rule="7.2.2")
    assert "0807" in targets(play(until(state, "axis movement"), "select GE-DAK-HQ"), "step")
