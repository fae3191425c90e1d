import pytest

from hexwar.grid import Grid, Numbering
from hexwar.mechanics import Bond, find_bonds

GRID = Grid.rectangle(Numbering(), "0101", "0606")


def bonds(anchors, enemies="", **keywords):
    return find_bonds(GRID.set(anchors.split()), GRID.set(enemies.split()), **keywords)


@pytest.mark.parametrize(
    ("anchors", "between"), [("0302 0304", "0303"), ("0203 0404", "0303"), ("0204 0403", "0303")]
)
def test_a_hex_bond_runs_straight_through_one_hex(anchors, between):
    found = bonds(anchors)
    assert (found.hexes, list(found.crossings)) == ({between}, [])
    assert bonds(anchors, enemies=between).each == ()


def test_a_hexside_bond_closes_the_side_between_two_hexes():
    found = bonds("0203 0403")
    assert not found.hexes
    assert set(found.crossings) == {("0302", "0303"), ("0303", "0302")}


def test_a_hexside_bond_is_broken_only_from_both_sides():
    assert len(bonds("0203 0403", enemies="0302").each) == 1
    assert bonds("0203 0403", enemies="0302 0303").each == ()


@pytest.mark.parametrize("anchors", ["0302 0303", "0302 0305", "0201 0401"])
def test_no_bond_joins_hexes_that_touch_or_lie_far_apart_or_along_the_edge(anchors):
    assert bonds(anchors).each == ()


def test_bonds_can_be_rejected_and_others_added():
    to_the_edge = Bond(("0302", "north"), ("0301",))
    found = bonds("0302 0304", holds=lambda b: "0303" not in b.between, further=[to_the_edge])
    assert (found.each, found.hexes) == ((to_the_edge,), {"0301"})
