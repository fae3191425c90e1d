"""mypy and pyright catch each typo in a user's program, and accept the rest of it."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import hexwar
from hexwar_salerno import Salerno

PROGRAM = Path(__file__).with_name("program.py")
MARKED = {
    number
    for number, line in enumerate(PROGRAM.read_text().splitlines(), start=1)
    if line.endswith("# error")
}


def check(folder, *command):
    """Run a checker on a copy of the program, away from this project's own settings."""
    shutil.copy(PROGRAM, folder)
    command = [sys.executable, "-m", *command, PROGRAM.name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout


def test_mypy(tmp_path):
    output = check(tmp_path, "mypy", "--strict", "--output=json")
    reports = map(json.loads, output.splitlines())
    errors = {(r["file"], r["line"]) for r in reports if r["severity"] == "error"}
    assert errors == {(PROGRAM.name, line) for line in MARKED}, output


def test_pyright(tmp_path):
    (tmp_path / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    # With `--outputjson`, the wrapper does not ask the network for a later version.
    output = check(tmp_path, "pyright", "--outputjson", "--pythonpath", sys.executable)
    reports = json.loads(output)["generalDiagnostics"]
    assert {report["range"]["start"]["line"] + 1 for report in reports} == MARKED, output


def test_a_class_loads_the_same_game_as_its_name():
    assert hexwar.load(Salerno) == hexwar.load("salerno")


def test_a_class_loads_with_a_pack(tmp_path):
    units = hexwar.load(Salerno).pack.files["units.csv"]
    (tmp_path / "units.csv").write_text(units.replace("III/1 FJ", "Paras"), encoding="utf-8")
    assert hexwar.load(Salerno, tmp_path).counters["GE-III1FJ"].name == "Paras"


@pytest.mark.parametrize("wrong", [int, hexwar.Game, 7, None])
def test_what_is_no_game_is_refused(wrong):
    with pytest.raises(hexwar.HexwarError, match="expected a game's name or class"):
        hexwar.load(wrong)


def test_the_version_is_the_installed_one():
    assert hexwar.__version__ == version("hexwar")
