"""The bundled map against the hexes that the rules name, and its roads and rivers as networks."""

import csv
from importlib.resources import files

import networkx as nx
import pytest

from hexwar.board import Board
from hexwar.packs import Pack
from hexwar.packs.maps import read_layout
from hexwar_june6.model.map_key import KEY, NUMBERING

ROADS = ("primary_road", "secondary_road")
RIVERS = ("major_river", "minor_river")
SET_UPS = {
    "invasion": """
        E1508 E1538 E1608 E1737 E1738 E1739 E1740 E1836 E1837 E1838 E1839 E1840 E1936 E1937
        E1938 E2136 E2138 E2340 E2425 E2441 E2444 E2520 E2524 E2617 E2729 E2733 E2818 E2828
        E2915 E2918 E2919 E2922 E3111 E3117 W1116 W1610 W2212 W2626 W2718 W3127 W3313 W3318
        W3419 W3426 W3725 W4021 W4118 W4218 W4224 W4303 W4304 W4717 W4907 W4910 W4911 W5011
        W5012 W5014 W5109 W5113 W5115 W5120 W5211 W5303
    """,
    "cherbourg": """
        W3309 W3310 W3510 W3606 W3610 W3616 W3709 W3716 W3805 W3808 W3817 W3822 W3915 W3920
        W3921 W4009 W4016 W4021 W4024 W4104 W4117 W4118 W4222 W4224 W4314 W4320 W4418 W4624
        W4709 W4711 W4808 W4911 W4915 W5012 W5014 W5109 W5111 W5115 W5211
    """,
    "st-lo": """
        E1011 E1012 E1309 E1313 E1314 E1319 E1409 E1415 E1608 E1612 E2012 E2017 E2020 E2114
        E2210 E2211 E2213 E2218 E2222 E2320 E2411 E2416 E2418 E2511 E2513 E2516 E2517 E2520
    """,
    "epsom-caen": """
        E1031 E1328 E1331 E1434 E1435 E1534 E1629 E1631 E1633 E1634 E1638 E1639 E1731 E1736
        E1737 E1828 E1829 E1834 E1837 E1838 E1839 E1929 E1930 E1931 E1932 E2028 E2029 E2031
        E2033 E2035 E2135 E2137 E2138 E2234 E2240 E2334 E2336 E2337 E2338 E2435 E2436 E2438
        E2439 E2030
    """,
}
DROP_ZONES = "W3523 W3521 W3321 W3026 W3525 W3226 E2243 E1941 W3423 W3326 E2041"


@pytest.fixture(scope="module")
def board():
    return Board(NUMBERING, KEY, read_layout(Pack("hexwar_june6"), NUMBERING, KEY))


@pytest.fixture(scope="module")
def land(board):
    return set(board.layout.hexes) - set(board.hexes("sea"))


