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
    """What a combat result does to one side."""

    losses: int = 0
    eliminated: bool = False
    retreats: bool = False


@lru_cache(maxsize=256)
def effects(code: str) -> tuple[Effect, Effect]:
    """What a result such as `A1/D2R` does to the attacker and to the defender, or `ValueError`.

    A digit is the steps lost, `R` a retreat and `E` elimination. `NE` does nothing.
    """
    found = {}
    for part in () if code == "NE" else code.split("/"):
        half = _HALF.fullmatch(part)
        if not half or half[1] in found:
            raise UsageError(f"expected a result such as A1/D2R, DE or NE, not {code!r}")
        found[half[1]] = Effect(int(half[2].strip("ER") or 0), half[2] == "E", "R" in half[2])
    return found.get("A", Effect()), found.get("D", Effect())


def blow_of(attacker: Effect, defender: Effect) -> Blow:
    """A result's two effects as a `Blow`, for a game's advice."""
    suffers, inflicts = (inf if side.eliminated else side.losses for side in (attacker, defender))
    return Blow(defender.retreats, inflicts, suffers)


class Force(NamedTuple):
    """One side's `units` in a combat, with the result's `effect` on them and on the `enemy`."""

    units: list[Any]
    effect: Any
    attacking: bool
    enemy: list[Any]
    enemy_effect: Any


@frozen
class ApplyResult(Automatic[S]):
    """Carry out a `result`: the losses, the retreats, the advance. The defender goes first."""

    hex: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    result: str

    def effects(self, state: S) -> tuple[Any, Any]:
        """What the result does to the attacker and to the defender; by default, its `effects`."""
        return effects(self.result)

    def losses(self, state: S, force: Force) -> Iterable[Step[Any]]:
        """The steps in which a force takes its losses."""
        steps = sum(unit.steps for unit in force.units)
        count = steps if force.effect.eliminated else force.effect.losses
        return [IfNeeded(TakeLosses(ids(force.units), count))] if count else []

    def retreats(self, state: S, force: Force) -> Iterable[Step[Any]]:
        """The steps in which a force retreats."""
        return [IfNeeded(RetreatStack(ids(force.units)))] if force.effect.retreats else []

    def aftermath(self, state: S, attacker: Force) -> Iterable[Step[Any]]:
        """The steps that come last; by default, the advance of attackers that did not retreat."""
        advance: AdvanceAfterCombat[S] = AdvanceAfterCombat(self.attackers, vacated=(self.hex,))
        return [] if attacker.effect.retreats else [IfNeeded(advance)]

    def forces(self, state: S) -> tuple[Force, Force]:
        """The attacking force and the defending one, each with the result's effect on it."""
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
