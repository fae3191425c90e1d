"""What the benchmarks share."""

import time

import hexwar


def seconds(work):
    """The processor time of one call."""
    start = time.process_time()
    work()
    return time.process_time() - start


def random_game(game, scenario, seed):
    match = hexwar.Match(game.start(scenario), seed=seed)
    match.play([hexwar.RandomBot(f"{seed} {seat}") for seat in match.state.seats])
    return match


def in_contact(state):
    first, second = state.game.sides
    return bool(state.occupied(first).adjacent() & state.occupied(second))


def midgame_states(game, count):
    """Positions from random games at the start of a phase, with the two sides in contact."""
    states = []
    for seed in range(count):
        moments = random_game(game, game.scenarios[0], seed).history
        starts = {(m.state.turn, m.state.phase): m.state for m in reversed(moments)}
        middle = [s for s in starts.values() if s.turn > 1 and s.side and in_contact(s)]
        states += middle[len(middle) // 2 :][:1]
    return states
