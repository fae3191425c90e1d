"""Putting units in place, taking them out of the game, and clearing markers."""

import pytest
from attrs import frozen

from hexwar import WrongType
from hexwar.procedures import PlaceUnit
from hexwar.rules import Refusal
from hexwar.testing import assert_refused, play
from tests.procedures.skirmish import Skirmish

GAME = Skirmish()


@frozen
class Return(PlaceUnit):
    rule = "5.1"
    deed = "returns in {}"

    hexes: tuple[str, ...]

    def places(self, state, unit):
        return self.hexes

    def closed(self, state, unit, place):
        return Refusal("5.2", "the hex is taken") if state.units.at(place) else None

    def beyond(self, state, unit, place):
        return Refusal("5.3", "that is no depot")

    def stranded(self, state, unit):
        return state.log("5.4", f"{unit.id} waits")


def returning(*hexes):
    units = {"tank": "0101", "foot": "0102", "guard": "eliminated", "militia": "0505"}
    return GAME.position(phase="blue movement", units=units).push(Return("guard", hexes)).settled()


def test_the_owner_places_a_unit_in_the_enemys_phase():
    state = returning("0101", "0303", "0304")
    assert state.player == "red"
    assert list(map(str, state.actions())) == ["place 0303", "place 0304"]
    assert_refused(state, "place 0101", rule="5.2")
    assert_refused(state, "place 0404", rule="5.3")
    state = play(state, "place 0304")
    assert state.unit("guard").hex == "0304"
    assert [(e.kind, str(e)) for e in state.events] == [("place", "guard returns in 0304 (5.1)")]


def test_a_unit_with_no_open_place_is_stranded():
    state = returning("0101")
    assert state.unit("guard").box == "eliminated"
    assert [event.text for event in state.events] == ["guard waits"]


def test_a_withdrawn_unit_loses_its_markers():
    state = GAME.position(units={"tank": {"at": "0101", "losses": 1}, "foot": "0102"})
    state = state.withdraw("tank", "6.1")
    assert (state.unit("tank").box, state.unit("tank").losses) == ("withdrawn", 0)
    assert str(state.events[-1]) == "tank is withdrawn (6.1)"


def test_only_the_named_markers_are_cleared():
    units = {"tank": {"at": "0101", "moved": True, "losses": 1}, "foot": "0102", "guard": "0505"}
    state = GAME.position(units=units, markers={"blue_control": ["0404"]})
    cleared = state.unmark("moved")
    assert (cleared.unit("tank").moved, cleared.unit("tank").losses) == (False, 1)
    assert cleared.unit("foot") is state.unit("foot")
    assert state.unmark("moved", "losses").unit("tank").losses == 0
    assert state.reset("blue_control").blue_control == frozenset()


@pytest.mark.parametrize("name", ["movde", "side"])
def test_a_field_without_a_default_cannot_be_cleared(name):
    with pytest.raises(WrongType, match=f"no field {name} with a default"):
        GAME.position(units={"tank": "0101", "foot": "0102"}).unmark(name)
