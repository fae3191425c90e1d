"""The optional retreat of the phasing side (25.1)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Roll, Step, Verb
from hexwar.engine.verbs import ADD, DONE
from hexwar.pieces import names
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat.losses import pick_loss
from hexwar_salerno.combat.retreat import Withdrawal
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import SalernoUnit
from hexwar_salerno.movement.control import unreleased

DISENGAGE = Verb("disengage", "unit", label="Try to disengage {}")
"""Begin an attempt to disengage, with this unit and any that are added."""


def _terms(ids: tuple[str, ...]) -> Withdrawal:
    return Withdrawal(ids, (1, 2), voluntary=True)


def _cannot_disengage(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    if unit.fought:
        return Refusal("25.1.3", f"{unit.id} has attacked or tried already")
    if unit.replaced:
        return Refusal("20.4", f"{unit.id} is taking a replacement")
    if refusal := unreleased(state, unit):
        return refusal
    if _terms((unit.id,)).trapped(state):
        return Refusal("25.1.4", f"{unit.id} has no way to retreat")
    return None


def disengagement_offer(state: SalernoFields, then: Step[SalernoFields]) -> Offer:
    """Offer an attempt to each unit on the map, and return to a step."""
    return DISENGAGE.units(
        state,
        state.units.on_map(state.side),
        lambda state, unit: state.push(Disengaging((unit.id,)), then),
        unless=_cannot_disengage,
        why_not=lambda _, unit: Refusal("25.1.1", f"{unit.id} is no phasing unit on the map"),
    )


@frozen
class Disengaging(Decision[SalernoFields]):
    """The owner says who shares the roll."""

    rule = "25.1.3"
    prompt = "add a unit to the attempt, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"add": "Let {} share the attempt", "done": "Roll to disengage"})

    units: tuple[str, ...]

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        stack = state.units.at(state.units[self.units[0]].place)
        yield ADD.units(
            state,
            [unit for unit in stack if unit.id not in self.units],
            lambda state, unit: state.push(Disengaging((*self.units, unit.id))),
            unless=_cannot_disengage,
        )
        yield DONE.alone(lambda state: state.push(DisengagementRoll(self.units)))


@frozen
class DisengagementRoll(Roll[SalernoFields]):
    """The roll on the disengagement table."""

    rule = "25.1.2"
    prompt = "roll to disengage"

    units: tuple[str, ...]

    def roll_modifier(self, state: SalernoFields) -> int:
        return int(all(unit.mechanized for unit in state.units.each(self.units)))

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        units = state.units.each(self.units)
        roll += self.roll_modifier(state)
        result = state.game.charts.disengagement.rolled(roll, "result")
        state = state.update(*units, fought=True)
        if result == "no":
            return state.log(self.rule, f"{names(units)} fails to disengage")
        state = state.log(self.rule, f"{names(units)} disengages")
        state = _terms(self.units).start(state)
        return pick_loss(state, state.side, units) if result == "loss" else state
