"""Start-up, against importing the two large dependencies."""

import os
import subprocess
import sys

RUNS = 5


def processor_time():
    times = os.times()
    return times.children_user + times.children_system


def fastest(code):
    def once():
        start = processor_time()
        subprocess.run([sys.executable, "-c", code], check=True)
        return processor_time() - start

    return min(once() for _ in range(RUNS))


def figures(names):
    usual = fastest("import networkx, numpy")
    for name in names:
        ours = fastest(f"import hexwar; hexwar.load({name!r})")
        detail = f"{ours:.2f} s against {usual:.2f} s"
        yield f"{name}: import and load", f"{ours / usual:.2f} times as long", "1.5", detail
