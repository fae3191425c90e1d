"""What a combat result does, and the order in which it is done."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from attrs import frozen

from hexwar.engine import Automatic, Blow, Step
from hexwar.engine.steps import S
from hexwar.errors import UsageError
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures.advance import AdvanceAfterCombat
from hexwar.procedures.later import IfNeeded
from hexwar.procedures.losses import TakeLosses
from hexwar.procedures.retreat import RetreatStack

_HALF = re.compile(r"([AD])(E|[1-9]R?|R)")


class Effect(NamedTuple):
    """What a combat result does to one side: its step `losses`, a retreat, or elimination."""

    losses: int = 0
    eliminated: bool = False
    retreats: bool = False


@lru_cache(maxsize=256)
def effects(code: str) -> tuple[Effect, Effect]:
    """Return the `Effect` of a result such as `A1/D2R` on the attacker and on the defender.

    A digit is the steps lost, `R` a retreat and `E` elimination. `NE` does nothing. Raises
    `UsageError`, which is a `ValueError`, for any other text.
    """
    found = {}
    for part in () if code == "NE" else code.split("/"):
        half = _HALF.fullmatch(part)
        if not half or half[1] in found:
            raise UsageError(f"expected a result such as A1/D2R, DE or NE, not {code!r}")
        found[half[1]] = Effect(int(half[2].strip("ER") or 0), half[2] == "E", "R" in half[2])
    return found.get("A", Effect()), found.get("D", Effect())


def blow_of(attacker: Effect, defender: Effect) -> Blow:
    """Return a result's effects on both sides as a `Blow`, for a game's `Advice`."""
    suffers, inflicts = (inf if side.eliminated else side.losses for side in (attacker, defender))
    return Blow(defender.retreats, inflicts, suffers)


class Force(NamedTuple):
    """One side in a combat whose result is known.

    Attributes:
        units: Its units.
        effect: What the result does to them.
        attacking: Whether it is the attacker.
        enemy: The other side's units.
        enemy_effect: What the result does to those.
    """

    units: list[Any]
    effect: Any
    attacking: bool
    enemy: list[Any]
    enemy_effect: Any


@frozen
class ApplyResult(Automatic[S]):
    """The step that carries out a combat result: losses, then retreats, then the advance.

    The defender takes losses first, and retreats first.

    Attributes:
        hex: The defenders' hex.
        attackers: The ids of the attacking units.
        defenders: The ids of the defending units.
        result: The result code.
    """

    hex: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    result: str

    def effects(self, state: S) -> tuple[Any, Any]:
        """Return what the result does to the attacker and to the defender."""
        return effects(self.result)

    def losses(self, state: S, force: Force) -> Iterable[Step[Any]]:
        """Return the steps in which a force takes its losses."""
        steps = sum(unit.steps for unit in force.units)
        count = steps if force.effect.eliminated else force.effect.losses
        return [IfNeeded(TakeLosses(ids(force.units), count))] if count else []

    def retreats(self, state: S, force: Force) -> Iterable[Step[Any]]:
        """Return the steps in which a force retreats."""
        return [IfNeeded(RetreatStack(ids(force.units)))] if force.effect.retreats else []

    def aftermath(self, state: S, attacker: Force) -> Iterable[Step[Any]]:
        """Return the last steps; by default, an advance unless the attackers retreat."""
        advance: AdvanceAfterCombat[S] = AdvanceAfterCombat(self.attackers, vacated=(self.hex,))
        return [] if attacker.effect.retreats else [IfNeeded(advance)]

    def forces(self, state: S) -> tuple[Force, Force]:
        """Return the attacking force and the defending one, each with the result's effect on it."""
        to_attacker, to_defender = self.effects(state)
        attackers, defenders = state.units.each(self.attackers), state.units.each(self.defenders)
        attacker = Force(attackers, to_attacker, True, defenders, to_defender)
        return attacker, Force(defenders, to_defender, False, attackers, to_attacker)

    def run(self, state: S) -> S:
        attacker, defender = self.forces(state)
        return state.push(
            *self.losses(state, defender),
            *self.losses(state, attacker),
            *self.retreats(state, defender),
            *self.retreats(state, attacker),
            *self.aftermath(state, attacker),
        )
