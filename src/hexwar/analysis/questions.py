"""Questions about a position: where a unit can go, who is in supply, and who may attack a hex."""

from collections.abc import Iterable
from fractions import Fraction
from inspect import signature
from itertools import combinations
from typing import Any, NamedTuple

from attrs import frozen

from hexwar.analysis.combat_walk import CombatWalk, opened
from hexwar.analysis.measures import AnyState
from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.errors import (
    IllegalAction,
    TooLarge,
    UsageError,
)
from hexwar.mechanics import Path
from hexwar.pieces import Unit
from hexwar.rules import Refusal

_MOST_ATTACKERS = 12


class Route(NamedTuple):
    """The movement points that a move costs, and its cheapest path."""

    cost: Fraction
    path: Path


@frozen
class Attack:
    """Some attackers, their odds with the trace, and the actions that declare their attack."""

    attackers: tuple[str, ...]
    odds: Odds
    script: tuple[Action, ...]


@frozen
class Attacks:
    """The `legal` attacks on a hex, the best odds first, and why each other group is `refused`.

    An attack has its `attackers`, their `odds`, and the `script` that declares it.
    """

    legal: tuple[Attack, ...]
    refused: dict[tuple[str, ...], Refusal]


def routes(state: AnyState, unit: Unit | str) -> dict[str, Route]:
    """Each place where a unit could end a move, cheapest first, with its `cost` and `path`."""
    costs = sorted(state.reach(unit).items(), key=lambda item: (item[1], item[0]))
    return {place: Route(cost, state.path(unit, place) or ()) for place, cost in costs}


def supply_lines(state: AnyState, side: str | None = None) -> dict[str, Path | None]:
    """Each unit on the map, or each of one side's, with its line to a source; None for no line."""
    sides = state.game.sides if side is None else [state.game.checked_side(side)]
    supply = {each: state.supply(each) for each in sides}
    return {unit.id: supply[unit.side].path(unit.place) for unit in state.units.on_map(side)}


def attacks(
    state: AnyState,
    hex: str,
    *,
    among: Iterable[Unit | str] | None = None,
    any_phase: bool = False,
    **choices: Any,
) -> Attacks:
    """Every group of the enemies beside a hex, or of those `among`, that may attack it now.

    An attack is legal if play accepts its declaration; with `any_phase`, if its odds are allowed.
    `choices` are the keywords of the game's `State.odds`.
    """
    state = state if any_phase else opened(state)
    hex = state.board.resolve(hex)
    defenders = {unit.side for unit in state.units.at(hex)}
    if not defenders:
        raise UsageError(f"there is no unit in {hex} to attack")
    if among is None:
        near = (unit for place in state.board.neighbours(hex) for unit in state.units.at(place))
        among = [unit for unit in near if unit.side not in defenders]
    elif isinstance(among, str):
        among = [among]
    ids = list(dict.fromkeys(state.unit(unit).id for unit in among))
    if len(ids) > _MOST_ATTACKERS:
        raise TooLarge(
            f"{len(ids)} units could attack {hex}, which makes too many groups: "
            f"name at most {_MOST_ATTACKERS} to choose among"
        )
    legal, refused = [], {}
    for group in (g for size in range(len(ids)) for g in combinations(ids, size + 1)):
        try:
            script = () if any_phase else _accepted(state, hex, group, choices)
            odds = state.odds(hex, group, **choices)
            if odds.refusal:
                raise odds.refusal.error()
            legal.append(Attack(group, odds, script))
        except IllegalAction as error:
            refused[group] = Refusal(error.rule, error.reason)
    legal.sort(key=lambda attack: (attack.odds.ratio.value, attack.odds.drm), reverse=True)
    return Attacks(tuple(legal), refused)


def _accepted(
    state: AnyState, hex: str, group: tuple[str, ...], choices: dict[str, Any]
) -> tuple[Action, ...]:
    """An attack's script, once it has been played through. Others' choices are the first listed."""
    # Some choices, such as support, may bear on the odds and yet be made only later.
    taken = signature(state.attack_script).parameters
    declared = {name: value for name, value in choices.items() if name in taken}
    script = tuple(state.attack_script(hex, group, **declared))
    walk = CombatWalk(state, script, until=lambda _: True)
    point = walk.start
    while point.script:
        point = walk.after(point, walk.given(point) or point.state.actions()[0])
    return script
