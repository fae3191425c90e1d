import json
import subprocess
import sys

import pytest

from hexwar import Match, load
from hexwar.cli import main
from hexwar.series.classic.examples import write_example
from hexwar.web.server import Server
from tests.web.asking import board, panzers_to_move, play


def test_a_killed_server_loses_nothing_and_writes_nothing_else(tmp_path):
    panzers_to_move().save(tmp_path / "game.jsonl")
    flags = ["serve", "game.jsonl", "--json", "--no-browser", "--port", "0"]
    command = [sys.executable, "-m", "hexwar", *flags]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            links = json.loads(server.stdout.readline())
            assert links["url"].startswith("http://127.0.0.1:")
            assert board(links["seats"]["allied"])["view"]["actions"] == []
            play(links["url"], "select GE-I79", "move 2816")
        finally:
            server.kill()
    assert Match.open(tmp_path / "game.jsonl").state.units["GE-I79"].hex == "2816"
    assert [path.name for path in tmp_path.iterdir()] == ["game.jsonl"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("salerno", "name a scenario too: avalanche"),
        ("salerno avalanche --record old.jsonl", "old.jsonl exists"),
        ("salerno avalanche --record nowhere/game.jsonl", "no folder"),
        ("salerno avalanche --record game.toml", "cannot end with .toml"),
        ("salerno avalanche --position start.txt", "ends with .toml"),
        ("salerno avalanche --bots human", "each seat"),
        ("salerno --draw", "--pack DIR"),
        ("salerno avalanche --draw --pack mine", "nothing about playing"),
        ("old.jsonl --seed 1", "its own pack, options and seed"),
        ("old.jsonl", "line 1"),
        ("absent.toml", "cannot read"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(flags, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.jsonl").write_text("precious")
    with pytest.raises(SystemExit) as ended:
        main(["serve", *flags.split(), "--no-browser"])
    assert ended.value.code == 2
    assert complaint in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_position_finds_its_game_in_a_folder_beside_it(tmp_path, monkeypatch, capsys):
    write_example("starter", tmp_path / "mine")
    scenario = load(tmp_path / "mine").scenarios[0]
    (tmp_path / "start.toml").write_text(f'game = "mine"\nscenario = "{scenario}"')
    monkeypatch.setattr(Server, "serve_forever", lambda server: server.socket.close())
    with pytest.raises(SystemExit) as ended:
        main(["serve", str(tmp_path / "start.toml"), "--no-browser"])
    assert ended.value.code == 0, capsys.readouterr().err
