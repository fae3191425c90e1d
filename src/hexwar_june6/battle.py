"""One combat: who may take part, their strengths, and the odds (12.2, 12.3, 12.51)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hexwar.combat import Odds, Stage, Term, modifier_terms
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_june6 import terrain
from hexwar_june6.command import cohesion, formation_of, share_a_beach
from hexwar_june6.orders import Attack, Occasion
from hexwar_june6.units import ALLIED, ENEMY, June6Unit, Kind

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

BEACH_STRENGTH, BEACH_COHESION = 4, 5
_ARMOR_FOR_EACH_INFANTRY = 2


def needs_engineers(state: June6State, unit: June6Unit, hex: Hex) -> bool:
    """Whether a unit would attack over a major river with the engineers' help (20.31)."""
    return (unit.place, hex) in state.rivers.unbridged and unit.kind is not Kind.COMMANDO


def attack_refusal(state: June6State, unit: June6Unit, attack: Attack) -> Refusal | None:
    """Why a unit may not join an attack, whatever it has done this turn."""
    if unit.counter.defends_only:
        return Refusal("12.11", f"{unit.id} can only defend")
    if not unit.hex or attack.hex not in state.board.neighbours(unit.hex):
        return Refusal("12.21", f"{unit.id} is not beside {attack.hex}")
    if unit.id in state.rules.resting and state.turn >= state.rules.resting_from:
        return Refusal("PB6.103", f"{unit.id} is being withdrawn, and attacks no more")
    if (unit.hex, attack.hex) in state.rivers.unbridged:
        if unit.side != ALLIED or unit.motorized:
            return Refusal("12.32", "only Allied foot units attack over an unbridged major river")
        if attack.occasion is not Occasion.REGULAR and unit.kind is not Kind.COMMANDO:
            return Refusal("20.31", "no engineers are at hand for this attack")
    if barrier := terrain.barrier(state, unit, unit.hex, attack.hex, ferried=True):
        return Refusal("12.31", f"{unit.id} could not enter {attack.hex}: {barrier.reason}")
    if attack.occasion is Occasion.REGULAR:
        for other in state.units.each(attack.attackers):
            if not _cooperate(state, unit, other):
                return Refusal("7.56", "two formations never attack together")
    return None


def _cooperate(state: June6State, one: June6Unit, other: June6Unit) -> bool:
    if one.command == other.command:
        return True
    divisions = formation_of(state, one).division and formation_of(state, other).division
    return not divisions and one.side == ALLIED and share_a_beach(state, one, other)


class Battle:
    """An attack as it stands in a state. Modifiers read this."""

    def __init__(self, state: June6State, attack: Attack) -> None:
        self.state, self.attack, self.hex = state, attack, attack.hex
        self.attackers = state.units.each(attack.attackers)
        self.defenders = list(state.units.at(attack.hex))
        self.side = self.attackers[0].side
        self.enemy = ENEMY[self.side]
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

    def odds(self) -> tuple[Odds, ...]:
        """The odds; two of them, the lower first, when a die must settle the ratio."""
        game, attack = self.state.game, self.attack
        terms = [*self._attack_terms(), *_strengths(Stage.DEFENSE, self.defenders)]
        if self.beachhead:
            terms.append(Term(Stage.DEFENSE, "9.2", "the beach's engineers", BEACH_STRENGTH))
        table = game.tables[f"{attack.mode}-{attack.defense_mode}"]
        return table.odds([*terms, *modifier_terms(game.modifiers, self)])

    def _attack_terms(self) -> list[Term]:
        alone = self._unsupported()
        terms = _strengths(Stage.ATTACK, self.attackers, alone)
        if sum(term.value for term in terms) < 1:
            terms.append(Term(Stage.ATTACK, "12.51", "an attack counts for something", 1))
        return terms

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
