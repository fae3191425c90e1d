"""The fast searches agree with the networkx oracles."""

from fractions import Fraction
from itertools import pairwise

import networkx as nx
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import hexwar
from hexwar.board import Board, Box, CostGraph
from hexwar.mechanics import Bar, Close, Passage, Stop, SupplyPolicy, Toll
from hexwar.testing import oracles, strategies
from tests.core.toy import Toy

TOY, SALERNO = Toy(), hexwar.load("salerno")
randoms = st.randoms(use_true_random=True)
patient = settings(suppress_health_check=[HealthCheck.too_slow])


def some(rng, items, most):
    share = rng.uniform(0, most)
    return [item for item in items if rng.random() < share]


def hindrances(rng, board):
    def places():
        chosen = some(rng, board.index, 0.3)
        return rng.choice([tuple, board.grid.set])(chosen)

    def steps():
        to_boxes = [(hex, box.name) for box in board.boxes.values() for hex in box.touches]
        chosen = some(rng, board.grid.crossings, 0.3)
        return rng.choice([board.grid.steps(chosen), (*chosen, *some(rng, to_boxes, 1))])

    for _ in range(2):
        yield Bar("1", "barred", places())
        yield Close("2", "closed", steps())
        yield Stop("3", "stopped", places())
        yield Toll("4", "dear", Fraction(rng.randrange(9), 4), places(), places(), steps())


@patient
@given(strategies.boards(TOY), randoms, st.none() | st.fractions(0, 8, max_denominator=7))
def test_reach_path_and_graph(plain, rng, allowance):
    box = Box("edge", tuple(some(rng, plain.land, 0.1)))
    board = Board(TOY.numbering, TOY.key, plain.layout, [box])
    passage = Passage(CostGraph(board, TOY.cost_rules), *some(rng, hindrances(rng, board), 2))
    for origin in ("edge", *rng.choices(list(board.land), k=2)):
        expected = oracles.reach(passage, origin, allowance)
        assert dict(passage.reach(origin, allowance)) == expected
        for place in rng.choices(list(board.index), k=5):
            path = passage.path(origin, place, allowance)
            assert (path is not None) == (place in expected)
            if path:
                assert (path[0], path[-1]) == (origin, place)
                assert oracles.path_cost(passage, path) == passage.cost(*path) == expected[place]
        graph = passage.graph(origin)
        if expected or origin in graph:
            costs = nx.single_source_dijkstra_path_length(graph, origin, allowance, "cost")
            assert costs == {origin: 0, **expected}


def overland_costs(policy, line):
    """The overland cost of each legal way to read a line as an overland leg and then a road."""
    spent = 0
    for index, here in enumerate(line):
        road = line[index:]
        clear = not any(hex in policy.barred | policy.road_barred for hex in road)
        by_road = clear and all(step in policy.roads for step in pairwise(road))
        if by_road or (len(road) == 1 and here not in policy.barred):
            yield spent
        costs = [cost for steps, cost in policy.overland if road[1:] and road[:2] in steps]
        in_a_row = index and all(hex in policy.contested for hex in road[:2])
        if not costs or in_a_row or road[1] in policy.barred:
            return
        spent += min(costs)


def assert_as_the_oracle(supply, hexes):
    oracle = oracles.SupplyOracle(supply.policy)
    for hex in hexes:
        cost, line = oracle.overland_cost(hex), supply.path(hex)
        assert (hex in supply) == (line is not None) == (cost is not None)
        if line:
            assert line[0] == hex
            assert line[-1] in supply.policy.sources
            assert min(overland_costs(supply.policy, line)) == cost


@patient
@given(strategies.grids(longest=7), randoms, st.none() | st.integers(0, 6))
def test_supply_under_any_policy(grid, rng, length):
    legs = [(grid.steps(some(rng, grid.crossings, 1.5)), rng.randrange(4)) for _ in range(3)]
    policy = SupplyPolicy(
        sources=grid.set(rng.choices(list(grid.hexes), k=2)),
        overland=tuple(legs[: rng.randrange(4)]),
        length=length,
        roads=grid.steps(some(rng, grid.crossings, 0.5)),
        barred=grid.set(some(rng, grid.hexes, 0.3)),
        contested=grid.set(some(rng, grid.hexes, 0.7)),
        road_barred=grid.set(some(rng, grid.hexes, 0.4)),
    )
    assert_as_the_oracle(policy.trace(), grid.hexes)


@patient
@given(strategies.states(SALERNO), st.sampled_from(SALERNO.sides))
def test_supply_and_reach_in_salerno(state, side):
    units = state.units.on_map(side)
    assert_as_the_oracle(state.supply(side), state.occupied(side))
    for unit in units[:1]:
        # `state.reach` adds tactical moves, which no search of costs gives.
        passage, allowance = state.passage(unit), state.allowance(unit)
        expected = oracles.reach(passage, unit.hex, allowance)
        assert dict(passage.reach(unit.hex, allowance)) == expected
