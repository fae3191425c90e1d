"""The terrain chart, stacking and zones of control."""

from fractions import Fraction

import pytest

from hexwar.testing import assert_refused, play
from tests.classic.small import moving, offered

HALF = Fraction(1, 2)
EDGE = "0505/0504"


@pytest.mark.parametrize(
    ("unit", "ground", "features", "cost"),
    [
        ("B1", "clear", "", 1),
        ("B1", "woods", "", 2),
        ("BH", "woods", "", 3),
        ("B1", "woods town", "", 3),
        ("B1", "swamp", "", 3),
        ("BH", "swamp", "", None),
        ("B1", "lake", "", None),
        ("B1", "lake", "road", None),
        ("B1", "woods", "river", 4),
        ("B1", "clear", "cliff", None),
        ("B1", "woods town", "road", HALF),
        ("BH", "swamp", "road", HALF),
        ("B1", "woods", "road river", HALF),
        ("B1", "woods", "bridge river", 2),
        ("B1", "clear", "bridge cliff", 1),
    ],
)
def test_what_a_step_costs(unit, ground, features, cost):
    sides = dict.fromkeys(features.split(), EDGE)
    state = moving(hexes={"0504": ground}, sides=sides, **{unit: "0505"})
    assert state.passage(state.unit(unit)).cost("0505", "0504") == cost


@pytest.mark.parametrize(
    ("features", "cost"), [("road river", 2 + HALF), ("road river bridge", HALF)]
)
def test_a_road_that_is_no_bridge(features, cost):
    sides = dict.fromkeys(features.split(), EDGE)
    state = moving("movement.roads_bridge = false", sides=sides, B1="0505")
    assert state.passage(state.unit("B1")).cost("0505", "0504") == cost


def test_a_refusal_cites_the_terrains_rule():
    state = moving(hexes={"0504": "swamp"}, BH="0505", B1="0101")
    assert_refused(state, "select BH, step 0504", rule="T.3")


def test_the_one_hex_minimum():
    peak = {"hexes": {"0504": "peak", "0506": "lake"}, "B1": "0505"}
    assert "0504" not in moving(**peak).reach("B1")
    state = moving("movement.one_hex = true", **peak)
    assert state.reach("B1")["0504"] == 4
    assert "0506" not in state.reach("B1")
    assert "0504" not in offered(play(state, "select B1, step 0405"), "move")


def test_a_unit_passes_through_a_full_hex_but_does_not_stop_there():
    state = moving('stacking.rule = "4.5"', B1="0505", B2="0504")
    assert state.path("B1", "0503") == ("0505", "0504", "0503")
    assert_refused(state, "select B1, move 0504", rule="4.5")
    assert_refused(state, "select B1, step 0504, done", rule="4.5")


def test_no_step_leads_into_a_full_hex_with_no_way_on():
    state = moving(B1={"at": "0505", "movement": 1}, B2="0504")
    assert offered(play(state, "select B1"), "step") == {"0506", "0405", "0406", "0605", "0606"}


def test_no_passing_through_friends():
    state = moving("movement.through_friends = false\nstacking.limit = 2", B1="0505", B2="0504")
    assert state.reach("B1")["0504"] == 1
    assert state.reach("B1")["0503"] == 3  # Round by 0405 and 0404.


@pytest.mark.parametrize(
    ("settings", "may_join"),
    [("", set()), ("limit = 2", {"B2", "B3"}), ('limit = 3\ncount = "points"', {"B3"})],
)
def test_stacking(settings, may_join):
    state = moving(f"[stacking]\n{settings}", B1="0505", B2="0504", B3="0506")
    assert {id for id in ("B2", "B3") if "0505" in state.reach(id)} == may_join


# The way from 0406 up its column passes R1's zone in 0405 and 0404.
PAST = {"B1": "0406", "R1": "0504"}


@pytest.mark.parametrize(
    ("settings", "costs"),
    [
        ('kind = "none"', (1, 1, 1)),
        ('kind = "stop"', (1, 1, 1)),
        ('kind = "lock"', (1, None, None)),
        ('kind = "cost"', (2, 2, 1)),
        ('kind = "cost"\nenter_cost = 2\nleave_cost = 1', (3, 4, 2)),
        ("zone_to_zone = false", (1, None, 1)),
        ("zone_to_zone_cost = 2", (1, 3, 1)),
        ('kind = "lock"\nnone_for = ["foot"]', (1, 1, 1)),
    ],
)
def test_the_cost_into_along_and_out_of_a_zone(settings, costs):
    state = moving(f"[zones]\n{settings}", **PAST)
    passage = state.passage(state.unit("B1"))
    steps = [("0406", "0405"), ("0405", "0404"), ("0404", "0403")]
    assert tuple(passage.cost(*step) for step in steps) == costs


@pytest.mark.parametrize(("kind", "stops"), [("none", 0), ("stop", 1), ("lock", 1), ("cost", 0)])
def test_which_zones_end_a_move(kind, stops):
    state = play(moving(f'zones.kind = "{kind}"', **PAST), "select B1, step 0405")
    assert state.unit("B1").moved == stops


def test_a_locked_unit_cannot_be_selected():
    state = moving('[zones]\nkind = "lock"\nrule = "5"\nrules.kind = "5.1"', B1="0505", R1="0504")
    assert_refused(state, "select B1", rule="5.1")
    assert not state.reach("B1")


def test_terrain_and_hexsides_that_block_zones():
    hexes = {"0504": "peak", "0506": "lake"}
    sides = {"river": "0505/0405 0505/0406 0505/0605", "bridge": "0505/0406", "road": "0505/0605"}
    state = moving(hexes=hexes, sides=sides, R1="0505", RH="eliminated", B1="0101")
    assert set(state.zoc("red")) == {"0406", "0605", "0606"}


def test_a_friend_negates_a_zone_for_others_but_not_for_itself():
    settings = '[zones]\nkind = "lock"\nfriends_negate = ["movement"]'
    state = moving(settings, B1="0406", B2="0405", R1="0504")
    assert state.path("B1", "0404") == ("0406", "0405", "0404")
    assert not state.reach("B2")


def test_bonds_close_a_hex_and_a_hexside():
    # 0504 lies between 0503 and 0505; the side between 0605 and 0606 lies between 0505 and 0705.
    units = {"R1": "0503", "R2": "0505", "R3": "0705", "B1": "0404", "B2": "0606"}
    assert {"0504"} <= set(moving(**units).reach("B1"))
    assert "0605" in moving(**units).reach("B2")
    state = moving('[zones]\nbonds = true\nrules.bonds = "5.4"', **units)
    assert_refused(state, "select B1, step 0504", rule="5.4")
    assert_refused(state, "select B2, step 0605", rule="5.4")


@pytest.mark.parametrize("bonds", ["true", "false"])
def test_no_step_into_a_full_hex_if_a_bond_would_close_the_only_way_out(bonds):
    # B1 breaks the bond through 0504. Lakes leave B2's hex no other way out than back.
    lakes = dict.fromkeys(("0403", "0405", "0303", "0304"), "lake")
    rules = f'[zones]\nkind = "cost"\nenter_cost = 0\nbonds = {bonds}'
    state = moving(rules, hexes=lakes, R1="0503", R2="0505", B1="0504", B2="0404")
    assert ("0404" in offered(play(state, "select B1"), "step")) == (bonds == "false")
