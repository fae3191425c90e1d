import os
import subprocess
import sys
from hashlib import sha256
from random import Random

import numpy as np
import pytest
from attrs import evolve, frozen

import hexwar
from hexwar import IllegalAction, Match, UnknownName
from hexwar.engine import Decision, Verb
from hexwar.errors import MissingExtra, UsageError
from hexwar.rl import env
from hexwar.rl.observations import Observer
from hexwar.rules import RuleList
from tests.core.toy import Toy

pettingzoo_test = pytest.importorskip("pettingzoo.test")

# PettingZoo advises on style: it would have agents called player_0, and no dict observation.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")


def play(game, *notation):
    for action in notation:
        game.step(game.index(action))
    return game


def raid(*notation, seed=0):
    game = env(Toy(), "raid")
    game.reset(seed=seed)
    return play(game, *notation)


def legal(game, seat):
    return {str(game.actions[n]) for n in np.flatnonzero(game.observe(seat)["action_mask"])}


def plane(game, seat, name):
    figures = game.observe(seat)["observation"][:, :, game.planes.index(name)]
    return {hex: figures[cell] for hex, cell in game.cells.items() if figures[cell]}


def alike(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


def play_out(game, seed):
    """Each agent's last reward."""
    game.reset(seed=seed)
    rng, rewards = Random(seed), {}
    for seat in game.agent_iter():
        seen, rewards[seat], over, _, _ = game.last()
        game.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
    return rewards


def conform(game, options, cycles):
    scenario = game.scenarios[0]
    pettingzoo_test.api_test(env(game, scenario, options), cycles)
    pettingzoo_test.seed_test(lambda: env(game, scenario, options), cycles)


@pytest.mark.parametrize("name", hexwar.games())
def test_every_game_passes_pettingzoos_tests(name):
    game = hexwar.load(name)
    conform(game, {}, cycles=40)
    if name == "noretreat":
        assert env(game, game.scenarios[0], {"three-player": True}).max_num_agents == 3
        conform(game, {"three-player": True}, cycles=30)


def test_pettingzoos_tests_pass_to_a_games_end():
    conform(Toy(), {}, cycles=1000)


@pytest.mark.parametrize("name", hexwar.games())
def test_every_action_in_a_whole_game_has_an_index(name):
    game = hexwar.load(name)
    learner, rng = env(game, game.scenarios[0]), Random(1)
    learner.reset(seed=1)
    known = set(learner.actions)
    while actions := learner.match.state.actions():
        assert known.issuperset(actions)
        learner.step(learner.index(rng.choice(actions)))
    assert all(learner.terminations.values())
    assert learner.match.state.result.winner in (None, *learner.possible_agents)


def test_an_index_means_the_same_in_any_process_and_scenario():
    code = (
        "import hashlib, hexwar.analysis as a; e = a.env('salerno', 'avalanche'); e.reset(seed=1);"
        "seen = b''.join(array.tobytes() for array in e.observe('allied').values());"
        "print(hashlib.sha256(repr(e.actions).encode() + seen).hexdigest())"
    )
    here = env("salerno", "avalanche")
    here.reset(seed=1)
    seen = b"".join(array.tobytes() for array in here.observe("allied").values())
    there = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert there.strip() == sha256(repr(here.actions).encode() + seen).hexdigest()
    assert env("salerno", "campaign", {"disengagement": True}).actions == here.actions
    assert len(set(here.actions)) == len(here.actions)


def test_the_mask_is_the_players_alone():
    game = raid()
    assert (game.agent_selection, legal(game, "red")) == ("red", {"choose dig", "choose rest"})
    assert legal(game, "blue") == set()
    assert legal(play(game, "choose dig"), "blue") == {"select tank", "select foot", "end"}


def test_the_planes_show_the_ground_the_units_and_what_is_in_hand():
    game = raid("choose dig", "select tank")
    assert plane(game, "blue", "terrain hill") == {"0202": 1}
    assert plane(game, "blue", "tag town") == {"0404": 1}
    assert plane(game, "blue", "red units") == {"0303": 1, "0404": 1}
    assert plane(game, "blue", "in hand") == {"0101": 1}
    rivers = [plane(game, "blue", f"hexside river {direction}") for direction in range(6)]
    assert sorted(hex for found in rivers for hex in found) == ["0101", "0102"]
    row = play(game, "move 0301").observe("blue")["units"][game.unit_ids.index("tank")]
    tank = dict(zip(game.unit_columns, row, strict=True))
    assert (tank["row"], tank["column"]) == game.cells["0301"]
    assert (tank["side"], tank["spent"], tank["in hand"]) == (0, 1, 0)


def test_a_stacks_printed_figures_add_up():
    game = env("salerno", "avalanche")
    game.reset(seed=0)
    stack = [unit.counter for unit in game.match.state.units.at("3012")]
    assert len(stack) == plane(game, "allied", "german units")["3012"] == 2
    assert plane(game, "allied", "german figure 2")["3012"] == sum(c.defense for c in stack)


def test_neighbours_lie_in_the_next_cells():
    game, grid = raid(), Toy().board.grid
    offsets = {tuple(np.subtract(game.cells[b], game.cells[a])) for a, b in grid.crossings}
    assert offsets == {(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)}


def test_a_seat_observes_its_own_secrets_and_no_others():
    dug, rested = raid("choose dig"), raid("choose rest")
    assert alike(dug.observe("blue"), rested.observe("blue"))
    assert not alike(dug.observe("red"), rested.observe("red"))
    by_card = {game.match.state.card: game for game in (raid(seed=n) for n in range(8))}
    assert alike(by_card["bluff"].observe("red"), by_card["boost"].observe("red"))
    assert not alike(by_card["bluff"].observe("blue"), by_card["boost"].observe("blue"))


def test_hands_of_numbered_cards_differ_though_their_sums_agree():
    start = Toy().start("raid")
    views = [start.replace(card=hand).view("blue") for hand in ((1, 4), (2, 3))]
    assert not alike(*map(Observer(start).read, views))


def test_rewards_follow_the_result():
    by_winner = {"red": {"blue": -1, "red": 1}, "blue": {"blue": 1, "red": -1}}
    game, winners = raid(), set()
    for seed in range(12):
        rewards = play_out(game, seed)
        winners.add(winner := game.match.state.result.winner)
        assert rewards == by_winner.get(winner, {"blue": 0, "red": 0})
    assert len(winners) > 1
    with pytest.raises(UsageError, match="reset"):
        game.step(0)


def test_the_seed_rolls_a_matchs_dice_and_decides_later_games():
    one, other = raid(seed=5), raid(seed=np.int64(5))
    assert one.match.record() == Match(Toy().start("raid"), seed=5).record()
    one.reset()
    other.reset()
    assert one.match.seed == other.match.seed != 5


def test_a_bad_action_changes_nothing():
    game = raid()
    before = game.match.state
    with pytest.raises(IllegalAction, match="choose a plan"):
        play(game, "end")
    for action in (-1, len(game.actions), None, 1.5):
        with pytest.raises(UsageError, match="an index from 0"):
            game.step(action)
    assert game.match.state is before


def test_house_rules_name_their_own_verbs():
    parley = Verb("parley")

    @frozen
    class Parley(Decision):
        rule, prompt, secret = "H1", "parley", True

        def player(self, state):
            return "blue"

        def offers(self, state):
            yield parley.alone()

    first, *others = Toy.sequence
    talks = evolve(first, begin=lambda state: state.push(Parley()))
    game = Toy().variant("talks", sequence=RuleList(talks, *others, kind="phase"))
    with pytest.raises(UsageError, match="'parley' is not in the action space"):
        env(game, "raid").observe("blue")
    assert legal(env(game, "raid", verbs=[parley]), "blue") == {"parley"}


def verbs_of(game):
    return {action.verb for action in env(game, "raid").actions}


class Listing(Toy):
    verbs = (Verb("parley"),)
    forgotten = Verb("bluff")


class Silent(Listing):
    unlisted = Verb("feint")


def test_a_game_that_lists_its_verbs_is_not_searched_for_more():
    assert verbs_of(Listing()) - verbs_of(Toy()) == {"parley"}


def test_a_game_that_lists_no_verbs_has_those_of_its_module_and_its_base():
    assert verbs_of(Silent()) >= {"feint", "parley"}


@pytest.mark.parametrize(
    ("name", "scenario", "digest"),
    [
        ("june6", "epsom", "3d077b5c5198"),
        ("kasserine", "faid-pass", "0ba26c66f222"),
        ("noretreat", "husky", "e038fef9f89f"),
        ("salerno", "tournament", "8e264f20c9a1"),
        ("sicily", "gela", "1279cc1a0573"),
    ],
)
def test_the_actions_keep_the_numbers_that_trained_models_know(name, scenario, digest):
    """Each digest is of release 0.1.0's action space."""
    notation = "\n".join(map(str, env(name, scenario).actions))
    assert sha256(notation.encode()).hexdigest()[:12] == digest


def test_render():
    assert env(Toy(), "raid", render_mode="svg").render().startswith("<svg")
    with pytest.raises(UnknownName, match="render mode"):
        env(Toy(), "raid", render_mode="hologram")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(MissingExtra, match="`rl` extra"):
        env(Toy(), "raid")
