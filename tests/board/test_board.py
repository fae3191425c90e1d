from fractions import Fraction

import networkx as nx
import pytest

from hexwar import UnknownName
from hexwar.board import Box, CostGraph, cost_rule
from tests.board.boards import board, costs

GROUND = {"0102": "hill town", "0202": "lake", "0303": "town"}


def test_a_board_finds_terrain_tags_and_features():
    valley = board("0101-0303", GROUND, river="0102/0101", road="0101/0102/0103")
    assert valley["102"].terrain == "hill"
    assert valley.hexes("town") == {"0102", "0303"}
    assert ~valley.land == {"0202"}
    assert valley.features("0102", "0101") == valley.features("0101", "0102") == {"river", "road"}
    assert valley.hexsides("road") == [("0101", "0102"), ("0102", "0103")]
    with pytest.raises(UnknownName, match="did you mean 'town'"):
        valley.hexes("twon")
    with pytest.raises(UnknownName, match="did you mean 'river'"):
        valley.crossings("rivr")


def test_a_box_touches_only_hexes_that_are_on_the_map():
    strip = board("0101-0103", boxes=[Box("north", ("0101", "0901")), Box("reserve")])
    assert strip.neighbours("0101") == ("0102", "north")
    assert (strip.neighbours("north"), strip.neighbours("reserve")) == (("0101",), ())


def test_cost_rules_apply_in_order_to_the_hex_entered():
    graph = costs("0101-0303", GROUND, river="0101/0102/0103", road="0102/0103")
    assert (graph.cost("0101", "0102"), graph.cost("0102", "0101")) == (3, 2)
    assert graph.cost("0103", "0102") == Fraction(1, 2)
    assert graph.cost("0101", "0202") is None
    assert graph.refusal("0101", "0202") == ("2.1", "no unit enters a lake")
    assert ("0101", "0202") not in graph.crossings


@pytest.mark.parametrize("parts", [2, 3, 5, 7])
def test_fractions_of_a_point_add_up_exactly(parts):
    rule = cost_rule("1", "a road")(lambda step, cost: Fraction(1, step.mover))
    graph = CostGraph(board("0101-0109"), [rule], mover=parts)
    assert nx.dijkstra_path_length(graph.digraph, "0101", f"010{parts + 1}") == 1
    assert graph.rows[graph.board.index["0101"]][0][1] * parts == graph.scale


def test_the_digraph_is_frozen_and_leaves_out_water():
    graph = costs("0101-0303", GROUND).digraph
    assert "0202" not in graph
    assert graph["0101"]["0102"]["cost"] == 2
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        graph.add_edge("0101", "0303")


def test_a_negative_cost_is_refused():
    with pytest.raises(ValueError, match="less than nothing"):
        CostGraph(board("0101-0102"), [cost_rule("1", "downhill")(lambda step, cost: -1)])
