"""An attack and its odds (R14.3)."""

from collections.abc import Sequence

from attrs import define

from hexwar import procedures
from hexwar.combat import CombatTable, Stage, Term
from hexwar.grid import Hex
from hexwar_noretreat.base.model.attack import Attack
from hexwar_noretreat.base.model.sides import GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.tables import GERMAN_TABLE
from hexwar_noretreat.base.model.units import NoRetreatUnit


@define(init=False, eq=False, slots=False)
class Battle(procedures.Battle[BaseFields, NoRetreatUnit]):
    """One combat, as the modifiers read it. `attack` is what the attacker declared."""

    state: BaseFields
    attack: Attack
    hex: Hex
    attackers: Sequence[NoRetreatUnit]
    defenders: Sequence[NoRetreatUnit]

    def __init__(self, state: BaseFields, attack: Attack) -> None:
        super().__init__(state, attack.hex, state.units.each(attack.attackers))
        self.attack = attack

    @property
    def table(self) -> CombatTable:
        """R14.3: the Germans attack on a table of their own, if the pack gives one."""
        tables = self.state.game.tables
        return tables[GERMAN_TABLE if self.side == GERMAN and GERMAN_TABLE in tables.names else 0]

    def strengths(self) -> list[Term]:
        """R14.3: each unit's strength; an untried one's is nominal."""
        sides = {Stage.ATTACK: self.attackers, Stage.DEFENSE: self.defenders}
        return [Term(s, "R14.3", unit.id, unit.strength) for s in sides for unit in sides[s]]