@pytest.fixture(scope="module")
def places():
    text = (files("hexwar_june6") / "data" / "places.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def hexes_with(places, column, *values):
    return {row["hex"] for row in places if row[column] in values}


def named(board, name):
    return {hex for hex, ground in board.layout.hexes.items() if ground.name == name}


def distance(board, hex, others):
    return min(board.grid.distance(hex, other) for other in others)


def overland(board, land, *barriers):
    graph = nx.Graph(side for side in board.grid.hexsides() if land.issuperset(side))
    graph.remove_edges_from(board.hexsides(*barriers))
    return graph


@pytest.mark.parametrize("scenario", SET_UPS)
def test_any_unit_may_stand_on_a_set_up_hex(board, scenario):
    for hex in SET_UPS[scenario].split():
        assert board.resolve(hex) == hex
        assert board[hex].terrain not in ("sea", "marsh"), hex


def test_the_sheets_are_joined(board):
    assert board.resolve("W2832") == "E2810"
    assert "E2608" in board.neighbours("W2629")


@pytest.mark.parametrize(
    ("name", "hexes"),
    [
        ("Cherbourg", "W4910 W4911 W5011 W5111"),
        ("Caen", "E1737 E1738 E1838"),
        ("Coutances", "W1116"),
        ("Arromanches", "E2828"),
        ("Ouistreham", "E2441"),
        ("Grandcamp", "E3111"),
        ("Port-en-Bessin", "E2922"),
        ("Carpiquet", "E1834"),
    ],
)
def test_places_stand_where_the_playbook_puts_them(board, name, hexes):
    assert set(hexes.split()) <= named(board, name)


def test_drop_zones_are_open_inland_ground(board):
    for hex in DROP_ZONES.split():
        assert board[hex].terrain in ("clear", "bocage"), hex
        assert not board[hex].tags & {"village", "coastal"}, hex


def test_drop_zones_are_in_range_of_their_beaches(board, places):
    utah, sword = (hexes_with(places, "beach", name) for name in ("utah", "sword"))
    for hex in ("W3523", "W3521", "W3321"):
        assert "north_of_douve" in board[hex].tags
        assert distance(board, hex, utah) <= 10
    assert all(distance(board, hex, utah) <= 8 for hex in ("W3026", "W3525", "W3226"))
    assert all(distance(board, hex, sword) <= 8 for hex in ("E2243", "E1941"))
    assert not named(board, "Carentan") & set(board.hexes("north_of_douve"))


@pytest.mark.parametrize(
    ("beach", "hexes"),
    [("utah", "W3327 W3527"), ("omaha", "E2917 E2920"), ("juno", "E2734"), ("sword", "E2440")],
)
def test_beach_delay_points_stand_just_inland(board, land, places, beach, hexes):
    for hex in hexes.split():
        assert hex in land
        assert "coastal" not in board[hex].tags
        assert distance(board, hex, hexes_with(places, "beach", beach)) <= 3


def test_the_other_delay_points_stand_in_cities(board):
    assert {"W3424", "W2726", "W2627", "E2810"} <= set(board.hexes("city"))


def test_strongpoint_counters_stand_near_the_beaches(board):
    for hex in ("E2729", "E2441", "E2340", "E3117", "E2919", "E2818"):
        assert 1 <= distance(board, hex, board.hexes("beach")) <= 3
    assert "east_of_orne" in board["E2444"].tags


def test_cherbourgs_garrison_starts_in_the_city_or_its_forts(board):
    city = named(board, "Cherbourg")
    garrison = "W5115 W5113 W5109 W4907 W5211 W5014 W5012 W4711 W4709 W4915 W4808"
    forts = set(garrison.split()) - city
    assert forts
    for hex in forts:
        assert "strongpoint" in board[hex].tags
        assert distance(board, hex, city) <= 3


def test_beaches(board, places):
    five = hexes_with(places, "beach", "utah", "omaha", "gold", "juno", "sword")
    assert five == set(board.hexes("beach"))
    assert hexes_with(places, "beach", "sword") == {"E2640", "E2540"}
    assert hexes_with(places, "beach", "flamanville") == {"W3901", "W4001", "W4101", "W4201"}
    assert hexes_with(places, "beach", "vauville") == {"W4901", "W5001", "W5101", "W5201"}
    assert all("coastal" in board[row["hex"]].tags for row in places if row["beach"])


def test_coastal_hexes_are_those_that_touch_the_sea(board, land):
    shore = {hex for hex in land if not land.issuperset(board.neighbours(hex))}
    assert shore == set(board.hexes("coastal"))


def test_entry_areas(board, places):
    sizes = {area: len(hexes_with(places, "entry_area", area)) for area in "ABCDEF"}
    assert sizes == {"A": 2, "B": 1, "C": 1, "D": 1, "E": 2, "F": 1}
    assert hexes_with(places, "entry_area", *sizes) == set(board.hexes("entry"))
    assert hexes_with(places, "entry_area", "E") == {"E1011", "E1012"}
    assert hexes_with(places, "entry_area", "F") == {"W1016"}
    assert board["W1016"].terrain == "woods"


def test_ships_reach_what_the_rules_say(board, places):
    """18.13 counts both ends of its eight hexes. By 18.23 ships reach area A but not B."""

    def in_range(hex):
        return distance(board, hex, board.hexes("coastal")) <= 7

    assert "coastal" in board["E2540"].tags
    assert in_range("E1837")
    assert not in_range("E1736")
    assert all(map(in_range, hexes_with(places, "entry_area", "A")))
    assert not any(map(in_range, hexes_with(places, "entry_area", "B")))


def test_the_orne_closes_one_side_of_the_encirclement_example(board):
    """12.53: of the hexes around E1940, only E2040 is out of reach."""
    closed = [h for h in board.neighbours("E1940") if "major_river" in board.features("E1940", h)]
    assert closed == ["E2040"]
    assert "bridge" not in board.features("E1940", "E2040")


def test_the_hexsides_of_the_attack_from_juno(board):
    assert board.features("E2833", "E2733") == {"minor_river"}
    assert board.features("E2834", "E2733") == {"marsh"}


def test_the_only_bluffs_are_at_omaha(board):
    beach = set(board.hexes("beach"))
    assert {h for side in board.hexsides("bluff") for h in side} & beach == {"E3118", "E3019"}
    assert all({"E3118", "E3019"} & set(side) for side in board.hexsides("bluff"))


def test_the_orne_runs_unbroken_through_caen(board, land):
    east = nx.node_connected_component(overland(board, land, "major_river"), "E1639")
    assert east == set(board.hexes("east_of_orne"))
    assert named(board, "Caen") & east == {"E1738"}
    assert not {"E2340", "E2240", "E2139", "E2039"} & east


def test_the_vire_runs_unbroken_west_of_st_lo(board, land):
    west = nx.node_connected_component(overland(board, land, "major_river"), "W1116")
    assert named(board, "Carentan") <= west
    assert not (named(board, "St-Lo") | named(board, "Isigny")) & west


def test_the_odon_lies_between_the_british_and_its_south_bank(board, land):
    bank = set(board.hexes("south_of_odon"))
    south = nx.node_connected_component(overland(board, land, *RIVERS), "E1031")
    assert bank <= south
    assert {"E1433", "E1534"} <= bank
    assert not {"E1631", "E1633", "E1930"} & south


def test_bridges_stand_where_roads_cross_rivers(board):
    crossings = set(board.hexsides(*ROADS)) & set(board.hexsides(*RIVERS))
    assert crossings == set(board.hexsides("bridge"))


def test_one_road_net_joins_every_town_beach_and_entry(board, land):
    roads = nx.Graph(board.hexsides(*ROADS))
    assert nx.is_connected(roads)
    assert set(board.hexes("city", "village", "beach", "entry")) <= set(roads) <= land
    assert not set(board.hexsides(*ROADS)) & set(board.hexsides("bluff", "cliff", "sea"))


def test_german_supply_comes_by_primary_road_from_the_south_and_east(board):
    primary = nx.Graph(board.hexsides("primary_road"))
    edge = {hex for hex in primary if hex[1:3] == "10" or hex.endswith("46")}
    assert edge == set(board.hexes("german_supply"))
    assert set(board.hexes("entry")) <= edge


def test_all_land_is_within_two_hexes_of_a_road(board, land):
    """So no unit is isolated by the ground alone (5.31)."""
    graph = overland(board, land, "major_river")
    graph.add_edges_from(board.hexsides("bridge"))
    roads = {hex for side in board.hexsides(*ROADS) for hex in side}
    assert set(nx.multi_source_dijkstra_path_length(graph, roads, cutoff=2)) == land
