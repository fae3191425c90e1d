"""An attack as a user asks about it, or wants it declared."""

from collections.abc import Iterable, Sequence

from hexwar.errors import UnknownName
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.rules import Refusal
from hexwar.series.declared import DeclaredAttack
from hexwar.values import several
from hexwar_kasserine.combat import air, artillery, eligibility
from hexwar_kasserine.combat.battle import BONUSES, Battle
from hexwar_kasserine.model.state import Combat, KasserineFields
from hexwar_kasserine.model.units import KasserineUnit, Kind


def proposed(
    state: KasserineFields,
    hex: Hex,
    also: Iterable[Hex],
    attackers: Sequence[KasserineUnit],
    table: str,
    support: Iterable[str] = (),
    defense_support: Iterable[str] = (),
) -> Battle:
    """The battle that a user asks about. Raises `IllegalAction` if the rules forbid it."""
    if table not in eligibility.KINDS:
        raise UnknownName("table", table, eligibility.KINDS)
    targets = tuple(dict.fromkeys(map(state.board.grid.resolve, (hex, *several(also)))))
    attack = DeclaredAttack(targets, ids(attackers), table)
    if not attackers:
        raise Refusal("12.1.1", "an attack needs an attacker").error()
    side, words = attackers[0].side, tuple(dict.fromkeys(several(support)))
    helpers = _helpers(state, side, [word for word in words if word not in BONUSES])
    helpers += _helpers(state, state.enemy(side), defense_support)
    guns = [unit for unit in helpers if unit.counter.kind is not Kind.AIR]
    combat = Combat(
        attack,
        relieved=eligibility.needed_relief(state, attack, side),
        air=ids(unit for unit in helpers if unit not in guns),
        gambits=tuple(word for word in words if word in BONUSES),
        guns=ids(guns),
    )
    battle = Battle(state, combat, side)
    for refusal in _objections(battle, attackers, guns):
        if refusal:
            raise refusal.error()
    return battle


def _helpers(state: KasserineFields, side: str, support: Iterable[str]) -> list[KasserineUnit]:
    units = state.party(support)
    for unit in units:
        if unit.side != side:
            rule = "11.3.1" if unit.counter.kind is Kind.AIR else "10.1.1"
            raise Refusal(rule, f"{unit.id} does not support the {side} side").error()
    return units


def _objections(
    battle: Battle, attackers: Sequence[KasserineUnit], guns: Sequence[KasserineUnit]
) -> Iterable[Refusal | None]:
    state, attack = battle.state, battle.combat.attack
    for hex in attack.hexes:
        if hex not in state.occupied(state.enemy(battle.side)):
            yield Refusal("12.1.2", f"{hex} holds no enemy combat unit")
        for unit in attackers:
            if unit.side != battle.side or unit.hex not in state.board.grid.neighbours(hex):
                yield Refusal("12.1.1", f"{unit.id} is no friendly unit next to {hex}")
            yield eligibility.cannot_attack(state, unit, hex)
    yield eligibility.forbidden(state, attack, battle.side)
    for gun in guns:
        if gun.side == battle.side:
            yield artillery.cannot_barrage(state, gun, attack)
        elif refusal := artillery.silent(gun):
            yield refusal
        elif not artillery.in_range(state, gun, *attack.hexes):
            yield Refusal("10.1.2", f"{attack} is out of {gun.id}'s range")
        elif gun.hex not in attack.hexes:
            yield artillery.cannot_cover(state, gun, battle.hex)
    for side in state.game.sides:
        if count := sum(unit.side == side for unit in state.units.each(battle.combat.air)):
            yield air.cannot_support(state, side, attack, count)
    yield from (eligibility.cannot_claim(battle, bonus) for bonus in battle.combat.gambits)
