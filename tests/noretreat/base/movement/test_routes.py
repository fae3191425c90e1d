"""A move or a retreat sets off nothing on its way that the player did not choose."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.noretreat.positions import field, italy, targets

LANDING = [{"kind": "landing", "nation": "us", "at": "0502"}]
SHORT_CUT = {"hexes": {"0502": "south"}, "hexsides": {"road": "0501/0502/0503"}}
ASHORE = dict.fromkeys(["US-1", "US-9", "US-45"], "0508")


def column(phase, units, hexes, **rest):
    """A position on a map of one column, 0501 to 0508."""
    return italy(phase, units, map=hexwar.Sketch("0501-0508", hexes), **rest)


def south(first):
    return {f"050{row}": "south" for row in range(first, 9)}


@pytest.mark.rule("R13.6.9")
def test_a_move_goes_round_a_map_where_it_would_alert_the_germans():
    state = field("allied movement", {"US-3": "0501", "GE-65": "due"}, **SHORT_CUT)
    assert (state.reach("US-3")["0503"], "0502" in state.path("US-3", "0503")) == (3, False)
    assert play(state, "select US-3, move 0503").unit("GE-65").place == "due"
    assert play(state, "select US-3, step 0502, step 0503").unit("GE-65").place == "reserve"


@pytest.mark.rule("R26.2.1")
def test_a_fourth_unit_that_crosses_the_mainland_brings_the_armistice_as_its_steps_would():
    units, hexes = {**ASHORE, "US-3": "0501"}, {"0502": "south", "0508": "south"}
    narrow = column("allied movement", units, hexes, alerted=["south"])
    assert play(narrow, "select US-3, move 0503").armistice
    wide = field("allied movement", units, alerted=["south"], **SHORT_CUT | {"hexes": hexes})
    assert not play(wide, "select US-3, move 0503").armistice
    assert play(wide, "select US-3, step 0502").armistice


@pytest.mark.rule("PB3.A")
def test_reach_allows_for_the_italians_who_will_appear():
    units = {"US-3": "0501", "IT-209": {"at": "due", "post": "0506"}}
    state = column("allied movement", units, south(3))
    assert state.reach("US-3") == {"0502": 1, "0503": 2, "0504": 3, "0505": 4}
    assert_refused(state, "select US-3, move 0507", rule="R13.3")
    for way in ("move 0505", "step 0502, step 0503, step 0504, step 0505"):
        moved = play(state, "select US-3", way)
        assert [unit.hex for unit in moved.units] == ["0505", "0506"]


@pytest.mark.rule("PB3.A")
def test_an_italian_who_appears_in_the_next_hex_bars_the_step():
    units = {"US-3": "0502", "IT-209": {"at": "due", "post": "0503"}}
    state = column("allied movement", units, south(3))
    assert set(state.reach("US-3")) == {"0501"}
    state = play(state, "select US-3, step 0503")
    assert ([unit.hex for unit in state.units], targets(state, "step")) == (
        ["0502", "0503"],
        {"0501"},
    )


@pytest.mark.rule("R11.2", "R2.11")
@pytest.mark.parametrize(
    ("hexes", "markers"),
    [({}, {"depots": LANDING}), ({"0502": "airfield"}, {"allied_control": ["0502"]})],
)
def test_a_move_ends_on_an_enemy_marker_or_place(hexes, markers):
    state = column("german movement", {"GE-65": "0501"}, hexes, **markers)
    assert state.reach("GE-65") == {"0502": 1}


@pytest.mark.rule("R14.9")
@pytest.mark.parametrize(
    ("town", "after"), [("0504", ("0503", 1)), ("0505", ("0505", 2)), ("0503", ("0505", 2))]
)
def test_a_retreat_may_end_in_an_enemy_town_but_not_pass_one(town, after):
    units = {"US-3": {"at": "0502", "strength": 6}, "GE-94": "0503"}
    state = column(
        "allied combat", units, {town: "town"}, allied_control=[town], targets={"allied": 1}
    )
    unit = play(state, "attack 0503, roll 4").unit("GE-94")  # 2:1, DR
    assert (unit.hex, unit.steps) == after


@pytest.mark.rule("R16.1")
def test_a_unit_that_was_chosen_but_stayed_may_move_in_the_reserve_phase():
    state = field("allied movement", {"US-3": "0101", "US-45": "0909", "US-36": "0505"}, week=1)
    state = play(state, "select US-3, done, select US-45, move 0910")
    assert [event.text for event in state.events] == ["US-45 moves to 0910"]
    assert_refused(state, "select US-3", rule="R13.1")
    state = play(state, "end")
    assert (state.phase, targets(state, "select")) == ("allied reserve", {"US-3", "US-36"})
