"""`hexwar reach`, `supply`, `attacks` and `cut`."""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from hexwar import analysis
from hexwar.cli.arguments import AsJson, Mistake, Options, PackFolder
from hexwar.cli.output import counted, say, say_table
from hexwar.cli.situation import PhaseName, Source, Turn, answer_in_json, say_sources, situation
from hexwar.engine import State
from hexwar.packs import cells

UnitId = Annotated[str, typer.Argument(metavar="UNIT", help="A unit's id.")]


@contextmanager
def _if_the_game_has_such_rules() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise Mistake(str(error)) from None


def reach(
    file: Source,
    unit: UnitId,
    turn: Turn = None,
    phase: PhaseName = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """List where a unit can go, at what cost and by which path."""
    state = situation(file, turn, phase, pack, options)
    mover = state.unit(unit)
    with _if_the_game_has_such_rules():
        routes = analysis.routes(state, mover)
    if as_json:
        places = {
            place: {"cost": str(cost), "path": path} for place, (cost, path) in routes.items()
        }
        answer_in_json(state, unit=mover.id, at=mover.place, reach=places)
        return
    say(f"{mover.id} at {mover.place} can reach {counted(len(routes), 'place')}.")
    if routes:
        rows = ((place, str(cost), " ".join(path)) for place, (cost, path) in routes.items())
        say_table(("place", "cost", "path"), rows)
    say_sources(state)


def supply(
    file: Source,
    side: Annotated[str | None, typer.Argument(metavar="SIDE", help="One side; else all.")] = None,
    turn: Turn = None,
    phase: PhaseName = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """List who can trace a line of supply, and by which path."""
    state = situation(file, turn, phase, pack, options)
    with _if_the_game_has_such_rules():
        lines = [(state.unit(id), p) for id, p in analysis.supply_lines(state, side).items()]
    if as_json:
        units = {
            unit.id: {"side": unit.side, "at": unit.hex, "supplied": bool(path), "path": path}
            for unit, path in lines
        }
        answer_in_json(state, units=units)
        return
    rows = ((u.id, u.side, u.place, " ".join(path) if path else "none") for u, path in lines)
    say_table(("unit", "side", "hex", "line of supply"), rows)
    say_sources(state)


def attacks(
    file: Source,
    hex: Annotated[str, typer.Argument(metavar="HEX", help="The defender's hex.")],
    among: Annotated[
        str | None, typer.Option(metavar="A,B", help="Consider only these attackers.")
    ] = None,
    choices: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME=VALUE", help="One of the game's choices of attack."),
    ] = None,
    any_phase: Annotated[
        bool, typer.Option("--any-phase", help="Give the odds, though no attack can be made now.")
    ] = False,
    turn: Turn = None,
    phase: PhaseName = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """List the legal attacks on a hex, with their traces."""
    state = situation(file, turn, phase, pack, options)
    hex, units = state.board.resolve(hex), among.split(",") if among else None
    with _if_the_game_has_such_rules():
        found = analysis.attacks(state, hex, units, any_phase=any_phase, **_choices(state, choices))
    if as_json:
        refused = [{"attackers": ids, **why._asdict()} for ids, why in found.refused.items()]
        answer_in_json(state, hex=hex, attacks=list(map(_plain, found.legal)), refused=refused)
        return
    say(f"{counted(len(found.legal), 'legal attack')} on {hex}, in the {state.phase} phase.")
    for attackers, odds, _ in found.legal:
        results = ", ".join(f"{code} {chance}" for code, chance in odds.outcomes.items())
        say(
            f"{', '.join(attackers)}: {odds}", *(f"  {term}" for term in odds.trace), f"  {results}"
        )
    say(*dict.fromkeys(f"Refused: {why.error()}" for why in found.refused.values()))
    say_sources(state)


def _choices(state: State[Any, Any], given: list[str] | None) -> dict[str, Any]:
    """The keywords for the game's `odds`. One whose default is a tuple takes a list: `a,b`."""
    parameters = signature(state.odds).parameters.values()
    known = {p.name: p.default for p in parameters if p.kind is Parameter.KEYWORD_ONLY}
    chosen: dict[str, Any] = {}
    for setting in given or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise Mistake(f"--with takes NAME=VALUE, not {setting!r}")
        name = cells.one_of("choice of attack", known, name)
        try:
            match known[name]:
                case tuple():
                    chosen[name] = [*chosen.get(name, ()), *value.split(",")]
                case bool():
                    chosen[name] = cells.flag(value)
                case int():
                    chosen[name] = int(value)
                case _:
                    chosen[name] = value
        except ValueError:
            raise Mistake(f"{name} cannot be {value!r}") from None
    return chosen


def _plain(attack: analysis.Attack) -> dict[str, object]:
    odds = attack.odds
    return {
        "attackers": attack.attackers,
        "attack": odds.attack,
        "defense": odds.defense,
        "ratio": str(odds.ratio),
        "drm": odds.drm,
        "outcomes": {code: str(chance) for code, chance in odds.outcomes.items()},
        "trace": [term._asdict() for term in odds.trace],
        "script": list(map(str, attack.script)),
    }


def cut(
    file: Source,
    unit: UnitId,
    empty: Annotated[bool, typer.Option("--empty", help="Use only hexes with no unit.")] = False,
    turn: Turn = None,
    phase: PhaseName = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Find the fewest hexes that cut a unit's line of supply."""
    state = situation(file, turn, phase, pack, options)
    among = [hex for hex in state.board.grid.hexes if not state.units.at(hex)] if empty else None
    with _if_the_game_has_such_rules():
        hexes, fewest = analysis.supply_cut(state, unit, among)
    if as_json:
        answer_in_json(state, unit=unit, supplied=hexes != (), hexes=hexes, fewest=fewest)
        return
    if hexes is None:
        say(f"No {'empty ' * empty}hexes cut {unit} off from supply.")
    elif hexes:
        say(f"To cut {unit} off from supply, bar {', '.join(hexes)}.")
        say("" if fewest else "Fewer hexes may do: the search stopped at its limit.")
    else:
        say(f"{unit} has no line of supply to cut.")
    say_sources(state)
