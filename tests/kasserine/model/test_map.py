"""The bundled map against the hexes that the rulebook names, and as ground to play on."""

from itertools import pairwise

import networkx as nx
import pytest

from hexwar.board import Board
from hexwar.packs import Pack
from hexwar.packs.maps import read_layout
from hexwar_kasserine.model.key import KEY, NUMBERING, ROADS

BOARD = Board(NUMBERING, KEY, read_layout(Pack("hexwar_kasserine"), NUMBERING, KEY))
ROAD_NET = nx.Graph(BOARD.hexsides(*ROADS))
VICTORY_LOCATIONS = {
    "2123": "Bou Chebka",
    "5706": "El Ala",
    "3119": "Kasserine Pass",
    "4420": "Sbeitla",
    "4109": "Sbiba",
    "5726": "Sidi bou Zid",
    "1016": "Tebessa",
    "2809": "Thala",
}


def open_to_armor(a, b):
    features = BOARD.features(a, b)
    steep = "escarpment" in features or "mountain" in (BOARD[a].terrain, BOARD[b].terrain)
    if steep and features.isdisjoint(ROADS):
        return False
    return "wadi" not in features or not features.isdisjoint({"bridge", "ford"})


ARMOR_GROUND = nx.Graph(side for side in BOARD.grid.hexsides() if open_to_armor(*side))


def test_victory_locations_stand_on_their_printed_hexes():
    assert {hex: BOARD[hex].name for hex in BOARD.hexes("objective")} == VICTORY_LOCATIONS


def test_printed_supply_sources_and_entries():
    assert "2533" in BOARD.hexes("axis_supply")
    assert {"allied_supply", "le_kef_entry"} <= BOARD["2401"].tags
    assert {f"{column}33" for column in range(19, 30)} <= set(BOARD.hexes("south_entry"))


@pytest.mark.parametrize("hex", ["2401", "1016", "1933", "2533", "2933", "6034"])
def test_printed_entry_hexes_lie_on_the_edge(hex):
    assert len(BOARD.neighbours(hex)) < 6


def test_supply_sources_and_box_entries_lie_on_the_edge():
    tags = ("allied_supply", "axis_supply", "le_kef_entry", "maktar_entry", "ousseltia_entry")
    assert all(BOARD.hexes(tag) for tag in tags)
    assert [hex for hex in BOARD.hexes(*tags) if len(BOARD.neighbours(hex)) == 6] == []


def test_ground_of_the_supply_example():
    line = ["2326", "2327", "2328", "2329", "2330", "2431", "2531", "2632"]
    assert BOARD["2430"].terrain == "mountain"
    assert nx.is_path(ARMOR_GROUND, line)
    assert not any("wadi" in BOARD.features(a, b) for a, b in pairwise(line))
    assert nx.shortest_path_length(ROAD_NET, "2632", "2533") == 2


def test_ground_of_the_movement_example():
    path = ["3622", "3623", "3624", "3625", "3626"]
    assert [BOARD[hex].terrain for hex in path[2:]] == ["clear", "hill", "mountain"]
    assert [BOARD.features(a, b) for a, b in pairwise(path)] == [{"primary_road"}, *[set()] * 3]
    assert not any(BOARD[hex].tags for hex in path)


def test_ground_of_the_hexside_example():
    assert "wadi" in BOARD.features("5625", "5626")
    assert "wadi" not in BOARD.features("5725", "5626")


@pytest.mark.parametrize(
    "path",
    [
        "6121 6022 5921 6021",  # 7.2.2
        "5825 5925 6026",  # 13.4.7
        "5925 6025",
        "2912 2812 2811 2810 2909",  # 17.0
        "2812 2711",
        "3012 2911 2910 2909",
        "3112 3111 3110 3010 2909",
        "3111 3011",
        "2810 2910",
    ],
)
def test_the_examples_moves_are_open(path):
    assert nx.is_path(ARMOR_GROUND, path.split())


def test_ground_of_the_battle_of_thala():
    for hex in ("2811", "2910", "3010"):
        assert (BOARD[hex].terrain, BOARD[hex].tags) == ("hill", set())
    assert BOARD["3009"].terrain == "mountain"
    assert "escarpment" in BOARD.features("2711", "2811") & BOARD.features("3011", "2910")
    for attack in (("2812", "2811"), ("2911", "2910"), ("3110", "3010")):
        assert BOARD.features(*attack).isdisjoint({"wadi", "escarpment"})


def test_a_primary_road_runs_from_le_kef_through_thala_and_the_pass_to_the_south():
    road = nx.shortest_path(nx.Graph(BOARD.hexsides("primary_road")), "2401", "2533")
    assert {"2809", "3119", "2632"} <= set(road)


def test_armor_can_reach_the_objectives_of_faid_pass_inside_its_area():
    area = ARMOR_GROUND.subgraph(h for h in ARMOR_GROUND if h[:2] > "40" and h[2:] > "17")
    objectives = {"5324", "6326", "6322", "6127", "5823", "5726", "5228"}
    assert objectives | set(BOARD.hexes("faid_assembly")) <= nx.node_connected_component(
        area, "6524"
    )


def test_one_road_net_joins_every_town_and_supply_source():
    places = BOARD.hexes("town", "city", "objective", "allied_supply", "axis_supply")
    assert nx.is_connected(ROAD_NET)
    assert set(places) <= set(ROAD_NET)


def test_roads_cross_wadis_by_bridge_or_ford():
    wadis, crossings = set(BOARD.hexsides("wadi")), set(BOARD.hexsides("bridge", "ford"))
    assert wadis & set(BOARD.hexsides(*ROADS)) <= crossings <= wadis


def test_armor_can_reach_all_clear_ground():
    assert set(BOARD.hexes("clear")) - nx.node_connected_component(ARMOR_GROUND, "4420") == set()


@pytest.mark.parametrize(
    ("passes", "road"),
    [(["3119"], ["3019", "3119", "3220"]), (["6322", "6324", "6326"], ["6224", "6324", "6424"])],
)
def test_armor_must_go_far_round_blocked_passes(passes, road):
    assert nx.is_path(ROAD_NET, road)
    blocked = nx.restricted_view(ARMOR_GROUND, passes, [])
    assert nx.shortest_path_length(blocked, road[0], road[-1]) >= 8
