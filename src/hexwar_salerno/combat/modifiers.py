"""The column shifts (9.2), and the one die modifier."""

from collections.abc import Iterable

from hexwar.combat import column_shift, die_modifier
from hexwar.rules import RuleList
from hexwar_salerno.combat.battle import Battle
from hexwar_salerno.combat.support import Fire
from hexwar_salerno.model.units import Kind, SalernoUnit


def _attacking_tanks(units: Iterable[SalernoUnit]) -> int:
    """The best tank rating. A tank destroyer's is 1 less when it attacks (9.3.4)."""
    ratings = [u.counter.tank - (u.kind is Kind.TANK_DESTROYER) for u in units if u.counter.tank]
    return max(ratings, default=0)


def _defending_tanks(battle: Battle) -> int:
    return max([unit.counter.tank for unit in battle.defenders], default=0)


@column_shift("9.3.1", "the attacker has the better tanks")
def attacker_tanks(battle: Battle) -> int:
    unhindered = (
        unit
        for unit in battle.main_force
        if unit.counter.tank
        and not (battle.crosses(unit, "river") or battle.crosses(unit, "mountain"))
    )
    return int(not battle.rough and _attacking_tanks(unhindered) > _defending_tanks(battle))


@column_shift("9.3.2", "the defender has the better tanks")
def defender_tanks(battle: Battle) -> int:
    return -(not battle.rough and _defending_tanks(battle) > _attacking_tanks(battle.main_force))


@column_shift("9.7", "elite troops lead the attack")
def elite_shift(battle: Battle) -> int:
    return int(
        any(u.elite for u in battle.main_force) and not any(u.elite for u in battle.defenders)
    )


@column_shift("9.4", "air support")
def air_support(battle: Battle) -> int:
    return int(Fire.AIR in battle.fires)


@column_shift("9.4", "the defender's air support")
def defensive_air(battle: Battle) -> int:
    return -bool(battle.attack.defensive_air)


@column_shift("9.5.1", "divisional artillery")
def division_support(battle: Battle) -> int:
    return int(Fire.DIVISION in battle.fires)


@column_shift("9.5.2", "corps artillery")
def corps_support(battle: Battle) -> int:
    return int(Fire.CORPS in battle.fires)


@column_shift("9.6", "naval gunfire")
def naval_support(battle: Battle) -> int:
    return int(Fire.NAVY in battle.fires)


@column_shift("22.4", "rain")
def rain(battle: Battle) -> int:
    return -battle.state.raining


@die_modifier("19.4", "Valiant and Warspite")
def battleships(battle: Battle) -> int:
    return int(Fire.BATTLESHIPS in battle.fires)


MODIFIERS = RuleList(
    attacker_tanks,
    defender_tanks,
    elite_shift,
    air_support,
    defensive_air,
    division_support,
    corps_support,
    naval_support,
    rain,
    battleships,
    kind="modifier",
)
