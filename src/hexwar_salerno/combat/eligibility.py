"""Who may attack what (8.1, 8.5, 8.6.1)."""

from collections.abc import Iterator
from itertools import combinations

from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_salerno.combat.battle import Attack, Battle, Occasion, formations, line_ups
from hexwar_salerno.combat.support import on_call, unavailable
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, Kind, SalernoUnit
from hexwar_salerno.movement import terrain
from hexwar_salerno.movement.zones import watched_exits


def cannot_fight(state: SalernoFields, unit: SalernoUnit, hex: Hex) -> Refusal | None:
    """Why a unit cannot attack a hex from where it stands, even if it has not attacked yet."""
    board, place = state.board, unit.place
    if place not in board.neighbours(hex):
        return Refusal("8.1", f"{unit.id} does not touch {hex}")
    if unit.kind is Kind.GARRISON:
        return Refusal("19.3", "a garrison never attacks")
    if not unit.values.attack:
        return Refusal("17.7" if unit.counter.asu else "8.1", f"{unit.id} has no attack strength")
    if not unit.good_order:
        return Refusal("13.2.1", f"{unit.id} is not in good order")
    if unit.trucked:
        return Refusal("5.8", f"{unit.id} is in trucks")
    if any(other.replaced for other in (state.units.at(place) if unit.hex else [unit])):
        return Refusal("20.4", f"a unit in {place} is taking a replacement")
    if unit.marched:
        return Refusal("5.3" if unit.hex else "21.5", f"{unit.id} has moved too far to attack")
    if unit.side == ALLIED and unit.box in board.northern_areas:
        return Refusal("23.1.4", f"{unit.id} has left the battle")
    for closed in watched_exits(state, unit):
        if (place, hex) in closed.steps:
            return Refusal(closed.rule, closed.reason)
    if unit.side != ALLIED and state.sector_abandoned and hex in board.sector:
        return Refusal("8.1", f"{hex} is in the sector that the Germans have given up")
    if features := board.features(place, hex):
        if refusal := terrain.first_hex_costs(state, [unit]).refusal(place, hex):
            return Refusal("22.4" if refusal.rule == "22.4" else "8.1", refusal.reason)
        obstacle = "mountain" in features or ("river" in features and unit.counter.vehicle)
        if unit.half_effective and obstacle:
            return Refusal("5.7", f"{unit.id} is half effective, and cannot attack over that")
    return None


def cannot_join(state: SalernoFields, attack: Attack, unit: SalernoUnit) -> Refusal | None:
    """Why a unit cannot be added to an attack."""
    if unit.side != state.side:
        return Refusal("8.1", f"it is the {state.phase} phase")
    if unit.fought or unit.id in attack.attackers:
        return Refusal("8.1", f"{unit.id} fights only once in a turn")
    if refusal := cannot_fight(state, unit, attack.hex):
        return refusal
    allies = state.units.each(attack.attackers)
    if allies and (refusal := uncoordinated(allies[0], unit)):
        return refusal
    if unit.box and state.game.stacking.refusal([*(u for u in allies if u.box == unit.box), unit]):
        return Refusal("21.3.4", "no more than one stack attacks from an entry area")
    overrun = attack.occasion is Occasion.OVERRUN
    if overrun and unit.hex and state.game.stacking.refusal(state.units.at(unit.hex)):
        return Refusal("4.4", f"{unit.hex} is overstacked")
    return None


def uncoordinated(one: SalernoUnit, other: SalernoUnit) -> Refusal | None:
    """Why two units cannot attack together."""
    if one.counter.eighth_army != other.counter.eighth_army:
        return Refusal("8.5.2", "the Fifth and Eighth Armies never attack together")
    if one.counter.nation is not other.counter.nation:
        return Refusal("8.5.1", "American and Commonwealth units never attack together")
    return None


def adjacent_units(state: SalernoFields, hex: Hex) -> list[SalernoUnit]:
    """The phasing side's units that touch a hex."""
    units, side = state.units, state.side
    held = filter(units.places.__contains__, state.board.neighbours(hex))
    return [unit for near in held for unit in units.at(near) if unit.side == side]


def shortfall(state: SalernoFields, attack: Attack) -> Refusal | None:
    """Why a fully declared attack has odds too low for its occasion."""
    odds = Battle(state, attack).odds()
    if attack.occasion is Occasion.OVERRUN and not odds.automatic:
        return Refusal("8.7.1", f"{odds} is no automatic DS")
    return odds.refusal


def could_reach_odds(state: SalernoFields, attack: Attack) -> bool:
    """Whether an attack with its main force named has the odds, or can get them from support."""
    if not shortfall(state, attack):
        return True
    troops, given = state.units.each(attack.attackers), attack.support
    for name in on_call(state, state.side) if attack.occasion is Occasion.REGULAR else ():
        if not unavailable(state, name, attack.hex, troops, given):
            given += (name,)
    return given != attack.support and not shortfall(state, attack.replace(support=given))


def can_lead(state: SalernoFields, attack: Attack, force: tuple[str, ...]) -> bool:
    """Whether an attack could have the odds with this main assault force."""
    led = attack.replace(main_force=force)
    return any(could_reach_odds(state, line_up) for _, line_up in line_ups(state, led))


def viable(state: SalernoFields, attack: Attack) -> bool:
    """Whether these attackers have the odds under some main assault force."""
    forces = formations(state.units.each(attack.attackers)).values()
    return any(can_lead(state, attack, force) for force in sorted(forces, key=len, reverse=True))


def can_complete(state: SalernoFields, attack: Attack) -> bool:
    """Whether more units could be added to an attack so as to make it legal."""
    return any(viable(state, full) for full in _reinforced(state, attack))


def _reinforced(state: SalernoFields, attack: Attack) -> Iterator[Attack]:
    """The attack as it is, and with all who could join it from each army that could make it."""
    if attack.attackers:
        yield attack
    armies: dict[object, list[SalernoUnit]] = {}
    for unit in adjacent_units(state, attack.hex):
        if not cannot_join(state, attack, unit):
            armies.setdefault((unit.counter.nation, unit.counter.eighth_army), []).append(unit)
    for army in armies.values():
        yield _with_army(state, attack, army)
    if any(unit.counter.beachhead for unit in state.units.at(attack.hex)):
        # 18.1.4: one more attacker can bring in more strength for the beachhead than its own.
        for army in armies.values():
            places = list(dict.fromkeys(unit.place for unit in army))
            for count in range(1, len(places)):
                for some in combinations(places, count):
                    yield _with_army(state, attack, [unit for unit in army if unit.place in some])


def _with_army(state: SalernoFields, attack: Attack, army: list[SalernoUnit]) -> Attack:
    attack = attack.replace(attackers=(*attack.attackers, *(u.id for u in army if u.hex)))
    for unit in sorted((u for u in army if u.box), key=lambda unit: -unit.values.attack):
        if not cannot_join(state, attack, unit):
            attack = attack.replace(attackers=(*attack.attackers, unit.id))
    return attack
