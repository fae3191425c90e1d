"""Questions about a position: where a unit can go, who is in supply, and who may attack a hex."""

from collections.abc import Iterable
from fractions import Fraction
from inspect import signature
from itertools import combinations
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from hexwar.analysis.combat_walk import CombatWalk, between_combats, end_of_phase, halted, opened
from hexwar.analysis.measures import AnyState
from hexwar.analysis.ranking import at_least_as_good, footing
from hexwar.combat import Odds
from hexwar.engine import Action, State
from hexwar.engine.verbs import ADD, ATTACK, DONE, SUPPORT
from hexwar.errors import IllegalAction, TooLarge, UnknownName, UsageError
from hexwar.mechanics import Path
from hexwar.pieces import Unit
from hexwar.rules import Refusal
from hexwar.values import FrozenMap

_MOST_ATTACKERS = 12


class Route(NamedTuple):
    """The movement points that a move costs, and its cheapest path."""

    cost: Fraction
    path: Path


@frozen
class Attack:
    """Some attackers, their odds with the trace, and the actions that declare their attack.

    `needs` holds any `table` or `support` without which it is illegal. The odds and script use it.
    """

    attackers: tuple[str, ...]
    odds: Odds
    script: tuple[Action, ...]
    needs: FrozenMap[str, Any] = FrozenMap()


@frozen
class Attacks:
    """The possible attacks on one hex, as `attacks` finds them.

    Attributes:
        legal: The attacks that may be made, the best odds first. Each has its `attackers`, their
            `odds`, the `script` that declares it, and any table or support that it `needs`.
        refused: For each other group of units, the reason why it may not attack.
        best: The legal attacks that no other beats. One beats another if it has odds as good with
            fewer or weaker units from the same hexes.
    """

    legal: tuple[Attack, ...]
    refused: dict[tuple[str, ...], Refusal]
    best: tuple[Attack, ...] = field(default=(), eq=False)


def routes(state: AnyState, unit: Unit | str) -> dict[str, Route]:
    """Return the places where a unit could end its move, cheapest first.

    Each place maps to its `cost` in movement points and its cheapest `path`.
    """
    costs = sorted(state.reach(unit).items(), key=lambda item: (item[1], item[0]))
    return {place: Route(cost, state.path(unit, place) or ()) for place, cost in costs}


def supply_lines(state: AnyState, side: str | None = None) -> dict[str, Path | None]:
    """Return the line of supply of each unit on the map, by id; None if it has no line.

    With a `side`, only that side's units are listed.
    """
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
    """List every group of units that may attack a hex now, with its odds.

    Args:
        state: The position.
        hex: The defender's hex.
        among: The units to choose from; by default, all that are next to the hex or in range.
        any_phase: List an attack if its odds are allowed, even if it cannot be declared now.
        **choices: Keywords of the game's `State.odds`. Without `table` or `support`, a group that
            can attack only on another table, or only with support, is listed with what it `needs`.

    Raises:
        UsageError: The hex is empty.
        TooLarge: There are more than 12 units to choose from.
    """
    state = state if any_phase else opened(state)
    hex = state.board.resolve(hex)
    if not state.units.at(hex):
        raise UsageError(f"there is no unit in {hex} to attack")
    if among is None:
        among = possible_attackers(state, hex)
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
            legal.append(_attack(state, hex, group, any_phase, choices))
        except IllegalAction as error:
            if not any_phase and (retried := _attack_with_needs(state, hex, group, choices)):
                legal.append(retried)
            else:
                refused[group] = Refusal(error.rule, error.reason)
    legal.sort(key=lambda attack: footing(attack.odds), reverse=True)
    return Attacks(tuple(legal), refused, _unbeaten(state, legal))


def _unbeaten(state: AnyState, legal: list[Attack]) -> tuple[Attack, ...]:
    """Return the attacks that no other matches with less force. Of equal ones, keep one."""
    forces = {attack.attackers: _force(state, attack) for attack in legal}

    def beats(one: Attack, other: Attack) -> bool:
        less, more = forces[one.attackers], forces[other.attackers]
        spares = all(key in more and strength <= more[key] for key, strength in less.items())
        needs_no_more = all(other.needs.get(name) == need for name, need in one.needs.items())
        return spares and needs_no_more and at_least_as_good(one.odds, other.odds)

    kept: list[Attack] = []
    for attack in legal:
        if not any(beats(other, attack) for other in kept):
            kept = [*(other for other in kept if not beats(attack, other)), attack]
    return tuple(kept)


