import pickle

import pytest

from hexwar import Position, PositionError, Provenance, Sketch, UnknownName, WrongType
from tests.core.toy import Toy

TOY = Toy()
SKETCH = Sketch("0101-0303", {"0202": "hill town"}, {"road": "0101/0102/0103"})


def opened(tmp_path, text):
    (tmp_path / "position.toml").write_text(text)
    return TOY.position(Position.open(tmp_path / "position.toml"))


def test_a_position_survives_toml(tmp_path):
    state = TOY.position(
        scenario="campaign",
        turn=3,
        phase="red movement",
        options={"weather": "wet"},
        markers={"plan": "dig", "losses": {"blue": 2}},
        units={
            "tank": {"at": "0101", "strength": 9, "movement": "7/3"},
            "scout": "reserve",
            "guard": "0303",
            "giant": {"at": "0303", "like": "guard", "size": 2},
        },
        map=SKETCH,
    )
    assert opened(tmp_path, Position.of(state).toml()) == state
    assert pickle.loads(pickle.dumps(state)).board["0202"].terrain == "hill"


def test_a_position_typed_in_toml(tmp_path):
    state = opened(
        tmp_path,
        """
        phase = "blue movement"
        units.tank = 101
        units.foot = { at = "0102", movement = 0.333 }
        map = { area = "0101-0202", hexes = { 0201 = "lake" }, hexsides.river = "0101/0102" }
        """,
    )
    assert state.reach("tank") == {"0102": 2, "0202": 1}
    assert state.units["foot"].counter.movement * 3 == 1


def test_a_changed_counter_is_the_users():
    state = TOY.position(units={"tank": {"at": "0101", "strength": 9}, "foot": "0101"})
    assert [u.counter.provenance for u in state.units] == [Provenance.USER, Provenance.PRINTED]
    assert TOY.counters["tank"].strength == 4


def test_the_order_in_which_units_are_named_does_not_matter():
    one, other = {"tank": "0101", "guard": "0505"}, {"guard": "0505", "tank": "0101"}
    assert TOY.position(units=one) == TOY.position(units=other)


def test_a_sketch_with_no_area_changes_the_games_own_map():
    sketch = Sketch(hexes={"0404": "hill"}, hexsides={"river": "0101/0201", "none": "0101/0201"})
    board = TOY.position(map=sketch).board
    assert board["0404"] == ("hill", set(), "Città")
    assert (board.features("0101", "0201"), board.features("0201", "0301")) == ({"river"}, {"road"})
    assert TOY.board["0404"].terrain == "clear"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn = 3", "raid has turns 1 to 2, not 3"),
        ("turn = 1.5", "'turn' cannot be 1.5"),
        ("turn = true", "'turn' cannot be True"),
        ("game = 'chess'", "a position of chess"),
        ("format = 2", "newer hexwar"),
        ("turn = ", "not valid TOML"),
        ("# nothing", "is empty"),
        ("markers.shown = 'no'", "'shown' cannot be 'no'"),
        ("markers.losses.red = 'many'", "'losses' cannot be"),
        ("units.tank = '0104'", "tank stands in 0104, which is lake"),
        ("units = { tank = '0101', guard = '0101' }", "guard shares 0101 with its enemy tank"),
        ("units.tank.spent = true", "tank has no place"),
        ("map.hexsides.road = '0101/0303'", "0101 and 0303 do not touch"),
        ("map.hexsides.road = '0101 0102'", "write a hexside as two hexes"),
        ("map.hexes.0101 = 'hill lake'", "0101 can have only one terrain"),
    ],
)
def test_a_wrong_position_names_the_cause(tmp_path, text, message):
    with pytest.raises(PositionError, match=message):
        opened(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("trun = 1", "turn"),
        ("scenario = 'riad'", "raid"),
        ("phase = 'blue movment'", "blue movement"),
        ("options.opne = true", "open"),
        ("options.weather = 'wett'", "wet"),
        ("markers.paln = 'dig'", "plan"),
        ("units.tnak = '0101'", "tank"),
        ("units.tank = 'reserv'", "reserve"),
        ("units.tank = { at = '0101', strenght = 1 }", "strength"),
        ("map.hexes.0101 = 'hil'", "hill"),
        ("map.hexsides.rivre = '0101/0102'", "river"),
    ],
)
def test_a_misspelling_names_the_nearest_match(tmp_path, text, nearest):
    with pytest.raises(UnknownName) as error:
        opened(tmp_path, text)
    assert error.value.nearest == nearest


def test_what_toml_cannot_hold_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(PositionError, match="TOML cannot hold"):
        Position(markers={"plan": None}).save(tmp_path / "position.toml")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("keyword", "value", "wanted"),
    [("turn", "2", "a number"), ("map", "0101-0303", "a Sketch"), ("units", ["tank"], "a dict")],
)
def test_a_keyword_of_the_wrong_type_is_named(keyword, value, wanted):
    with pytest.raises(WrongType, match=f"'{keyword}' must be {wanted}"):
        TOY.position(**{keyword: value})


def test_a_path_is_not_taken_for_a_position():
    with pytest.raises(WrongType, match=r"Position\.open"):
        TOY.position("position.toml")
