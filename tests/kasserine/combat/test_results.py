"""Losses, retreats and advances (13.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    GAME,
    combat,
    declared,
    field,
    gi,
    grenadier,
    holder,
    howitzer,
    like,
    panzer,
    rifles,
    rolled,
    sherman,
    targets,
)

NORTH = {"0701": "axis_supply"}
SOUTH = {"0714": "allied_supply"}


def result(code, units, *attackers, table="assault", hexes=None, script="roll 1", **others):
    """The state after an attack on 0707, under a house table that has only one result.

    The Allies draw supply from the south, and the Axis from the north.
    """
    crt = GAME.tables[table]
    for row in crt.chart.rows:
        for column in crt.chart.columns:
            crt = crt.with_cell(row, column, code)
    game = GAME.variant(f"{table} {code}", tables=GAME.tables.replacing(table, crt))
    ground = NORTH | SOUTH | (hexes or {})
    state = combat(units, *(attackers or "G"), table=table, hexes=ground, supplied=False, **others)
    return play(state.replace(game=game), script)


FRONT = {"A": gi("0707"), "G": rifles("0706")}


@pytest.mark.rule("13.1.1", "13.2.3")
@pytest.mark.parametrize(
    ("code", "steps"), [("DE", [0, 2]), ("AE", [2, 0]), ("A1/D1", [1, 1]), ("D2", [0, 2])]
)
def test_the_result_codes(code, steps):
    assert [unit.steps for unit in result(code, FRONT).units] == steps


@pytest.mark.rule("13.1.2", "13.1.4")
def test_the_defender_goes_first_and_losses_come_before_retreats():
    state = result("A1R/D1R", FRONT | {"B": gi("0707"), "F": rifles("0706")}, "G", "F")
    turns = []
    while state.phase == "axis combat":
        turns.append((state.player, state.actions()[0].verb))
        state = state.apply(state.actions()[0])
    assert turns == [
        ("allied", "lose"),
        ("axis", "lose"),
        ("allied", "retreat"),
        ("axis", "retreat"),
    ]
    assert not state.attacks


@pytest.mark.rule("13.2.4")
def test_a_loss_that_one_side_cannot_pay_spares_the_other():
    assert result("A1/D2R", FRONT).units["G"].steps == 1
    assert result("A1/D2R", FRONT | {"A": gi("0707", losses=1)}).units["G"].steps == 2


@pytest.mark.rule("13.3.1", "13.3.8")
def test_a_retreat_has_its_tables_length_and_goes_toward_supply():
    assert targets(result("DR", FRONT), "retreat") == {"0708", "0709", "0609", "0809"}
    assert targets(result("DR", FRONT, table="mobile"), "retreat") == {"0709", "0609", "0809"}
    assert_refused(result("DR", FRONT), "retreat 0808", rule="13.3.8")


@pytest.mark.rule("13.3.2")
def test_a_stack_may_split():
    state = play(result("DR", FRONT | {"B": gi("0707")}), "select B, retreat 0708, retreat 0809")
    assert [state.units[id].hex for id in "AB"] == ["0809", "0708"]


@pytest.mark.rule("13.3.3")
def test_those_who_retreat_together_open_no_way_for_each_other():
    units = FRONT | {"G": rifles("0706", attack=15), "B": gi("0807"), "F": rifles("0708")}
    ground = {"0907": "allied_supply", "0705": "axis_supply"}
    state = field(
        "axis combat", units, hexes=ground, attacks=[declared("G", hexes=["0707", "0807"])]
    )
    state = play(state, "roll 2")
    assert rolled(state).text.endswith("3:2 on the assault table: DR")
    assert state.units["A"].box == "eliminated"
    assert state.units["B"].hex


@pytest.mark.rule("13.3.4")
def test_a_retreat_passes_a_full_hex_but_does_not_end_there():
    full = {"B": gi("0708"), "C": gi("0708")}
    state = result("DR", FRONT | full)
    assert_refused(state, "retreat 0708", rule="13.3.4")
    assert "0709" in targets(state, "retreat")


@pytest.mark.rule("13.3.5")
def test_a_retreat_enters_an_enemy_zone_only_on_a_friend():
    ring = FRONT | {"F": rifles("0708")}
    assert result("DR", ring).units["A"].box == "eliminated"
    helped = result("DR", ring | {"B": gi("0808")}, hexes={"0908": "allied_supply"})
    assert play(helped, "retreat 0808").units["A"].hex == "0808"


@pytest.mark.rule("13.3.6")
def test_a_retreat_goes_one_hex_beyond_a_hex_under_attack():
    walls = dict.fromkeys(["0608", "0808", "0609", "0809"], "mountain")
    units = {
        "A": sherman("0707"),
        "G": panzer("0706", attack=6),
        "B": gi("0709"),
        "F": panzer("0810"),
        "C": gi("0710"),
    }
    attacks = [declared("G", table="mobile"), declared("F", hexes=["0709"])]
    state = play(field("axis combat", units, hexes=walls, attacks=attacks), "resolve 0707, roll 3")
    assert rolled(state).text.endswith("DR")
    assert "0709" not in targets(state, "retreat")
    assert play(state, "retreat 0710").units["A"].hex == "0710"


@pytest.mark.rule("13.3.7", "14.2.5")
def test_no_retreat_crosses_forbidden_ground_or_an_enemy_strongpoint():
    units = FRONT | {"A": sherman("0707")}
    ground = {"hexes": {"0609": "mountain"}, "hexsides": {"wadi": "0708/0709"}}
    assert targets(result("DR", units, **ground), "retreat") == {"0708", "0809"}
    walled = result(
        "DR",
        units | {"A": gi("0707")},
        strongpoints=dict.fromkeys(["0608", "0708", "0808"], "axis"),
    )
    assert walled.units["A"].box == "eliminated"
    trapped = result(
        "DR", units, hexes=dict.fromkeys(["0607", "0807", "0608", "0708", "0808"], "mountain")
    )
    assert trapped.units["A"].box == "eliminated"


@pytest.mark.rule("13.3.9")
def test_a_deployed_gun_is_lost_unless_it_is_self_propelled():
    guns = {
        "H": howitzer("0707"),
        "M": howitzer("0707", deployed=False),
        "SP": like("US-27FA", "0707", deployed=True),
    }
    state = play(result("DR", FRONT | guns, script="drop H, done, roll 1"), "retreat 0709")
    assert [(state.units[id].place, state.units[id].deployed) for id in guns] == [
        ("eliminated", False),
        ("0709", False),
        ("0709", False),
    ]


POCKET = {
    "A": like("US-I-6A", "0707"),
    "B": like("US-I-6A", "0707"),
    "G": rifles("0706"),
    "F": rifles("0708"),
}


@pytest.mark.rule("13.4.1", "13.4.4", "13.4.6", "13.4.7")
def test_surrounded_vehicles_pay_a_step_and_break_out_together():
    state = play(result("DR", POCKET), "lose B")
    assert not targets(state, "select")
    assert not targets(state, "retreat") & state.zoc("axis")
    end = sorted(targets(state, "retreat"))[0]
    state = play(state, f"retreat {end}, roll 3")
    assert [(state.units[id].hex, state.units[id].steps) for id in "AB"] == [(end, 2), (end, 1)]


@pytest.mark.rule("13.4.3", "13.4.5")
def test_one_failed_roll_destroys_the_group():
    state = play(result("DR", POCKET), "lose B")
    state = play(state, state.actions()[0], "roll 4")
    assert [state.units[id].box for id in "AB"] == ["eliminated", "eliminated"]


@pytest.mark.rule("13.4.2")
def test_foot_may_pay_the_step_but_cannot_break_out():
    state = play(result("DR", POCKET | {"B": gi("0707")}), "lose B")
    assert (state.units["B"].box, state.step.units, state.units["A"].steps) == (
        "eliminated",
        ("A",),
        2,
    )


@pytest.mark.rule("13.5.1", "13.5.2")
def test_the_attackers_alone_may_advance_up_to_the_stacking_limit():
    units = FRONT | {"F": rifles("0607"), "E": rifles("0807"), "idle": panzer("0706")}
    state = result("DE", units, *"GFE")
    assert targets(state, "select") == set("GFE")
    assert "0707" not in play(state, "done").occupied("axis")
    assert play(state, "select G, select F").phase != "axis combat"


@pytest.mark.rule("13.5.3", "13.5.4")
def test_vehicles_advance_a_second_hex_on_the_mobile_table_whatever_the_zones():
    units = FRONT | {"foot": grenadier("0706"), "B": gi("0808")}
    state = result("DE", units, "G", "foot", table="mobile")
    assert targets(play(state, "select G"), "advance") == {"0707", "0708", "0607", "0608", "0807"}
    assert play(state, "select foot").units["foot"].hex == "0707"
    beyond = play(state, "select G, advance 0708")
    assert not beyond.in_supply("G")
    assert play(result("DE", units), "select G").units["G"].hex == "0707"


@pytest.mark.rule("13.5.3", "3.1.1")
def test_an_advance_goes_through_whichever_vacated_hex_its_owner_likes():
    # 0706 touches 0707 and 0807, and 0808 lies behind both. Only passing through 0807 takes that
    # source, since the zone of B contests it.
    units = {"G": panzer("0706", attack=60), "A": sherman("0707"), "C": sherman("0807")}
    attacks = [declared("G", hexes=("0707", "0807"), table="mobile")]
    units, hexes = units | {"B": gi("0907")}, {"0807": "allied_supply"}
    state = play(field("axis combat", units, hexes=hexes, attacks=attacks), "roll 1, select G")
    assert targets(state, "step") == {"0707", "0807"}
    assert holder(play(state, "step 0707, advance 0808"), "0807") == "allied"
    assert holder(play(state, "step 0807, advance 0808"), "0807") == "axis"
    idle = play(field("axis combat", units, attacks=attacks), "roll 1, select G")
    assert ("0808" in targets(idle, "advance"), targets(idle, "step")) == (True, set())


@pytest.mark.rule("13.5.5")
def test_deployed_and_towed_guns_do_not_advance():
    guns = {"GE-11-90": {"at": "0706", "deployed": True}, "GE-12-90": "0706", "GE-39PJ": "0706"}
    assert targets(result("DE", FRONT | guns, "G", *guns), "select") == {"G", "GE-12-90"}


@pytest.mark.rule("15.5.3")
def test_rommel_follows_his_troops_or_escapes_to_the_nearest():
    state = play(
        result("DE", FRONT | {"GE-ROMMEL": "0706"}, rommel_turns=[2]), "select G, place 0707"
    )
    assert state.units["GE-ROMMEL"].hex == "0707"
    units = {"GE-ROMMEL": "0707", "A": gi("0709"), "G": rifles("0704"), "F": rifles("0702")}
    state = play(field("allied movement", units), "select A, move 0707")
    assert state.units["GE-ROMMEL"].hex == "0704"


@pytest.mark.rule("13.3.2")
def test_the_owner_chooses_the_way_of_a_retreat_where_that_matters():
    assert not targets(result("DR", FRONT), "step")
    state = result("DR", FRONT | {"GE-ROMMEL": "0808"})
    assert play(state, "step 0708, retreat 0809").units["GE-ROMMEL"].hex == "0808"
    assert play(state, "step 0808").units["GE-ROMMEL"].hex == "0706"


@pytest.mark.rule("18.2.5")
def test_no_allied_unit_retreats_or_advances_into_the_closed_south():
    south = {"hexes": {"0709": "south_entry"}}
    assert "0709" in targets(result("DR", FRONT, **south), "retreat")
    assert "0709" not in targets(result("DR", FRONT, south_closed=True, **south), "retreat")
    units = {"G": rifles("0707"), "A": gi("0708"), "B": gi("0708")}
    won = {"side": "allied", "hexes": {"0707": "south_entry"}}
    assert result("DE", units, "A", "B", **won).phase == "allied combat"
    assert result("DE", units, "A", "B", south_closed=True, **won).phase != "allied combat"


@pytest.mark.rule("15.5.3")
def test_rommel_follows_an_advance_into_a_hex_that_nobody_defends():
    state = combat({"G": rifles("0706"), "GE-ROMMEL": "0706"}, "G")
    assert play(state, "select G, place 0707").units["GE-ROMMEL"].hex == "0707"


@pytest.mark.rule("13.3.8")
def test_a_stack_takes_no_unit_away_from_supply():
    # The wadi keeps the tank north of it. The infantry can wade south, toward its source.
    wadi = {"wadi": "0707/0708 0707/0608 0707/0808 0607/0608 0607/0507 0506/0507"}
    units = {"A": gi("0707"), "T": sherman("0707"), "G": rifles("0807")}
    state = result("DR", units, hexes={"0711": "allied_supply"}, hexsides=wadi)
    assert {hex[2:] for hex in targets(play(state, "select A"), "retreat")} <= {"08", "09"}
    assert not targets(state, "retreat")
    assert_refused(state, "retreat 0607", rule="13.3.8")


@pytest.mark.rule("13.3.8", "16.5.4")
@pytest.mark.parametrize("order", ["AF", "FA"])
def test_a_stack_keeps_to_the_shorter_line_of_its_french_unit(order):
    stack = {"A": gi("0707"), "F": like("FR-5RCA", "0707")}
    units = {id: stack[id] for id in order} | {"G": rifles("0706")}
    state = result("DR", units, hexes={"0713": "allied_supply"})
    assert targets(state, "retreat") == {"0709"}


@pytest.mark.rule("13.3.8", "15.4.1")
def test_a_unit_on_emergency_supply_retreats_toward_its_headquarters():
    units = {"G": grenadier("0707"), "A": gi("0706"), "GE-DAK-HQ": "0712"}
    cut_off = {"side": "allied", "hexes": {"0701": "clear"}}
    state = result("DR", units, "A", script="deplete GE-DAK-HQ, roll 1", **cut_off)
    assert targets(state, "retreat") == {"0708", "0709", "0609", "0809"}
    assert "0808" in targets(result("DR", units, "A", script="done, roll 1", **cut_off), "retreat")


@pytest.mark.rule("16.4.2", "13.3.8")
def test_von_koenen_retreats_without_regard_to_supply():
    units = {"GE-KOENEN": "0707", "A": gi("0708")}
    assert "0507" not in targets(result("DR", units, "A", side="allied"), "retreat")
    free = result("DR", units, "A", side="allied", options={"commando": True})
    assert "0507" in targets(free, "retreat")


@pytest.mark.rule("13.3.2")
@pytest.mark.parametrize("table", ["mobile", "assault"])
def test_an_attacker_that_retreats_two_hexes_ends_two_from_the_defending_hex(table):
    # A headquarters has no zone, and without a source every direction is as good as another.
    units = {"US-1-HQ": "0707", "G": panzer("0706")}
    state = result("AR", units, table=table, hexes={"0701": "clear"})
    assert {"0704", "0907", "0507"} <= targets(state, "retreat")
    assert ("0807" in targets(state, "retreat")) == (table == "assault")
    assert_refused(state, "retreat 0808", rule="13.3.2")


@pytest.mark.rule("5.1.5", "7.3.5")
@pytest.mark.parametrize(("weather", "passes"), [("dry", True), ("rain", False)])
def test_in_rain_a_trail_takes_no_retreat_on_foot_beyond_a_mountain(weather, passes):
    ground = {
        "hexes": {"0708": "mountain", "0711": "allied_supply"},
        "hexsides": {"trail": "0707/0708"},
    }
    state = result("DR", FRONT, weather=weather, **ground)
    assert ("0709" in targets(state, "retreat")) == passes


@pytest.mark.rule("18.2.5")
def test_a_unit_that_came_from_the_south_this_turn_does_not_advance_back_there():
    units = {"G": rifles("0707"), "A": gi("0708", fresh=True, entry="south"), "B": gi("0708")}
    state = result("DE", units, "A", "B", side="allied", hexes={"0707": "south_entry"})
    assert targets(state, "select") == {"B"}


@pytest.mark.rule("7.3.5", "16.6.1")
@pytest.mark.parametrize(
    ("unit", "passes"),
    [(gi("0707"), False), (like("US-I-6A", "0707"), True), (gi("0707", kind="mountain"), True)],
)
def test_a_mountain_stops_the_retreat_of_ordinary_foot_only(unit, passes):
    ground = {"0708": "mountain", "0711": "allied_supply"}
    assert ("0709" in targets(result("DR", FRONT | {"A": unit}, hexes=ground), "retreat")) == passes


@pytest.mark.rule("13.3.7")
def test_no_retreat_ends_on_the_enemy():
    state = result("DR", FRONT | {"F": rifles("0710")})
    assert_refused(state, "retreat 0710", rule="13.3.7")
