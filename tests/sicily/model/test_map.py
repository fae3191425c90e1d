"""The bundled map: the hexes that the rules name, and how roads, rivers and coasts join up."""

import csv

import networkx as nx
import pytest

from hexwar.board import Board
from hexwar.packs import Pack
from hexwar.packs.maps import read_layout
from hexwar_sicily.model.key import KEY, NUMBERING, OPERATIONS, ROADS

PACK = Pack("hexwar_sicily")
BOARD = Board(NUMBERING, KEY, read_layout(PACK, NUMBERING, KEY))
PLACES = {row["hex"]: row for row in csv.DictReader(PACK.text("places.csv").splitlines())}
MESSINA, REGGIO = "4225", "4226"
# PB5.2.3e
HISTORICAL_COAST_DEFENCE = (
    *("1307", "2332", "1410", "2407", "2511", "1602", "2632", "1620"),
    *("3016", "1823", "3027", "1903", "3227", "1931", "4225"),
)


def hexes(*words):
    return set(BOARD.hexes(*words))


SEA = hexes("sea")
LAND = set(BOARD.land)
CALABRIA = hexes("calabria")
SICILY = LAND - CALABRIA
COAST = {hex for hex in LAND if SEA.intersection(BOARD.neighbours(hex))}


def network(*features):
    return nx.Graph(BOARD.hexsides(*features))


def targets(operation):
    arrows = network("landing")
    return {target for hex in hexes(operation) for target in arrows[hex]}


def in_gela_area(hex):
    return int(hex[:2]) < 23 and 20 < int(hex[2:]) < 30  # PB5.1.1


@pytest.mark.parametrize(
    ("hex", "name"),
    [
        ("2407", "Palermo"),
        ("1602", "Trapani"),
        ("1823", "Gela"),
        ("2224", "Caltagirone"),
        ("2632", "Siracusa"),
        ("3027", "Catania"),
        (MESSINA, "Messina"),
        (REGGIO, "Reggio Calabria"),
    ],
)
def test_named_places_stand_in_their_printed_hexes(hex, name):
    assert BOARD[hex].name == name
    assert hex in hexes("town", "city") & hexes("objective")


def test_the_ports_that_the_rules_name():
    assert {"2407", "3027", MESSINA, REGGIO} <= hexes("port")
    assert PLACES["2407"]["port_capacity"] == "8"  # the example of 5.5.3


def test_cutting_off_reggio_never_raises_a_capacity():
    capacity = {hex: int(PLACES[hex]["port_capacity"]) for hex in hexes("port")}
    assert capacity[REGGIO] > 4  # 5.5.6b
    assert min(capacity[hex] for hex in hexes("port") & SICILY) >= 2


@pytest.mark.parametrize(
    ("tag", "column"), [("port", "port_capacity"), ("objective", "victory_points")]
)
def test_tags_and_figures_agree(tag, column):
    assert hexes(tag) == {hex for hex, row in PLACES.items() if int(row[column])}


def test_ports_and_coast_defence_sites_are_on_the_coast():
    assert hexes("port", "coast_defence") <= COAST


def test_the_historical_set_up_fits_the_map():
    assert set(HISTORICAL_COAST_DEFENCE) <= hexes("coast_defence") & SICILY
    assert {"1722", "1519"} <= hexes("husky_2")
    assert BOARD.features("1722", "1822") == {"landing"}
    assert "2631" in COAST
    assert {"2024", "2729"} <= SICILY - hexes("city", "alpine")  # drop zones, 11.3.2b


def test_coast_defence_units_have_spare_sites_to_move_to():
    assert len(hexes("coast_defence") & SICILY) >= len(HISTORICAL_COAST_DEFENCE) + 3  # PB5.3.3h


def test_the_gela_area_has_its_three_airfields():
    # PB5.1.6 prints 2035, which is at sea and outside the area; Ponte Olivo takes its place.
    assert set(filter(in_gela_area, hexes("airfield"))) == {"1923", "2025", "1927"}


