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


def supplied_scenario(game):
    """The shortest scenario in which supply has to be traced."""
    side, starts = game.sides[1], map(game.start, game.scenarios)
    return next(s.scenario for s in starts if s.occupied(side) - s.supply(side).policy.sources)


def midgame_states(game, count):
    """Positions from random games at the start of a phase, with the two sides in contact."""
    states, scenario = [], supplied_scenario(game)
    for seed in range(count):
        moments = random_game(game, scenario, seed).history
        starts = {(m.state.turn, m.state.phase): m.state for m in reversed(moments)}
        middle = [s for s in starts.values() if s.turn > 1 and s.side and in_contact(s)]
        states += middle[len(middle) // 2 :][:1]
    return states
