"""The names that users meet first are described in full, and every example in a docstring runs."""

import doctest
import inspect
import re
from importlib import import_module
from operator import attrgetter

import pytest

import hexwar
import hexwar.testing
from tests.docs.pages import ROOT

MET_FIRST = """
    games load json_schema Game.start Game.position Game.variant
    State.actions State.apply State.view State.reach State.odds View.to_plain
    Match Match.apply Match.script Match.move Match.attack Match.orders Match.play Match.undo
    Match.save Match.open GreedyBot PlannerBot simulate compare sweep
    analysis.outcomes analysis.threats analysis.best_attacks analysis.odds_table
    simulation.handicaps simulation.perturbations render.svg rl.env
    testing.play testing.assert_refused
"""
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("src/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MET_FIRST.split())
def test_a_name_met_first_has_its_arguments_and_an_example(name):
    thing = attrgetter(name)(hexwar)
    text, arguments = inspect.getdoc(thing), inspect.signature(thing).parameters
    described = set(re.findall(r"^    \**(\w+)(?: \(.*?\))?: ", text, re.MULTILINE))
    assert set(arguments) - {"self", "settings"} <= described
    assert "Examples:\n    >>> " in text


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(import_module(module))
    assert tried
    assert not failed
