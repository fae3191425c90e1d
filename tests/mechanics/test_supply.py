from itertools import pairwise

import pytest

from hexwar.grid import Grid, Numbering
from hexwar.mechanics import SupplyPolicy

STRIP = Grid.rectangle(Numbering(), "0101", "0109")


def rows(*numbers):
    return STRIP.set(f"010{row}" for row in numbers)


def trace(length=2, road_to=1, barred=(), contested=(), road_barred=(), overland=None):
    """Supply along one column of hexes, from a source in its first row."""
    return SupplyPolicy(
        sources=rows(1),
        overland=overland or ((STRIP.crossings, 1),),
        length=length,
        roads=STRIP.across(pairwise(rows(*range(1, road_to + 1)))),
        barred=rows(*barred),
        contested=rows(*contested),
        road_barred=rows(*road_barred),
    ).trace()


@pytest.mark.parametrize(
    ("policy", "last_row"),
    [
        ({}, 3),
        ({"length": 0}, 1),
        ({"length": None}, 9),
        ({"road_to": 5}, 7),
        ({"road_to": 5, "road_barred": [4]}, 5),
        ({"road_to": 5, "road_barred": [1]}, 3),
        ({"road_to": 5, "barred": [3]}, 3),
        ({"barred": [1]}, 0),
        ({"length": 6, "contested": [2, 4]}, 7),
        ({"length": 6, "contested": [3, 4]}, 4),
    ],
    ids=str,
)
def test_how_far_supply_runs(policy, last_row):
    assert trace(**policy).hexes == rows(*range(1, last_row + 1))


def test_rough_steps_count_for_more():
    rough = STRIP.crossings.into(rows(2))
    supply = trace(length=4, overland=((STRIP.crossings - rough, 1), (rough, 2)))
    assert supply.hexes == rows(1, 2, 3, 4)


def test_a_line_runs_overland_and_then_by_road():
    supply = trace(road_to=3)
    assert supply.road_net == rows(1, 2, 3)
    assert supply.path("0105") == ("0105", "0104", "0103", "0102", "0101")
    assert (supply.path("0101"), supply.path("0106")) == (("0101",), None)


def test_free_steps_cost_nothing():
    free = STRIP.crossings.out_of(rows(2, 3, 5))
    supply = trace(length=1, overland=((STRIP.crossings - free, 1), (free, 0)))
    assert supply.hexes == rows(1, 2, 3, 4, 5)
    assert supply.path("0105") == ("0105", "0104", "0103", "0102", "0101")


def test_a_line_goes_round_two_contested_hexes_in_a_row():
    grid = Grid.rectangle(Numbering(), "0101", "0204")
    supply = SupplyPolicy(
        sources=grid.set(["0101"]),
        overland=((grid.crossings, 1),),
        length=4,
        roads=grid.across([]),
        barred=grid.set(["0202", "0204"]),
        contested=grid.set(["0102", "0103"]),
        road_barred=grid.nowhere,
    ).trace()
    assert supply.path("0104") == ("0104", "0103", "0203", "0102", "0101")


def test_equal_policies_share_one_trace():
    def policy(length):
        overland, roads = ((STRIP.crossings, 1),), STRIP.across(())
        return SupplyPolicy(
            sources=rows(1), overland=overland, length=length, roads=roads, barred=rows()
        )

    assert policy(2).shared() is policy(2).shared()
    assert (policy(2).shared().hexes, policy(1).shared().hexes) == (rows(1, 2, 3), rows(1, 2))
