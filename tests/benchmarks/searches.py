"""Reach and supply, against plain networkx searches under the same rules."""

import hexwar
from hexwar.mechanics import Passage
from hexwar.mechanics.passage import _reach
from hexwar.testing import oracles
from tests.benchmarks.timing import midgame_states, seconds

POSITIONS = 8


def figures(game):
    states = midgame_states(game, POSITIONS)
    yield reach(game, states)
    yield supply(game, states)


def reach(game, states):
    """Every unit of the phasing side, on passages that are new in each position, as in play."""
    phases = [
        [(s.passage(u), u.place, s.allowance(u)) for u in s.units.on_map(s.side) if s.allowance(u)]
        for s in states
    ]

    def ours():
        for moves in phases:
            fresh = {}
            for old, origin, allowance in moves:
                if old not in fresh:
                    fresh[old] = Passage(old.costs, *old.hindrances)
                fresh[old].reach(origin, allowance)
                _reach.cache_clear()

    def theirs():
        for moves in phases:
            for move in moves:
                oracles.reach(*move)

    theirs()  # networkx's graphs are built here, outside the timing.
    return faster(f"{game.name}: reach", ours, theirs, goal=5)


def supply(game, states):
    """One side's whole check, with nothing cached."""
    checks = [
        (state.supply(side).policy, [unit.hex for unit in state.units.on_map(side)])
        for state in states
        for side in game.sides
    ]
    searches = [(oracles.SupplyOracle(policy), hexes) for policy, hexes in checks]

    def ours():
        for policy, hexes in checks:
            lines = policy.trace()
            [hex in lines for hex in hexes]

    def theirs():
        for oracle, hexes in searches:
            [hex in oracle for hex in hexes]

    return faster(f"{game.name}: supply", ours, theirs, goal=30)


def faster(work, ours, theirs, goal):
    fast, slow = min(seconds(ours) for _ in range(3)), min(seconds(theirs) for _ in range(3))
    detail = f"{fast * 1e3:.1f} ms against {slow * 1e3:.1f} ms"
    return work, f"{slow / fast:.1f} times faster", str(goal), detail


def larger_map():
    """Salerno's first German move, with clear ground added to make ten times the hexes."""
    game = hexwar.load("salerno")
    small = game.start("tournament")
    extra = [f"{column:02}{row:02}" for column in range(1, 100) for row in range(1, 100)]
    extra = [hex for hex in extra if hex not in small.board.grid][: 9 * len(game.layout.hexes)]
    hexes = game.pack.text("hexes.csv") + "".join(f"{hex},clear,,,\n" for hex in extra)
    large = type(game)(game.pack.with_files({"hexes.csv": hexes}))

    def moves(game):
        state = game.position(game.scenario("tournament").position, phase="german movement")

        def work():
            for _ in range(300):
                state.apply("select GE-IIa2").apply("move 3015").actions()
                _reach.cache_clear()

        return min(seconds(work) for _ in range(3))

    usual, tenfold = moves(game), moves(large)
    return "a move on a map ten times larger", f"{tenfold / usual:.2f} times as long", "2", ""
