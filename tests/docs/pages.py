"""Reading and running the fenced blocks of a page. `test_samples.py` states the convention."""

import os
import re
import subprocess
import sys
import sysconfig
from collections import defaultdict
from contextlib import chdir, contextmanager
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE, OutputChecker
from io import StringIO
from pathlib import Path
from textwrap import dedent
from tokenize import COMMENT, generate_tokens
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
            printed = ""
            for block in blocks(page):
                if block.language == "text" and not block.file:
                    _compare(block.text, printed, page, block.lines_above)
                printed = _run(block, page, module, folder)
        yield module
    finally:
        del sys.modules[module.__name__]


def _run(block, page, module, folder):
    """Run a block, and return what it prints."""
    if block.file:
        block.write(folder)
    elif block.language == "python":
        return _run_python(block, page, module)
    elif block.language == "sh":
        lines = block.text.replace("\\\n", "").splitlines()
        return "".join(_run_command(line, folder) for line in lines if line.startswith("hexwar "))
    return ""


def _run_command(line, folder):
    """Run a line with no input, and return what a terminal would show."""
    command, _, status = line.partition("# exits with ")
    return shell(f"exec 2>&1 < /dev/null; {command}", folder, status=int(status or 0)).stdout


def _run_python(block, page, module):
    source = "\n" * block.lines_above + block.text  # So that line numbers are the page's own.
    output, by_line = StringIO(), defaultdict(StringIO)

    def noting_print(*values, **how):
        print(*values, **how, file=output)
        print(*values, **how, file=by_line[sys._getframe(1).f_lineno])

    module.print = noting_print
    exec(compile(source, page, "exec"), vars(module))
    for token in generate_tokens(StringIO(source).readline):
        if token.type == COMMENT and "print(" in token.line[: token.start[1]]:
            line = token.start[0]
            _compare(token.string.removeprefix("#"), by_line[line].getvalue(), page, line)
    return output.getvalue()


def _compare(shown, printed, page, line):
    same = OutputChecker().check_output(shown, printed, ELLIPSIS | NORMALIZE_WHITESPACE)
    assert same, f"{page}:{line} shows\n{shown}\nbut the sample prints\n{printed}"
