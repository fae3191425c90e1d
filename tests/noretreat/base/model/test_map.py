import pytest

from tests.noretreat.positions import GAME

BOARD = GAME.board


def named(hexes):
    return {BOARD[hex].name for hex in hexes}


def test_rome_is_three_touching_hexes_of_the_central_map():
    rome = BOARD.hexes("rome") & BOARD.hexes("central")
    assert [BOARD.grid.distance(a, b) for a in rome for b in rome if a < b] == [1, 1, 1]


def test_the_northern_map_has_eight_towns_with_ravenna_among_them():
    towns = named(BOARD.hexes("town", "city") & BOARD.hexes("north"))
    assert (len(towns), "Ravenna" in towns) == (8, True)


def test_anzio_is_a_port_of_the_central_map():
    assert "Anzio" in named(BOARD.hexes("port") & BOARD.hexes("central"))


def test_each_land_hex_lies_on_one_sheet():
    sheets = [BOARD.hexes(sheet) for sheet in ("sicily", "south", "central", "north")]
    assert sum(map(len, sheets)) == len(BOARD.land)


def test_roads_join_every_town_to_the_north_edge():
    net = BOARD.crossings("road").draining_to(BOARD.hexes("north_edge"))
    assert not BOARD.hexes("town", "city") - net


def test_no_beach_of_sicily_is_within_a_move_of_messina():
    beaches = BOARD.hexes("beach") & BOARD.hexes("island")
    assert min(BOARD.grid.distance(beach, "2271") for beach in beaches) > 6


def test_only_the_strait_joins_sicily_to_the_mainland():
    island = BOARD.hexes("island")
    crossings = BOARD.grid.crossings.out_of(island).into(BOARD.land - island)
    assert crossings
    assert not crossings - BOARD.crossings("strait")


@pytest.mark.parametrize("sheet", ["sicily", "south", "central", "north"])
def test_each_sheet_has_beaches(sheet):
    assert BOARD.hexes("beach") & BOARD.hexes(sheet)
