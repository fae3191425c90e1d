"""Retreats, advances and counterattacks (9.6 to 9.8)."""

import pytest

from hexwar.testing import assert_refused, play
from hexwar.values import FrozenMap
from tests.sicily.positions import (
    at,
    battle,
    declared,
    field,
    rigged,
    shore,
    targets,
    totals,
    where,
)

DUEL = {"US-7": "0605", "GE-382": "0606"}
FORT = {"0606": "axis"}
CORRIDOR = dict.fromkeys(["0505", "0506", "0705", "0706", "0507", "0707"], "sea")


def beaten(others=None, result="DR", script="roll 1", **more):
    return play(battle(DUEL | (others or {}), "US-7", result, **more), script)


@pytest.mark.rule("9.6.1", "9.6.8")
def test_a_retreat_is_one_hex_or_two_clear_of_the_enemy_and_the_sea():
    state = beaten(hexes={"0706": "sea"})
    assert targets(state, "retreat") == {"0506", "0607", "0406", "0407", "0507", "0608", "0707"}
    assert_refused(state, "retreat 0705", rule="9.6.8")


@pytest.mark.rule("9.6.1", "7.6.6")
def test_the_axis_may_retreat_off_the_north_edge():
    assert where(play(beaten(hexes={"0606": "north_edge"}), "retreat italy"), "GE-382") == ["italy"]


@pytest.mark.rule("9.6.2")
def test_a_retreat_passes_a_full_hex_and_dies_if_it_must_end_there():
    full = dict.fromkeys(["GE-104", "GE-115", "GE-129", "GE-904"], "0607")
    assert where(beaten(full, hexes=CORRIDOR), "GE-382") == ["0608"]
    assert where(beaten(full, hexes=CORRIDOR | {"0608": "sea"}), "GE-382") == ["eliminated"]


@pytest.mark.rule("9.6.3", "9.6.4")
def test_a_unit_that_retreats_into_a_coming_combat_adds_nothing_and_shares_the_result():
    units = {**DUEL, "IT-5": "0705", "US-15": "0805"}
    state = field(
        "allied combat", units, game=rigged("DR"), attacks=declared(h0606="US-7", h0705="US-15")
    )
    state = play(state, "resolve 0606, roll 1, retreat 0705, done, roll 1")
    assert totals(state) == (5, 3, 0, -3)
    assert targets(state, "select") == {"GE-382", "IT-5"}


@pytest.mark.rule("9.6.5")
def test_a_retreat_ends_in_supply_if_it_can():
    state = beaten(hexes={"0612": "port"})
    assert "0607" in targets(state, "retreat")
    assert_refused(state, "retreat 0706", rule="9.6.5")


@pytest.mark.rule("9.6.6", "6.3.1", "PB4.4.3")
def test_troops_may_retreat_or_take_ship_but_their_beach_unit_must_take_ship():
    units = {"US-531": "0205", "US-7": "0205", "US-15": "0205", "GE-104": at("0305", attack=20)}
    state = play(
        battle(units, "GE-104", "DR", side="axis", on=shore, hex="0205"), "lead US-7, roll 1"
    )
    state = play(state, "evacuate US-7, roll 1, pass, retreat 0203")
    saved, sunk = play(state, "roll 5"), play(state, "roll 6")
    assert where(saved, "US-7", "US-15", "US-531") == ["emergency", "0203", "emergency"]
    assert (saved.victory_points, sunk.victory_points) == (-1, -3)


@pytest.mark.rule("9.6.7", "16.2.4")
def test_a_stack_in_a_strongpoint_may_stand_for_a_step():
    assert not targets(beaten(), "choose")
    state = play(beaten(strongpoints=FORT), "choose no-retreat")
    held = play(state, "roll 6").unit("GE-382")
    assert (held.hex, held.losses) == ("0606", 1)
    assert "0608" in targets(play(state, "roll 7"), "retreat")


@pytest.mark.rule("9.6.7")
def test_a_hurt_lead_unit_is_spared_the_extra_step_and_a_dead_one_is_replaced():
    others = {"IT-5": "0606", "GE-904": "0606"}
    state = beaten(others, "D1R", "lead GE-382, roll 1, choose no-retreat", strongpoints=FORT)
    assert targets(play(state, "roll 5"), "lose") == {"GE-382", "IT-5", "GE-904"}
    state = beaten(others, "D1R", "lead GE-904, roll 1, choose no-retreat", strongpoints=FORT)
    assert play(state, "lead IT-5, roll 3").unit("IT-5").losses == 1


