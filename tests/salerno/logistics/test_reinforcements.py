"""Reinforcements, entry areas and airdrops (19.2, 21.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

IDLE = {"GE-I9": "1620", "US-100": "1625"}


def moving(side, units, **more):
    return theatre(f"{side} movement", IDLE | units, **more)


@pytest.mark.rule("19.2")
@pytest.mark.parametrize(("ally", "turn", "free"), [("2206", 2, 0), ("2205", 2, 1), ("2206", 3, 1)])
def test_the_torre_annunziata_garrison_waits_for_turn_3_or_the_allies(ally, turn, free):
    state = moving(
        "german", {"GE-III1FJ": {"at": "2202", "held": True}, "US-1Rgr": ally}, turn=turn
    )
    assert ("GE-III1FJ" in targets(state, "select")) == free


@pytest.mark.rule("21.1.1")
def test_germans_arrive_on_their_turn_in_any_area_of_their_edge():
    state = theatre("german initial", {"GE-III115": "due", "GE-129": "due"})
    assert targets(state, "place") == {"N1", "N2"}
    assert [play(state, "place N2").units[id].box for id in ("GE-III115", "GE-129")] == [
        "N2",
        "due",
    ]


@pytest.mark.rule("21.1.1")
def test_the_fifth_army_arrives_afloat_and_the_eighth_in_its_named_area():
    state = theatre("allied initial", {"BR-22": "due", "CN-1": "due"}, turn=11)
    assert [state.units[id].box for id in ("BR-22", "CN-1")] == ["reserve", "S3"]


@pytest.mark.rule("21.1.2")
def test_a_landing_takes_the_first_of_two_hexes_and_stops_in_an_enemy_zone():
    units = {"US-BH531R": "0505", "US-143": "reserve"}
    reach = field("allied movement", units).reach("US-143")
    assert "0504" in reach
    assert "0503" not in reach
    assert set(field("allied movement", units | {"GE-I64": "0506"}).reach("US-143")) == {"0505"}


@pytest.mark.rule("21.1.3", "21.3.2")
def test_a_unit_pays_for_the_first_hex_and_has_its_whole_allowance():
    reach = moving("german", {"GE-I64": "N2"}).reach("GE-I64")
    assert (reach["3300"], reach["3307"]) == (1, 8)
    assert "3308" not in reach


@pytest.mark.rule("21.2.1")
def test_the_eighth_army_takes_the_south_on_turn_11():
    for turn, box in ((10, "S2"), (11, "eliminated")):
        state = theatre("allied initial", IDLE | {"GE-I64": "S2"}, turn=turn)
        assert state.units["GE-I64"].box == box
    assert "S2" in moving("german", {"GE-I64": "3627"}, turn=11).reach("GE-I64")
    assert "S2" not in moving("german", {"GE-I64": "3627"}, turn=12).reach("GE-I64")


@pytest.mark.rule("21.2.1", "21.2.2", "S2.3.5")
def test_only_the_eighth_army_captures_an_eastern_area():
    state = moving("allied", {"CN-1": "4615", "US-143": "4615", "GE-I64": "E3"}, turn=12)
    assert_refused(state, "select US-143, move E3", rule="21.2.2")
    state = play(state, "select CN-1, move E3")
    assert (state.captured_areas, state.units["GE-I64"].box) == ({"E3"}, "eliminated")


@pytest.mark.rule("21.2.3", "23.1.4")
def test_both_sides_share_a_northern_area_and_the_allies_never_leave_it():
    state = play(moving("allied", {"US-143": "3300", "GE-I64": "N2"}), "select US-143, move N2")
    assert {unit.id for unit in state.units.at("N2")} == {"US-143", "GE-I64"}
    assert "3300" in state.supply("german")
    assert_refused(moving("allied", {"US-143": "N2"}), "select US-143", rule="23.1.4")


@pytest.mark.rule("21.3.1")
def test_an_entry_area_has_no_stacking_limit():
    crowd = dict.fromkeys(["GE-129", "GE-71", "GE-KGDor", "GE-I64"], "N1")
    state = play(moving("german", crowd), "end")
    assert (state.phase, len(state.units.at("N1"))) == ("allied movement", 4)


@pytest.mark.rule("21.3.2")
def test_entering_an_area_costs_a_point_and_ends_the_move():
    reach = moving("german", {"GE-I3FJ": "3300"}).reach("GE-I3FJ")
    assert reach["N2"] == 1
    assert "3100" not in moving("german", {"GE-I3FJ": "2100"}).reach("GE-I3FJ")
    shaken = moving("german", {"GE-I64": {"at": "N2", "order": "disrupted"}})
    assert_refused(shaken, "select GE-I64", rule="21.3.2")


@pytest.mark.rule("21.3.3")
def test_no_zone_reaches_into_or_out_of_an_area():
    state = moving("german", {"GE-I64": "N2", "US-143": "3300"})
    assert "3500" not in state.zoc("german")
    assert state.reach("GE-I64")["3500"] == 1


@pytest.mark.rule("21.3.4")
def test_one_stack_attacks_from_an_area_and_is_never_attacked_there():
    units = dict.fromkeys(["GE-129", "GE-71", "GE-KGDor", "GE-I64"], "N2") | {"US-1Rgr": "3300"}
    state = theatre("german combat", IDLE | units)
    assert_refused(state, "attack 3300, add GE-129, add GE-71, add GE-KGDor", rule="21.3.4")
    assert theatre("allied combat", {"US-143": "3300", "GE-I64": "N2"}).phase == "weather"


@pytest.mark.rule("21.4")
@pytest.mark.parametrize(("turn", "open_"), [(10, True), (12, False)])
def test_a_retreat_leaves_the_map_only_for_a_friendly_area(turn, open_):
    state = theatre("allied combat", IDLE | {"US-143": "3626", "GE-826": "3627"}, turn=turn)
    state = play(state, *state.attack_script("3627", ["US-143"]), "roll 5")  # 5:1, DR4
    assert targets(state, "retreat")
    assert ("S2" in targets(state, "retreat")) is open_
    if open_:
        unit = play(state, "retreat S2").units["GE-826"]
        assert (unit.box, unit.good_order) == ("S2", False)


@pytest.mark.rule("21.5")
def test_a_whole_move_leads_to_the_next_area_but_never_from_n2_to_e5():
    state = moving("german", {"GE-I64": "N2", "GE-II64": "S1", "US-1Rgr": "2100"})
    assert {place for place in state.reach("GE-II64") if not place.isdigit()} == {"S2"}
    assert_refused(state, "select GE-I64, move E5", rule="21.5")
    state = play(state, "select GE-I64, move N1, end")
    assert (state.units["GE-I64"].box, state.phase) == ("N1", "allied movement")


def dropping(others=(), **more):
    units = {"US-BH531R": "0505", "US-504": "due", **dict(others)}
    return field("allied initial", units, turn=5, **more)


@pytest.mark.rule("21.6.1")
def test_a_regiment_must_drop_near_a_beachhead_clear_of_cities_enemies_and_bonds():
    state = dropping({"GE-I64": "0502", "GE-II64": "0504"}, hexes={"0506": "city"})
    zone = targets(state, "place")
    assert {"0507", "0508"} <= zone
    assert zone.isdisjoint({"0502", "0503", "0504", "0506", "0509"})
    assert not targets(state, "end")


@pytest.mark.rule("21.6.1")
def test_the_509th_drops_anywhere_in_the_fifth_armys_sector():
    hexes = {"1212": "eighth_army_sector"}
    zone = targets(field("allied initial", {"US-2-509": "due"}, turn=6, hexes=hexes), "place")
    assert len(zone) == 143
    assert "1212" not in zone


@pytest.mark.rule("21.6.1", "21.6.2", "21.6.4")
@pytest.mark.parametrize("weather", ["A", "F"])
@pytest.mark.parametrize(
    ("marsh", "zone", "roll", "steps", "order", "half"),
    [
        (False, False, 5, 2, "good", False),
        (False, False, 4, 2, "good", True),
        (False, False, 2, 2, "disrupted", False),
        (True, False, 2, 1, "disrupted", False),
        (False, True, 1, 1, "disrupted", False),
        (True, True, 2, 0, "good", False),
    ],
)
def test_the_airdrop_table(weather, marsh, zone, roll, steps, order, half):
    enemy, hexes = {"GE-I64": "0509" if zone else "1212"}, {"0508": "marsh" if marsh else "clear"}
    state = play(dropping(enemy, hexes=hexes, weather=weather), f"place 0508, roll {roll}")
    unit = state.units["US-504"]
    assert (unit.steps, unit.order, unit.half_effective) == (steps, order, half)


@pytest.mark.rule("21.6.3")
def test_paratroops_need_no_supply_until_the_next_turn():
    hexes = dict.fromkeys(["0101", "0103", "0105", "0107", "0109"], "objective")
    held = list(hexes)
    units = {"US-2-509": "due", "US-BH531R": "0205"}
    state = field("allied initial", units, turn=6, hexes=hexes, allied_control=held)
    state = play(play(state, "place 1212, roll 6"), "end")
    assert (state.phase, state.units["US-2-509"].supplied) == ("weather", True)
    assert not play(play(state, "roll 1"), "end").units["US-2-509"].supplied


@pytest.mark.rule("21.4", "12.2")
@pytest.mark.parametrize(("turn", "end"), [(10, ("S2", "disrupted")), (12, ("eliminated", "good"))])
def test_an_area_ends_a_retreat_at_once_if_friendly_and_destroys_the_unit_if_not(turn, end):
    spit = dict.fromkeys(["3526", "3527", "3726", "3727"], "sea")
    units = IDLE | {"US-143": "3626", "GE-II9": "3627"}
    state = theatre("allied combat", units, hexes=spit, turn=turn, ready=[])
    unit = play(state, "attack 3627, roll 5, pass").units["GE-II9"]  # 2:1, DR2
    assert (unit.box, unit.order) == end


@pytest.mark.rule("23.1.4")
def test_with_allies_in_a_northern_area_germans_leave_it_only_clear_of_allied_zones():
    units = {"GE-I64": "N2", "US-143": "3301"}
    assert "3300" in moving("german", units).reach("GE-I64")
    state = play(moving("german", units | {"US-141": "N2"}), "select GE-I64")
    assert targets(state, "step") >= {"3500"}
    assert_refused(state, "step 3300", rule="23.1.4")


def sharing_an_area(**units):
    """Germans in N2 face 3500, while an Allied regiment is in the area too."""
    units = {"GE-129": "N2", "US-143": "N2", "US-1-142": "3500", **units}
    return theatre("german combat", IDLE | units, ready=[])


@pytest.mark.rule("23.1.4", "14.1")
def test_germans_do_not_advance_from_a_shared_area_into_an_allied_zone():
    state = sharing_an_area(**{"US-2-141": "3301"})
    state = play(state, *state.attack_script("3500", "GE-129"), "roll 6, select GE-129")
    assert_refused(state, "step 3300", rule="23.1.4")
    assert "3500" in targets(state, "step")


@pytest.mark.rule("23.1.4", "8.1")
def test_germans_do_not_attack_from_a_shared_area_into_an_allied_zone():
    state = sharing_an_area(**{"US-2-141": "3501", "GE-I64": "1624"})
    assert_refused(state, "attack 3500", rule="23.1.4")
