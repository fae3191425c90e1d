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


def in_a_project(folder, conftest, test, *options):
    (folder / "conftest.py").write_text(conftest)
    (folder / "test_it.py").write_text(test)
    command = [sys.executable, "-m", "pytest", *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert "1 passed" in run.stdout, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("loading", "options"),
    [("", ["--hypothesis-profile=thorough"]), ("settings.load_profile('thorough')", [])],
)
def test_another_projects_hypothesis_profile_is_left_alone(loading, options, tmp_path):
    start = "from hypothesis import settings\n"
    conftest = f"{start}settings.register_profile('thorough', max_examples=5000)\n{loading}"
    test = f"{start}def test_it(): assert settings().max_examples == 5000"
    in_a_project(tmp_path, conftest, test, *options)


def test_another_project_imports_nothing_heavy(tmp_path):
    heavy = {"hexwar", "hypothesis", "numpy", "networkx", "cattrs"}
    test = f"import sys\ndef test_it(): assert {heavy} & set(sys.modules) == set()"
    in_a_project(tmp_path, "", test)
