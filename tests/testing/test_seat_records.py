"""A seat's saved record is the same, whatever the other seat has drawn or planned."""

from random import Random

import pytest

import hexwar
from hexwar import Match
from hexwar.engine.history import sees
from hexwar.engine.verbs import END
from hexwar.testing.exploring import eager_action


def opening(state, seat, seed):
    """A game up to the seat's first choice after a secret. Only the secrets follow the seed."""
    match, rng, hidden = Match(state, seed=0, auto_roll=False), Random(seed), False
    while not (hidden and match.state.player == seat):
        actions = match.state.actions()
        if sees(seat, match.state):
            match.apply(actions[-1])
            continue
        hidden = True
        if match.state.chances():  # The last cards are left for the seat itself to draw.
            match.apply(rng.choice(actions[: len(actions) // 2]))
        else:  # A card that is played is no secret, so none is.
            match.apply(END() if END() in actions else eager_action(match.state, rng))
    return match


def files(matches, seat, folder):
    for number, match in enumerate(matches):
        match.save(folder / f"{seat}-{number}.jsonl", seat=seat)
    return {file.read_text("utf-8") for file in folder.glob(f"{seat}-*")}


def test_the_length_of_june_6s_german_plan_is_hidden(tmp_path):
    state = hexwar.load("june6").start("campaign", {"random-events": True})
    matches = [opening(state, "allied", seed) for seed in range(4)]
    assert len({len(match.history) for match in matches}) > 1
    assert len(files(matches, "allied", tmp_path)) == 1


@pytest.mark.parametrize(
    ("game", "scenario", "seat"), [("noretreat", "husky", "german"), ("sicily", "what-if", "axis")]
)
def test_cards_and_face_down_markers_are_hidden(game, scenario, seat, tmp_path):
    matches = [opening(hexwar.load(game).start(scenario), seat, seed) for seed in range(4)]
    assert len(files(matches, None, tmp_path)) > 1
    assert len(files(matches, seat, tmp_path)) == 1
