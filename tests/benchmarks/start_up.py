"""Start-up, against importing the two large dependencies."""

import os
import subprocess
import sys

RUNS = 5


def processor_time():
    times = os.times()
    return times.children_user + times.children_system


def once(code):
    start = processor_time()
    subprocess.run([sys.executable, "-c", code], check=True)
    return processor_time() - start


def figures(names):
    for name in names:
        both = (f"import hexwar; hexwar.load({name!r})", "import networkx, numpy")
        runs = [[once(code) for code in both] for _ in range(RUNS)]
        ours, usual = map(min, zip(*runs, strict=True))
        detail = f"{ours:.2f} s against {usual:.2f} s"
        yield f"{name}: import and load", f"{ours / usual:.2f} times as long", "1.5", detail
