from fractions import Fraction

import networkx as nx
import pytest

from hexwar import UnknownName
from hexwar.board import Box, CostGraph, cost_rule
from hexwar.mechanics import Bar, Close, Passage, Stop, Toll
from tests.board.boards import board, costs

STRIP = costs("0101-0106")


def flat_rate(cost):
    return [cost_rule("1", "a flat rate")(lambda step, _: cost)]


def test_three_thirds_are_one_point():
    passage = Passage(CostGraph(board("0101-0106"), flat_rate(Fraction(1, 3))))
    assert passage.reach("0101", 1) == {"0102": Fraction(1, 3), "0103": Fraction(2, 3), "0104": 1}


def test_steps_may_be_free():
    passage = Passage(CostGraph(board("0101-0103"), flat_rate(0)))
    assert passage.path("0101", "0103", 0) == ("0101", "0102", "0103")


def test_the_cheapest_path_is_not_the_shortest():
    hills = {"0102": "hill", "0202": "hill"}
    passage = Passage(costs("0101-0203", hills, road="0101/0201/0202/0102"))
    assert passage.path("0101", "0102") == ("0101", "0201", "0202", "0102")
    assert (passage.reach("0101")["0102"], passage.cost("0101", "0102")) == (Fraction(3, 2), 2)
    assert passage.path("0101", "0102", 1) is None
    assert passage.exits("0101", Fraction(1, 2)) == ["0201"]


def test_a_stop_ends_a_move_but_a_move_may_begin_in_one():
    passage = Passage(STRIP, Stop("5", "a zone", {"0103"}))
    assert list(passage.reach("0101")) == ["0102", "0103"]
    assert passage.reach("0103", 1) == {"0102": 1, "0104": 1}
    assert passage.out_of_reach("0101", "0104", 9) == ("5", "a zone")
    assert not passage.graph("0101").has_edge("0103", "0104")
    assert passage.graph("0103").has_edge("0103", "0104")


def test_a_bar_shuts_a_hex_and_a_close_shuts_one_direction():
    passage = Passage(
        STRIP, Bar("6", "an enemy", {"0105"}), Close("7", "a bond", {("0103", "0102")}), rule="2"
    )
    assert set(passage.reach("0103")) == {"0104"}
    assert set(passage.reach("0101")) == {"0102", "0103", "0104"}
    assert passage.refusal("0104", "0105") == ("6", "an enemy")
    assert passage.refusal("0103", "0102") == ("7", "a bond")
    assert passage.refusal("0102", "0103") is None
    assert passage.refusal("0101", "0103") == ("2", "0103 does not touch 0101")
    assert passage.out_of_reach("0103", "0101", 9).rule == "7"
    assert passage.cost("0103", "0104", "0105") is None


def test_tolls_add_up():
    passage = Passage(
        STRIP,
        Toll("8", "a zone", 2, entering={"0102"}, leaving={"0102"}),
        Toll("9", "a ferry", Fraction(1, 2), steps={("0102", "0103")}),
    )
    assert passage.reach("0101", 7) == {"0102": 3, "0103": Fraction(13, 2)}
    assert passage.cost("0103", "0102", "0101") == 6
    assert passage.out_of_reach("0101", "0103", 6).reason.startswith("0103 costs 13/2")


def test_entering_a_box_ends_the_move():
    strip = board("0101-0106", boxes=[Box("road", ("0101", "0106"))])
    passage = Passage(CostGraph(strip, flat_rate(1)))
    assert passage.reach("0101", 2) == {"0102": 1, "0103": 2, "road": 1}
    assert passage.reach("road", 1) == {"0101": 1, "0106": 1}


def test_the_search_agrees_with_networkx():
    rough = costs(
        "0101-0606", {"0202": "hill", "0403": "lake"}, river="0303/0304", road="0101/0102/0203/0303"
    )
    zone = rough.board.grid.set(["0404", "0205"])
    passage = Passage(rough, Stop("5", "a zone", zone), Toll("8", "a zone", 1, leaving=zone))
    for origin in rough.board.land:
        oracle = nx.single_source_dijkstra_path_length(passage.graph(origin), origin, cutoff=4)
        assert {origin: 0, **passage.reach(origin, 4)} == oracle


def test_hexes_are_taken_as_a_user_types_them():
    assert Passage(STRIP).path("101", "102") == ("0101", "0102")
    with pytest.raises(UnknownName, match="unknown hex '0109'"):
        Passage(STRIP).path("0101", "0109")
    with pytest.raises(UnknownName, match="unknown hex '0109'"):
        Passage(STRIP).reach("0109")


def test_second_steps_are_paid_from_what_the_first_leaves():
    passage = Passage(STRIP, Toll("5", "a zone", 1, entering={"0104"}))
    assert passage.second_steps("0102", "0103", 1) == []
    assert passage.second_steps("0102", "0103", 2) == ["0102"]
    assert set(passage.second_steps("0102", "0103", 3)) == {"0102", "0104"}


def test_a_step_out_of_a_box_is_barred_and_tolled_like_any_other():
    ship = Box("ship", ("0101", "0102", "0103"))
    graph = CostGraph(board("0101-0103", boxes=[ship]), flat_rate(1))
    passage = Passage(graph, Bar("6", "an enemy", {"0101"}), Toll("5", "surf", 1, {"0102"}))
    assert passage.reach("ship", 2) == {"0103": 1, "0102": 2}
