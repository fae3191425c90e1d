"""The combat die modifiers (12.5, 15.0, 16.3). The ratio's and the modes' belong to the tables."""

from collections.abc import Mapping
from itertools import combinations

from hexwar.combat import die_modifier
from hexwar.rules import RuleList
from hexwar_june6.combat.battle import Battle, total
from hexwar_june6.model.markers import AIR, NAVAL, Occasion
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement.control import fortified
from hexwar_june6.movement.terrain import HEXSIDE_ROWS, combat_passage, ground_modifier
from hexwar_june6.movement.zones import zone_of

_MOST = 3


def _superiority(attack: int, defense: int) -> int:
    """15.12, 16.32: more points are worth 1; twice as many, and two at least, are worth 2."""
    if attack < defense:
        return -_superiority(defense, attack)
    return int(attack > defense) + (attack >= max(2 * defense, 2))


@die_modifier("12.52", "the difference in cohesion")
def cohesion(battle: Battle) -> int:
    return max(-_MOST, min(_MOST, battle.attack_cohesion - battle.defense_cohesion))


@die_modifier("12.53", "an attack from several sides")
def multi_hex(battle: Battle) -> int:
    state, grid = battle.state, battle.state.board.grid
    posts = {unit.place for unit in battle.attackers}
    ring = grid.set(grid.neighbours(battle.hex))

    def counts(hex: str) -> bool:
        if not battle.defenders:
            return (battle.hex, hex) in state.rivers.passable
        ways = (combat_passage(state, unit) for unit in battle.defenders)
        return hex in state.board.land and any(not way.refusal(battle.hex, hex) for way in ways)

    if ring.isdisjoint(state.occupied(battle.enemy)):
        gaps = ring - posts - zone_of(battle.attackers, state.board)
        if not any(map(counts, gaps)):
            return 2
    return int(any(grid.distance(a, b) > 1 for a, b in combinations(posts, 2)))


@die_modifier("12.55", "Flak against armor")
def flak(battle: Battle) -> int:
    if not any(unit.values.armor for unit in battle.attackers):
        return 0
    return -sum(unit.kind is Kind.FLAK for unit in battle.defenders)


@die_modifier("12.56", "the 79th Armoured Division's special tanks")
def assault_armor(battle: Battle) -> int:
    return int(any(unit.kind is Kind.ASSAULT_ARMOR for unit in battle.attackers))


@die_modifier("12.57", "a disordered attacker")
def disordered_attacker(battle: Battle) -> int:
    return -any(unit.disorder for unit in battle.attackers)


@die_modifier("12.57", "a disordered defender")
def disordered_defender(battle: Battle) -> int:
    return int(any(unit.disorder for unit in battle.defenders))


@die_modifier("12.58", "a scattered attacker")
def scattered_attacker(battle: Battle) -> int:
    return -3 * any(unit.scattered for unit in battle.attackers)


@die_modifier("12.58", "a scattered defender")
def scattered_defender(battle: Battle) -> int:
    return 3 * any(unit.scattered for unit in battle.defenders)


def _hexside(battle: Battle, unit: June6Unit) -> int:
    state = battle.state
    features = state.board.features(unit.place, battle.hex) & HEXSIDE_ROWS.keys()
    if (unit.place, battle.hex) in state.rivers.unbridged:  # 20.33 counts it instead.
        features -= {"major_river"}
    chart = state.game.charts.terrain
    return min((int(chart[HEXSIDE_ROWS[feature], "combat"]) for feature in features), default=0)


@die_modifier("12.59", "the defender's terrain")
def terrain(battle: Battle) -> int:
    if battle.attack.occasion is Occasion.COUNTERATTACK:
        return 0
    easiest = max(_hexside(battle, unit) for unit in battle.attackers)
    return max(-_MOST, ground_modifier(battle.state, battle.hex, "combat") + easiest)


@die_modifier("19.41", "a strongpoint")
def strongpoint(battle: Battle) -> int:
    return -(battle.enemy == GERMAN and fortified(battle.state, battle.hex))


@die_modifier("20.33", "an assault crossing")
def assault_crossing(battle: Battle) -> int:
    unbridged = battle.state.rivers.unbridged
    return -3 * any((unit.place, battle.hex) in unbridged for unit in battle.attackers)


@die_modifier("15.12", "armor superiority")
def armor(battle: Battle) -> int:
    attack = total(battle.attackers, lambda unit: unit.values.armor)
    defense = total(battle.defenders, lambda unit: unit.values.armor)
    value = _superiority(attack, defense)
    if value > 0:  # 15.13
        guns = total(battle.defenders, lambda unit: unit.values.antitank)
        value = max(0, _superiority(attack, defense + guns))
    return max(-1, min(1, value)) if battle.in_bocage else value


def _guns(support: Mapping[str, int]) -> int:
    return sum(points for name, points in support.items() if name not in (AIR, NAVAL))


@die_modifier("16.32", "artillery support")
def artillery(battle: Battle) -> int:
    attack = _guns(battle.attack.support)
    if battle.side == ALLIED and fortified(battle.state, battle.hex):  # 19.41
        attack //= 2
    return _superiority(attack, _guns(battle.attack.defense_support))


@die_modifier("17.31", "air support")
def air(battle: Battle) -> int:
    return battle.attack.support.get(AIR, 0) - battle.attack.defense_support.get(AIR, 0)


@die_modifier("18.31", "naval support")
def naval(battle: Battle) -> int:
    return battle.attack.support.get(NAVAL, 0) - battle.attack.defense_support.get(NAVAL, 0)


MODIFIERS = RuleList(
    cohesion,
    multi_hex,
    flak,
    assault_armor,
    disordered_attacker,
    disordered_defender,
    scattered_attacker,
    scattered_defender,
    terrain,
    strongpoint,
    assault_crossing,
    armor,
    artillery,
    air,
    naval,
    kind="modifier",
)
