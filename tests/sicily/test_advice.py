"""What the game tells bots."""

import pytest

from hexwar.engine import Action
from hexwar.testing import play
from tests.sicily.positions import GAME, at, battle, shore, theatre, until


def merit(state, action):
    return GAME.advice.merit(state, Action(*action.split()))


def test_the_goals_are_the_places_the_airfields_the_good_ports_and_the_shore_units():
    crews = {"US-20": at("2632", port=True), "US-531": at("2632", port=True), "BR-3Bch": "2332"}
    state = theatre("allied movement", crews)
    hexes = (
        "2632",
        "2332",
        "1923",
        "1620",
        "3325",
    )  # Siracusa, Avola, Ponte Olivo, Licata, Riposto
    assert [state.objectives("allied").get(hex, 0) for hex in hexes] == [2 + 3 + 3, 3, 1, 1, 0]
    assert [state.objectives("axis").get(hex, 0) for hex in hexes] == [2, 0, 1, 1, 0]


def test_guns_lend_their_support_and_a_fixed_garrison_threatens_nobody():
    state = shore("allied movement", {"US-17FA": "0404", "IT-CD1": "0808"})
    assert GAME.advice.might(state, state.unit("US-17FA")) == (0, 1, 3)
    assert GAME.advice.might(state, state.unit("IT-CD1")) == (0, 2, 0)


def test_the_first_division_lands_at_gela():
    assert merit(until(GAME.start("gela"), "allied transport"), "land US-16") > 0


def test_a_beach_unit_lands_only_for_troops_of_its_own_nation_and_away_from_the_enemy():
    units = dict.fromkeys(("US-7", "US-20", "BR-3Bch"), "invasion") | {"IT-5": "0208"}
    state = shore("allied transport", units, operations=["husky_2"])
    assert merit(state, "land US-20") > 0 > merit(state, "land BR-3Bch")
    state = play(state, "land US-20")
    assert (merit(state, "place 0105"), merit(state, "place 0108")) == (None, -1)


@pytest.mark.parametrize(
    ("others", "wanted"),
    [({}, True), ({"GE-104": "3027"}, False), ({"GE-104": "3027", "US-7": "2632"}, True)],
    ids=["safe", "open to a raid", "guarded"],
)
def test_an_idle_beach_unit_goes_to_a_port_where_it_is_safe(others, wanted):
    state = theatre("engineering", {"US-20": "1824", **others}, allied_control=["2632"])
    assert (merit(state, "relocate US-20") > 0) == wanted


def test_a_commando_does_not_lead_though_it_has_the_best_rating():
    state = battle({"US-7": "0605", "US-14Rngr": "0605", "GE-382": "0606"}, "US-7 US-14Rngr")
    assert merit(state, "lead US-7") > merit(state, "lead US-14Rngr") > 0


@pytest.mark.parametrize(("place", "points"), [("italy", 3), ("2420", 0)])
def test_the_ships_interdict_while_troops_wait_to_cross(place, points):
    state = theatre("allied transport", {"US-7": "1823", "GE-15": place}, naval_points=3)
    assert [n for n in range(4) if merit(state, f"choose {n}") > 0] == [points]
