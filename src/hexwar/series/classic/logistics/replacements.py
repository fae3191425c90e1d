"""The steps that a side gives back to its units."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import field, frozen

from hexwar.engine import Decision, Offer, Role, facts
from hexwar.engine.verbs import END, REPLACE
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar.series.classic.logistics.arrivals import Enter, entry_hexes
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit


def begin_replacements(state: Fields) -> Fields:
    """Give the phasing side its steps for the turn, and let it spend them."""
    rules, side = state.settings.replacements, state.side
    steps = state.rules.replacements.get(side, rules.steps.get(side, 0))
    return _credited(state, steps).push(Replace(rule=rules.cite()))


def _credited(state: Fields, steps: int) -> Fields:
    left = state.replacements.get(state.side, 0) + steps
    others = state.replacements.without(state.side)
    return state.replace(replacements=others.set(state.side, left) if left else others)


@frozen
class Replace(Decision[Fields]):
    """`replace UNIT` for each step in hand; then `end`."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "give a unit a step, or end the phase"
    role = Role.PHASE

    def offers(self, state: Fields) -> Iterable[Offer]:
        units = state.units.of(state.side)
        weak = [unit for unit in units if unit.box == ELIMINATED or (unit.hex and unit.losses)]
        yield REPLACE.units(state, weak, self._give, unless=self._barred, why_not=self._not_weak)
        yield END.alone(self._end)

    def _not_weak(self, state: Fields, unit: ClassicUnit) -> Refusal:
        return Refusal(self.rule, f"{unit.id} is no friendly unit that can take a step")

    def _barred(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        rules = state.settings.replacements
        if not state.replacements.get(unit.side):
            return Refusal(rules.cite("steps"), "no replacement step is left")
        if not unit.hex and not rules.rebuild:
            return Refusal(rules.cite("rebuild"), "an eliminated unit does not come back")
        if not unit.hex and not entry_hexes(state, unit):
            return Refusal(rules.cite("rebuild"), f"none of {unit.id}'s home hexes is open")
        if not rules.in_zones and unit.hex in state.zoc(state.enemy(unit.side)):
            return Refusal(rules.cite("in_zones"), f"{unit.id} is in an enemy zone")
        if rules.need_supply and not state.in_supply(unit):
            return Refusal(rules.cite("need_supply"), f"{unit.id} has no line of supply")
        return None

    def _give(self, state: Fields, unit: ClassicUnit) -> Fields:
        state = _credited(state, -1).push(self)
        if not unit.hex:
            return state.push(Enter(unit.id, rule=state.settings.replacements.cite("rebuild")))
        state = state.update(unit, losses=unit.losses - 1)
        return state.log(self.rule, f"{unit.id} regains a step", facts.note([unit]))

    def _end(self, state: Fields) -> Fields:
        if state.settings.replacements.saved:
            return state
        return state.replace(replacements=state.replacements.without(state.side))
