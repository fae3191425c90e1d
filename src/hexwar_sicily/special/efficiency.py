"""Efficiency ratings and checks (3.6)."""

from abc import abstractmethod
from typing import ClassVar

from attrs import frozen

from hexwar.combat import D10
from hexwar.engine import Roll
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import Kind, Nation, SicilyUnit

MARKER_PENALTY = 2
_REVIVAL_BONUS = 2


def efficiency(state: SicilyFields, unit: SicilyUnit, in_combat: bool = False) -> int:
    """A unit's efficiency rating now."""
    rating = unit.values.efficiency
    if state.fall_turn and unit.nation is Nation.ITALIAN:  # 14.3.3
        rating -= 1
    if state.fascist_revival and unit.kind is Kind.BLACKSHIRT:  # 14.3.4
        rating += _REVIVAL_BONUS
    if in_combat:  # 5.2.3, 11.3.2
        rating -= MARKER_PENALTY * (unit.out_of_supply + unit.disrupted)
    return max(rating, 0)


class TenSided(Roll[SicilyFields]):
    """A roll of the game's one die, whose 0 counts as 10 (2.3.1)."""

    __slots__ = ()

    die = D10


@frozen
class EfficiencyCheck(TenSided):
    """3.6.2: a unit passes on a modified roll no higher than its rating."""

    prompt: ClassVar[str] = "roll an efficiency check"
    in_combat: ClassVar[bool] = False

    unit: str

    @abstractmethod
    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        """Carry out the outcome."""

    def upshot(self, state: SicilyFields, outcome: str) -> bool:
        rating = efficiency(state, state.unit(self.unit), self.in_combat)
        return int(outcome) + self.roll_modifier(state) <= rating

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        unit, roll = state.unit(self.unit), roll + self.roll_modifier(state)
        rating = efficiency(state, unit, self.in_combat)
        verdict = "passes" if roll <= rating else "fails"
        state = state.log(self.rule, f"{unit.id} {verdict} its check: {roll} against {rating}")
        return self.checked(state, unit, roll <= rating)
