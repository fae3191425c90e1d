"""Start-up, against importing the two large dependencies."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

RUNS = 9


def processor_time():
    times = os.times()
    return times.children_user + times.children_system


def once(code, bytecode):
    """An installed package is compiled already, which a checkout may not be: so keep bytecode."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    start = processor_time()
    subprocess.run([sys.executable, "-c", code], check=True, env=env)
    return processor_time() - start


def figures(names):
    for name in names:
        both = (f"import hexwar; hexwar.load({name!r})", "import networkx, numpy")
        with TemporaryDirectory() as bytecode:
            runs = [[once(code, bytecode) for code in both] for _ in range(RUNS)]
        ours, usual = map(min, zip(*runs, strict=True))
        detail = f"{ours:.2f} s against {usual:.2f} s"
        yield f"{name}: import and load", f"{ours / usual:.2f} times as long", "1.5", detail
