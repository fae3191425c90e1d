"""`hexwar simulate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

from hexwar.bots.seating import DEFAULT_BOT, by_seat, imported
from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, ScenarioName, chosen_options
from hexwar.cli.basis import Basis
from hexwar.cli.bots import HUMAN, BotNames, bot_names, importable
from hexwar.cli.output import counted, printable, say, say_json
from hexwar.engine import Game, State, load
from hexwar.errors import SimulationError, UsageError
from hexwar.simulation import Comparison, Estimate
from hexwar.simulation.run import Run

_CRASHED = 1


def simulate(
    name: GameName,
    scenario: ScenarioName,
    n: Annotated[int, typer.Option("-n", metavar="N", min=1, help="How many games to play.")] = 100,
    bots: BotNames = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Games at once; by default one a core.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write a row a game: .csv or .jsonl."),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Complete the run in --out.")] = False,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FUNCTION", help="A column of your own; may be repeated."),
    ] = None,
    versus_option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=VALUE]", help="Compare with this option set; may be repeated."),
    ] = None,
    versus_pack: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare with this pack.")
    ] = None,
    versus_rules: Annotated[
        str | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Compare with the variant made of the game."),
    ] = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Play many games between bots, or compare two variants.

    The variants play the same seeds. This exits with 1 if a game crashed.
    """
    game = load(name, pack)
    chosen = chosen_options(game, options)
    starts = [game.start(scenario, chosen)]
    if versus_option or versus_pack or versus_rules:
        other = _under_house_rules(load(name, versus_pack or pack), versus_rules)
        starts.append(other.start(scenario, chosen | chosen_options(other, versus_option)))
    lineup = DEFAULT_BOT if bots is None else bot_names(bots)
    names = by_seat(lineup, list(dict.fromkeys(seat for s in starts for seat in s.seats)))
    if HUMAN in names.values():
        raise UsageError(f"a simulation cannot wait for a {HUMAN}: use `hexwar play`")
    run = Run(starts, n, names, seed, _measures(measure or ()), out, resume, jobs, cluster=cluster)
    about = {"seed": seed, "bots": names, "rows": out and str(out)}
    try:
        run.play()
    except (KeyboardInterrupt, SimulationError):
        if 0 < run.done < n and run.begun:
            _report(run, about, as_json)
            advice = f"Their rows are in {out}: add --resume to go on." if out else ""
            stopped = f"Stopped after {run.done:,} of {counted(n, 'game')}. {advice}"
            typer.echo(printable(stopped.strip()), err=True)
        raise
    if _report(run, about, as_json):
        raise typer.Exit(_CRASHED)


def _under_house_rules(game: Game[Any], path: str | None) -> Game[Any]:
    if path is None:
        return game
    make = imported(importable(path))
    try:
        variant = make(game)
    except Exception as cause:
        raise UsageError(f"{path} makes no variant: {type(cause).__name__}: {cause}") from cause
    if not isinstance(variant, Game):
        raise UsageError(f"{path} must return a game, as game.variant(...) does, not {variant!r}")
    return variant


def _measures(paths: Sequence[str]) -> dict[str, Any]:
    measures = {path.rpartition(":")[2]: imported(importable(path)) for path in paths}
    if len(measures) < len(paths):
        raise UsageError("two measures have the same name")
    return measures


def _report(run: Run, about: dict[str, Any], as_json: bool) -> bool:
    """Print what a run has found, and say whether a game crashed."""
    start = run.starts[0]
    found = run.tally.comparison() if len(run.starts) > 1 else run.tally.summary()
    summaries = [found.base, found.variant] if isinstance(found, Comparison) else [found]
    basis = Basis(*run.starts)
    if as_json:
        answer = {"game": start.game.name, "scenario": start.scenario, **_rules(start), **about}
        answer |= _plain(summaries[0])
        if isinstance(found, Comparison):
            difference = _plain(found)
            del difference["base"]
            answer["variant"] = _rules(run.starts[1]) | difference.pop("variant")
            answer["difference"] = difference
        say_json(answer | {"finished": run.done == run.n} | basis.plain())
    else:
        seats = ", ".join(f"{seat} {bot}" for seat, bot in about["bots"].items())
        say(
            f"{start.game.title}, {start.scenario}, seed {run.seed}: {seats}",
            str(found),
            basis.note,
        )
    return any(summary.crashed for summary in summaries)


def _rules(start: State[Any, Any]) -> dict[str, Any]:
    return {"options": start.options, "house_rules": start.game.variant_name or None}


def _plain(value: Any) -> Any:
    if attrs.has(type(value)):
        return _plain(attrs.asdict(value, recurse=False))
    if isinstance(value, Estimate):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Path) else value
