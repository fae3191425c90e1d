"""Every action has words that a player understands."""

import inspect
import pickle
import re
from importlib import import_module
from pkgutil import walk_packages

import pytest
from attrs import evolve, frozen

import hexwar
from hexwar.engine import Decision, Verb
from hexwar.engine.verbs import CHOOSE, PASS, SELECT
from hexwar.values import FrozenMap

SHELL = Verb("shell", "place")
DIG = Verb("dig", "place", label="Dig in at {}")


@frozen
class Shelling(Decision):
    rule, prompt = "1", "shell a {town}, or pass"
    unit: str

    def offers(self, state):
        yield SHELL.among(state, ["2707"], lambda state, _: state)
        yield DIG.among(state, ["2816"], lambda state, _: state)
        yield CHOOSE.among(state, ["smoke", "gas"], lambda state, _: state)
        yield PASS.alone()


@frozen
class Worded(Shelling):
    labels = FrozenMap({"choose": "Fire {} from {units}", "pass": "Hold fire"})


@frozen
class Reworded(Worded):
    labels = FrozenMap({"choose gas": "Break the convention"})


def labels_of(step):
    state = hexwar.load("salerno").start("tournament").push(step)
    return [action["label"] for action in state.view(state.player).to_plain()["actions"]]


def test_a_step_with_no_labels_is_worded_from_its_verbs_and_its_prompt():
    assert labels_of(Shelling("GE-III1FJ")) == [
        "Shell Salerno (2707)",
        "Dig in at 2816",
        "Smoke",
        "Gas",
        "Do not shell a {town}",
    ]


def test_a_step_adds_to_the_labels_of_its_base():
    assert labels_of(Reworded("GE-III1FJ"))[2:] == [
        "Fire smoke from III/1 FJ",
        "Break the convention",
        "Hold fire",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [("{Paras}", "{Paras}"), ("34", "34 (GE-I79)"), ("III/1 FJ", "III/1 FJ (GE-I79)")],
)
def test_a_unit_is_named_with_its_id_where_its_name_would_not_do(name, words):
    state = hexwar.load("salerno").start("tournament")
    counter = evolve(state.unit("GE-I79").counter, name=name)
    label = Shelling("").label_of(state.update("GE-I79", counter=counter), SELECT("GE-I79"))
    assert label == f"Select {words}"


def test_a_verb_keeps_its_label_through_pickle():
    assert pickle.loads(pickle.dumps(DIG)).label == "Dig in at {}"


def decisions(package):
    for found in walk_packages(import_module(package).__path__, f"{package}."):
        for cls in vars(import_module(found.name)).values():
            if inspect.isclass(cls) and issubclass(cls, Decision) and cls.__module__ == found.name:
                yield cls


def is_worded(cls, verb):
    """Whether a step, or else each of its subclasses, has its own words for a verb."""
    labels = {key.split()[0] for base in cls.__mro__ for key in vars(base).get("labels", ())}
    by_prompt = verb == "pass" and getattr(cls, "prompt", "").endswith(", or pass")
    heirs = [heir for heir in cls.__subclasses__() if heir.__module__.startswith("hexwar_")]
    by_heirs = bool(heirs) and all(is_worded(heir, verb) for heir in heirs)
    return verb in labels or by_prompt or "label_of" in vars(cls) or by_heirs


@pytest.mark.parametrize("game", hexwar.games())
def test_no_step_of_a_game_leaves_a_bare_pass_done_or_choice(game):
    """The source is read, since random play does not reach every step."""
    steps = list(decisions(f"hexwar_{game}"))
    assert len(steps) > 20
    bare = [
        (cls.__name__, verb)
        for cls in steps
        for verb in re.findall(r"\b(PASS|DONE|CHOOSE)\.a", inspect.getsource(cls))
        if not is_worded(cls, verb.lower())
    ]
    assert bare == []