def _force(state: AnyState, attack: Attack) -> dict[tuple[str, int], float]:
    """Return each attacker's strength, by its hex and its rank there, the strongest first."""
    stacks: dict[str, list[float]] = {}
    for unit in state.party(attack.attackers):
        stacks.setdefault(unit.place, []).append(state.game.advice.might(state, unit).attack)
    return {
        (place, rank): strength
        for place, strengths in stacks.items()
        for rank, strength in enumerate(sorted(strengths, reverse=True))
    }


def possible_attackers(state: AnyState, hex: str) -> list[str]:
    """Return the enemies beside a hex, and any others that may join an attack on it."""
    defenders = {unit.side for unit in state.units.at(hex)}
    near = (unit for place in state.board.neighbours(hex) for unit in state.units.at(place))
    ids = [unit.id for unit in near if unit.side not in defenders]
    if not end_of_phase(state) and ATTACK(hex) in state.actions():
        aimed = state.apply(ATTACK(hex), until=halted)
        ids += [] if end_of_phase(aimed) else [id for verb, id in aimed.actions() if verb == ADD]
    return ids


def _attack(
    state: AnyState, hex: str, group: tuple[str, ...], any_phase: bool, choices: dict[str, Any]
) -> Attack:
    """Return a group's attack. Raises `IllegalAction` if it may not be made."""
    script = () if any_phase else _accepted(state, hex, group, choices)
    odds = state.odds(hex, group, **choices)
    if odds.refusal:
        raise odds.refusal.error()
    return Attack(group, odds, script)


def _attack_with_needs(
    state: AnyState, hex: str, group: tuple[str, ...], choices: dict[str, Any]
) -> Attack | None:
    """Retry a refused attack on another table, or with the least support that it needs."""

    def attempt(**needs: Any) -> Attack | None:
        try:
            attack = _attack(state, hex, group, False, choices | needs)
        except (IllegalAction, UnknownName):
            return None
        return evolve(attack, needs=FrozenMap(needs))

    left_open = signature(state.attack_script).parameters.keys() - choices
    # A kind of attack that has no table of its own is still one of the words that a player says.
    tables = dict.fromkeys([*state.game.tables.names, *state.game.words()])
    for table in tables if "table" in left_open else ():
        if attack := attempt(table=table):
            return attack
    support = _demanded_support(state, hex, group) if "support" in left_open else ()
    if not support or not (attack := attempt(support=support)):
        return None
    for name in support:
        attack = attempt(support=tuple(n for n in attack.needs["support"] if n != name)) or attack
    return attack


def _demanded_support(state: AnyState, hex: str, group: tuple[str, ...]) -> tuple[str, ...]:
    """Return the support that a group must take before its attack can be declared."""
    walk = CombatWalk(state, State.attack_script(state, hex, group), until=lambda _: True)
    try:
        state = _played_through(walk)
    except IllegalAction:
        return ()
    support: list[str] = []
    while not (state.result or between_combats(state) or state.chances()):
        if DONE() in state.actions() or state.player != walk.start.state.player:
            break
        action = state.actions()[0]
        support += [action.target] if action.verb == SUPPORT else []
        state = state.apply(action, until=halted)
    return tuple(support)


def _accepted(
    state: AnyState, hex: str, group: tuple[str, ...], choices: dict[str, Any]
) -> tuple[Action, ...]:
    """Return an attack's script, once it has been played through."""
    # Some choices, such as support, may bear on the odds and yet be made only later.
    taken = signature(state.attack_script).parameters
    declared = {name: value for name, value in choices.items() if name in taken}
    script = tuple(state.attack_script(hex, group, **declared))
    _played_through(CombatWalk(state, script, until=lambda _: True))
    return script


def _played_through(walk: CombatWalk) -> AnyState:
    """Return the state after a script. Any other choice takes the first action."""
    point = walk.start
    while point.script:
        point = walk.after(point, walk.given(point) or point.state.actions()[0])
    return point.state
