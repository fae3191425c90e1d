"""The pytest plugin, in a project with no configuration of its own."""

import subprocess
import sys

import pytest

STRANGER = """
import pytest
from hypothesis import settings

@pytest.mark.rule("1.2")
def test_profile():
    assert (settings().max_examples, settings().derandomize) == {expected}
"""


@pytest.mark.parametrize(
    ("profile", "expected"), [("quick", (40, True)), ("thorough", (400, False))]
)
def test_a_stranger_gets_the_marker_and_the_profiles(profile, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "true")  # Hypothesis's own defaults differ there.
    (tmp_path / "test_mine.py").write_text(STRANGER.format(expected=expected))
    command = [sys.executable, "-m", "pytest", "--strict-markers", "--hypothesis-profile", profile]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert "1 passed" in run.stdout, run.stdout + run.stderr


@pytest.mark.parametrize("name", ["Conformance", "GameMachine", "strategies"])
def test_the_missing_extra_is_named(name):
    code = f"import sys; sys.modules['hypothesis'] = None; from hexwar.testing import {name}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "MissingExtra: this needs the `testing` extra" in run.stderr
