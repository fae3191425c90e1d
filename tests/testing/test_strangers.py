"""A broken third-party plugin gives a clear error, and the other games still load."""

import json
import sys
from pathlib import Path
from shutil import copytree

import pytest
from attrs import evolve

import hexwar
from hexwar.cli import main
from tests.core import toy

GAME = "from tests.core.toy import Toy\nclass Plugin(Toy):\n"
OWN_PACK = """
    @classmethod
    def bundled_pack(cls):
        from hexwar.packs import Pack
        return Pack(__name__)
"""
BROKEN = {
    "unimportable": ("import a_lost_module", "a_lost_module"),
    "misspelt": ("def (", "SyntaxError"),
    "quitter": ("raise SystemExit('no licence')", "no licence"),
    "empty": ("", "no attribute 'Plugin'"),
    "impostor": ("class Plugin: ...", "not a subclass of hexwar.Game"),
    "unfinished": ("from hexwar import Game\nclass Plugin(Game): name = 'x'", "read_tables"),
    "faulty": (GAME + OWN_PACK, "units.csv, row 2, column strength"),
    "raiser": (GAME + "    def __init__(self, pack): raise KeyError('no glue')", "no glue"),
}


@pytest.fixture(autouse=True)
def strangers(tmp_path, monkeypatch):
    """Install each broken plugin as a distribution of its own."""
    for name, (source, _) in BROKEN.items():
        package, info = tmp_path / f"stranger_{name}", tmp_path / f"stranger_{name}-1.dist-info"
        package.mkdir()
        info.mkdir()
        (package / "__init__.py").write_text(source)
        (info / "METADATA").write_text(f"Name: {package.name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[hexwar.games]\n{name} = {package.name}:Plugin\n")
    data = copytree(Path(toy.__file__).with_name("data"), tmp_path / "stranger_faulty/data")
    (data / "units.csv").write_text("id,side,strength,movement\ntank,blue,mighty,3\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in BROKEN:
        sys.modules.pop(f"stranger_{name}", None)


def command(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code or 0


@pytest.mark.parametrize("name", BROKEN)
def test_the_error_names_the_plugin_and_the_cause(name):
    with pytest.raises(hexwar.PluginError) as caught:
        hexwar.load(name)
    assert f"the game {name} (stranger_{name}:Plugin)" in str(caught.value)
    assert BROKEN[name][1] in str(caught.value)


@pytest.mark.parametrize("name", BROKEN)
def test_its_record_gives_the_same_error(name):
    record = evolve(hexwar.Match(toy.Toy().start("raid")).record(), game=name, pack={})
    with pytest.raises(hexwar.PluginError, match=BROKEN[name][1]):
        hexwar.Match.open(record)


@pytest.mark.parametrize("name", BROKEN)
def test_playing_it_exits_2_with_one_message(name, capsys):
    assert command("play", name, "raid") == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line
    assert BROKEN[name][1] in line


def test_the_other_games_are_listed_and_load(capsys):
    assert command("games", "--json") == 0
    listed = json.loads(capsys.readouterr().out)
    assert {name for name in listed if "error" in listed[name]} == set(BROKEN)
    assert "avalanche" in listed["salerno"]["scenarios"]
    assert hexwar.load("salerno").start("avalanche").actions()


def test_a_fault_in_a_users_pack_is_not_blamed_on_the_plugin(tmp_path):
    (tmp_path / "crt.csv").write_text("die\n")
    with pytest.raises(hexwar.PackError, match=r"crt\.csv"):
        hexwar.load("salerno", pack=tmp_path)
