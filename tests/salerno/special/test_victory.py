"""Victory points and victory (23.0, S1.2, S2.4)."""

import pytest

import hexwar
from tests.salerno.positions import GAME, theatre


def points(units, **markers):
    return theatre("weather", units, **markers).score()["allied"]


def checked(scenario, turn, objectives, others=()):
    """The victory check, with a port in each of so many one-point objectives."""
    held = [f"{column:02}{row:02}" for column in (1, 2) for row in range(1, 13)][:objectives]
    return GAME.position(
        scenario=scenario,
        map=hexwar.Sketch("0101-1212", dict.fromkeys(held, "port objective")),
        turn=turn,
        phase="victory",
        units={"US-143": "1212", **dict(others)},
        markers={"allied_control": held},
    )


def winner(state):
    return state.result and state.result.winner


@pytest.mark.rule("23.1.1")
def test_an_objective_counts_while_it_is_held_and_in_supply():
    assert points({"US-143": "2707"}) == 2
    assert points({"US-143": "3213"}) == 0
    assert points({"US-143": "3213", "BR-BH21": "2712"}) == 1


@pytest.mark.rule("23.1.2", "23.1.3")
@pytest.mark.parametrize(
    ("lost", "worth"),
    [
        ("US-504", -1),
        ("US-325", -1),
        ("US-2-509", 0),
        ("US-143", 0),
        ("US-36Art", -1),
        ("GE-71NW", 1),
        ("BR-BH21", -1),
    ],
)
def test_some_losses_move_the_score(lost, worth):
    assert points({lost: "eliminated"}) == worth


@pytest.mark.rule("23.1.4")
def test_a_northern_exit_needs_two_units_six_factors_and_a_supply_line():
    beach = {"US-BH531R": "3302"}
    for area, worth in (("N1", 5), ("N2", 4)):
        assert points({**beach, "US-142": area, "US-1Rgr": area}) == worth
    assert points({**beach, "US-143": "N2"}) == 0
    assert points({**beach, "US-504": "N2", "US-1Rgr": "N2"}) == 0
    assert points({"US-142": "N2", "US-1Rgr": "N2"}) == 0


@pytest.mark.rule("23.2")
@pytest.mark.parametrize(
    ("turn", "held", "side"),
    [(3, 0, None), (4, 1, "german"), (4, 2, None), (4, 10, None), (4, 11, "allied")],
)
def test_five_points_from_the_benchmark_ends_the_game(turn, held, side):
    assert winner(checked("campaign", turn, held)) == side


@pytest.mark.rule("S1.2", "23.1.3")
def test_avalanche_takes_eight_points_less_lost_beachheads():
    assert winner(checked("avalanche", 8, 8)) == "allied"
    assert winner(checked("avalanche", 8, 7)) == "german"
    assert winner(checked("avalanche", 8, 8, {"BR-BH21": "eliminated"})) == "german"


@pytest.mark.rule("S2.4", "23.1.3")
def test_the_campaign_takes_twenty_points_whatever_became_of_the_beachheads():
    assert winner(checked("campaign", 22, 20, {"BR-BH21": "eliminated"})) == "allied"
    assert winner(checked("campaign", 22, 19)) == "german"


@pytest.mark.rule("S2.4")
def test_an_isolated_german_objective_counts_at_the_end_of_the_campaign():
    state = checked("campaign", 22, 20, {"GE-I64": "0101"})
    assert (state.score()["allied"], winner(state)) == (19, "allied")
