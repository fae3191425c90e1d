"""A simulation on two workers against one. It counts wall time, so it needs two idle cores."""

import time

import hexwar

GAMES = 80
RUNS = 2


def figure():
    state = hexwar.load("salerno").start("avalanche")

    def took(jobs):
        start = time.perf_counter()
        hexwar.simulate(state, GAMES, seed=0, jobs=jobs)
        return time.perf_counter() - start

    runs = [(took(1), took(2)) for _ in range(RUNS)]  # By turns, since a machine's speed drifts.
    one, two = map(sum, zip(*runs, strict=True))
    detail = f"{two:.1f} s against {one:.1f} s"
    return "`simulate` on two workers", f"{one / two:.2f} times faster", "1.7", detail
