"""A million look-ups in a combat table, as arrays and one by one."""

from contextlib import suppress

import numpy as np

import hexwar
from hexwar.analysis import odds_table
from tests.benchmarks.timing import seconds

LOOK_UPS = 1_000_000
ONE_BY_ONE = 20_000


def figure():
    table = hexwar.load("salerno").tables[0]
    ranges = [(1, 61), (1, 31), (-3, 4), (-3, 4)]
    rng = np.random.default_rng(0)
    arrays = [rng.integers(low, high, LOOK_UPS) for low, high in ranges]
    first = np.stack(arrays).T[:ONE_BY_ONE].tolist()

    def one_by_one():
        for attack in first:
            with suppress(hexwar.IllegalAction):
                table.quote(*attack)

    slow = seconds(one_by_one) * LOOK_UPS / ONE_BY_ONE
    fast = seconds(lambda: odds_table(table, *arrays).counts)
    detail = f"{fast:.2f} s against {slow:.0f} s, scaled from {ONE_BY_ONE:,} quotes"
    return "a million odds look-ups", f"{slow / fast:.0f} times `quote`", "50", detail
