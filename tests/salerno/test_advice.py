"""What the game tells bots."""

from hexwar import Action
from tests.salerno.positions import GAME, field


def merit(state, action):
    return GAME.advice.merit(state, Action.parse(action))


def test_a_gun_moves_only_to_troops_that_are_out_of_the_line():
    units = {"GE-16Art": "0303", "GE-I64": "0304", "GE-II64": "0505", "US-143": "0506"}
    state = field("german movement", units).apply("select GE-16Art")
    assert [merit(state, f"move {hex}") for hex in ("0304", "0302", "0505")] == [None, -1, -1]


def test_an_escorted_gun_stays_while_an_enemy_is_within_its_four_hexes():
    def selecting(escort, enemy):
        units = {"GE-16Art": "0303", "GE-I64": escort, "US-143": enemy}
        return merit(field("german movement", units), "select GE-16Art")

    assert selecting(escort="0303", enemy="0307") == -1
    assert selecting(escort="0303", enemy="0308") is None
    assert selecting(escort="0101", enemy="0307") is None


def test_troops_go_where_the_bot_pleases():
    state = field("german movement", {"GE-I64": "0303", "US-143": "0305"})
    assert merit(state, "select GE-I64") is None
    assert merit(state.apply("select GE-I64"), "move 0302") is None
