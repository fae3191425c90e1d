"""The small things that the core does for every plugin."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from attrs import evolve, frozen

from hexwar import PackError, PositionError, UnknownName
from hexwar.board import Badge
from hexwar.engine import Advice, Chance, CheckStacks, Decision, verbs
from hexwar.errors import unknown_names
from hexwar.packs import cells
from hexwar.pieces import ELIMINATED, ids, names
from hexwar.testing import play
from hexwar.values import several
from tests.core.toy import Toy
from tests.core.toy.series import SeriesToy
from tests.core.toy.state import ToyCounter, ToyState

TOY = Toy()


def position(game=TOY, **units):
    return game.position(phase="blue movement", units=units)


@frozen(kw_only=True)
class StrictCounter(ToyCounter):
    def fault(self):
        return "" if self.strength > 0 else "a unit has some strength"


class Strict(Toy):
    counter_type = StrictCounter

    def checked_counter(self, row):
        return evolve(row, name=row.name.upper())


def test_a_counters_own_check_holds_for_packs_and_for_positions():
    assert Strict().counters["tank"].name == "1ST TANK"
    units = TOY.pack.text("units.csv").replace("Tank,4", "Tank,0")
    with pytest.raises(PackError, match=r"units.csv.*row 2.*some strength"):
        Strict(TOY.pack.with_files({"units.csv": units}))
    with pytest.raises(PositionError, match="tank: a unit has some strength"):
        position(Strict(), tank={"at": "0101", "strength": 0})


def test_each_stranger_is_named_with_its_nearest_match():
    side, hex = unknown_names(("side", ["red", "bleu"], TOY.sides), ("hex", ["0909"], ["0101"]))
    assert ("bleu" in side, "blue" in side, "0909" in hex) == (True, True, True)
    assert TOY.checked_side("red") == "red"
    with pytest.raises(UnknownName, match="blue"):
        TOY.checked_side("bleu")


def test_cells_of_words_and_counts():
    assert (cells.among("AE", "DR")("dr"), cells.count("2.0"), cells.count("0")) == ("DR", 2, 0)
    with pytest.raises(ValueError, match="result"):
        cells.among("AE", "DR")("EX")
    with pytest.raises(ValueError, match="0 or more"):
        cells.count("-1")


def test_a_chart_of_numbers():
    def cost(text):
        return {"DE": 3, "DR": Fraction(1, 2)}.get(text, 0)

    chart = TOY.pack.chart("crt.csv", cost)
    assert (chart.number(6, "2:1"), chart.number(6, "1:1")) == (3, Fraction(1, 2))


def test_a_blind_draw_weighs_things_that_are_alike():
    assert Chance.evenly([1, 2]) == {"1": Fraction(1, 2), "2": Fraction(1, 2)}
    assert Chance.evenly("aba") == {"a": Fraction(2, 3), "b": Fraction(1, 3)}


@frozen
class Ask(Decision):
    rule, prompt = "1", "choose"
    side: str = ""

    def offers(self, state):
        yield verbs.PASS.alone()


def test_a_decision_is_the_phasing_sides_unless_it_names_one():
    state = position(tank="0101")
    assert (state.push(Ask()).player, state.push(Ask("red")).player) == ("blue", "red")


def test_a_side_sheds_its_surplus_until_the_stack_is_legal():
    state = position(tank="0101", foot="0101", scout="0201", guard="0505")
    assert state.push(CheckStacks("2.7")).settled() == state
    state = state.put("0101", "scout").replace(side="red").push(CheckStacks("2.7", "blue"))
    state = state.settled()
    assert (state.player, len(state.actions())) == ("blue", 3)
    state = play(state, "eliminate scout")
    assert (state.events[0].rule, ids(state.units.at("0101"))) == ("2.7", ("tank", "foot"))


def test_room_counts_the_friends_who_are_there_and_those_who_come_once():
    state = position(tank="0101", foot="0101", scout="0201")
    assert state.no_room("0101", state.unit("foot")) is None
    assert state.no_room("0101", state.unit("scout")).rule == "2.7"
    assert state.no_room("0201", *state.party(["tank", "foot"])).rule == "2.7"


def test_a_unit_leaves_play_with_its_lasting_fields_only():
    state = position(SeriesToy(), tank="0101", foot="0102")
    state = state.update("tank", "foot", moved=True, identity="green")
    state = state.remove("tank", "reserve").eliminate("foot", "3", "it is lost")
    assert [(unit.place, unit.moved, unit.identity) for unit in state.party(["tank", "foot"])] == [
        ("reserve", False, "green"),
        (ELIMINATED, False, "green"),
    ]


def test_one_needs_no_list():
    state = position(tank="0101", foot="0102")
    tank = state.unit("tank")
    assert state.party("tank") == state.party(tank) == state.party([tank, "tank"]) == [tank]
    assert names(state.party(iter(["foot", tank]))) == "foot, tank"
    assert several("air") == several(["air"]) == ("air",)


@frozen(slots=False, kw_only=True)
class Supplied(ToyState):
    def supply(self, side):
        return {"0101"}


class SuppliedToy(Toy):
    state_type = Supplied


def test_a_unit_is_in_supply_where_its_side_is_or_off_the_map():
    state = position(SuppliedToy(), tank="0101", foot="0102", scout="reserve")
    assert [state.in_supply(unit) for unit in ("tank", "foot", "scout")] == [True, False, True]


def test_bots_hold_what_is_controlled_in_a_game_that_has_control():
    assert Advice().held(position(tank="0101"), "blue") is None
    assert Advice().held(SimpleNamespace(controlled=lambda side: {"0404"}), "blue") == {"0404"}


def test_the_usual_badges_come_in_the_order_asked_for():
    badges = Badge.usual("port", "town")
    assert [(tag, badge.shape) for tag, badge in badges.items()] == [
        ("port", "anchor"),
        ("town", "dot"),
    ]
