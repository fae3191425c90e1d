"""`hexwar simulate`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli import studies
from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, ScenarioName, chosen_options
from hexwar.cli.basis import Basis
from hexwar.cli.output import say, say_json
from hexwar.engine import Game, State, load
from hexwar.engine.files import write_atomically
from hexwar.errors import UsageError
from hexwar.simulation import Comparison, Summary
from hexwar.simulation.run import Run


@studies.study_options
def simulate(
    name: GameName,
    scenario: ScenarioName,
    study: studies.Study,
    heat: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="As --by-hex, and draw each figure by hex there as SVG."),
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
        typer.Option(metavar="MODULE:FUNCTION", help="Compare with this function's variant."),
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
    run = evolve(study, by_hex=study.by_hex or heat is not None).prepare(starts)
    if heat:
        heat.mkdir(parents=True, exist_ok=True)

    def report() -> bool:
        found = run.tally.comparison() if len(starts) > 1 else run.tally.summary()
        basis = Basis(*starts)
        if as_json:
            say_json(_answer(run, found) | basis.plain())
        else:
            say(studies.heading(run), str(found), studies.note(basis))
        if heat:
            _draw(starts[0], found, heat)
        summaries = [found.base, found.variant] if isinstance(found, Comparison) else [found]
        return any(summary.crashed for summary in summaries)

    studies.play(run, report)


def _under_house_rules(game: Game[Any], path: str | None) -> Game[Any]:
    variant = game if path is None else studies.made_by(path, game)
    if not isinstance(variant, Game):
        raise UsageError(f"{path} must return a game, as game.variant(...) does, not {variant!r}")
    return variant


def _answer(run: Run, found: Summary | Comparison) -> dict[str, Any]:
    answer, figures = studies.about(run), studies.plain(found)
    if isinstance(found, Comparison):
        answer |= figures.pop("base")
        answer["variant"] = studies.rules(run.starts[1]) | figures.pop("variant")
        figures = {"difference": figures}
    return {**answer, **figures, "finished": run.finished}


def _draw(start: State[Any, Any], found: Summary | Comparison, folder: Path) -> None:
    """Write a heat map of each breakdown whose keys are hexes."""
    from hexwar.render import overlays, svg  # Slow to import.

    for name, means in found.breakdowns.items():
        if means and all(key in start.board.grid for key in means):
            title = f"{name}, {'variant less base' if isinstance(found, Comparison) else 'mean'}"
            picture = svg(start, overlays=[overlays.heat(means, title)])
            file = re.sub(r"[^\w.-]", "_", name)
            write_atomically(folder / f"{file}.svg", picture, UsageError)
