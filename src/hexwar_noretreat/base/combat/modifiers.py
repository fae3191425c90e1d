"""The column shifts (R14.4 to R14.6)."""

from hexwar.combat import column_shift
from hexwar.rules import RuleList
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.model.charts import CLEAR, MUD
from hexwar_noretreat.base.model.sides import ALLIED, BRITISH, US


@column_shift("R14.4", "the defender's terrain")
def terrain_shift(battle: Battle) -> int:
    if battle.attack.counterblow:
        return 0
    ground, shifts = battle.state.board[battle.hex], battle.state.game.charts.shifts
    return -max(shifts.get(word, 0) for word in (ground.terrain, *ground.tags))


@column_shift("R14.4", "every attacker crosses water")
def water_shift(battle: Battle) -> int:
    if battle.attack.counterblow:
        return 0
    board, shifts = battle.state.board, battle.state.game.charts.shifts
    sides = (board.features(unit.place, battle.hex) for unit in battle.attackers)
    return -min(max((shifts.get(f, 0) for f in side), default=0) for side in sides)


@column_shift("R14.6.2", "a Shock! marker")
def shock_shift(battle: Battle) -> int:
    return int(battle.attack.shock)


@column_shift("R2.13", "full air support in clear weather")
def air_shift(battle: Battle) -> int:
    flying = battle.side == ALLIED and battle.state.weather == CLEAR
    return int(flying and battle.hex in battle.state.air_range("full air range"))


@column_shift("R24.2", "mud")
def mud_shift(battle: Battle) -> int:
    return -(battle.state.weather == MUD)


@column_shift("R12.2", "units out of supply")
def supply_shift(battle: Battle) -> int:
    attackers, defenders = battle.attackers, battle.defenders
    return any(u.out_of_supply for u in defenders) - any(u.out_of_supply for u in attackers)


@column_shift("R14.6.10", "American and British units attack together")
def coalition_shift(battle: Battle) -> int:
    return -({US, BRITISH} <= {unit.nation for unit in battle.attackers})


@column_shift("R14.5", "cards")
def card_shift(battle: Battle) -> int:
    return battle.attack.cards


MODIFIERS = RuleList(
    terrain_shift,
    water_shift,
    shock_shift,
    air_shift,
    mud_shift,
    supply_shift,
    coalition_shift,
    card_shift,
    kind="modifier",
)
