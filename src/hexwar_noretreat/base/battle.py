"""An attack, its odds, and the column shifts (R14)."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from hexwar.combat import Odds, Stage, Term, column_shift, modifier_terms
from hexwar.rules import Refusal, RuleList
from hexwar_noretreat.base import zones
from hexwar_noretreat.base.tables import CLEAR, MUD
from hexwar_noretreat.base.units import ALLIED, BRITISH, US, NoRetreatUnit

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


@frozen
class Attack:
    """What has been declared. `cards` is the net shift from the cards that both sides played."""

    command: str
    hex: str
    attackers: tuple[str, ...] = ()
    shock: bool = False
    counterblow: bool = False
    cards: int = 0


class Battle(NamedTuple):
    """An attack in its situation, as a modifier sees it."""

    state: "BaseState"
    attack: Attack

    @property
    def hex(self) -> str:
        """The hex that is attacked."""
        return self.attack.hex

    @property
    def side(self) -> str:
        """The attacking side."""
        return self.attackers[0].side

    @property
    def attackers(self) -> list[NoRetreatUnit]:
        """The attacking units."""
        return self.state.units.each(self.attack.attackers)

    @property
    def defenders(self) -> tuple[NoRetreatUnit, ...]:
        """The units in the hex."""
        return self.state.units.at(self.attack.hex)

    def odds(self) -> Odds:
        """The odds, with any untried unit at its nominal strength."""
        game = self.state.game
        sides = {Stage.ATTACK: self.attackers, Stage.DEFENSE: self.defenders}
        terms = [Term(s, "R14.3", unit.id, unit.strength) for s in sides for unit in sides[s]]
        return game.tables[0].odds([*terms, *modifier_terms(game.modifiers, self)])[0]


def cannot_attack(state: "BaseState", unit: NoRetreatUnit, hex: str) -> Refusal | None:
    """Why a unit could never attack a hex from where it stands."""
    if not (stack := state.units.at(hex)) or stack[0].side == unit.side:
        return Refusal("R14.1", f"{hex} holds no enemy of {unit.id}")
    if (unit.place, hex) not in zones.overland(state.board) or hex in state.off_limits:
        return Refusal("R14.1", f"{unit.id} could not step into {hex}")
    if not unit.counter.move:
        return Refusal("R14.1", f"{unit.id} is static, and only defends")
    return None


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
    return int(flying and battle.hex in zones.air_range(battle.state, "full air range"))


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
