"""The game in docs/plugins.md is small, uses only public names, installs, and plays."""

import ast
import json
import pkgutil
import shlex
import sys
from importlib import import_module

import pytest

from tests.docs.pages import ROOT, blocks, shell

FILES = [block for block in blocks(ROOT / "docs/plugins.md") if block.file]
CODE = [b.text for b in FILES if b.language == "python" and b.file.startswith("hexwar_cider/")]
PYTHON = shlex.quote(sys.executable)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command where the game is installed, and its source is out of sight."""
    source, site, work = map(tmp_path_factory.mktemp, ("source", "site", "work"))
    for block in FILES:
        block.write(work if block.file.startswith("test_") else source)
    offline = "--no-deps --no-build-isolation --no-index --disable-pip-version-check"
    shell(f"{PYTHON} -m pip install {offline} --target {shlex.quote(str(site))} .", source)
    return lambda command: shell(command, work, site=site).stdout


def test_the_game_has_at_most_140_lines():
    assert 0 < sum(len(text.splitlines()) for text in CODE) <= 140


def test_the_game_uses_only_public_names():
    nodes = [node for text in CODE for node in ast.walk(ast.parse(text))]
    assert not [node for node in nodes if isinstance(node, ast.Import)]
    imported = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "hexwar":
            module = import_module(node.module)
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                assert alias.name in module.__all__ or name == "hexwar.procedures", name
                imported[alias.name] = pkgutil.resolve_name(name)
    assert "Game" in imported
    for node in (node for node in nodes if isinstance(node, ast.Attribute)):
        assert not node.attr.startswith("_")
        owner = imported.get(getattr(node.value, "id", None))
        assert node.attr in getattr(owner, "__all__", [node.attr])


def test_the_entry_point_finds_it_and_bots_play_it(run):
    assert json.loads(run("hexwar games --json"))["cider"]["scenarios"] == ["harvest"]
    played = json.loads(run("hexwar play cider harvest --seed 1 --record game.jsonl --json"))
    assert played["winner"] in ("village", "abbey")
    replayed = json.loads(run("hexwar replay game.jsonl --json"))
    assert (replayed["winner"], replayed["actions"]) == (played["winner"], played["actions"])


RULES = """
import hexwar
from hexwar.testing import assert_refused, play

game = hexwar.load("cider")
assert_refused(game.start("harvest"), "select geese, move 0102", rule="2.2")
units = {"smiths": "0303", "friars": "0403"}
state = game.position(turn=5, phase="village combat", units=units)
driven = play(state, "attack 0403, roll 4")  # 4 against 3 is 1:1, where a 4 is DR.
assert driven.player == "abbey"
assert "retreat 0304" not in map(str, driven.actions())  # It lies in the smiths' zone.
assert "select smiths" in map(str, driven.apply("retreat 0503").actions())
assert game.position(phase="victory", units={"geese": "0403"}).result.winner == "village"
assert game.position(turn=5, phase="victory", units=units).result.winner == "abbey"
sheltered = game.position(units={"smiths": "0102", "novices": "0202"})
print(sheltered.odds("0202", ["smiths"]).column, sheltered.odds("0102", ["novices"]).column)
"""


def test_it_plays_by_the_rules_on_the_page(run):
    assert run(f"{PYTHON} -c {shlex.quote(RULES)}").split() == ["3:1", "1:2"]


def test_it_passes_the_conformance_kit(run):
    assert "4 passed" in run(f"{PYTHON} -m pytest -q --hypothesis-profile=quick")
