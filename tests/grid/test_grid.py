from itertools import product
from math import dist, sqrt

import pytest

from hexwar import UnknownName
from hexwar.grid import Axial, Grid, Numbering, Sheet

GRID = Grid.rectangle(Numbering(), "0101", "0606")
ROOT_3 = sqrt(3)


@pytest.mark.parametrize(
    ("top", "first", "shifted", "hex", "neighbours"),
    [
        ("flat", "column", "odd", "2707", "2706 2708 2607 2608 2807 2808"),
        ("flat", "column", "odd", "2807", "2806 2808 2706 2707 2906 2907"),
        ("flat", "column", "even", "2707", "2706 2708 2606 2607 2806 2807"),
        ("flat", "row", "odd", "0827", "0727 0927 0826 0926 0828 0928"),
        ("flat", "row", "even", "0827", "0727 0927 0726 0826 0728 0828"),
        ("pointy", "column", "odd", "2607", "2507 2707 2606 2706 2608 2708"),
        ("pointy", "column", "even", "2607", "2507 2707 2506 2606 2508 2608"),
        ("pointy", "row", "odd", "0726", "0725 0727 0626 0627 0826 0827"),
        ("pointy", "row", "even", "0726", "0725 0727 0625 0626 0825 0826"),
    ],
)
def test_neighbours_in_each_numbering(top, first, shifted, hex, neighbours):
    grid = Grid.rectangle(Numbering(top, first, shifted), "0101", "3030")
    assert set(grid.neighbours(hex)) == set(neighbours.split())


@pytest.mark.parametrize(
    ("numbering", "hex", "offset"),
    [
        (Numbering(), "0302", (1.5, ROOT_3 / 2)),
        (Numbering(), "0203", (0, ROOT_3)),
        (Numbering(shifted="even"), "0302", (1.5, -ROOT_3 / 2)),
        (Numbering(first="row"), "0302", (0, ROOT_3)),
        (Numbering(columns_run="left"), "0302", (-1.5, ROOT_3 / 2)),
        (Numbering(rows_run="up"), "0302", (1.5, -ROOT_3 / 2)),
        (Numbering("pointy"), "0302", (ROOT_3, 0)),
        (Numbering("pointy"), "0203", (ROOT_3 / 2, 1.5)),
        (Numbering("pointy", "row", "even", "left", "up"), "0302", (ROOT_3 / 2, -1.5)),
    ],
)
def test_where_a_hex_lies_on_the_page_from_0202(numbering, hex, offset):
    (x0, y0), (x, y) = (numbering.centre(numbering.parse(number)) for number in ("0202", hex))
    assert (x - x0, y - y0) == pytest.approx(offset)


@pytest.mark.parametrize(
    "choices",
    list(
        product(
            ("flat", "pointy"),
            ("column", "row"),
            ("odd", "even"),
            ("right", "left"),
            ("down", "up"),
        )
    ),
    ids="-".join,
)
def test_every_numbering_reads_its_own_numbers_and_draws_regular_hexes(choices):
    numbering = Numbering(*choices)
    for number in ("0000", "0102", "0201", "9998"):
        assert numbering.format(numbering.parse(number)) == number
    hex = numbering.parse("0304")
    corners = numbering.corners(hex, 10)
    for direction, neighbour in enumerate(hex.neighbours()):
        for corner in (corners[direction - 1], corners[direction]):
            assert dist(corner, numbering.centre(hex, 10)) == pytest.approx(10)
            assert dist(corner, numbering.centre(neighbour, 10)) == pytest.approx(10)


def test_two_sheets_join_and_their_overlap_has_two_numbers():
    # Column 1 of the east sheet is column 5 of the west.
    grid = Grid.rectangle(Numbering(sheets=(Sheet("W"), Sheet("E", columns=4))), "W0101", "E0303")
    assert set(grid.neighbours("W0402")) == {"W0401", "W0403", "W0301", "W0302", "E0101", "E0102"}
    assert (grid.resolve("W0502"), grid.resolve("e 102")) == ("E0102", "E0102")
    assert grid.distance("W0101", "E0301") == 6
    with pytest.raises(UnknownName):
        grid.resolve("0102")


def test_numbers_of_three_digits():
    numbering = Numbering(digits=3)
    assert numbering.column_and_row(numbering.parse("120007")) == (120, 7)
    assert numbering.tidy(1002) == "001002"


def test_a_misspelt_numbering_is_refused():
    with pytest.raises(UnknownName, match="did you mean 'flat'"):
        Numbering(top="Flat")


@pytest.mark.parametrize(
    "typed", ["0102", "102", 102, " 0102 ", "102.0", "\uff10\uff11\uff10\uff12"]
)
def test_a_hex_is_found_however_it_is_typed(typed):
    assert GRID.resolve(typed) == "0102"


@pytest.mark.parametrize("typed", ["0707", "", "01.02", "-101", "010101", "A0101"])
def test_other_numbers_are_unknown(typed):
    with pytest.raises(UnknownName, match="unknown hex"):
        GRID.resolve(typed)


@pytest.mark.parametrize(("hex", "steps"), [("0101", 0), ("0106", 5), ("0604", 5), ("0606", 7)])
def test_distance_from_the_corner(hex, steps):
    assert GRID.distance("0101", hex) == GRID.distance(hex, "0101") == steps


def test_a_ring_goes_round_in_order_and_stops_at_the_edge():
    assert GRID.ring("0303", 1) == ("0404", "0304", "0204", "0203", "0302", "0403")
    assert set(GRID.ring("0101", 2)) == {"0103", "0203", "0302", "0301"}
    assert [len(Axial(0, 0).ring(radius)) for radius in range(4)] == [1, 6, 12, 18]
    assert len(GRID.within("0303", 2)) == 19


def test_a_line_is_the_same_from_either_end():
    assert GRID.line("0101", "0403") == ("0101", "0202", "0302", "0403")
    assert GRID.line("0102", "0502") == GRID.line("0502", "0102")[::-1]
    assert len(GRID.line("0102", "0502")) == 5


def test_hexsides_and_directions():
    block = Grid.rectangle(Numbering(), "0101", "0202")
    pairs = "0101/0102 0101/0201 0101/0202 0102/0202 0201/0202"
    assert sorted(map("/".join, block.hexsides())) == pairs.split()
    assert (GRID.direction("0303", "0304"), GRID.direction("0304", "0303")) == (1, 4)
    assert GRID.direction("0106", "0201") is None


def test_hex_sets_act_as_sets_and_iterate_in_map_order():
    some = GRID.set(["0303", "0101", "a box", None])
    assert list(some) == ["0101", "0303"]
    assert some | {"0202"} == {"0101", "0202", "0303"}
    assert (some & {"0303"}, some - {"0303"}, len(~some)) == ({"0303"}, {"0101"}, 34)


def test_shifting_a_set_never_wraps_round_the_map():
    for hex in GRID.hexes:
        alone = GRID.set([hex])
        assert alone.adjacent() == GRID.crossings.leading_to(alone) == set(GRID.neighbours(hex))


def test_a_radius_is_measured_over_holes():
    assert Grid(Numbering(), ["0101", "0103", "0104"]).set(["0101"]).within(2) == {"0101", "0103"}


def test_crossings_have_a_direction():
    stream = GRID.steps([("0101", "0102"), ("0102", "0202"), ("0202", "0203")])
    assert ("0101", "0102") in stream
    assert ("0102", "0101") not in stream
    assert stream.draining_to(GRID.set(["0202"])) == {"0101", "0102", "0202"}
    with pytest.raises(ValueError, match="do not touch"):
        GRID.across([("0101", "0303")])
