"""`hexwar reach`, `supply`, `attacks` and `cut`."""

from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from hexwar import analysis
from hexwar.analysis.combat_walk import opened
from hexwar.analysis.measures import AnyState
from hexwar.analysis.questions import Attack
from hexwar.cli.arguments import AsJson
from hexwar.cli.basis import Basis
from hexwar.cli.output import counted, say, say_table
from hexwar.cli.situation import answer_in_json, question
from hexwar.cli.tactics import explained, plain_odds, say_best_attacks
from hexwar.errors import UsageError
from hexwar.packs import cells
from hexwar.values import several

UnitId = Annotated[str, typer.Argument(metavar="UNIT", help="A unit's id.")]


@question
def reach(state: AnyState, unit: UnitId, as_json: AsJson = False) -> None:
    """List where a unit can go, at what cost and by which path."""
    mover = state.unit(unit)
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
    say(Basis(state).note)


@question
def supply(
    state: AnyState,
    side: Annotated[str | None, typer.Argument(metavar="SIDE", help="One side; else all.")] = None,
    as_json: AsJson = False,
) -> None:
    """List who can trace a line of supply, and by which path."""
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
    say(Basis(state).note)


@question
def attacks(
    state: AnyState,
    hex: Annotated[
        str | None, typer.Argument(metavar="HEX", help="The defender's hex; else the whole phase.")
    ] = None,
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
    every: Annotated[
        bool, typer.Option("--all", help="List the groups that another beats, too.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the phase's best attacks in order, or the attacks on one hex."""
    state = state if any_phase else opened(state)
    if hex is None:
        if among or choices or any_phase or every:
            raise UsageError("--among, --with, --any-phase and --all need a HEX")
        say_best_attacks(state, as_json=as_json)
        return
    hex = state.board.resolve(hex)
    units = [id.strip() for id in among.split(",")] if among else None
    keywords = _choices(state, choices)
    found = analysis.attacks(state, hex, among=units, any_phase=any_phase, **keywords)
    if as_json:
        refused = [{"attackers": ids, **why._asdict()} for ids, why in found.refused.items()]
        legal = [_plain(each) | {"beaten": each not in found.best} for each in found.legal]
        answer_in_json(state, hex=hex, attacks=legal, refused=refused)
        return
    say(f"{counted(len(found.legal), 'legal attack')} on {hex}, in the {state.phase} phase.")
    say("" if found.legal or found.refused else "No enemy unit stands beside it.")
    shown = found.legal if every else found.best
    for attack in shown:
        needs = (f", with {name}={','.join(several(v))}" for name, v in attack.needs.items())
        say(f"{', '.join(attack.attackers)}: {attack.odds}{''.join(needs)}")
        say(*explained(attack.odds))
    if beaten := len(found.legal) - len(shown):
        say(f"Left out: {counted(beaten, 'group')} that another beats. --all lists every one.")
    say(*dict.fromkeys(f"Refused: {why.error()}" for why in found.refused.values()))
    say(Basis(state).note)


def _choices(state: AnyState, given: list[str] | None) -> dict[str, Any]:
    """Return `--with` as keywords for `odds`. One whose default is a tuple takes `a,b`."""
    parameters = signature(state.odds).parameters.values()
    known = {p.name: p.default for p in parameters if p.kind is Parameter.KEYWORD_ONLY}
    chosen: dict[str, Any] = {}
    for setting in given or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(f"--with takes NAME=VALUE, not {setting!r}")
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
            raise UsageError(f"{name} cannot be {value!r}") from None
    return chosen


def _plain(attack: Attack) -> dict[str, object]:
    return {
        "attackers": attack.attackers,
        **plain_odds(attack.odds),
        "script": list(map(str, attack.script)),
        "needs": dict(attack.needs),
    }


@question
def cut(
    state: AnyState,
    unit: UnitId,
    empty: Annotated[bool, typer.Option("--empty", help="Use only hexes with no unit.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the fewest hexes that cut a unit's line of supply."""
    among = [hex for hex in state.board.grid.hexes if not state.units.at(hex)] if empty else None
    found = analysis.supply_cut(state, unit, among=among)
    hexes, fewest = found.hexes, found.fewest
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
    say(Basis(state).note)