def test_eight_airfields_can_be_taken_in_sicily_alone():
    assert len(hexes("airfield") & SICILY) >= 8  # 11.4.2, PB4.3


def test_only_the_strait_parts_sicily_from_calabria():
    assert MESSINA in SICILY
    assert REGGIO in CALABRIA
    touching = {(a, b) for a in SICILY for b in BOARD.neighbours(a) if b in CALABRIA}
    assert (MESSINA, REGGIO) in touching
    assert touching == set(BOARD.hexsides("sea"))
    assert all(BOARD.features(*side) == {"sea"} for side in touching)


@pytest.mark.parametrize("region", [SICILY, CALABRIA], ids=["sicily", "calabria"])
def test_land_and_roads_are_each_in_one_piece(region):
    ground = nx.Graph(BOARD.grid.hexsides())
    assert nx.is_connected(ground.subgraph(region))
    assert nx.is_connected(network(*ROADS).subgraph(region))
    assert nx.is_connected(network("main_road").subgraph(region))


def test_every_town_port_and_airfield_is_on_a_road():
    assert hexes("town", "city", "port", "airfield", "objective") <= set(network(*ROADS)) <= LAND


def test_the_north_edge_is_where_the_land_leaves_the_map():
    assert hexes("north_edge") == {hex for hex in LAND if len(BOARD.neighbours(hex)) < 6}
    assert hexes("north_edge") <= CALABRIA


def test_two_separate_roads_lead_from_reggio_to_the_north_edge():
    roads = network(*ROADS)
    roads.add_edges_from((hex, "Italy") for hex in hexes("north_edge"))
    assert nx.node_connectivity(roads, REGGIO, "Italy") == 2  # PB9.0


def test_every_river_runs_unbroken_to_the_sea():
    def ends(a, b):
        shared = set(BOARD.neighbours(a)) & set(BOARD.neighbours(b))
        return [frozenset((a, b, c)) for c in shared]

    rivers = nx.Graph(ends(*side) for side in BOARD.hexsides("river"))
    assert set(network("river")) <= LAND
    assert nx.is_forest(rivers)
    for river in nx.connected_components(rivers):
        assert any(corner & SEA for corner in river)


def test_a_river_line_covers_catania_from_the_south():
    assert BOARD.features("2828", "2927") == {"river", "main_road"}  # PB9.0


def test_each_invasion_hex_has_one_arrow_to_a_coastal_hex_of_its_own():
    arrows = network("landing")
    assert set(arrows) & SEA == hexes(*OPERATIONS)
    assert set(arrows) - SEA <= COAST
    assert all(len(pair) == 2 and pair & SEA for pair in nx.connected_components(arrows))


@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_operation_lands_in_its_own_region(operation):
    assert len(targets(operation)) >= 5
    assert targets(operation) <= (SICILY if operation.startswith("husky") else CALABRIA)
    assert not targets(operation) & hexes("mountain", "alpine")  # armor could not land, 7.3.5


@pytest.mark.parametrize("port", ["2407", "3027"])
def test_the_first_husky_plan_threatens_palermo_and_catania(port):
    assert min(BOARD.grid.distance(port, hex) for hex in targets("husky_1")) <= 2  # PB9.0


def test_buttress_cuts_the_coast_road():
    assert len(targets("buttress") & set(network("main_road"))) >= 3  # PB9.0


def test_the_axis_air_zone():
    zone = hexes("axis_air_zone")  # 11.4.1
    offshore = {near for hex in CALABRIA for near in BOARD.neighbours(hex)} & SEA
    assert CALABRIA | offshore | {"2505", "4324", MESSINA, "2511", "3016"} <= zone
    assert zone & SICILY <= COAST
    assert not zone & (hexes("husky_1", "husky_2") | {"1903", "3027", "3227"})
