"""Random play, against python-chess."""

import gc
import time
import tracemalloc
from functools import partial
from random import Random

import chess

import hexwar
from hexwar.series.classic.examples import examples
from tests.benchmarks.timing import random_game, seconds

CHESS_MOVES = 3_000
EXAMPLES = ("napoleonic", "armored", "modern")
GAMES = 20
WARM_UP_GAMES = 3


def chess_moves(count):
    rng, board = Random(0), chess.Board()
    for _ in range(count):
        if board.is_game_over():
            board.reset()
        board.push(rng.choice(list(board.legal_moves)))


def figures(names):
    for name in names:
        game = hexwar.load(examples().get(name, name))
        scenario = game.scenarios[0]
        for number in range(WARM_UP_GAMES):  # A cost graph is built once for each kind of mover.
            random_game(game, scenario, GAMES + number)
        actions = took = a_move = 0
        for seed in range(GAMES):  # By turns, so that a busy machine slows both alike.
            a_move += seconds(partial(chess_moves, CHESS_MOVES)) / (CHESS_MOVES * GAMES)
            start = time.process_time()
            actions += len(random_game(game, scenario, seed).history)
            took += time.process_time() - start
        rate = actions / took
        detail = f"{rate:,.0f} a second against {1 / a_move:,.0f}"
        yield f"{name}: random actions", f"{rate * a_move:.2f} of python-chess", "0.5", detail
        if name == "salerno":
            moves = f"{took / GAMES / a_move:,.0f} chess moves"
            yield "a random `avalanche` game", moves, "5,000", f"{took / GAMES:.2f} s"
            yield greedy_time(game, scenario, took)
            yield memory(game)


def greedy_time(game, scenario, at_random):
    """Whole games of `greedy` against itself, on the seeds of the random ones."""

    def play(seed):
        match = hexwar.Match(game.start(scenario), seed=seed)
        match.play([hexwar.GreedyBot(f"{seed} {seat}") for seat in match.state.seats])

    play(GAMES)
    took = sum(seconds(partial(play, seed)) for seed in range(GAMES))
    detail = f"{took / GAMES:.2f} s against {at_random / GAMES:.2f} s"
    return "greedy against random game time", f"{took / at_random:.1f} times", "20", detail


def memory(game, count=10_000):
    """Successive states of campaigns, one after another until there are enough."""
    gc.collect()
    tracemalloc.start()
    states, seed = [], 0
    while len(states) < count:
        states += [moment.state for moment in random_game(game, "campaign", seed).history]
        seed += 1
    del states[count:]
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{count:,} campaign states", f"{size / 1e6:.0f} MB", "100 MB", "caches included"
