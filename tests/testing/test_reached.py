"""`hexwar coverage` runs in a process of its own, because it must see the game imported."""

import json
import subprocess
import sys

import pytest

import hexwar
from hexwar.errors import UsageError
from hexwar.testing.reached import measure


def coverage(*arguments):
    command = [sys.executable, "-m", "hexwar", "coverage", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_report_adds_up():
    report = json.loads(
        coverage("salerno", "-n", "2", "--option", "disengagement", "--json").stdout
    )
    missed = sum(map(len, report["missed"].values()))
    assert report["reached"] + missed == report["statements"]
    assert report["percent"] == round(100 * report["reached"] / report["statements"], 1)
    assert 50 < report["percent"] < 100
    assert "sequence.py" not in report["missed"]
    assert any(file.startswith("combat/") for file in report["missed"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["salerno", "--option", "reconaissance"], "'reconnaissance'"),
        (["salermo"], "salerno"),
        (["salerno", "-n", "0"], "Invalid value for '-n'"),
    ],
)
def test_a_mistake_is_explained(arguments, cause):
    run = coverage(*arguments)
    assert run.returncode == 2
    assert cause in run.stderr
    assert "Traceback" not in run.stderr


def test_a_game_that_is_already_imported_cannot_be_measured():
    hexwar.load("salerno")
    with pytest.raises(UsageError, match="imported already"):
        measure("salerno", 1)
