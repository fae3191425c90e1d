"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from hexwar.engine import Game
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


def chosen_options(game: Game[Any], given: list[str] | None) -> dict[str, bool | str]:
    """The value of each option that `--option` sets."""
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
