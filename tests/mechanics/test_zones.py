from hexwar.grid import Grid, Numbering
from hexwar.mechanics import zone_of_control

GRID = Grid.rectangle(Numbering(), "0101", "0606")


def test_each_group_sees_over_its_own_hexsides():
    short_sighted = GRID.crossings - GRID.across([("0101", "0102"), ("0606", "0605")])
    groups = (GRID.set(["0101"]), short_sighted), (GRID.set(["0606"]), GRID.crossings)
    assert zone_of_control(GRID, *groups) == {"0201", "0202", "0605", "0505", "0506"}
