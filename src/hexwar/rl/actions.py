"""Every action that a game could ever offer a seat, in an order that no process can change."""

import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import takewhile
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from hexwar.engine import Action, Game, State, Verb, verbs
from hexwar.grid import HexSet

_NUMBERS = tuple(map(str, range(100)))
_SHARED = (*(getattr(verbs, name) for name in verbs.__all__), Verb("evade", "place"))
"""The verbs that every action space numbers. To add one would renumber them all."""


def every_action(
    start: State[Any, Any], further: Iterable[Verb] = (), *, compact: bool = False
) -> tuple[Action, ...]:
    """Return the verbs in alphabetical order, each with every target of the kind that it takes.

    The `compact` list has only the scenario's units and places, and none of chance's actions.
    """
    game, board = start.game, start.board
    units = tuple(start.units.ids) if compact else every_unit(start)
    places = (*area_of(start), *board.boxes) if compact else tuple(board.index)
    targets = {
        "nothing": ("",),
        "unit": units,
        "place": places,
        "word": (*sorted(game.words()), *_NUMBERS, *units, *places),
    }
    shared = (verb for verb in _SHARED if not (compact and verb in (verbs.ROLL, verbs.DRAW)))
    found = (*shared, *game.verbs, *_unlisted_verbs(type(game)), *further)
    kinds = sorted({(str(verb), verb.takes) for verb in found})
    return tuple(dict.fromkeys(Action(verb, to) for verb, takes in kinds for to in targets[takes]))


def area_of(start: State[Any, Any]) -> HexSet:
    """Return the scenario's playing area, with any hex outside it in which a unit begins."""
    return start.playing_area() | [unit.place for unit in start.units.on_map()]


def every_unit(start: State[Any, Any]) -> tuple[str, ...]:
    """Return the ids of the game's counters, then of any that the scenario makes up."""
    return tuple(dict.fromkeys((*start.game.counters, *start.units.ids)))


def _unlisted_verbs(game: type[Game[Any]]) -> Iterator[Verb]:
    """For a game that lists no `verbs`: those in its modules, imported yet or not."""
    lineage = (cls for cls in game.__mro__ if issubclass(cls, Game))
    for cls in takewhile(lambda cls: "verbs" not in vars(cls), lineage):
        yield from _verbs_in(home := sys.modules[cls.__module__])
        if "name" in vars(cls) and home.__package__:
            for module in _with_submodules(import_module(home.__package__)):
                yield from _verbs_in(module)


def _with_submodules(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for _, name, _ in iter_modules(getattr(module, "__path__", [])):
        if name not in ("__main__", "conftest", "tests") and not name.startswith("test_"):
            yield from _with_submodules(import_module(f"{module.__name__}.{name}"))


def _verbs_in(module: ModuleType) -> Iterator[Verb]:
    """Yield a module's own verbs, and those in its classes and its tables."""
    for value in list(vars(module).values()):
        held = vars(value) if isinstance(value, type) else value
        if hasattr(type(held), "items") and hasattr(type(held), "values"):
            held = (*held, *held.values())
        candidates = held if isinstance(held, tuple | list | frozenset) else (held,)
        yield from (verb for verb in candidates if isinstance(verb, Verb))
