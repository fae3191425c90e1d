"""What `hexwar simulate` and `hexwar sweep` share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, cast

import attrs
import typer

from hexwar.bots.seating import DEFAULT_BOT, by_seat, imported
from hexwar.cli.arguments import shared_arguments
from hexwar.cli.basis import Basis
from hexwar.cli.bots import HUMAN, BotNames, bot_names, importable
from hexwar.cli.output import counted, printable
from hexwar.engine import State
from hexwar.errors import SimulationError, UsageError
from hexwar.simulation import Estimate
from hexwar.simulation.collector import rare_garbage_collection
from hexwar.simulation.run import Run
from hexwar.simulation.sweeps import Label

_CRASHED = 1
_USUAL_GAMES = 100


@attrs.frozen
class Study:
    """The options that say how many games to play, who plays them, and what to keep."""

    n: Annotated[
        int | None,
        typer.Option(
            "-n",
            metavar="N",
            min=1,
            help="How many games: by default 100; with --precision, a limit.",
        ),
    ] = None
    bots: BotNames = None
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0
    precision: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Stop when win rates are known this well, as in 0.05."),
    ] = None
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Games at once; by default one a core.")
    ] = None
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write a row a game: .csv or .jsonl."),
    ] = None
    resume: Annotated[bool, typer.Option("--resume", help="Complete the run in --out.")] = False
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep every game's record in this folder.")
    ] = None
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FUNCTION", help="A column of your own; may be repeated."),
    ] = None
    by_hex: Annotated[
        bool, typer.Option("--by-hex", help="Measure the fights, losses and control in each hex.")
    ] = False
    matched_dice: Annotated[
        bool,
        typer.Option("--matched-dice", help="Give each variant the same roll for one purpose."),
    ] = False
    subtract_luck: Annotated[
        bool, typer.Option("--subtract-luck", help="Take each game's luck off its figures.")
    ] = False

    def prepare(
        self, starts: Sequence[State[Any, Any]], labels: Sequence[Label] | None = None
    ) -> Run:
        """Return a run from these states, which is checked and has not begun."""
        settings = attrs.asdict(self, recurse=False)
        settings["bots"] = _lineup(self.bots, starts)
        settings["measures"] = _measures(settings.pop("measure"))
        if self.n is None and self.precision is None:
            settings["n"] = _USUAL_GAMES
        return Run(starts, labels=labels, **settings)


study_options = shared_arguments("study", Study)
"""Gives a command its `study` from those options."""


def _lineup(bots: str | None, starts: Iterable[State[Any, Any]]) -> dict[str, Any]:
    """Return the name of each seat's bot."""
    seats = list(dict.fromkeys(seat for start in starts for seat in start.seats))
    names = by_seat(DEFAULT_BOT if bots is None else bot_names(bots), seats)
    if HUMAN in names.values():
        raise UsageError(f"a simulation cannot wait for a {HUMAN}: use `hexwar play`")
    return names


def _measures(paths: Sequence[str] | None) -> dict[str, Any]:
    """Return the function at each `module:function`, by its name."""
    named = {path.rpartition(":")[2]: imported(importable(path)) for path in paths or ()}
    if len(named) < len(paths or ()):
        raise UsageError("two measures have the same name")
    return named


def made_by(path: str, given: object) -> object:
    """Call the user's `module:function` with a game or a state, and return its result."""
    make = imported(importable(path))
    try:
        return make(given)
    except Exception as cause:
        raise UsageError(f"{path} makes no variant: {type(cause).__name__}: {cause}") from cause


def play(run: Run, report: Callable[[], bool]) -> None:
    """Play a run and call `report`, even if it is stopped. `report` returns True after a crash."""
    try:
        with rare_garbage_collection():
            run.play()
    except (KeyboardInterrupt, SimulationError):
        if run.done and run.begun and not run.finished:
            report()
            advice = f"Their rows are in {run.out}: add --resume to go on." if run.out else ""
            _warn(f"Stopped after {run.done:,} of {counted(run.limit, 'game')}. {advice}")
        raise
    crashed = report()
    if run.precision and not run.precise:
        _warn(f"The precision was not reached in {counted(run.limit, 'game')}: raise -n.")
    if crashed:
        raise typer.Exit(_CRASHED)


def _warn(words: str) -> None:
    typer.echo(printable(words.strip()), err=True)


def heading(run: Run) -> str:
    """Return the line that says what was played, and by whom."""
    start, bots = run.starts[0], cast("dict[str, str]", run.bots)
    seats = ", ".join(f"{seat} {bot}" for seat, bot in bots.items())
    return f"{start.game.title}, {start.scenario}, seed {run.seed}: {seats}"


def note(basis: Basis) -> str:
    """Return the line on reconstructed figures, unless the results end with the game's own."""
    return "" if basis.caveat else basis.note


def about(run: Run) -> dict[str, Any]:
    """Return what was played, and by whom, for an answer in JSON."""
    start = run.starts[0]
    return {
        "game": start.game.name,
        "scenario": start.scenario,
        **rules(start),
        "seed": run.seed,
        "bots": run.bots,
        "rows": run.out and str(run.out),
    }


def rules(start: State[Any, Any]) -> dict[str, Any]:
    """Return a state's options and house rules, for an answer in JSON."""
    return {"options": start.options, "house_rules": start.game.variant_name or None}


def plain(value: Any) -> Any:
    """Return a result, or any part of one, for an answer in JSON."""
    if attrs.has(type(value)):
        return plain(attrs.asdict(value, recurse=False))
    if isinstance(value, Estimate):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(plain, value))
    return str(value) if isinstance(value, Path) else value
