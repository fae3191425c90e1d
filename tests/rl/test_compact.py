"""The compact environment, starts from a position, rewards by score, and the render modes."""

from functools import partial
from random import Random

import numpy as np
import pytest

import hexwar
from hexwar import Position, UsageError
from hexwar.rl import env
from tests.core.toy import Toy

pettingzoo_test = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")


def play(game, *notation):
    for action in notation:
        game.step(game.index(action))


def test_gela_is_small_and_all_in_the_keys_that_trainers_read():
    game = env("sicily", "gela", compact=True)
    seen = game.observe(game.agent_selection)
    assert seen.keys() == {"observation", "action_mask"}
    assert (seen["observation"].dtype, game.terrain.dtype) == (np.int16, np.int8)
    assert sum(array.nbytes for array in seen.values()) < 50_000
    assert len(game.actions) < 3_000


def test_it_holds_what_the_full_observation_does():
    full, compact = (env("sicily", "gela", compact=c) for c in (False, True))
    for game in (full, compact):
        game.reset(seed=1)
    whole, parts = full.observe("allied"), compact.unpack(compact.observe("allied")["observation"])
    board = np.concatenate([compact.terrain, parts["observation"]], axis=-1)
    assert (*compact.terrain_planes, *compact.planes) == full.planes
    for hex, cell in compact.cells.items():
        assert list(board[cell]) == list(whole["observation"][full.cells[hex]])
    assert list(parts["status"]) == list(whole["status"])
    assert compact.unit_ids == tuple(compact.match.state.units.ids)


@pytest.mark.parametrize("name", ["june6", "kasserine", "noretreat", "salerno", "sicily"])
def test_every_game_plays_in_it(name):
    game = env(name, hexwar.load(name).scenarios[0], compact=True)
    game.reset(seed=2)
    rng = Random(2)
    for _ in game.agent_iter(150):
        seen, _, over, _, _ = game.last()
        assert game.state_space.contains(seen["observation"])
        game.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
    assert len(game.match.history) >= 100


def test_it_passes_pettingzoos_tests():
    pettingzoo_test.api_test(env(Toy(), "raid", compact=True, score_reward=0.1), 200)


def test_each_render_mode_passes_pettingzoos_test(capsys):
    pettingzoo_test.render_test(partial(env, Toy(), "raid"))
    assert "0404 militia (red)" in capsys.readouterr().out


def test_an_episode_may_begin_from_a_position_or_a_state():
    position = Position(turn=2, phase="blue combat", units={"tank": "0302", "guard": "0303"})
    state = Toy().position(position).apply("attack 0303")
    assert env(Toy(), position).match.state == Toy().position(position)
    game = env(Toy(), state)
    game.reset(seed=1)
    assert game.match.history[0].action.verb == "roll"
    with pytest.raises(UsageError, match="its own game"):
        env("salerno", state)


def test_the_state_holds_the_secrets_that_an_observation_lacks():
    seen, whole = set(), set()
    for plan in ("dig", "rest"):
        game = env(Toy(), "raid", compact=True)
        game.reset(seed=0)
        play(game, f"choose {plan}")
        seen.add(game.observe("blue")["observation"].tobytes())
        whole.add(game.state().tobytes())
    assert (len(seen), len(whole)) == (1, 2)
