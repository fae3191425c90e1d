"""The bundled pack holds the printed figures, and its map is sound."""

from collections import Counter

import pytest

from hexwar_salerno.model.places import Place
from tests.salerno.positions import GAME

START = GAME.start("campaign")
BOARD = START.board


def test_the_counter_mix():
    assert Counter(unit.counter.nation for unit in START.units) == {
        "german": 49,
        "us": 39,
        "cw": 32,
    }
    assert sum(GAME.charts.remnants.values()) == 9
    assert sum(unit.counter.eighth_army for unit in START.units) == 8


@pytest.mark.parametrize(
    ("id", "arrives", "faces"),
    [
        ("GE-KGDor", 0, [(4, 4, 6, 2), (2, 2, 6, 1)]),
        ("GE-129", 3, [(6, 9, 5, 3), (4, 6, 5, 2), (1, 3, 5, 1)]),
        ("GE-826", 7, [(2, 1, 5, 1)]),
        ("US-505", 6, [(5, 6, 3, 3), (3, 4, 3, 2), (1, 3, 3, 1)]),
        ("BR-131", 7, [(5, 7, 5, 3), (3, 5, 5, 2)]),
        ("BR-22", 11, [(8, 6, 5, 3), (5, 4, 5, 2), (3, 2, 5, 1)]),
    ],
)
def test_printed_counters(id, arrives, faces):
    counter = START.units[id].counter
    assert (counter.arrives, list(counter.sides[: counter.steps])) == (arrives, faces)


def test_printed_places():
    assert (len(BOARD.objectives), sum(BOARD.objectives.values())) == (15, 17)
    assert (len(BOARD.cities), len(BOARD.beaches), len(BOARD.areas)) == (10, 7, 10)
    capacities = {hex: port.port_capacity for hex, port in BOARD.ports.items()}
    assert capacities == {"2306": 1, "2407": 1, "2418": 1, "2424": 1, "2607": 1, "2707": 3}


def test_printed_tracks():
    turns = [GAME.charts.turn(turn) for turn in range(1, 23)]
    assert [box.benchmark for box in turns[3::3]] == [6, 7, 8, 10, 11, 14, 20]
    assert sum(len(box.german) for box in turns) == 18
    assert sum(len(box.us + box.cw) for box in turns) == 18
    assert [box.german_supply for box in GAME.charts.weather.values()] == [1, 1, 2, 1, 2, 0]


def test_every_printed_place_is_on_land():
    rows = GAME.pack.rows("places.csv", Place)
    assert len(rows) == 58
    assert [row.hex for row in rows if row.hex not in BOARD.land] == []


def test_roads_lead_from_salerno_to_every_entry_area():
    reached = BOARD.grid.set(["2707"])
    while (wider := reached | (BOARD.roads & BOARD.land_steps).leading_from(reached)) != reached:
        reached = wider
    assert BOARD.areas
    assert [area for area in BOARD.areas if reached.isdisjoint(BOARD.boxes[area].touches)] == []


@pytest.mark.parametrize("scenario", ["avalanche", "campaign", "tournament"])
def test_every_set_up_stands_on_land(scenario):
    hexes = [unit.hex for unit in GAME.start(scenario).units if unit.hex]
    assert len(hexes) >= 14
    assert [hex for hex in hexes if hex not in BOARD.land] == []
