"""Replacements (20.0)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.salerno.positions import field, targets, theatre

WORN = {"at": "3302", "losses": 1}
SPECIAL_TURN, TANK_TURN, INFANTRY_TURN = 4, 5, 6


def germans(units, turn=INFANTRY_TURN):
    return theatre("german initial", {"GE-I9": "3502", **units}, turn=turn)


@pytest.mark.rule("20.1.1")
def test_a_point_restores_one_step_and_is_not_kept():
    state = germans({"GE-I64": WORN, "GE-II64": WORN})
    spent = play(state, "replace GE-I64")
    assert (spent.units["GE-I64"].losses, spent.phase) == (0, "german movement")
    assert play(state, "end").units["GE-I64"].losses == 1


@pytest.mark.rule("20.1.1")
def test_each_allied_nation_has_its_own_point():
    worn = {"at": "0502", "losses": 1}
    units = {"US-BH531R": "0501", "US-142": worn, "US-141": worn, "BR-128": worn}
    state = play(field("allied initial", units, turn=5), "replace US-142")
    assert targets(state, "replace") == {"BR-128"}


@pytest.mark.rule("20.1.2")
@pytest.mark.parametrize(
    ("turn", "served"),
    [(SPECIAL_TURN, {"GE-I64", "GE-KGDor"}), (TANK_TURN, {"GE-IIa2"}), (INFANTRY_TURN, {"GE-I64"})],
)
def test_a_point_serves_its_own_kind_and_a_special_one_infantry_too(turn, served):
    state = germans(dict.fromkeys(["GE-I64", "GE-KGDor", "GE-IIa2"], WORN), turn)
    assert targets(state, "replace") == served


@pytest.mark.rule("20.2", "16.4")
@pytest.mark.parametrize(
    "trouble", [{"order": "disrupted"}, {"supply": "out of supply"}, {"at": "3315"}]
)
def test_a_unit_must_be_in_good_order_and_in_supply(trouble):
    state = germans({"GE-I64": WORN | trouble, "GE-II64": WORN})
    assert_refused(state, "replace GE-I64", rule="20.2")


@pytest.mark.rule("20.2")
def test_a_rebuilt_unit_takes_no_second_point(tmp_path):
    (tmp_path / "turn_track.csv").write_text(
        "turn,benchmark,german,cw,us\n4,6,infantry infantry,,\n"
    )
    state = hexwar.load("salerno", pack=tmp_path).position(
        scenario="campaign",
        turn=4,
        phase="german initial",
        units={"GE-I64": "eliminated", "GE-II64": "eliminated"},
    )
    assert_refused(state, "replace GE-I64, place N1, replace GE-I64", rule="20.2")


@pytest.mark.rule("20.3.1")
def test_a_unit_returns_in_an_entry_area_or_on_its_artillery_in_supply_behind_the_front():
    guns = {"GE-16Art": "3302", "GE-HGArt": "3303", "GE-76Pz": "3504", "GE-14Pz": "3315"}

    def hexes(others):
        state = play(germans({"GE-I64": "eliminated", **guns, **others}), "replace GE-I64")
        assert {"N1", "S2", "E5"} <= targets(state, "place")
        return {place for place in targets(state, "place") if place.isdigit()}

    assert hexes({}) == {"3302", "3504"}
    assert hexes({"US-143": "3505"}) == {"3302"}


@pytest.mark.rule("20.3.1")
def test_the_fifth_army_returns_afloat_and_the_eighth_in_its_areas():
    state = theatre("allied initial", {"US-191": "eliminated", "CN-14": "eliminated"}, turn=14)
    assert play(state, "replace US-191").units["US-191"].box == "reserve"
    assert targets(play(state, "replace CN-14"), "place") == {"S1", "S2", "S3"}


@pytest.mark.rule("20.3.2")
def test_a_rebuilt_unit_may_overstack_until_movement_ends():
    full = dict.fromkeys(["GE-76Pz", "GE-129", "GE-71", "GE-II64"], "3302")
    state = play(germans({"GE-I64": "eliminated", **full}), "replace GE-I64, place 3302")
    assert (state.units["GE-I64"].hex, state.units["GE-I64"].losses) == ("3302", 1)
    assert "GE-I64" in targets(play(state, "end"), "eliminate")


@pytest.mark.rule("20.3.3")
def test_artillery_returns_fired():
    state = germans({"GE-16Art": "eliminated"}, SPECIAL_TURN)
    assert play(state, "replace GE-16Art, place N1").units["GE-16Art"].fired


@pytest.mark.rule("20.3.4")
def test_a_three_step_unit_returns_as_a_remnant_if_one_is_free():
    state = play(germans({"GE-129": "eliminated"}), "replace GE-129, place N1")
    assert state.units["GE-129"].values[:3] == (1, 3, 5)
    units = {"US-505": "eliminated", "US-325": {"at": "reserve", "losses": 2}}
    assert_refused(field("allied initial", units, turn=10), "replace US-505", rule="20.3.4")


@pytest.mark.rule("20.3.5")
def test_a_remnant_grows_back_into_its_reduced_unit():
    state = play(germans({"GE-129": WORN | {"losses": 2}}), "replace GE-129")
    assert state.units["GE-129"].values[:3] == (4, 6, 5)


@pytest.mark.rule("20.4")
def test_a_replacement_holds_its_unit_to_one_hex_and_its_stack_out_of_combat():
    units = {
        "GE-I64": WORN,
        "GE-II64": "3302",
        "GE-I79": "3304",
        "GE-II79": "3304",
        "US-1Rgr": "3303",
    }
    state = play(germans(units), "replace GE-I64")
    assert "3301" in state.reach("GE-I64")
    assert "3300" not in state.reach("GE-I64")
    assert_refused(state, "end, attack 3303, add GE-II64", rule="20.4")
    assert not play(state, "end, end").units["GE-I64"].replaced


@pytest.mark.rule("20.4")
def test_a_unit_that_takes_a_replacement_does_not_sail():
    units = {"US-BH531R": "0501", "US-142": {"at": "0501", "losses": 1}}
    state = field("allied initial", units, turn=5)
    assert "reserve" in targets(play(state, "end, select US-142"), "move")
    assert_refused(state, "replace US-142, select US-142, move reserve", rule="20.4")


@pytest.mark.rule("20.3.1", "20.1.1", "S2.3.6")
def test_an_eighth_army_brigade_returns_on_its_reduced_side():
    state = theatre("allied initial", {"BR-17": "eliminated", "US-143": "1620"}, turn=13)
    unit = play(state, "replace BR-17, place S2").units["BR-17"]
    assert (unit.place, unit.values[:3]) == ("S2", (3, 5, 3))
