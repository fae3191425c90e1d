"""`threats` and `best_attacks`, against `greedy`: `python -m tests.benchmarks.questions`."""

import sys
import time
from functools import partial
from statistics import median

import hexwar
from hexwar import analysis
from hexwar.engine import PhaseKind, Role
from tests.benchmarks.timing import seconds

POSITIONS = 4


def greedy_game(game, seed):
    match = hexwar.Match(game.start(game.scenarios[0]), seed=seed)
    match.play([hexwar.GreedyBot(f"{seed} {seat}") for seat in match.state.seats])
    return [moment.state for moment in match.history]


def may_attack(state):
    if state.result or state.step.role is not Role.PHASE or state.phase_kind is PhaseKind.MOVEMENT:
        return False
    return any(action.verb == "attack" for action in state.actions())


def spread(times):
    return f"{median(times):.2f} s, at worst {max(times):.2f} s"


def figures(names):
    for name in names:
        game = hexwar.load(name)
        greedy_game(game, 0)  # It builds the cost graphs.
        began = time.process_time()
        states = greedy_game(game, 1)
        a_turn = (time.process_time() - began) / len({state.turn for state in states})
        firsts = {}
        for state in filter(may_attack, states):
            firsts.setdefault((state.turn, state.side), state)
        asked = list(firsts.values())[:POSITIONS]
        threats = [seconds(partial(analysis.threats, state, state.side)) for state in asked]
        attacks = [seconds(partial(analysis.best_attacks, state)) for state in asked]
        yield name, f"{a_turn:.2f} s", spread(threats), spread(attacks)


if __name__ == "__main__":
    print("game | a turn of greedy | threats | best_attacks")
    for row in figures(sys.argv[1:] or hexwar.games()):
        print(*row, sep=" | ", flush=True)
