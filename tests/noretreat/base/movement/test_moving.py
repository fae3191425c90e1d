"""Terrain, zones of control, enemy towns and stacking in a move."""

import pytest

from hexwar.testing import assert_refused, play
from tests.noretreat.positions import field, targets


@pytest.mark.rule("R13.1")
def test_terrain_costs():
    hexes = {"0502": "hill", "0503": "mountain", "0401": "lake"}
    state = field(
        "allied movement",
        {"US-3": "0501"},
        hexes=hexes,
        hexsides={"river": "0501/0502", "ridge": "0501/0601"},
    )
    assert state.passage(state.unit("US-3")).cost("0501", "0502", "0503") == 6
    assert_refused(state, "select US-3, step 0401", rule="R13.1")
    assert_refused(state, "select US-3, step 0601", rule="R13.1")
    assert_refused(state, "select US-3, move 0512", rule="R13.1")


@pytest.mark.rule("R13.3")
def test_zones_of_control():
    state = field("allied movement", {"US-3": "0503", "US-45": "0504", "GE-94": "0505"})
    assert targets(play(state, "select US-3, step 0504"), "select") == {"US-45"}
    assert_refused(state, "select US-45, step 0605", rule="R13.3")


@pytest.mark.rule("R2.11")
@pytest.mark.parametrize(("control", "onward"), [([], False), (["0502"], True)])
def test_an_enemy_town_ends_a_move(control, onward):
    state = field(
        "allied movement",
        {"US-3": "0501", "US-45": "1212"},
        hexes={"0502": "town", "0503": "mountain"},
        hexsides={"road": "0501/0502/0503"},
        allied_control=control,
    )
    # By the road it is two half points; round the town, two clear hexes and the mountain.
    assert state.reach("US-3")["0503"] == (1 if onward else 5)
    assert ("0503" in targets(play(state, "select US-3, step 0502"), "step")) == onward


@pytest.mark.rule("R13.4")
@pytest.mark.parametrize(("third", "surplus"), [("GE-44", 3), ("GE-KG1", 0)])
def test_a_hex_holds_two_german_divisions(third, surplus):
    state = field("german movement", {"GE-65": "0303", "GE-94": "0303", third: "0304"})
    assert len(targets(play(state, f"select {third}, move 0303, end"), "eliminate")) == surplus


@pytest.mark.rule("R13.4")
def test_a_fourth_unit_in_a_hex_is_lost():
    units = {**dict.fromkeys(["US-1", "US-3", "US-9"], "0303"), "US-45": "0304"}
    state = play(field("allied movement", units), "select US-45, move 0303, end, eliminate US-9")
    assert state.unit("US-9").place == "eliminated"
