"""docs/api.md lists exactly the public names, each has a docstring, and plugins need no others."""

import ast
import inspect
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import pytest

import hexwar
from docs.site.api_page import promised, sections
from tests.docs.pages import ROOT

GAMES = sorted(folder.name for folder in ROOT.glob("src/hexwar_*") if folder.is_dir())
CORE = [
    "hexwar",
    *sorted(f"hexwar.{path.parent.name}" for path in ROOT.glob("src/hexwar/*/__init__.py")),
    *sorted(f"hexwar.{path.stem}" for path in ROOT.glob("src/hexwar/[a-z]*.py")),
    "hexwar.engine.facts",
    "hexwar.engine.verbs",
    "hexwar.packs.cells",
    "hexwar.packs.declared",
    "hexwar.packs.results",
    "hexwar.packs.tables",
    "hexwar.render.overlays",
    "hexwar.render.parts",
    "hexwar.series.classic",
    "hexwar.series.declared",
    "hexwar.testing.oracles",
    "hexwar.testing.strategies",
]


def members_of(cls):
    """A class's attributes and fields, and what its own code assigns to an instance."""
    found = set(dir(cls))
    for base in cls.__mro__:
        if base.__module__.startswith("hexwar"):
            found.update(vars(base), inspect.get_annotations(base))
            for node in ast.walk(class_source(base)):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        found.add(name)
    return found


@cache
def class_source(cls):
    tree = parsed(inspect.getfile(cls))
    return next(n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name == cls.__name__)


def parsed(path):
    return ast.parse(Path(path).read_text(encoding="utf-8"))


def docstring(module, name):
    """What the source says of a name: a constant's docstring is the string below it."""
    spec = find_spec(module)
    if spec.submodule_search_locations and f"{module}.{name}" in CORE:
        return import_module(f"{module}.{name}").__doc__
    tree = parsed(spec.origin)
    for node, below in pairwise([*tree.body, None]):
        match node:
            case ast.ClassDef() | ast.FunctionDef() if node.name == name:
                if "overload" not in map(ast.unparse, node.decorator_list):
                    return ast.get_docstring(node)
            case ast.Assign(targets=[ast.Name(id)]) | ast.AnnAssign(ast.Name(id)) if id == name:
                return isinstance(below, ast.Expr) and ast.literal_eval(below.value)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return docstring(node.module, name)
    return None


def private_uses(tree):
    """The names that some code takes from the core, and that the core does not offer."""
    modules = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name in CORE:
                    modules[alias.asname or alias.name] = alias.name
                elif alias.name.startswith("hexwar."):
                    yield alias.name
        elif isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "hexwar":
            for alias in node.names:
                if (name := f"{node.module}.{alias.name}") in CORE:
                    modules[alias.asname or alias.name] = name
                elif not is_public(node.module, alias.name):
                    yield name
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and (module := modules.get(ast.unparse(node.value))):
            name = f"{module}.{node.attr}"
            if name not in CORE and not is_public(module, node.attr):
                yield name


def is_public(module, name):
    return module in CORE and name in import_module(module).__all__


@pytest.mark.parametrize("module", CORE + GAMES)
def test_every_public_name_has_a_docstring(module):
    assert [name for name in import_module(module).__all__ if not docstring(module, name)] == []


@pytest.mark.parametrize("module", CORE + GAMES)
def test_the_page_lists_the_public_names_and_no_others(module):
    assert sections()[module] == set(import_module(module).__all__)


def test_the_members_on_the_page_exist():
    state = hexwar.load("salerno").start("avalanche")
    examples = {
        "Game": state.game,
        "State": state,
        "Match": hexwar.Match(state),
        "View": state.view("allied"),
    }
    listed = sections()
    assert listed.keys() == {*CORE, *GAMES, *examples}
    for name, example in examples.items():
        assert listed[name]
        assert listed[name] - set(dir(example)) == set()


@pytest.mark.parametrize("module", sorted({module for module, _ in promised()}))
def test_the_promised_members_exist(module):
    loaded = import_module(module)
    classes = {name: members for (home, name), members in promised().items() if home == module}
    assert set(classes) <= set(loaded.__all__)
    missing = {name: set(classes[name]) - members_of(getattr(loaded, name)) for name in classes}
    assert {name: members for name, members in missing.items() if members} == {}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_uses_only_public_names_of_the_core(game):
    files = sorted((ROOT / "src" / game).rglob("*.py"))
    assert files
    assert [(file.name, name) for file in files for name in private_uses(parsed(file))] == []


def test_the_board_uses_only_public_names_of_the_core():
    files = sorted((ROOT / "src/hexwar/web").glob("*.py"))
    used = [(file.name, name) for file in files for name in private_uses(parsed(file))]
    assert files
    assert [(file, name) for file, name in used if not name.startswith("hexwar.web.")] == []


@pytest.mark.parametrize(
    ("code", "private"),
    [
        ("from hexwar.engine.menu import Menu", "hexwar.engine.menu.Menu"),
        ("from hexwar.engine import menu", "hexwar.engine.menu"),
        ("import hexwar.engine.menu", "hexwar.engine.menu"),
        ("from hexwar.packs import cells\ncells.flag, cells.keyword", "hexwar.packs.cells.keyword"),
    ],
)
def test_a_private_name_is_noticed(code, private):
    assert list(private_uses(ast.parse(code))) == [private]


@pytest.mark.parametrize("module", ["hexwar", "hexwar.analysis"])
def test_help_shows_the_names_that_load_late(module):
    loaded = import_module(module)
    assert set(loaded.__all__) <= set(dir(loaded))
    assert all(hasattr(loaded, name) for name in loaded.__all__)
    assert not hasattr(loaded, "simulated")
