"""One combat as its rules see it: who takes part, and with what strength (3.5, 12.2, 12.5.2)."""

from collections.abc import Sequence

from hexwar import procedures
from hexwar.combat import CombatTable, Stage, Term
from hexwar.grid import Hex
from hexwar.pieces import names
from hexwar.procedures import per_position
from hexwar.series.declared import capped_support
from hexwar.values import cached_property
from hexwar_kasserine.combat import artillery
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.charts import ANTITANK, ASSAULT
from hexwar_kasserine.model.state import Combat, KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit, Kind
from hexwar_kasserine.movement import zones

ROMMEL, TIGER, MOUNTAIN = "rommel", "tiger", "mountain"
BONUSES = (ROMMEL, TIGER, MOUNTAIN)
"""The bonuses that an attacker may claim or leave (15.5.2, 16.3.1, 16.6.3)."""


class Battle(procedures.Battle[KasserineFields, KasserineUnit]):
    """One combat, as the modifiers read it: the `state`, `combat`, `hexes` and attacking `side`."""

    side: str = ""  # A battle may have no attacker left to tell it by.

    def __init__(self, state: KasserineFields, combat: Combat, side: str) -> None:
        self.state, self.combat, self.side = state, combat, side
        self.hexes = combat.attack.hexes
        self.antitank = combat.attack.table == ANTITANK
        self.declared = [
            unit
            for unit in state.survivors(combat.attack.attackers)
            if all(unit.hex in state.board.grid.neighbours(hex) for hex in self.hexes)
        ]
        """The units that were declared to attack, and are there to do so."""
        self.defenders = [
            unit
            for hex in self.hexes
            for unit in zones.troops(state, hex, state.enemy(side))
            if not self.antitank or (unit.counter.armor and unit.id not in combat.spared)  # 16.1.5
        ]

    @property
    def hex(self) -> Hex:  # type: ignore[override]
        """The first of the defending `hexes`."""
        return self.hexes[0]

    @cached_property
    def attackers(self) -> Sequence[KasserineUnit]:
        """The attacking units, without those whose strength is halved to nothing (3.5.3)."""
        groups = [units for n, units in self._groups.items() if self._strength(units) >> n]
        able = {unit.id for units in groups for unit in units}
        return [unit for unit in self.declared if unit.id in able]

    @cached_property
    def barrage(self) -> list[KasserineUnit]:
        """The guns that support the attack: those still eligible at this moment (10.1.3)."""
        state, attack = self.state, self.combat.attack
        guns = [gun for gun in state.units.each(self.combat.guns) if gun.side == self.side]
        return [gun for gun in guns if not artillery.cannot_barrage(state, gun, attack)]

    @cached_property
    def covering(self) -> list[KasserineUnit]:
        """The guns that could support the defense, and do not hold their fire."""
        state = self.state
        if self.antitank or all(unit.counter.artillery for unit in self.defenders):  # 10.1.4
            return []
        marked = [gun for gun in state.units.each(self.combat.guns) if gun.side != self.side]
        distant = [gun for gun in marked if not artillery.pressed(state, gun)]
        escorted = [u for u in self.defenders if u.counter.artillery and self.is_escorted(u)]
        guns = [gun for gun in (*escorted, *distant) if gun.id not in self.combat.holding]
        return [gun for gun in guns if not artillery.silent(gun)]

    @cached_property
    def protective_fire(self) -> list[KasserineUnit]:
        """The guns that support the defense, with one US or French gun at most (10.5.2).

        Until the defender has chosen among several, the odds reckon with the strongest.
        """
        guns = self.covering
        lone = max(filter(artillery.fires_alone, guns), key=lambda g: g.counter.fpf, default=None)
        return [gun for gun in guns if gun is lone or not artillery.fires_alone(gun)]

    @property
    def table(self) -> CombatTable:
        """The table on which it is fought."""
        name = self.combat.attack.table
        return self.state.game.tables[ASSAULT if self.antitank or not name else name]

    def is_escorted(self, gun: KasserineUnit) -> bool:
        """Whether a defending gun has more than guns and headquarters with it (10.3.2)."""
        stack = (unit.counter for unit in zones.troops(self.state, gun.place, gun.side))
        return any(not counter.artillery and counter.kind is not Kind.HQ for counter in stack)

    def supplied(self, unit: KasserineUnit) -> bool:
        """Whether a unit has combat supply (6.5.1)."""
        return unit.id in self.combat.relieved or supply.in_supply(self.state, unit)

    def crosses(self, unit: KasserineUnit, feature: str, hex: Hex | None = None) -> bool:
        """Whether an attacker faces one defending hex, or any, over a hexside feature."""
        hexes = (hex,) if hex else self.hexes
        return any(feature in self.state.board.features(unit.place, hex) for hex in hexes)

    def against(self, *words: str) -> bool:
        """Whether any defending hex has one of these terrains or tags."""
        return bool(self.state.board.hexes(*words) & self.hexes)

    @property
    def fortified(self) -> bool:
        """Whether the defenders hold a strongpoint of their own (14.2.3)."""
        enemy = self.state.enemy(self.side)
        return any(self.state.strongpoints.get(hex) == enemy for hex in self.hexes)

    def strengths(self) -> list[Term]:
        return [*self.attack_terms(), *self.defense_terms()]

    def attack_terms(self) -> list[Term]:
        """The attackers' strengths, their halving, and the barrage."""
        terms = [
            Term(Stage.ATTACK, _rule(unit), unit.id, attack_strength(unit, self.defenders))
            for unit in self.declared
        ]
        for halvings, units in self._groups.items():
            if halvings:
                total = self._strength(units)
                causes = dict.fromkeys(cause for unit in units for cause in self._halvings(unit))
                text = f"{names(units)} halved for {' and '.join(causes)}"
                terms.append(Term(Stage.ATTACK, "3.5.2", text, (total >> halvings) - total))
        fire = [Term(Stage.ATTACK, "10.2.1", gun.id, gun.counter.barrage) for gun in self.barrage]
        most = self._strength([unit for unit in self.attackers if not unit.counter.artillery])
        return terms + capped_support(fire, most, "10.5.1")

    def defense_terms(self) -> list[Term]:
        """The defenders' strengths, and the final protective fire."""
        guns, armor = self.protective_fire, any(unit.counter.armor for unit in self.attackers)
        strengths = [
            (unit, unit.counter.fpf if _dug_in(unit) and armor else unit.defense)
            for unit in self.defenders
            if unit not in guns  # 10.3.1
        ]
        terms = [Term(Stage.DEFENSE, _rule(unit), unit.id, n) for unit, n in strengths]
        fire = [Term(Stage.DEFENSE, "10.3.1", gun.id, gun.counter.fpf) for gun in guns]
        most = sum(n for unit, n in strengths if not unit.counter.artillery)
        return terms + capped_support(fire, most, "10.5.1")

    def _strength(self, units: Sequence[KasserineUnit]) -> int:
        return sum(attack_strength(unit, self.defenders) for unit in units)

    @cached_property
    def _groups(self) -> dict[int, list[KasserineUnit]]:
        """The attackers by how often they are halved. Each group is added up first (3.5.2)."""
        groups: dict[int, list[KasserineUnit]] = {}
        for unit in self.declared:
            groups.setdefault(len(self._halvings(unit)), []).append(unit)
        return groups

    def _halvings(self, unit: KasserineUnit) -> list[str]:
        armor = unit.counter.armor
        causes = {
            "supply": not unit.counter.artillery and not self.supplied(unit),  # 6.5.2
            "a mountain": armor and self.against("mountain"),
            "an escarpment": self.crosses(unit, "escarpment"),
            "a strongpoint": armor and self.side == ALLIED and self.fortified,  # 14.2.4
        }
        return [cause for cause, holds in causes.items() if holds]


@per_position
def in_hand(state: KasserineFields) -> Battle:
    """Return the battle that is being fought."""
    return Battle(state, state.combat, state.side)


def attack_strength(unit: KasserineUnit, defenders: Sequence[KasserineUnit]) -> int:
    """A unit's strength against some defenders, before halving (16.1.2 to 16.1.4)."""
    if unit.deployed and unit.counter.artillery:
        return 0
    if _dug_in(unit) and any(defender.counter.armor for defender in defenders):
        return unit.counter.barrage
    return unit.attack


def _dug_in(unit: KasserineUnit) -> bool:
    return unit.deployed and unit.counter.antitank


def _rule(unit: KasserineUnit) -> str:
    return "16.1.2" if _dug_in(unit) else "12.5.2"
