"""The die roll modifiers of a combat (12.5.5). Low rolls favour the attacker."""

from hexwar.combat import die_modifier
from hexwar.rules import RuleList
from hexwar_kasserine.combat.battle import MOUNTAIN, ROMMEL, TIGER, Battle
from hexwar_kasserine.model.units import ALLIED, KasserineUnit, Kind, Nation
from hexwar_kasserine.movement import zones

_BARRAGE_FOR_MASSED_FIRE = 20


@die_modifier("6.5.3", "a defender is out of supply")
def defense_supply(battle: Battle) -> int:
    return -any(not battle.supplied(unit) for unit in battle.defenders)


@die_modifier("10.5.3", "massed Allied artillery")
def massed_fire(battle: Battle) -> int:
    state, guns = battle.state, battle.barrage
    if battle.side != ALLIED or not guns:
        return 0
    first, *others = (zones.commanding(state, ALLIED, [gun.place]) for gun in guns)
    directing = [hq for hq in first if all(hq in staffs for staffs in others)]
    directed = any(hq.counter.nation is not Nation.FRENCH for hq in directing)
    return -directed * (sum(gun.counter.barrage for gun in guns) // _BARRAGE_FOR_MASSED_FIRE)


@die_modifier("11.3.4", "close air support")
def close_air_support(battle: Battle) -> int:
    aircraft = battle.state.units.each(battle.combat.air)
    return sum(
        -unit.counter.cas if unit.side == battle.side else unit.counter.cas for unit in aircraft
    )


@die_modifier("12.2.2", "the defender's terrain")
def terrain(battle: Battle) -> int:
    chart, board = battle.state.game.charts.defense, battle.state.board
    words = [word for hex in battle.hexes for word in (board[hex].terrain, *board[hex].tags)]
    return max(int(chart[word, "drm"]) for word in words if word in chart.rows)


@die_modifier("12.2.7", "every attacker crosses a wadi")
def wadi(battle: Battle) -> int:
    troops = [unit for unit in battle.attackers if not unit.counter.artillery]
    crossed = any(all(battle.crosses(unit, "wadi", hex) for unit in troops) for hex in battle.hexes)
    row = "wadi in rain" if battle.state.raining else "wadi"
    return int(battle.state.game.charts.defense[row, "drm"]) if crossed else 0


@die_modifier("14.2.2", "the defender holds a strongpoint")
def strongpoint(battle: Battle) -> int:
    return int(battle.fortified and TIGER not in battle.combat.gambits)  # 16.3.1


@die_modifier("15.5.2", "Rommel leads the attack")
def rommel(battle: Battle) -> int:
    return -(ROMMEL in battle.combat.gambits)


@die_modifier("16.2.1", "German combined arms")
def combined_arms(battle: Battle) -> int:
    germans = [unit for unit in battle.attackers if unit.counter.nation is Nation.GERMAN]
    tanks = any(_tank(unit) and not battle.crosses(unit, "escarpment") for unit in germans)
    infantry = any(unit.counter.infantry for unit in germans)
    cover = battle.fortified or battle.against("town", "city", "mountain")
    # In the example of play, armor that has only just reacted into the hex does not count.
    countered = any(u.counter.antitank or (_tank(u) and not u.reacted) for u in battle.defenders)
    return -(tanks and infantry and not cover and not countered)


@die_modifier("16.6.3", "mountain troops lead the attack")
def mountain_troops(battle: Battle) -> int:
    return -(MOUNTAIN in battle.combat.gambits)


def _tank(unit: KasserineUnit) -> bool:
    return unit.counter.armor and unit.counter.kind is not Kind.ARMORED_CAR


MODIFIERS = RuleList(
    defense_supply,
    massed_fire,
    close_air_support,
    terrain,
    wadi,
    strongpoint,
    rommel,
    combined_arms,
    mountain_troops,
    kind="modifier",
)