@pytest.mark.rule("9.7.5")
def test_nobody_advances_over_a_last_stand():
    state = beaten(None, "D1R", "roll 1, choose no-retreat, roll 1", strongpoints=FORT)
    assert where(state, "GE-382") == ["eliminated"]
    assert state.phase != "allied combat"


@pytest.mark.rule("9.6.9")
def test_a_special_retreat_crosses_one_zone_hex_loses_its_guns_and_risks_a_step():
    state = beaten(
        {"US-15": "0607", "GE-33Art": at("0606", fired=True)}, script="lead GE-382, roll 1"
    )
    assert where(state, "GE-33Art") == ["eliminated"]
    assert targets(state, "retreat") == {"0405", "0406", "0407", "0805", "0806", "0807"}
    assert [play(state, f"retreat 0406, roll {n}").unit("GE-382").losses for n in (6, 7)] == [0, 1]


@pytest.mark.rule("9.6.9")
def test_disruption_adds_two_and_two_zone_hexes_are_fatal():
    state = beaten({"US-15": "0607", "GE-382": at("0606", disrupted=True)})
    assert play(state, "retreat 0406, roll 5").unit("GE-382").losses == 1
    assert where(beaten({"US-15": "0707"}, hexes=CORRIDOR | {"0707": "clear"}), "GE-382") == [
        "eliminated"
    ]


@pytest.mark.rule("9.7.1", "9.7.2", "9.7.3", "9.7.4")
def test_any_attackers_may_advance_into_the_hex_within_the_stacking_limit():
    attackers = {
        "US-7": "0605",
        "US-15": "0605",
        "US-30": "0605",
        "US-16": "0505",
        "US-504": "0505",
    }
    units = {**attackers, "US-18": "0705", "US-17FA": "0605", "GE-382": "0606", "GE-104": "0607"}
    state = battle(units, " ".join(attackers), "DE")
    state = play(state, "lead US-7, support US-17FA, roll 1, roll 1")
    assert targets(state, "select") == set(attackers)
    assert where(play(state, "done"), "US-7") == ["0605"]
    state = play(state, "select US-7, select US-15, select US-16")
    assert where(state, "US-7", "US-16") == ["0606", "0606"]
    assert_refused(state, "select US-30", rule="3.5.1")


@pytest.mark.rule("9.8.1", "9.8.3", "9.8.4")
def test_germans_counterattack_at_once_doubled_and_heedless_of_terrain():
    state = beaten({"IT-5": "0606"}, script="lead GE-382, roll 1", hexes={"0606": "mountain"})
    assert play(state, "retreat 0608, select US-7").phase != "allied combat"
    state = play(state, "retreat 0607, select US-7, attack 0606, lead GE-382, roll 1")
    assert totals(state) == (3 * 2 + 2, 6, 0, 0)


@pytest.mark.rule("9.8.4")
def test_the_allies_counterattack_undoubled():
    state = battle(DUEL, "GE-382", "DR", side="axis", hex="0605")
    assert totals(play(state, "roll 1, retreat 0604, select GE-382, attack 0605, roll 1"))[0] == 5


@pytest.mark.rule("9.8.2", "9.8.5")
def test_free_neighbours_join_one_counterattack_with_a_check_and_without_support():
    units = {
        **DUEL,
        "GE-104": "0706",
        "IT-5": "0806",
        "US-15": "0905",
        "GE-33Art": at("0508", range=0),
    }
    units |= {"IT-6": "0506", "US-30": "0406"}
    attacks = declared(h0606="US-7", h0806="US-15", h0506="US-30")
    state = field("allied combat", units, game=rigged("DR"), attacks=attacks)
    state = play(state, "resolve 0606, roll 1, retreat 0607, select US-7, attack 0606")
    assert_refused(state, "add IT-6", rule="9.8.2")
    state = play(state.replace(air_points=FrozenMap({"axis": 2})), "add GE-104, roll 8, roll 1")
    assert totals(state)[0] == 6 + 2
    state = play(state.replace(air_points=FrozenMap()), "retreat 0604, done")
    state = play(state, "resolve 0806, roll 1, retreat 0807, select US-15, attack 0806")
    assert state.combat.attackers == ("IT-5",)
    assert state.player == "chance"


