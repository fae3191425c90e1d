"""Carrying out the result codes that a pack's `results.csv` defines."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step
from hexwar.engine.steps import S
from hexwar.engine.verbs import PASS
from hexwar.packs.results import ResultEffect
from hexwar.pieces import ids
from hexwar.procedures.later import IfNeeded, Then
from hexwar.procedures.losses import TakeLosses
from hexwar.procedures.results import ApplyResult, Force
from hexwar.procedures.retreat import RetreatStack


@frozen
class ApplyCodedResult(ApplyResult[S]):
    """The step that carries out a combat `result` as the pack's `results.csv` defines it.

    The order is: losses, an exchange, retreats, boxes, the `aftermath`, and `reactions`.
    """

    rule: ClassVar[str] = ""

    @abstractmethod
    def effects(self, state: S) -> tuple[ResultEffect, ResultEffect]:
        """Return what the result does to each side, from the game's `ResultCodes.effects`."""

    @abstractmethod
    def strength(self, state: S, unit: Any, attacking: bool) -> int:
        """Return what a unit counts for in an exchange by strength."""

    @abstractmethod
    def reactions(self, state: S, force: Force) -> Iterable[Step[Any]]:
        """Return the steps of a force's `counterattack` and `extras`, if its effect has any."""

    def loss(self, units: tuple[str, ...], count: int) -> TakeLosses[S]:
        """Return the step in which some units share a loss."""
        return TakeLosses(units, count)

    def retreat(self, units: tuple[str, ...], length: int) -> Iterable[Step[Any]]:
        """Return the steps in which some units retreat."""
        return [IfNeeded(RetreatStack(units, length=length))]

    def send(self, state: S, unit: Any, box: str) -> S:
        """Return the state with a unit put in a box."""
        return state.send(unit, box, self.rule, f"goes to {box}")

    def losses(self, state: S, force: Force) -> Iterable[Step[Any]]:
        units, effect = ids(force.units), force.effect
        shared = _steps(force.units) if effect.eliminated else effect.losses
        shares = [*(((unit,), effect.each) for unit in units), (units, shared)]
        return [IfNeeded(self.loss(*share)) for share in shares if share[1]]

    def retreats(self, state: S, force: Force) -> Iterable[Step[Any]]:
        if not force.effect.retreats:
            return []
        units = ids(force.units)
        retreat = tuple(self.retreat(units, force.effect.retreat))
        if not force.effect.to_stay:
            return retreat
        return [IfNeeded(StayOrRetreat(self.loss(units, force.effect.to_stay), retreat))]

    def run(self, state: S) -> S:
        attacker, defender = self.forces(state)
        both = (defender, attacker)
        return state.push(
            *(step for force in both for step in self.losses(state, force)),
            *self._exchange(state, attacker, defender),
            *(step for force in both for step in self.retreats(state, force)),
            *(Then(_to_box, self, ids(f.units), f.effect.box) for f in both if f.effect.box),
            *self.aftermath(state, attacker),
            *(step for force in both for step in self.reactions(state, force)),
        )

    def _exchange(self, state: S, attacker: Force, defender: Force) -> list[Step[Any]]:
        """If both sides exchange, the smaller force is eliminated and the other matches that."""
        if not (measure := attacker.effect.exchange or defender.effect.exchange):
            return []
        had = {side: self._total(state, measure, side) for side in (False, True)}
        if not (attacker.effect.exchange and defender.effect.exchange):
            payer, first = bool(attacker.effect.exchange), []
        else:
            payer = had[True] >= had[False]
            smaller = defender.units if payer else attacker.units
            first = [IfNeeded(self.loss(ids(smaller), _steps(smaller)))]
        return [*first, Then(_match_loss, self, measure, payer, had[payer] - had[not payer])]

    def _total(self, state: S, measure: str, attacking: bool) -> int:
        units = state.survivors(self.attackers if attacking else self.defenders)
        if measure == "steps":
            return _steps(units)
        return sum(self.strength(state, unit, attacking) for unit in units)


@frozen
class StayOrRetreat(Decision[S]):
    """`lose UNIT` takes the `loss` and holds the hex. `pass` accepts the `retreat`."""

    prompt: ClassVar[str] = "lose a step to stay, or pass to retreat"
    role = Role.COMBAT

    loss: TakeLosses[S]
    retreat: tuple[Step[Any], ...]

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.loss.rule

    def if_needed(self, state: S) -> S:
        """Push this step if the units have the steps to lose, and otherwise their retreat."""
        able = _steps(self.loss.exposed(state)) >= self.loss.count
        return state.push(self) if able else state.push(*self.retreat)

    def player(self, state: S) -> str:
        return self.loss.player(state)

    def offers(self, state: S) -> Iterable[Offer]:
        yield from self.loss.offers(state)
        yield PASS.alone(lambda state: state.push(*self.retreat))


def _steps(units: Iterable[Any]) -> int:
    return sum(unit.steps for unit in units)


def _match_loss(state: S, result: ApplyCodedResult[S], measure: str, payer: bool, lead: int) -> S:
    """Take steps from one side until its `lead` over the other is no more than it was."""
    units = state.survivors(result.attackers if payer else result.defenders)
    has = result._total(state, measure, payer)
    owed = has - result._total(state, measure, not payer) - lead
    if owed <= 0 or not _steps(units):
        return state
    count = owed if measure == "steps" else _steps(units) if owed >= has else 1
    again = Then(_match_loss, result, measure, payer, lead)
    return state.push(IfNeeded(result.loss(ids(units), count)), again)


def _to_box(state: S, result: ApplyCodedResult[S], units: tuple[str, ...], box: str) -> S:
    for unit in state.survivors(units):
        state = result.send(state, unit, box)
    return state
