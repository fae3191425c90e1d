"""Print the speed figures: `python -m tests.benchmarks [GAME ...]`.

Each is a ratio of two things measured side by side. docs/benchmarks.md gives the method.
"""

import sys

import hexwar
from tests.benchmarks import clicks, odds_tables, play, searches, start_up, workers


def figures(asked):
    yield from play.figures([name for name in asked if name in play.EXAMPLES])
    names = [name for name in asked if name not in play.EXAMPLES]
    if not names:
        return
    for name in names:
        yield from searches.figures(hexwar.load(name))
    yield searches.larger_map()
    yield odds_tables.figure()
    yield from start_up.figures(names)
    yield from play.figures(names)
    yield workers.figure()
    yield clicks.figure()


if __name__ == "__main__":
    print("| work | measured | goal | detail |\n|---|---|---|---|")
    for row in figures(sys.argv[1:] or [*hexwar.games(), *play.EXAMPLES]):
        print("|", " | ".join(row), "|", flush=True)
