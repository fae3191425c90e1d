"""A position is held to the names and ranges that a game's markers and units declare."""

import pytest

import hexwar
from hexwar.engine.audit import audit


@pytest.mark.parametrize(
    ("game", "markers", "told"),
    [
        ("salerno", {"weather": ""}, "unknown weather box ''"),
        ("salerno", {"supply_points": {"allied": 20}}, "supply_points: expected 0 to 19, not 20"),
        ("salerno", {"overruns": [{"hex": "2816", "units": ["GE-I79"]}]}, "unknown unit 'GE-I79'"),
        ("kasserine", {"strongpoints": {"5324": "german"}}, "unknown side 'german'"),
        ("kasserine", {"entry_option": "c"}, "unknown entry option 'c'; choose from a, b"),
        ("sicily", {"plans": [{"operation": "torch", "turn": 6}]}, "unknown operation 'torch'"),
        ("sicily", {"naval_points": -1}, "naval_points: expected 0 to 9,999, not -1"),
        ("june6", {"chits": {"german": 7}}, "chits: expected 1 to 6, not 7"),
        ("june6", {"west_beach": "omaha"}, "unknown beach 'omaha'"),
        ("noretreat", {"discards": [99]}, "unknown card '99'"),
        ("noretreat", {"swapped": "british"}, "unknown seat 'british'"),
    ],
)
def test_a_wrong_marker_is_named(game, markers, told):
    with pytest.raises(hexwar.PositionError, match=told):
        hexwar.load(game).position(markers=markers)


def test_a_wrong_field_of_a_unit_names_the_unit():
    game = hexwar.load("june6")
    id = next(iter(game.counters))
    with pytest.raises(hexwar.PositionError, match=f"{id}: disorder: expected 0 to 2, not 3"):
        game.position(units={id: {"at": "due", "disorder": 3}})


def test_a_marker_must_lie_on_the_positions_own_map():
    game, small = hexwar.load("salerno"), hexwar.Sketch("0101-0303")
    assert game.position(map=small, markers={"allied_control": ["0202"]}).allied_control == {"0202"}
    with pytest.raises(hexwar.PositionError, match="unknown hex '2816'"):
        game.position(map=small, markers={"allied_control": ["2816"]})


def test_a_fixed_name_is_read_in_any_letter_case():
    position = hexwar.Position(markers={"weather": "Mud"})
    assert position.unsettled(hexwar.load("sicily")).weather == "mud"


def test_a_row_with_a_name_outside_a_fixed_list_is_one_fault(tmp_path):
    game = hexwar.load("june6")
    (tmp_path / "named.csv").write_text(game.pack.text("named.csv") + "sent_west,\n")
    (fault,) = audit(type(game), tmp_path).faults
    assert (fault.file, fault.column) == ("named.csv", "role")
    assert "unknown role 'sent_west'" in fault.problem
