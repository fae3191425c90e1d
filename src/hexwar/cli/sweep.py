"""`hexwar sweep`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from hexwar.cli import studies
from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, ScenarioName, start_scenario
from hexwar.cli.basis import Basis
from hexwar.cli.output import say, say_json
from hexwar.engine import State
from hexwar.errors import UsageError
from hexwar.packs import cells
from hexwar.simulation import Estimate, Sweep, handicaps, perturbations

_MOST_SIZES = 100

Variants = Mapping[Any, State[Any, Any]]


@studies.study_options
def sweep(
    name: GameName,
    scenario: ScenarioName,
    shifts: Annotated[
        str | None,
        typer.Option(metavar="SIDE=SIZES", help="Handicaps in column shifts, as in axis=0..2."),
    ] = None,
    points: Annotated[
        str | None,
        typer.Option(metavar="SIDE=SIZES", help="Handicaps in victory points, as in axis=-2,0,2."),
    ] = None,
    perturb: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="N other guesses at the reconstructed figures."),
    ] = None,
    share: Annotated[
        float | None,
        typer.Option(
            "--share", metavar="SHARE", help="The share of figures to change; by default 0.25."
        ),
    ] = None,
    file: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Perturb only this file of the pack; may be repeated."),
    ] = None,
    each_option: Annotated[
        str | None, typer.Option(metavar="NAME", help="Each value of this optional rule.")
    ] = None,
    variants: Annotated[
        str | None,
        typer.Option(
            metavar="MODULE:FUNCTION", help="Your function from a state to variants by label."
        ),
    ] = None,
    *,
    study: studies.Study,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Play many variants on the same seeds: handicaps, or other guesses at the figures.

    This exits with 1 if a game crashed.
    """
    if sum(given is not None for given in (shifts, points, perturb, each_option, variants)) != 1:
        raise UsageError("give one of --shifts, --points, --perturb, --each-option and --variants")
    if perturb is None and (share is not None or file):
        raise UsageError("--share and --file go with --perturb")
    start = start_scenario(name, scenario, pack, options)
    family: Variants
    handicap = ""
    if perturb is not None:
        how: dict[str, Any] = {} if share is None else {"share": share}
        family = perturbations(start, perturb, files=file or None, seed=study.seed, **how)
    elif each_option is not None:
        family = _each_value(start, each_option)
    elif variants is not None:
        family = _user_variants(start, variants)
    else:
        kind, given = ("points", points) if shifts is None else ("shifts", shifts)
        side, sizes = _handicap(start, given or "")
        family, handicap = handicaps(start, side, **{kind: sizes}), f"{kind} for {side}"
    run = study.prepare(list(family.values()), labels=list(family))

    def report() -> bool:
        found, basis = run.tally.sweep(family), Basis(*family.values())
        answer: dict[str, Any] = {}
        lines: list[str] = []
        if handicap and len(start.seats) == 2:
            answer, lines = _even_handicap(found, handicap)
        elif perturb:
            answer, lines = _spread_of_guesses(found, family, basis)
        if as_json:
            whole = studies.about(run) | studies.rules(start) | {"variants": _plain(found, family)}
            say_json(whole | answer | {"finished": run.finished} | basis.plain())
        else:
            say(studies.heading(run), str(found), *lines, studies.note(basis))
        return any(summary.crashed for summary in found.summaries.values())

    studies.play(run, report)


def _handicap(start: State[Any, Any], given: str) -> tuple[str, list[int]]:
    side, _, listed = given.partition("=")
    sizes: list[int] = []
    for part in listed.split(","):
        if not (span := re.fullmatch(r"\s*([+-]?\d{1,6})(?:\.\.([+-]?\d{1,6}))?\s*", part)):
            raise UsageError(
                f"expected a side and sizes, as in SIDE=-1..2 or SIDE=0,2: not {given}"
            )
        lowest, highest = sorted([int(span[1]), int(span[2] or span[1])])
        sizes += range(lowest, highest + 1)
    if len(sizes) > _MOST_SIZES:
        raise UsageError(f"{given} names more than {_MOST_SIZES} handicaps")
    return cells.one_of("side", start.game.sides, side.strip()), sizes


def _each_value(start: State[Any, Any], name: str) -> Variants:
    known = {option.name: option for option in start.game.options}
    option = known[cells.one_of("option", known, name)]
    return {
        value: start.game.start(start.scenario, {**start.options, option.name: value})
        for value in option.choices or ("no", "yes")
    }


def _user_variants(start: State[Any, Any], path: str) -> Variants:
    made = studies.made_by(path, start)
    if not (isinstance(made, Mapping) and all(isinstance(s, State) for s in made.values())):
        raise UsageError(f"{path} must return a dict of states by label, not {made!r}")
    if not made:
        raise UsageError(f"{path} returned no variant")
    return made


def _even_handicap(found: Sweep, handicap: str) -> tuple[dict[str, Any], list[str]]:
    """Return the handicap that evens the scenario, for JSON and in words."""
    even = found.even()
    if even is None:
        line = f"None of these {handicap} evens the scenario."
    elif even.low is None:
        line = f"Even at about {even:+.1f} {handicap}. For an interval, add games or sizes."
    else:
        line = f"Even at {even:+.1f} {handicap}."
    return {"handicap": handicap, "even": studies.plain(even)}, [line]


def _spread_of_guesses(
    found: Sweep, family: Variants, basis: Basis
) -> tuple[dict[str, Any], list[str]]:
    """Return how far the win rates vary between the guesses, for JSON and in words."""
    first, *packs = (state.game.pack for state in family.values())
    changed = sorted({n for pack in packs for n in pack.files if pack.text(n) != first.text(n)})
    seats = dict.fromkeys(s for each in found.comparisons.values() for s in each.variant.win_rates)
    spreads: dict[str, Estimate] = {seat: found.spread(seat) for seat in seats}
    lines = [f"Under another guess, {seat} wins {rate:.0%}." for seat, rate in spreads.items()]
    lines.append(f"Perturbed: {', '.join(changed) or 'nothing'}.")
    if left := [name for name in basis.reconstructed if name not in changed]:
        lines.append(f"Not perturbed: {', '.join(left)}.")
    return {"spread": studies.plain(spreads), "perturbed": changed, "not_perturbed": left}, lines


def _plain(found: Sweep, family: Variants) -> list[dict[str, Any]]:
    variants = []
    for label, summary in found.summaries.items():
        difference = studies.plain(found.comparisons.get(label))
        if difference:
            del difference["base"], difference["variant"]
        named = {"label": label if isinstance(label, int | float) else str(label)}
        figures = studies.plain(summary) | {"difference": difference}
        variants.append(named | studies.rules(family[label]) | figures)
    return variants
