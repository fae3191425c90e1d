from random import Random

import networkx as nx
import pytest
from hypothesis import HealthCheck, Phase, event, find, given, settings
from hypothesis import strategies as st

import hexwar
from hexwar.errors import IllegalAction, PluginError
from hexwar.testing import strategies
from hexwar.testing.exploring import happenings
from hexwar.testing.situations import in_contact
from tests.core.toy import Toy

GAME = hexwar.load("salerno")
NOTABLE = {"breakthrough": "15.1", "blocked retreat": "12.2"}
patient = settings(suppress_health_check=[HealthCheck.too_slow])


def simplest(strategy, condition=lambda _: True, phases=(Phase.generate, Phase.shrink), seed=0):
    search = settings(patient, max_examples=1000, database=None, deadline=None, phases=phases)
    return find(strategy, condition, settings=search, random=Random(seed))


@patient
@given(strategies.boards(GAME), st.data())
def test_a_board_has_the_games_terrain_and_connected_land(board, data):
    land = nx.Graph(board.grid.hexsides()).subgraph(board.land)
    assert nx.is_connected(land)
    assert {board[hex].terrain for hex in board.grid.hexes} <= set(GAME.key.terrain)
    assert data.draw(strategies.hexes(board)) in land


@given(strategies.counters(GAME, "german"), strategies.dice())
def test_counters_and_dice(counter, die):
    assert GAME.counters[counter.id].side == "german"
    assert 1 <= die <= 6


@patient
@given(strategies.positions(GAME, most_units=4))
def test_a_position_is_legal_and_in_contact(position):
    state = position.unsettled(GAME)
    assert in_contact(state)
    assert not GAME.stacking.overstacked(state.units.on_map())
    assert all(sum(unit.side == side for unit in state.units) <= 4 for side in GAME.sides)


@patient
@given(strategies.positions(GAME, turn=3, phase="german combat"))
def test_keywords_fix_fields(position):
    assert (position.turn, position.phase) == (3, "german combat")


@patient
@given(strategies.states(GAME).filter(lambda state: not state.result), st.data())
def test_actions_are_legal(state, data):
    assert data.draw(strategies.actions(state)) in state.actions()


@patient
@given(strategies.combats(GAME))
def test_a_combat_is_between_adjacent_enemies(combat):
    state, hex, attackers, odds = combat
    assert odds == state.odds(hex, attackers)
    for unit in map(state.unit, attackers):
        assert state.board.grid.distance(unit.hex, hex) == 1
        assert unit.side != state.units.at(hex)[0].side


def test_combats_give_up_on_a_game_without_attacks(monkeypatch):
    def forbidden(*_):
        raise IllegalAction("3", "there is a truce")

    monkeypatch.setattr(Toy.state_type, "odds", forbidden)
    with pytest.raises(PluginError, match="no legal attack"):
        simplest(strategies.combats(Toy()), phases=[Phase.generate])


@pytest.mark.parametrize(
    ("choices", "error", "cause"),
    [({"most_units": 0}, ValueError, "most_units"), ({"phase": "tea"}, PluginError, "tea")],
)
def test_impossible_positions_name_the_cause(choices, error, cause):
    with pytest.raises(error, match=cause):
        simplest(strategies.positions(GAME, **choices), phases=[Phase.generate])


def test_a_position_shrinks_to_two_units():
    position = simplest(strategies.positions(GAME), lambda position: position.turn > 2)
    assert (len(position.units), position.turn, position.map) == (2, 3, None)


@pytest.mark.parametrize("seed", range(15))
def test_a_sketch_shrinks_to_one_feature(seed):
    sketch = simplest(strategies.sketches(GAME), lambda sketch: sketch.hexsides, seed=seed)
    assert not sketch.hexes
    assert [chain.count("/") for chains in sketch.hexsides.values() for chain in chains] == [1]


def test_the_simplest_combat_and_playout_are_small():
    state, _, attackers, _ = simplest(strategies.combats(GAME))
    assert (len(state.units), len(attackers)) == (2, 1)
    assert not simplest(strategies.playouts(GAME)).history


@pytest.mark.parametrize("happening", ["pocket", *NOTABLE])
def test_playouts_reach(happening):
    def seen(match):
        return happening in happenings(match, NOTABLE)

    assert seen(simplest(strategies.playouts(GAME), seen, phases=[Phase.generate]))


@settings(patient, max_examples=200)
@given(strategies.playouts(GAME, notable=NOTABLE))
def test_frequencies_in_generated_playouts(match):
    assert len(match.history) <= 60
    assert not list(match.state.faults())


@settings(patient, max_examples=200)
@given(st.randoms(use_true_random=True))
def test_frequencies_in_uniform_play_from_the_set_up(rng):
    match = hexwar.Match(GAME.start(GAME.scenarios[0]), seed=0, auto_roll=False)
    while len(match.history) < 60 and not match.state.result:
        match.apply(rng.choice(match.state.actions()))
    for happening in happenings(match, NOTABLE):
        event(happening)
    assert not list(match.state.faults())