@pytest.mark.rule("9.6.7", "9.3.3")
def test_the_unit_that_checked_for_its_hex_also_leads_its_stand():
    units = {"US-7": "0606", "GE-104": "0605", "GE-382": "0607", "IT-5": "0607"}
    state = battle(units, "GE-104 GE-382 IT-5", "AR", side="axis", strongpoints={"0607": "axis"})
    state = play(state, "lead GE-104, lead IT-5, roll 1, roll 1, retreat 0603, choose no-retreat")
    assert play(state, "roll 3").unit("IT-5").losses == 1
    assert targets(play(state, "roll 4"), "retreat")


@pytest.mark.rule("9.6.1", "PB5.2.4")
def test_a_confined_division_does_not_retreat_east_of_its_line():
    def rows(hex, attacker):
        state = battle(
            {"US-504": hex, "GE-104": attacker},
            "GE-104",
            "DR",
            side="axis",
            hex=hex,
            scenario="husky",
            turn=9,
            captured=["2407"],
        )
        return {int(end[2:]) for end in targets(play(state, "roll 1"), "retreat")}

    assert max(rows("0608", "0607")) == 9
    assert rows("0610", "0611") == {8, 9}
    assert not rows("0612", "0611")


@pytest.mark.rule("9.7.2", "14.1.6")
def test_a_unit_without_an_allowance_does_not_advance():
    units = {"US-7": "0606", "GE-104": "0605", "IT-CD1": at("0605", proved=[1, 2, 0, 3])}
    state = play(battle(units, "GE-104 IT-CD1", "DE", side="axis"), "lead GE-104, roll 1")
    assert_refused(state, "select IT-CD1", rule="14.1.6")


@pytest.mark.rule("9.8.4", "8.1.3")
def test_doubling_lets_a_weak_unsupplied_german_counterattack():
    state = beaten({"GE-382": at("0606", losses=1, out_of_supply=True)})
    state = play(state, "retreat 0607, select US-7, attack 0606")
    assert totals(state)[0] == 1 * 2 // 2


@pytest.mark.rule("9.6.6", "13.3")
@pytest.mark.parametrize("joined", [[], ["0101"]])
def test_a_cornered_unit_leaves_by_a_working_port_that_has_gained_a_port_unit(joined):
    units = {"US-20": at("0101", port=True), "US-1051": at("0101", port=True), "US-7": "0101"}
    units |= {"GE-104": at("0102", attack=20), "GE-115": "0201", "GE-129": "0202"}
    more = {"hexes": {"0101": "port"}, "ports_joined": joined}
    state = battle(units, "GE-104", "DR", side="axis", hex="0101", **more)
    state = play(state, "lead US-7, roll 1, pass, roll 1, roll 1, roll 1")
    assert where(state, "US-7") == ["emergency"]


@pytest.mark.rule("9.6.4", "9.6.7")
def test_a_unit_that_retreated_into_the_hex_does_not_lead_its_stand():
    late = {"GE-3FJ": at("0606", retreated=True), "GE-904": "0606"}
    script = "lead GE-904, roll 1, choose no-retreat"
    state = beaten(late | {"IT-5": "0606"}, "D1R", script, strongpoints=FORT)
    assert targets(state, "lead") == {"GE-382", "IT-5"}
    alone = battle({"US-7": "0605", **late}, "US-7", "D1R", strongpoints=FORT)
    assert {action.verb for action in play(alone, "roll 1").actions()} <= {"retreat", "step"}


@pytest.mark.rule("9.6.4", "9.6.9")
def test_a_unit_that_retreated_into_the_hex_does_not_lead_its_special_retreat():
    others = {"GE-3FJ": at("0606", retreated=True), "GE-904": "0606", "IT-5": "0606"}
    state = beaten(others | {"US-15": "0607"}, "D1R", "lead GE-904, roll 1, retreat 0406")
    assert targets(state, "lead") == {"GE-382", "IT-5"}


@pytest.mark.rule("9.3.6", "9.6.7")
def test_a_gun_that_gave_its_support_does_not_lead_the_stand():
    others = {"GE-904": "0606", "IT-5": "0606", "GE-33Art": "0606"}

    def leads(fire):
        script = f"lead GE-904, {fire}, roll 1, choose no-retreat"
        return targets(beaten(others, "D1R", script, strongpoints=FORT), "lead")

    assert leads("done") - leads("support GE-33Art") == {"GE-33Art"}


