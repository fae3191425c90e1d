"""The campaign's own rules (S2.2, S2.3)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

SECTOR = dict.fromkeys(["4110", "4111", "4112"], "eighth_army_sector")


@pytest.mark.rule("S2.2")
def test_twelve_defense_factors_leave_on_turn_14_the_16th_panzer_first():
    division = {"GE-KGDor": "3302", "GE-IIa2": "3302", "GE-16Art": "3302", "GE-I64": "3315"}
    others = {"GE-I9": "3502", "GE-II9": "3502", "GE-I15": "3502"}
    state = theatre("german initial", division | others, turn=14)
    assert targets(state, "withdraw") == {"GE-KGDor", "GE-IIa2"}
    state = play(state, "withdraw GE-KGDor")
    assert targets(state, "withdraw") == set(others)
    state = play(state, "withdraw GE-I9, withdraw GE-II9")
    gone = {unit.id for unit in state.units.at("withdrawn")}
    assert gone == {"GE-KGDor", "GE-IIa2", "GE-16Art", "GE-I9", "GE-II9"}
    assert (state.phase, state.score()["allied"]) == ("german movement", 0)


@pytest.mark.rule("S2.2")
def test_the_divisions_artillery_is_not_rebuilt_after_the_withdrawal():
    state = theatre("german initial", {"GE-16Art": "eliminated", "GE-HGArt": "eliminated"}, turn=16)
    assert_refused(state, "replace GE-16Art", rule="S2.2")


@pytest.mark.rule("S2.3.1")
def test_the_two_armies_never_attack_together():
    units = {"BR-17": "0505", "CN-1": "0505", "BR-138": "0507", "GE-I15": "0506"}
    assert_refused(
        field("allied combat", units), "attack 0506, add BR-17, add BR-138", rule="8.5.2"
    )


@pytest.mark.rule("S2.3.3")
def test_one_eighth_army_unit_may_end_its_move_beyond_the_boundary():
    units = {"BR-17": "4010", "CN-1": "4110", "US-143": "4010"}
    state = theatre("allied movement", units, hexes=SECTOR, turn=12)
    assert not play(state, "end").units.at("eliminated")
    state = play(state, "select CN-1, move 4011, end")
    assert targets(state, "eliminate") == {"BR-17", "CN-1"}
    assert len(play(state, "eliminate CN-1").units.at("eliminated")) == 1


@pytest.mark.rule("S2.3.4")
@pytest.mark.parametrize(
    ("side", "unit", "thirds"), [("allied", "US-191", 3), ("german", "GE-215", 1)]
)
def test_the_sectors_roads_slow_only_the_allies(side, unit, thirds):
    road = {"major_road": "4110/4111/4112"}
    state = theatre(f"{side} movement", {unit: "4110"}, hexes=SECTOR, hexsides=road)
    assert state.reach(unit)["4111"] * 3 == thirds


@pytest.mark.rule("S2.3.6")
def test_an_eighth_army_brigade_leaves_no_remnant():
    units = {"BR-17": {"at": "0505", "losses": 1, "supply": "isolated"}, "GE-I64": "0506"}
    assert play(field("allied supply", units), "roll 1").units["BR-17"].steps == 0


@pytest.mark.rule("S2.3.7")
def test_the_germans_may_give_up_the_sector_from_turn_16():
    units = {"GE-I64": "4112", "GE-II64": "E3", "GE-I9": "4010", "CN-1": "S1", "US-143": "1620"}
    assert theatre("german supply", units, hexes=SECTOR, turn=15).phase == "allied movement"
    state = play(theatre("german supply", units, hexes=SECTOR, turn=16), "abandon")
    places = [state.units[id].place for id in units]
    assert places == ["eliminated", "eliminated", "4010", "withdrawn", "1620"]
    assert state.captured_areas == {"E1", "E2", "E3", "E4", "E5"}
    assert "4111" in state.controlled("allied")
    later = theatre("german movement", {"GE-I9": "4010"}, hexes=SECTOR, sector_abandoned=True)
    assert_refused(later, "select GE-I9, move 4110", rule="S2.3.7")
