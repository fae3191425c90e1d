"""The armor shift and the die roll modifiers (9.4). Low rolls favour the attacker."""

from hexwar.combat import column_shift, die_modifier
from hexwar.rules import RuleList
from hexwar_sicily.combat.battle import Battle
from hexwar_sicily.model.units import ALLIED, Kind


def _fortified(battle: Battle) -> bool:
    return battle.state.strongpoints.get(battle.hex, battle.lead.side) != battle.lead.side


@column_shift("9.4", "armor leads an attack over open ground")
def armor(battle: Battle) -> int:
    open_ground = battle.ground.terrain == "clear" and "city" not in battle.ground.tags
    present = battle.state.units.at(battle.hex)  # 9.6.4: those that retreated into it too.
    opposed = any(unit.kind in (Kind.ARMOR, Kind.ANTITANK) for unit in present)
    hindered = opposed or _fortified(battle) or battle.across_river(battle.lead)
    return int(battle.lead.kind is Kind.ARMOR and open_ground and not hindered)


@die_modifier("9.2.2", "the best terrain in the hex")
def terrain(battle: Battle) -> int:
    chart = battle.state.game.charts.defense
    kinds = (battle.ground.terrain, *battle.ground.tags)
    return 0 if battle.counterattack else max(chart.get(kind, 0) for kind in kinds)


@die_modifier("9.2.4", "every attacker crosses a river")
def river(battle: Battle) -> int:
    crossing = not battle.counterattack and all(map(battle.across_river, battle.attackers))
    return battle.state.game.charts.defense["river"] * crossing


@die_modifier("13.2.4", "an assault from the sea")
def amphibious(battle: Battle) -> int:
    return int(any(unit.target for unit in battle.attackers))


@die_modifier("14.2.2", "American and British troops attack together")
def mixed_nations(battle: Battle) -> int:
    return int(battle.lead.side == ALLIED and len({u.command for u in battle.attackers}) > 1)


@die_modifier("16.2.1", "a strongpoint")
def strongpoint(battle: Battle) -> int:
    return int(_fortified(battle))


@die_modifier("9.4", "the lead units' efficiency")
def efficiency(battle: Battle) -> int:
    defender = battle.rating(battle.defense_lead) if battle.defense_lead else 0
    return defender - battle.rating(battle.lead)


MODIFIERS = RuleList(
    armor, terrain, river, amphibious, mixed_nations, strongpoint, efficiency, kind="modifier"
)
