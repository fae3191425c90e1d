"""Reading and running the fenced blocks of a page. `test_samples.py` states the convention."""

import os
import re
import subprocess
import sys
import sysconfig
from contextlib import chdir, contextmanager
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import NamedTuple

ROOT = Path(__file__).parents[2]

_FENCE = re.compile(r"^ *```(?P<language>\w*)(?P<info>.*)\n(?P<text>(?s:.*?))^ *```$", re.MULTILINE)


class Block(NamedTuple):
    language: str
    file: str | None
    text: str
    lines_above: int

    def write(self, folder):
        path = folder / self.file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text, encoding="utf-8")


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for fence in _FENCE.finditer(text):
        title = re.search(r'title="(.+?)"', fence["info"])
        above = text.count("\n", 0, fence.start("text"))
        yield Block(fence["language"], title and title[1], dedent(fence["text"]), above)


def shell(command, folder, *, site=None, status=0):
    """Run a command with this Python's scripts, and with the packages in `site` installed."""
    env = dict(os.environ)
    for name, first in (("PATH", sysconfig.get_path("scripts")), ("PYTHONPATH", site)):
        if first:
            env[name] = os.pathsep.join(filter(None, [str(first), env.get(name)]))
    done = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
    return done


@contextmanager
def executed(page, folder):
    """Run a page in a folder, and give its namespace: a module that is importable meanwhile."""
    module = ModuleType("page_" + re.sub(r"\W", "_", page.stem))
    sys.modules[module.__name__] = module
    try:
        with chdir(folder):
            for block in blocks(page):
                _run(block, page, module, folder)
        yield module
    finally:
        del sys.modules[module.__name__]


def _run(block, page, module, folder):
    if block.file:
        block.write(folder)
    elif block.language == "python":
        # The padding makes a traceback point to the page's own line.
        exec(compile("\n" * block.lines_above + block.text, page, "exec"), vars(module))
    elif block.language == "sh":
        for line in block.text.replace("\\\n", "").splitlines():
            if line.startswith("hexwar "):
                shell(line, folder)
