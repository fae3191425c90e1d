"""Start-up, against importing the two large dependencies."""

import subprocess
import sys
import time

RUNS = 7


def fastest(code):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(RUNS))


def figures(names):
    usual = fastest("import networkx, numpy")
    for name in names:
        ours = fastest(f"import hexwar; hexwar.load({name!r})")
        detail = f"{ours:.2f} s against {usual:.2f} s"
        yield f"{name}: import and load", f"{ours / usual:.2f} times as long", "1.5", detail
