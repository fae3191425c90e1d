from itertools import pairwise
from math import dist, sqrt

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwar.grid import Axial, Grid, Numbering, Sheet
from hexwar.testing.strategies import grids, hexes, numberings

axials = st.builds(Axial, st.integers(-20, 20), st.integers(-20, 20))
lines = st.integers(1, 98)


@given(axials, axials, axials)
def test_distance_is_a_metric(a, b, c):
    assert a.distance(a) == 0
    assert a.distance(b) == b.distance(a) >= (a != b)
    assert a.distance(c) <= a.distance(b) + b.distance(c)


@given(axials, st.integers(1, 8))
def test_a_ring_goes_once_round(centre, radius):
    ring = centre.ring(radius)
    assert len(set(ring)) == len(ring) == 6 * radius
    assert {centre.distance(hex) for hex in ring} == {radius}
    assert all(b in a.neighbours() for a, b in pairwise((*ring, ring[0])))


@given(axials, axials)
def test_a_line_is_a_shortest_path_that_keeps_straight_from_either_end(a, b):
    line, centre = a.line(b), Numbering().centre
    assert (line[0], line[-1], len(line)) == (a, b, a.distance(b) + 1)
    assert all(there in here.neighbours() for here, there in pairwise(line))
    assert b.line(a) == line[::-1]
    for step, hex in enumerate(line[1:], 1):
        share = step / a.distance(b)
        ideal = [
            start + share * (end - start) for start, end in zip(*map(centre, (a, b)), strict=True)
        ]
        assert dist(centre(hex), ideal) <= 1 + 1e-9


@given(grids(longest=6), st.data())
def test_a_grid_measures_as_its_neighbours_connect(grid, data):
    graph = nx.Graph(grid.hexsides())
    graph.add_nodes_from(grid.hexes)
    origin, radius = data.draw(hexes(grid)), data.draw(st.integers(0, 4))
    steps = nx.single_source_shortest_path_length(graph, origin)
    assert steps == {hex: grid.distance(origin, hex) for hex in grid.hexes}
    assert set(grid.ring(origin, radius)) == {hex for hex in steps if steps[hex] == radius}
    assert set(grid.within(origin, radius)) == {hex for hex in steps if steps[hex] <= radius}
    for hex in grid.hexes:
        there, back = grid.direction(origin, hex), grid.direction(hex, origin)
        assert back == ((there + 3) % 6 if steps[hex] == 1 else None)


@given(grids(longest=6), st.data())
def test_a_line_across_a_map_has_no_gap(grid, data):
    a, b = data.draw(hexes(grid)), data.draw(hexes(grid))
    line = grid.line(a, b)
    assert len(line) == grid.distance(a, b) + 1
    assert all(there in grid.neighbours(here) for here, there in pairwise(line))
    assert grid.line(b, a) == line[::-1]


@given(grids(longest=6), st.data())
def test_hex_sets_behave_as_sets_on_a_map_with_holes(whole, data):
    grid = Grid(whole.numbering, list(whole.hexes - data.draw(st.lists(hexes(whole)))))
    everywhere = set(grid.hexes)
    a, b = (data.draw(st.sets(hexes(whole))) & everywhere for _ in range(2))
    x, y = grid.set(a), grid.set(b)
    assert [set(s) for s in (x | y, x & y, x - y, ~x)] == [a | b, a & b, a - b, everywhere - a]
    assert (len(x), x == y, x <= y) == (len(a), a == b, a <= b)
    assert set(x.adjacent()) == {near for hex in a for near in grid.neighbours(hex)}
    for radius in range(3):
        near = {hex for hex in everywhere if any(grid.distance(hex, o) <= radius for o in a)}
        assert set(x.within(radius)) == near
    steps = {(here, there) for here in a for there in grid.neighbours(here)}
    crossings = grid.crossings.out_of(x)
    assert set(crossings) == steps
    assert set(crossings.into(y)) == {step for step in steps if step[1] in b}
    assert set(crossings.leading_to(y)) == {here for here, there in steps if there in b}


@given(numberings(), axials, st.floats(0.5, 50))
def test_hexes_tile_the_page(numbering, hex, size):
    centre, corners = numbering.centre(hex, size), numbering.corners(hex, size)
    for direction, neighbour in enumerate(hex.neighbours()):
        assert dist(centre, numbering.centre(neighbour, size)) == pytest.approx(sqrt(3) * size)
        assert dist(centre, corners[direction]) == pytest.approx(size)
        facing = numbering.corners(neighbour, size)
        assert dist(corners[direction], facing[(direction + 2) % 6]) < 1e-6
        assert dist(corners[direction - 1], facing[(direction + 3) % 6]) < 1e-6


@given(numberings(), lines, lines)
def test_numbers_run_over_the_page_as_the_numbering_says(numbering, column, row):
    spots = [(column, row), (column + 1, row), (column, row + 1)]
    here, next_column, next_row = (numbering.centre(numbering.axial(*spot)) for spot in spots)
    assert (next_column[0] > here[0]) == (numbering.columns_run == "right")
    assert (next_row[1] > here[1]) == (numbering.rows_run == "down")
    if numbering.top == "flat":
        line, lead = column, (here[1] - next_column[1]) / (next_row[1] - here[1])
    else:
        line, lead = row, (here[0] - next_row[0]) / (next_column[0] - here[0])
    offset = 0.5 if line % 2 == (numbering.shifted == "odd") else -0.5
    assert lead == pytest.approx({"offset": offset, "rising": 0.5, "falling": -0.5}[numbering.axes])


@given(numberings(), lines, lines)
def test_a_number_round_trips(numbering, column, row):
    hex = numbering.axial(column, row)
    number = numbering.format(hex)
    assert numbering.column_and_row(hex) == (column, row)
    for spelling in (number, number.lower(), number.lstrip("0"), f" {number} "):
        assert (numbering.parse(spelling), numbering.tidy(spelling)) == (hex, number)


@given(*[st.integers(1, 40)] * 4)
def test_overlapping_sheets_name_one_hex(columns, rows, column, row):
    numbering = Numbering(sheets=(Sheet("W"), Sheet("E", columns, rows)))
    west, east = f"W{column + columns:02}{row + rows:02}", f"E{column:02}{row:02}"
    assert numbering.format(numbering.parse(west)) == east
    assert Grid(numbering, [east]).resolve(west) == east
