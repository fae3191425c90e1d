"""The arguments that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from hexwar.engine import Game, State, load
from hexwar.errors import UsageError
from hexwar.packs import cells

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A name from `hexwar games`, or a game's folder.")
]
ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="One of its scenarios.")]
RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")]
AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
PackFolder = Annotated[
    Path | None,
    typer.Option("--pack", metavar="DIR", help="Your own components: a folder or a workbook."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME[=VALUE]", help="Set an optional rule; may be repeated."),
]

Command = Callable[..., None]


def shared_arguments(name: str, make: Callable[..., object]) -> Callable[[Command], Command]:
    """Return a decorator that replaces a command's parameter `name` with the parameters of `make`.

    The command is given what `make` returns. Keyword-only parameters come last in the help.
    """
    shared = signature(make).parameters

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(**given: Any) -> None:
            made = make(**{each: given.pop(each) for each in shared})
            function(**given, **{name: made})

        own = signature(function).parameters.values()
        merged = [p for each in own for p in (shared.values() if each.name == name else [each])]
        merged.sort(key=lambda p: p.name in shared and p.kind is p.KEYWORD_ONLY)
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in merged]
        command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def load_game(name: str, pack: Path | None, options: list[str] | None) -> Game[Any]:
    """Return a game, for a command that plays nothing. A wrong `--option` is still refused."""
    game = load(name, pack)
    chosen_options(game, options)
    return game


def start_scenario(
    name: str, scenario: str, pack: Path | None, options: list[str] | None
) -> State[Any, Any]:
    """Return a scenario's first state, under `--pack` and `--option`."""
    game = load(name, pack)
    start: State[Any, Any] = game.start(scenario, chosen_options(game, options))
    return start


def chosen_options(game: Game[Any], given: list[str] | None) -> dict[str, bool | str]:
    """Return the value of each option that `--option` sets."""
    known = {option.name: option for option in game.options}
    chosen: dict[str, bool | str] = {}
    for setting in given or ():
        name, equals, value = setting.partition("=")
        option = known[cells.one_of("option", known, name)]
        if option.choices and not equals:
            raise UsageError(f"the option {option.name} needs a value: {', '.join(option.choices)}")
        checked = option.checked(value if equals else True)
        if chosen.setdefault(option.name, checked) != checked:
            raise UsageError(f"the option {option.name} is given two different values")
    return chosen


def check_writable(path: Path) -> None:
    """Refuse a file that has nowhere to go, before any work is done for it."""
    if path.is_dir():
        raise UsageError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
