"""One combat as the modifiers see it, and its roll."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from attrs import frozen

from hexwar.combat import CombatTable, Odds, Term, modifier_terms
from hexwar.engine import Role, Roll, facts
from hexwar.engine.steps import S
from hexwar.grid import Hex
from hexwar.pieces import Unit
from hexwar.procedures.memo import per_position

U = TypeVar("U", bound=Unit)


class Battle(ABC, Generic[S, U]):
    """One combat, as a game's modifiers read it. A subclass gives the `strengths`.

    Attributes:
        state: The state in which it is fought.
        hex: The defenders' hex.
        attackers: The attacking units.
        defenders: The defending units; by default, all those in the hex.
    """

    def __init__(
        self, state: S, hex: Hex, attackers: Sequence[U], defenders: Sequence[U] | None = None
    ) -> None:
        self.state, self.hex, self.attackers = state, hex, attackers
        self.defenders: Sequence[U] = state.units.at(hex) if defenders is None else defenders

    @abstractmethod
    def strengths(self) -> Iterable[Term]:
        """Return the terms that add up to the attack strength and the defense strength."""

    @property
    def side(self) -> str:
        """The attacking side."""
        return self.attackers[0].side

    @property
    def table(self) -> CombatTable:
        """The table on which the combat is fought; by default, the game's first."""
        table: CombatTable = self.state.game.tables[0]
        return table

    def crosses(self, unit: U, feature: str) -> bool:
        """Return whether a unit attacks over a hexside with this feature."""
        return feature in self.state.board.features(unit.place, self.hex)

    def terms(self) -> list[Term]:
        """Return the strengths, and a term for each of the game's modifiers that counts."""
        return [*self.strengths(), *modifier_terms(self.state.game.modifiers, self)]

    def odds(self) -> Odds:
        """Return the odds, from the strengths and the game's modifiers."""
        return self.table.odds(self.terms())[0]

    def fact(self, odds: Odds, roll: int) -> facts.Fact:
        """Return the data for the event that reports this combat's result."""
        return facts.combat([self.hex], self.attackers, self.defenders, odds, roll)


@frozen
class CombatRoll(Roll[S]):
    """The roll on the combat table. Start it with `if_needed`, since some odds need no roll.

    Attributes:
        by_result: Whether `apply` reads nothing of the roll but `odds.result(roll)`. The analysis
            is quicker if it may take such rolls together.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "roll for the combat"
    by_result: ClassVar[bool] = False
    role = Role.COMBAT

    @abstractmethod
    def battle(self, state: S) -> Battle[S, Any]:
        """Return the `Battle` that is being fought."""

    @abstractmethod
    def apply(self, state: S, odds: Odds, roll: int) -> S:
        """Push what follows from `odds.result(roll)`, such as an `ApplyResult`."""

    def odds(self, state: S) -> Odds:
        """Return the odds at which the die is rolled."""
        return _battle(state, self).odds()

    def outcomes(self, state: S) -> Mapping[str, Fraction]:
        """Return the faces of the table's die, with their chances."""
        die = _battle(state, self).table.die
        if die == self.die:
            return super().outcomes(state)
        return {str(face): chance for face, chance in die.chances().items()}

    def upshot(self, state: S, outcome: str) -> str:
        return _odds(state, self).result(int(outcome)) if self.by_result else outcome

    def report(self, state: S, odds: Odds, roll: int) -> S:
        """Log the combat. `roll` is 0 if the result is automatic."""
        battle, die = _battle(state, self), "" if odds.automatic else f", roll {roll}"
        text = f"{battle.hex}: {odds}{die}: {odds.result(roll)}"
        return state.log(self.rule, text, battle.fact(odds, roll), trace=odds.trace)

    def if_needed(self, state: S) -> S:
        """Push this step, or carry out at once a result that is automatic."""
        return self.rolled(state, 0) if _odds(state, self).automatic else state.push(self)

    def rolled(self, state: S, roll: int) -> S:
        odds = _odds(state, self)
        return self.apply(self.report(state, odds, roll), odds, roll)


# Analysis tries each face of the die, and all meet the same battle at the same odds.
@per_position
def _battle(state: S, roll: CombatRoll[S]) -> Battle[S, Any]:
    return roll.battle(state)


@per_position
def _odds(state: S, roll: CombatRoll[S]) -> Odds:
    return roll.odds(state)
