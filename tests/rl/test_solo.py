"""One seat against bots."""

from functools import partial

import numpy as np
import pytest

from hexwar import Position, UnknownName
from hexwar.analysis import solo_env
from tests.core.toy import Toy

gymnasium = pytest.importorskip("gymnasium")

raid = partial(solo_env, Toy(), "raid", "blue", bots="random")


def play_out(game, seed):
    game.reset(seed=seed)
    rng, rewards, over = np.random.default_rng(seed), [], False
    while not over:
        assert game.table.match.state.player == game.seat
        _, reward, over, _, _ = game.step(rng.choice(np.flatnonzero(game.action_masks())))
        rewards.append(reward)
    return rewards


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_it_passes_gymnasiums_check():
    from gymnasium.utils.env_checker import check_env

    check_env(raid())


def test_the_bot_plays_the_other_seat_and_a_seed_repeats():
    game, records = raid(), []
    for _ in range(2):
        *before, last = play_out(game, 5)
        records.append(game.table.match.record())
    assert records[0] == records[1]
    assert "red" in {play.player for play in records[0].plays}
    assert not any(before)
    assert last == {"blue": 1, "red": -1, None: 0}[records[0].result.winner]


def test_a_masked_action_changes_nothing_and_says_why():
    game = raid()
    seen, _ = game.reset(seed=1)
    after, reward, over, _, info = game.step(game.table.index("select guard"))
    assert (np.array_equal(seen, after), reward, over) == (True, 0, False)
    assert "not yours to move" in info["refused"]


def test_it_runs_in_a_vector_environment():
    games = gymnasium.vector.SyncVectorEnv([raid, raid])
    _, info = games.reset(seed=1)
    rng, ended = np.random.default_rng(1), 0
    for _ in range(100):
        legal = (np.flatnonzero(mask) for mask in info["action_mask"])
        _, _, over, _, info = games.step([rng.choice(each) if len(each) else 0 for each in legal])
        ended += over.sum()
    assert ended >= 2


def test_a_victory_point_is_rewarded_as_it_is_gained():
    position = Position(turn=2, phase="allied movement", units={"US-143": "2707", "GE-129": "3520"})
    game = solo_env("salerno", position, "allied", bots="random", score_reward=0.5)
    state = game.table.match.state
    hex = next(hex for hex in state.reach("US-143") if hex in state.board.objectives)
    rewards = [game.step(game.table.index(a))[1] for a in ("select US-143", f"move {hex}")]
    gained = game.table.match.state.score()["allied"] - state.score()["allied"]
    assert gained > 0
    assert rewards == [0, 0.5 * gained]


def test_an_unknown_seat_is_refused():
    with pytest.raises(UnknownName, match="green"):
        solo_env(Toy(), "raid", "green")
