"""Whole games, side by side with the first release: `python -m tests.benchmarks.against_release`.

Each side is a process of its own, which plays one game whenever it is asked. They take turns, so
that a busy machine slows both alike.
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import hexwar

RELEASE = "89c98cf"
ROOT = Path(__file__).parents[2]
GAMES = {"random": 30, "greedy": 8}
GOALS = {"random": "1.15", "greedy": "1.5"}
WARM_UP_GAMES = 2


def serve():
    load = cache(hexwar.load)
    for line in sys.stdin:
        name, scenario, bot, seed = line.split()
        maker = hexwar.GreedyBot if bot == "greedy" else hexwar.RandomBot
        began = time.process_time()
        match = hexwar.Match(load(name).start(scenario), seed=int(seed))
        match.play([maker(f"{seed} {seat}") for seat in match.state.seats])
        print(time.process_time() - began, flush=True)


def player(source):
    env = os.environ | {"PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-P", __file__, "--serve"], env=env, **pipes)


def seconds(process, *request):
    print(*request, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def figures(names):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with player(Path(folder) / "src") as old, player(ROOT / "src") as new:
            for bot, games in GAMES.items():
                gains = {}
                for name in names:
                    request = name, hexwar.load(name).scenarios[0], bot
                    pairs = [
                        (seconds(old, *request, seed), seconds(new, *request, seed))
                        for seed in range(WARM_UP_GAMES + games)
                    ]
                    before, now = map(sum, zip(*pairs[WARM_UP_GAMES:], strict=True))
                    gains[name] = before / now
                mean = f"{geometric_mean(gains.values()):.2f} times faster"
                detail = ", ".join(f"{name} {gain:.2f}" for name, gain in gains.items())
                yield f"{bot} games, against the first release", mean, GOALS[bot], detail


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        for row in figures(sys.argv[1:] or hexwar.games()):
            print(*row, sep=" | ", flush=True)
