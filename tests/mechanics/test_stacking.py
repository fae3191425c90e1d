import pytest

from hexwar import UnknownName
from hexwar.grid import Grid, Numbering
from hexwar.mechanics import Stacking, StackLimit
from hexwar.pieces import Counter, Unit, Units

POINTS = {"armor": 2, "infantry": 1, "hq": 0}


def stack(kinds, hex="0101"):
    counters = (Counter(id=f"{k}{n}", side="blue", name=k) for n, k in enumerate(kinds.split()))
    return [Unit(id=c.id, side=c.side, counter=c, hex=hex) for c in counters]


def kinds(units):
    return [unit.counter.name for unit in units]


STACKING = Stacking(
    StackLimit("4.1", "points", 3, lambda units: sum(POINTS[kind] for kind in kinds(units))),
    StackLimit("4.2", "headquarters", 1, lambda units: kinds(units).count("hq")),
)


def test_limits_by_points_and_by_class_hold_at_once():
    assert STACKING.refusal(stack("armor infantry hq")) is None
    assert STACKING.refusal(stack("armor armor")) == ("4.1", "4 points in a hex that holds 3")
    assert STACKING.refusal(stack("hq hq")).rule == "4.2"


def test_only_hexes_are_overstacked():
    units = stack("armor armor") + stack("armor", "0102") + stack("armor armor", None)
    assert STACKING.overstacked(units) == ["0101"]


def test_only_a_unit_that_counts_toward_a_broken_limit_is_surplus():
    assert kinds(STACKING.surplus(stack("armor armor hq"))) == ["armor", "armor"]
    assert kinds(STACKING.surplus(stack("armor hq hq"))) == ["hq", "hq"]
    assert STACKING.surplus(stack("armor hq")) == []


def test_any_unit_is_surplus_where_no_one_removal_helps():
    unmixed = Stacking(StackLimit("4.3", "arms", 1, lambda units: len(set(kinds(units)))))
    assert len(unmixed.surplus(stack("armor armor hq hq"))) == 4


def test_a_stack_keeps_the_rosters_order_however_it_came_together():
    first, second = stack("armor hq")
    apart = Units([first.replace(hex="0102"), second])
    together = apart.updated(first)
    assert (together.at("0101"), together.at("0102")) == ((first, second), ())
    assert apart.at("0101") == (second,)
    with pytest.raises(UnknownName, match="did you mean 'armor0'"):
        together["armour0"]


def test_what_is_derived_from_a_side_follows_its_units():
    def hexes(units):
        return [unit.hex for unit in units]

    roster = Units(stack("armor"))
    assert roster.derived("blue", hexes) is roster.derived("blue", hexes)
    assert roster.updated(roster[0].replace(hex="0202")).derived("blue", hexes) == ["0202"]
    assert roster.derived("blue", hexes) == ["0101"]


def test_a_unit_that_changes_sides_is_counted_with_its_new_one():
    armor, infantry = stack("armor infantry")
    roster = Units([armor, infantry])
    assert roster.derived("red", len) == 0
    turncoat = armor.replace(side="red")
    changed = roster.updated(turncoat)
    assert (changed.of("blue"), changed.on_map("red")) == ([infantry], [turncoat])
    assert (changed.derived("blue", len), changed.derived("red", len)) == (1, 1)
    assert roster.of("blue") == [armor, infantry]


def test_a_place_is_full_if_one_more_unit_would_break_any_limit():
    newcomer, *others = stack("hq hq armor armor")
    spread = (
        unit.replace(hex=hex) for unit, hex in zip(others, ("0102", "0103", "0103"), strict=True)
    )
    roster = Units([newcomer, *spread])
    assert STACKING.full(roster, ["0102", "0103", "0104"], newcomer) == {"0102", "0103"}
    assert STACKING.full(roster, ["0102", "0104"], stack("armor")[0]) == set()


def test_a_sides_hexes_follow_its_units():
    grid = Grid.rectangle(Numbering(), "0101", "0103")
    armor, infantry, hq = stack("armor infantry hq")
    first = roster = Units([armor, infantry, hq.replace(side="red")])
    assert roster.occupied("blue", grid) == {"0101"}
    for unit, blue in [
        (armor.replace(hex="0102"), {"0101", "0102"}),  # A friend stays behind.
        (infantry.replace(hex="0103"), {"0102", "0103"}),  # Only an enemy does.
        (armor.replace(hex=None, box="due"), {"0103"}),
        (hq, {"0101", "0103"}),  # It changes sides.
    ]:
        roster = roster.updated(unit)
        assert roster.occupied("blue", grid) == blue
    assert not roster.occupied("red", grid)
    assert first.occupied("blue", grid) == {"0101"}
    assert not first.occupied("blue", Grid(Numbering(), ["0202"]))
