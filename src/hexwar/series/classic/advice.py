"""Hints for bots, which hold for any settings."""

from hexwar.engine import Action, Advice, Might
from hexwar.engine.verbs import MOVE, REPLACE
from hexwar.series.classic.model.settings import scaled
from hexwar.series.classic.model.units import EXITED, ClassicUnit
from hexwar.series.classic.state import ClassicState


class ClassicAdvice(Advice):
    """Strengths are those on the counters. Exits and replacements are always worth taking."""

    def might(self, state: ClassicState, unit: ClassicUnit) -> Might:
        if unit.supplied:
            return Might(unit.attack, unit.defense)
        supply = state.settings.supply
        return Might(
            scaled(unit.attack, supply.attack, "up"), scaled(unit.defense, supply.defense, "up")
        )

    def merit(self, state: ClassicState, action: Action) -> float | None:
        if action.verb == REPLACE:
            unit = state.unit(action.target)
            return 1 + unit.counter.attack / unit.full_steps
        return 1 if action == MOVE(EXITED) else None