@pytest.mark.rule("9.3.5", "9.6.7")
def test_artillery_does_not_lead_the_stand_of_an_attacking_stack():
    units = {"US-7": "0606", **dict.fromkeys(["GE-904", "GE-382", "IT-5", "GE-33Art"], "0605")}
    state = battle(units, "GE-904 GE-382 IT-5", "A1R", side="axis", strongpoints={"0605": "axis"})
    state = play(state, "lead GE-904, support GE-33Art, roll 1, choose no-retreat")
    assert targets(state, "lead") == {"GE-382", "IT-5"}


@pytest.mark.rule("9.6.7", "9.6.9")
def test_the_new_lead_unit_of_a_failed_stand_also_leads_the_special_retreat():
    others = {"GE-904": "0606", "IT-5": "0606", "US-15": "0607"}
    state = beaten(others, "D1R", "lead GE-904, roll 1, choose no-retreat", strongpoints=FORT)
    state = play(state, "lead IT-5, roll 4, retreat 0406, roll 4")
    assert (state.unit("IT-5").losses, state.unit("GE-382").losses) == (1, 0)


@pytest.mark.rule("9.6.7")
def test_the_allies_may_stand_with_a_beach_unit_until_one_of_them_has_taken_ship():
    units = {"US-531": "0205", "US-7": "0205", "US-15": "0205", "GE-104": at("0305", attack=20)}
    state = battle(units, "GE-104", "DR", side="axis", on=shore, hex="0205")
    state = play(state, "lead US-7, roll 1")
    held = play(state, "choose no-retreat, roll 6")
    assert (where(held, "US-531", "US-7"), held.unit("US-7").losses) == (["0205", "0205"], 1)
    assert not targets(play(state, "evacuate US-7, roll 1"), "choose")


@pytest.mark.rule("9.6.5")
def test_a_stack_does_not_take_a_unit_out_of_supply_that_could_stay_in_it_alone():
    """Only 0607 and what lies behind it is in supply, and armor cannot enter it."""
    hexes = dict.fromkeys(["0505", "0705", "0706", "0507", "0707"], "sea")
    hexes |= {"0607": "mountain", "0612": "port"}
    state = beaten({"GE-215Pz": "0606"}, script="lead GE-382, roll 1", hexes=hexes)
    assert not targets(state, "retreat")
    assert targets(play(state, "select GE-382"), "retreat") == {"0607", "0608"}
    assert "0506" in targets(play(state, "select GE-215Pz"), "retreat")


@pytest.mark.rule("9.6.2", "9.6.5")
def test_a_stack_that_is_too_large_for_the_supplied_hex_must_split():
    hexes = dict.fromkeys(["0505", "0705", "0706", "0507", "0707"], "sea") | {"0612": "port"}
    friends = dict.fromkeys(["IT-6", "IT-29", "IT-30"], "0607")
    friends |= dict.fromkeys(["GE-104", "GE-115", "GE-129"], "0608")
    state = beaten(friends | {"GE-904": "0606"}, script="lead GE-382, roll 1", hexes=hexes)
    assert (targets(state, "retreat"), targets(state, "select")) == (set(), {"GE-382", "GE-904"})


@pytest.mark.rule("9.8.1")
@pytest.mark.parametrize("hex", ["0506", "0706"])
def test_the_stack_that_retreated_leads_its_counterattack(hex):
    state = beaten({"IT-5": "0606", "GE-104": hex}, script="lead GE-382, roll 1")
    state = play(state, "retreat 0607, select US-7, attack 0606, add GE-104")
    assert targets(state, "lead") == {"GE-382", "IT-5"}


@pytest.mark.rule("3.2", "9.6.1")
def test_the_owner_may_choose_the_hex_that_a_retreat_passes_and_takes():
    units = {"US-17FA": "0606", "GE-904": "0605"}
    state = play(battle(units, "GE-904", "DR", side="axis"), "roll 1")
    for middle, other in (("0607", "0706"), ("0706", "0607")):
        taken = play(state, f"step {middle}, retreat 0707").allied_control
        assert (middle in taken, other in taken) == (True, False)
