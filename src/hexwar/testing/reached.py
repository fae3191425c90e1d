"""How much of a plugin's code playouts alone reach."""

import sys
from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from os import PathLike
from os.path import commonpath
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hexwar.engine import Game, Match, State, load
from hexwar.engine.registry import package_of
from hexwar.errors import MissingExtra, UsageError
from hexwar.testing.exploring import eager_action, play_on
from hexwar.testing.situations import any_options, situation

_POSITION_ACTIONS = 120
_SETUP_ACTIONS = 3000
_POSITIONS_A_SETUP = 150


class Reached(NamedTuple):
    """One source file's path in its package, its number of statements, and the lines missed."""

    file: str
    statements: int
    missed: list[int]


def measure(
    name: str,
    playouts: int,
    seed: int = 0,
    pack: str | PathLike[str] | None = None,
    fixed: Callable[[Game[Any]], Mapping[str, object]] = lambda game: {},
) -> list[Reached]:
    """Measure which lines of a game run in play from generated positions and each set-up.

    The game must not have been imported yet. Options are drawn at random, except those that `fixed`
    returns for the game.
    """
    if not find_spec("coverage"):
        raise MissingExtra("measuring needs the `testing` extra: pip install coverage")
    import coverage

    package = package_of(name)
    if package in sys.modules:
        raise UsageError(f"{package} is imported already, so its definitions cannot be counted")
    meter = coverage.Coverage(data_file=None, source_pkgs=[package], config_file=False)
    meter.set_option("report:exclude_also", ["if TYPE_CHECKING:"])
    with meter.collect():
        game, rng = load(name, pack), Random(seed)
        for state, length in _starts(game, rng, playouts, fixed(game)):
            match = play_on(Match(state, seed=0, auto_roll=False), rng, length)
            _sample_views(match.state, rng)
    files = sorted(meter.get_data().measured_files())
    analyses = (meter.analysis2(file) for file in files)
    root = commonpath([Path(file).parent for file in files])
    return [
        Reached(Path(file).relative_to(root).as_posix(), len(lines), missed)
        for file, lines, _, missed, _ in analyses
    ]


def _starts(
    game: Game[Any], rng: Random, playouts: int, fixed: Mapping[str, object]
) -> Iterator[tuple[State[Any, Any], int]]:
    for number in range(playouts):
        for scenario in () if number % _POSITIONS_A_SETUP else game.scenarios:
            options = any_options(game, rng)
            yield game.start(scenario, {**options, **fixed} if number else fixed), _SETUP_ACTIONS
        given: dict[str, Any] = {"options": {**any_options(game, rng), **fixed}} if fixed else {}
        yield game.position(situation(game, rng, **given)), _POSITION_ACTIONS


def _sample_views(state: State[Any, Any], rng: Random) -> None:
    """Take each seat's view, as a bot does, and play an action on from a sample of it."""
    for seat in state.seats:
        if not (sample := state.view(seat).sample(rng)).result:
            sample.apply(eager_action(sample, rng))
