"""A combat as the modifiers see it, and its strengths (9.2, 9.4)."""

from collections.abc import Iterable

from hexwar import procedures
from hexwar.combat import Stage, Term
from hexwar.grid import Hex
from hexwar.series.declared import capped_support
from hexwar_sicily.model.markers import Combat, Fire
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import Kind, Nation, SicilyUnit
from hexwar_sicily.movement import terrain
from hexwar_sicily.special.efficiency import efficiency


def attack_terms(state: SicilyFields, unit: SicilyUnit, hex: Hex, from_hex: str) -> list[Term]:
    """A unit's attack strength, and each halving in its order (9.4)."""
    strength = unit.values.attack
    terms = [Term(Stage.ATTACK, "9.4", unit.id, strength)]
    if unit.hex == from_hex and unit.nation is Nation.GERMAN:
        terms.append(Term(Stage.ATTACK, "9.8.4", f"{unit.id} counterattacks", strength))
        strength *= 2
    uphill = unit.kind is Kind.ARMOR and state.board[hex].terrain in terrain.HEIGHTS
    for halved, rule, cause in (
        (uphill, "9.2.3", "is armor in the mountains"),
        (unit.shaken, "5.2.3" if unit.out_of_supply else "11.3.2", "is unsupplied or disrupted"),
    ):
        if halved:
            terms.append(Term(Stage.ATTACK, rule, f"{unit.id} {cause}", strength // 2 - strength))
            strength //= 2
    return terms


def total(terms: Iterable[Term]) -> int:
    """What some terms add up to."""
    return sum(term.value for term in terms)


def best_defense_lead(state: SicilyFields, hex: Hex) -> str:
    """The id of the most efficient unit that may lead a hex's defense, or "" if none may."""
    able = [unit for unit in state.units.at(hex) if not unit.retreated]
    ratings = {unit.id: efficiency(state, unit, in_combat=True) for unit in able}
    return max(ratings, key=ratings.__getitem__, default="")


class Battle(procedures.Battle[SicilyFields, SicilyUnit]):
    """One combat, as the modifiers read it. Units that retreated into the hex do not defend."""

    def __init__(self, state: SicilyFields, combat: Combat) -> None:
        defenders = [unit for unit in state.units.at(combat.hex) if not unit.retreated]
        super().__init__(state, combat.hex, state.units.each(combat.attackers), defenders)
        self.combat, self.ground = combat, state.board[combat.hex]
        self.lead = state.unit(combat.lead)
        self.defense_lead = state.unit(combat.defense_lead) if combat.defense_lead else None
        self.counterattack = bool(combat.from_hex)

    def across_river(self, unit: SicilyUnit) -> bool:
        """Whether a unit attacks over a river hexside."""
        return self.crosses(unit, "river")

    def rating(self, unit: SicilyUnit) -> int:
        """A unit's efficiency in combat."""
        return efficiency(self.state, unit, in_combat=True)

    def stack_terms(self, hex: str) -> list[Term]:
        """The strength of the attackers in one hex."""
        terms = [
            term
            for unit in self.attackers
            if unit.hex == hex
            for term in attack_terms(self.state, unit, self.hex, self.combat.from_hex)
        ]
        if hex in self.combat.uncoordinated:
            whole = total(terms)
            terms.append(Term(Stage.ATTACK, "9.3.3", f"{hex} is uncoordinated", whole // 2 - whole))
        return terms

    def strengths(self) -> list[Term]:
        hexes = dict.fromkeys(unit.place for unit in self.attackers)
        attack = [term for hex in hexes for term in self.stack_terms(hex)]
        covering = self.combat.fire.get(self.state.enemy(self.side), Fire())
        defense = [
            Term(Stage.DEFENSE, "9.4", unit.id, unit.values.defense)
            for unit in self.defenders
            if unit.id not in covering.guns  # 10.1.4
        ]
        firing = self.combat.fire.get(self.side, Fire())
        attack += self._support(Stage.ATTACK, firing, total(attack))
        return [*attack, *defense, *self._support(Stage.DEFENSE, covering, total(defense))]

    def _support(self, stage: Stage, fire: Fire, most: int) -> list[Term]:
        guns = self.state.units.each(fire.guns)
        terms = [Term(stage, "10.1.4", f"{gun.id} supports", gun.counter.support) for gun in guns]
        terms.append(Term(stage, "10.2.3", "air support", fire.air))
        terms.append(Term(stage, "10.3.4", "naval support", fire.naval))
        return capped_support([term for term in terms if term.value], most, "9.4")
