"""A board as plain data."""

import json
from math import dist, sqrt

import pytest

import hexwar


def at(point):
    return point["x"], point["y"]


@pytest.mark.parametrize("name", hexwar.games())
def test_neighbours_touch_and_every_hex_is_on_the_page(name):
    board = hexwar.load(name).board
    plain = board.to_plain()
    assert json.loads(json.dumps(plain)) == plain
    centres = {hex["hex"]: at(hex) for hex in plain["hexes"]}
    assert set(centres) == set(board.grid.hexes)
    gaps = {round(dist(centres[a], centres[b]), 3) for a, b in board.grid.hexsides()}
    assert gaps == {round(sqrt(3), 3)}
    corners = list(map(at, plain["corners"]))
    assert [dist(corners[n - 1], corners[n]) for n in range(6)] == pytest.approx([1] * 6, abs=1e-3)
    for axis, size in enumerate((plain["width"], plain["height"])):
        spread = [centre[axis] + corner[axis] for centre in centres.values() for corner in corners]
        assert (min(spread), max(spread)) == pytest.approx((0, size), abs=1e-3)


def test_the_ground_and_the_key_are_given():
    plain = hexwar.load("salerno").board.to_plain()
    salerno = next(hex for hex in plain["hexes"] if hex["hex"] == "2707")
    assert salerno["name"] == "Salerno"
    assert "city" in salerno["tags"]
    assert {hex["terrain"] for hex in plain["hexes"]} <= set(plain["key"]["terrain"])
    features = {feature for side in plain["hexsides"] for feature in side["features"]}
    assert features
    assert features <= set(plain["key"]["features"])
    assert "eliminated" in [box["name"] for box in plain["boxes"]]
