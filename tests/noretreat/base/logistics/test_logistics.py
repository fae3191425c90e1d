"""The reconstructed organization, deployment, invasions and supply."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.noretreat.positions import (
    HISTORICAL,
    field,
    italy,
    targets,
    until,
)

WORN = {"at": "0303", "losses": 1}
PORT = [{"kind": "port", "nation": "us", "at": "0101"}]
ISLAND = {"sheets": ["sicily", "south", "central"], "week": 1}


@pytest.mark.rule("R9.2")
def test_improvement_costs_a_card_or_a_point_and_an_elite_unit_two():
    state = field("german organization", {"GE-65": WORN, "GE-1FJ": WORN}, hands={"german": [1]})
    elite = play(state, "improve GE-1FJ, discard 1, spend")
    assert (elite.unit("GE-1FJ").strength, elite.hand("german"), elite.purse("german")) == (
        5,
        (),
        0,
    )
    assert play(state, "improve GE-65, spend").unit("GE-1FJ").losses
    poor = field("german organization", {"GE-65": WORN, "GE-1FJ": WORN})
    assert_refused(poor, "improve GE-1FJ", rule="R9.2")


@pytest.mark.rule("R9.4")
def test_a_point_rebuilds_a_unit_at_reduced_strength():
    state = field(
        "german organization",
        {"GE-65": "eliminated", "GE-94": "eliminated", "GE-44": "surrendered"},
    )
    assert targets(state, "reorganize") == {"GE-65", "GE-94"}
    state = play(state, "reorganize GE-65")
    assert (state.unit("GE-65").place, state.unit("GE-65").strength, state.purse("german")) == (
        "reserve",
        2,
        0,
    )


@pytest.mark.rule("R9.4")
@pytest.mark.parametrize(("unit", "losses", "strength"), [("GE-162", 1, 1), ("GE-92", 0, 2)])
def test_a_rebuilt_unit_has_one_step(unit, losses, strength):
    rebuilt = play(field("german organization", {unit: "eliminated"}), f"reorganize {unit}")
    assert (rebuilt.unit(unit).losses, rebuilt.unit(unit).strength) == (losses, strength)


@pytest.mark.rule("R21.3")
def test_italians_build_no_fort_even_beside_a_division_that_is_cut_off():
    cut_off = {"at": "0303", "out_of_supply": True}
    units = {"GE-65": cut_off, "IT-Napoli": "0303", "GE-94": "0909", "GE-Fort1": "pool"}
    assert targets(field("german organization", units), "fortify") == {"0909"}


@pytest.mark.rule("R10.1")
def test_a_unit_that_goes_to_the_reserve_is_in_supply_there():
    units = {"GE-65": {"at": "0102", "out_of_supply": True}}
    state = play(field("german deployment", units, hexes={"0101": "north_edge"}), "select GE-65")
    assert (state.unit("GE-65").place, state.unit("GE-65").out_of_supply) == ("reserve", False)


@pytest.mark.rule("R21.7.2", "R21.3")
def test_the_germans_detach_kampfgruppen_and_build_forts():
    state = field("german organization", {"GE-65": "0303", "GE-KG1": "pool", "GE-Fort1": "pool"})
    state = play(state, "detach GE-65, fortify 0303")
    assert (
        {u.place for u in state.units},
        state.unit("GE-65").strength,
        state.purse("german"),
    ) == ({"0303"}, 2, 0)


@pytest.mark.rule("R5.6")
def test_a_dismissal_gives_the_enemy_a_point():
    state = play(field("german organization", {}, leaders=HISTORICAL), "appoint vietinghoff")
    assert (state.leaders["german"], state.event_points) == ("vietinghoff", 1)


@pytest.mark.rule("R10.1")
def test_three_german_units_deploy_free_and_a_fourth_for_a_point():
    units = dict.fromkeys(["GE-65", "GE-94", "GE-44", "GE-71", "GE-98"], "reserve")
    state = field(
        "german deployment",
        units,
        hexes={"0101": "north_edge", "0201": "north_edge", "0303": "town", "0909": "town"},
        replacements={"german": 1},
    )
    assert targets(play(state, "select GE-65"), "place") == {"0101", "0201", "0303"}
    state = play(state, *(f"select {id}, place 0303" for id in ("GE-65", "GE-94")))
    state = play(state, "select GE-44, place 0101")
    assert state.purse("german") == 1
    state = play(state, "select GE-71, place 0101")
    assert (state.purse("german"), state.unit("GE-98").place, state.phase) == (
        0,
        "reserve",
        "german movement",
    )


@pytest.mark.rule("R13.6", "R2.13")
def test_a_landing_takes_two_units_and_costs_steps_beyond_air_cover():
    units = dict.fromkeys(["US-3", "US-45", "US-36"], "reserve")
    state = italy("allied deployment", units, scenario="husky", **ISLAND)
    sicily = play(state, "invade sicily, place 1073, add US-3, add US-45")
    assert [(u.id, u.strength) for u in sicily.units.at("1073")] == [("US-3", 4), ("US-45", 4)]
    assert (targets(sicily, "invade"), "1073" in sicily.supply("allied")) == ({"sicily"}, True)
    assert play(state, "invade south, place 3055, add US-3").unit("US-3").strength == 2
    monthly = italy(
        "allied deployment", {**units, "US-1": "1073"}, depots=[{**PORT[0], "at": "1073"}]
    )
    assert_refused(monthly, "invade sicily", rule="R13.6")


@pytest.mark.rule("R13.6.9", "R2.10.1")
def test_invasions_and_the_fall_of_rome_bring_german_reinforcements():
    units = {"US-3": "2542", "US-45": "reserve", "GE-65": "due", "GE-94": "due", "GE-34": "due"}
    first = play(italy("allied deployment", units, scenario="husky", **ISLAND), "invade south")
    assert [u.id for u in first.units.at("due")] == ["GE-94", "GE-34"]
    state = italy("allied movement", units, alerted=["south"], allied_control=["2540", "2641"])
    state = play(state, "select US-3, move 2541")
    assert [u.id for u in state.units.at("due")] == ["GE-65"]


@pytest.mark.rule("R26.2.1")
def test_the_fourth_unit_on_the_mainland_brings_the_armistice():
    units = {
        "US-3": "3055",
        "US-45": "3055",
        "US-36": "reserve",
        "US-34": "reserve",
        "IT-209": "4259",
    }
    state = play(
        italy("allied deployment", units, scenario="husky", **ISLAND),
        "invade south, place 4564, add US-36",
    )
    assert not state.armistice
    state = play(state, "add US-34")
    assert (state.armistice, state.unit("IT-209").place) == (True, "eliminated")


@pytest.mark.rule("R26.2", "R2.11")
@pytest.mark.parametrize(("box", "after"), [(0, (1, False)), (5, (6, False)), (6, (6, True))])
def test_a_sicilian_objective_shakes_italy(box, after):
    state = italy("allied movement", {"US-3": "1371", "US-45": "1073"}, italy=box)
    state = play(state, "select US-3, move 1370")
    assert ((state.italy, state.armistice), state.map_points) == (after, 24)


@pytest.mark.rule("R27.1")
def test_in_the_advanced_game_each_unit_needs_a_shipping_point():
    units = {"US-3": "reserve", "US-45": "reserve"}
    state = field("allied deployment", units, options=["advanced"], shipping=1, depots=PORT)
    state = play(state, "select US-3")
    assert (state.shipping, state.phase, state.unit("US-45").place) == (0, "port supply", "reserve")
    assert until(state, "allied deployment", 3).shipping == 3


@pytest.mark.rule("R11.1", "R11.2")
def test_port_markers_go_in_friendly_ports_and_come_back_after_two_turns():
    hexes, units = {"0101": "port", "0909": "port"}, {"GE-65": "0202", "GE-94": "1010"}
    state = field("port supply", units, hexes=hexes, allied_control=["0101"])
    assert targets(state, "place") == {"0101"}
    state = play(state, "place 0101")
    assert play(state, "lift 0101").depots[0].back == 4
    state = play(state, "end, select GE-65, move 0101")
    assert (state.depots[0].at, state.depots[0].back, state.allied_control) == ("", 4, frozenset())


@pytest.mark.rule("R12.1", "R12.2")
def test_supply_runs_four_hexes_to_a_road():
    units = {"US-3": "0107", "US-45": "0108"}
    state = field("allied supply", units, hexsides={"road": "0101/0102/0103"}, depots=PORT)
    assert [(u.out_of_supply, state.allowance(u)) for u in state.units] == [(False, 6), (True, 3)]
    cut = field("allied supply", {**units, "GE-65": "0202"}, depots=PORT)
    assert cut.unit("US-3").out_of_supply


@pytest.mark.rule("R12.1", "R10.1")
def test_a_town_feeds_the_germans_but_is_no_way_off_the_map():
    units, hexes = {"GE-65": "0909", "GE-94": "0102"}, {"0101": "north_edge", "0905": "town"}
    state = field("german deployment", units, hexes=hexes)
    assert ("0909" in state.supply("german"), targets(state, "select")) == (True, {"GE-94"})
    lost = field("german deployment", units, hexes=hexes, allied_control=["0905"])
    assert "0909" not in lost.supply("german")


@pytest.mark.rule("R17.1")
@pytest.mark.parametrize(("week", "steps"), [(0, 1), (1, 1), (2, 2)])
def test_want_of_supply_costs_one_step_a_month(week, steps):
    state = field("final supply", {"US-3": {"at": "0909", "out_of_supply": True}}, week=week)
    assert state.unit("US-3").steps == steps


@pytest.mark.rule("R17.1", "R14.7")
def test_units_that_stay_cut_off_wither_and_surrender():
    units = {
        "US-3": {"at": "0909", "out_of_supply": True},
        "US-45": {"at": "0909", "out_of_supply": True, "losses": 1},
        "US-36": {"at": "0102", "out_of_supply": True},
    }
    state = field("final supply", units, depots=PORT)
    assert [(u.place, u.steps) for u in state.units] == [
        ("0909", 1),
        ("surrendered", 0),
        ("0102", 2),
    ]
    assert state.event_points == -1


@pytest.mark.rule("R2.13")
def test_air_cover_is_measured_on_the_map_in_hand():
    def cover(area):
        sketch = hexwar.Sketch(area, {"0101": "airfield"})
        units = {"US-3": "0101", "GE-65": "0303"}
        return italy("allied movement", units, map=sketch, allied_control=["0101"]).air_cover()

    assert "0105" in cover("0101-0505")
    longer = cover("0101-0525")  # Limited support reaches 19 hexes.
    assert ("0120" in longer, "0121" in longer) == (True, False)
