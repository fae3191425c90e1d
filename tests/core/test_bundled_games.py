"""A bundled game gives each phase a kind and each decision a role, and lists its verbs."""

import inspect
from importlib import import_module
from pkgutil import walk_packages

import pytest

import hexwar
from hexwar.engine import Decision, Step, Verb, verbs

SHARED = {(verb, verb.takes) for verb in (getattr(verbs, name) for name in verbs.__all__)}

pytestmark = pytest.mark.parametrize(
    "name", ["june6", "kasserine", "noretreat", "salerno", "sicily"]
)


def modules(name):
    package = import_module(f"hexwar_{name}")
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [package, *(import_module(module.name) for module in found)]


def own_classes(name):
    return {
        value
        for module in modules(name)
        for value in vars(module).values()
        if inspect.isclass(value) and value.__module__ == module.__name__
    }


def verbs_in(value):
    if isinstance(value, Verb):
        yield value
    elif isinstance(value, dict):
        yield from verbs_in([*value, *value.values()])
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from verbs_in(item)


def test_every_phase_has_a_kind(name):
    assert [phase.name for phase in hexwar.load(name).sequence if phase.kind is None] == []


def test_every_decision_has_a_role(name):
    decisions = [cls for cls in own_classes(name) if issubclass(cls, Decision)]
    playable = [cls for cls in decisions if not inspect.isabstract(cls)]
    assert playable
    assert sorted(f"{c.__module__}.{c.__name__}" for c in playable if c.role is Step.role) == []


def test_every_verb_is_listed(name):
    game = hexwar.load(name)
    assert "verbs" in vars(type(game))
    holders = [*modules(name), *own_classes(name)]
    values = [value for h in holders for key, value in vars(h).items() if key != "__builtins__"]
    found = {(verb, verb.takes) for verb in verbs_in(values)}
    assert sorted(found - SHARED - {(verb, verb.takes) for verb in game.verbs}) == []
