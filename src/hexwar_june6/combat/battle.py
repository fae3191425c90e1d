"""One combat, its strengths and its odds (12.1, 12.51)."""

from collections.abc import Callable, Iterable, Sequence

from hexwar import procedures
from hexwar.combat import CombatTable, Odds, Stage, Term
from hexwar_june6.activation.command import cohesion
from hexwar_june6.model.markers import Attack, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit

BEACH_STRENGTH, BEACH_COHESION = 4, 5
_ARMOR_FOR_EACH_INFANTRY = 2


class Battle(procedures.Battle[June6Fields, June6Unit]):
    """One combat, as the modifiers read it."""

    def __init__(self, state: June6Fields, attack: Attack) -> None:
        super().__init__(state, attack.hex, state.units.each(attack.attackers))
        self.attack, self.enemy = attack, state.enemy(self.side)
        self.beachhead = self.enemy == ALLIED and self.hex in state.beachheads
        self.in_bocage = state.board[self.hex].terrain == "bocage"

    @property
    def attack_cohesion(self) -> int:
        """The attackers' best cohesion."""
        return max(cohesion(self.state, unit) for unit in self.attackers)

    @property
    def defense_cohesion(self) -> int:
        """The defenders' best cohesion, a beach's own included."""
        each = [cohesion(self.state, unit) for unit in self.defenders]
        return max([*each, BEACH_COHESION * self.beachhead])

    @property
    def table(self) -> CombatTable:
        return self.state.game.tables[f"{self.attack.mode}-{self.attack.defense_mode}"]

    def odds(self) -> tuple[Odds, ...]:  # type: ignore[override]
        """Return the odds: two of them, the lower first, when a die must settle the ratio."""
        return self.table.odds(self.terms())

    def strengths(self) -> Iterable[Term]:
        attack = _strengths(Stage.ATTACK, self.attackers, self._unsupported())
        yield from attack
        if sum(term.value for term in attack) < 1:
            yield Term(Stage.ATTACK, "12.51", "an attack counts for something", 1)
        yield from _strengths(Stage.DEFENSE, self.defenders)
        if self.beachhead:
            yield Term(Stage.DEFENSE, "9.2", "the beach's engineers", BEACH_STRENGTH)

    def _unsupported(self) -> list[June6Unit]:
        """The armor that has no infantry of its formation; the strongest gets what there is."""
        mixed = self.attack.occasion is not Occasion.REGULAR
        groups: dict[str, list[June6Unit]] = {}
        for unit in self.attackers:
            groups.setdefault(unit.command if mixed else "", []).append(unit)
        alone = []
        for group in groups.values():
            armor = [unit for unit in group if unit.values.armor and not unit.infantry]
            escorted = _ARMOR_FOR_EACH_INFANTRY * sum(unit.infantry for unit in group)
            alone += sorted(armor, key=lambda unit: -unit.values.strength)[escorted:]
        return alone


def _lost_to_isolation(units: Sequence[June6Unit], value: Callable[[June6Unit], int]) -> int:
    """22.22: the isolated units of each stack are added up, and then halved."""
    stacks: dict[str, int] = {}
    for unit in units:
        if unit.isolated:
            stacks[unit.place] = stacks.get(unit.place, 0) + value(unit)
    return sum(points - points // 2 for points in stacks.values())


def total(units: Sequence[June6Unit], value: Callable[[June6Unit], int]) -> int:
    """A force's armor or anti-tank points."""
    return sum(map(value, units)) - _lost_to_isolation(units, value)


def _strengths(
    stage: Stage, units: Sequence[June6Unit], unsupported: Sequence[June6Unit] = ()
) -> list[Term]:
    def counted(unit: June6Unit) -> int:
        return unit.values.strength // (2 if unit in unsupported else 1)

    terms = [Term(stage, "12.11", unit.id, unit.values.strength) for unit in units]
    for unit in unsupported:
        halved = counted(unit) - unit.values.strength
        terms.append(Term(stage, "12.51", f"{unit.id} lacks infantry", halved))
    if lost := _lost_to_isolation(units, counted):
        terms.append(Term(stage, "22.22", "isolation", -lost))
    return terms
