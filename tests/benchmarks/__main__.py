"""Print the speed figures: `python -m tests.benchmarks [GAME ...]`.

Each is a ratio of two things measured side by side. docs/benchmarks.md gives the method.
"""

import sys

import hexwar
from tests.benchmarks import odds_tables, play, searches, start_up


def main(names):
    rows = [
        *(row for name in names for row in searches.figures(hexwar.load(name))),
        searches.larger_map(),
        odds_tables.figure(),
        *play.figures(names),
        *start_up.figures(names),
    ]
    print("| work | measured | goal | detail |\n|---|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|")


main(sys.argv[1:] or hexwar.games())
