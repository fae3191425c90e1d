"""What the game tells bots."""

import pytest

from hexwar.engine import Action
from hexwar.testing import play
from tests.noretreat.positions import GAME, SICILY, italy


def merit(state, action):
    return GAME.advice.merit(state, Action.parse(action))


def test_the_two_divisions_nearest_rome_stay_beside_it():
    state = italy("german movement", {"GE-65": "2540", "GE-94": "2541", "GE-44": "2637"})
    assert merit(play(state, "select GE-65"), "move 2641") is None
    assert merit(play(state, "select GE-65"), "move 2637") < 0


def test_a_third_division_makes_for_cassino():
    state = italy("german movement", {"GE-65": "2540", "GE-94": "2541", "GE-44": "2845"})
    state = play(state, "select GE-44")
    assert merit(state, "move 2947") > merit(state, "move 2846") > 0


@pytest.mark.parametrize(("taken", "advised"), [(["2852"], False), (["2852", "3853"], True)])
def test_no_landing_near_rome_before_naples_and_foggia_have_fallen(taken, advised):
    state = italy("allied deployment", {"US-3": "reserve"}, week=1, allied_control=SICILY + taken)
    assert (merit(state, "invade central") > 0) == advised


@pytest.mark.rule("PB4.A")
def test_the_road_beyond_maltas_line_is_a_goal_in_husky_but_scores_nothing():
    state = GAME.start("husky")
    assert (set(state.objectives("allied")) - set(SICILY), state.map_points) == ({"2371"}, 6)
