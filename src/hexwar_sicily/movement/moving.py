"""The movement and motorized movement phases (7.1, 7.5, 13.2.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, PhaseKind, Verb
from hexwar.engine.verbs import CHOOSE
from hexwar.procedures import MoveStack, SelectMover
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, ITALY, Kind, SicilyUnit
from hexwar_sicily.movement.routes import in_phase
from hexwar_sicily.movement.terrain import Mover
from hexwar_sicily.special.efficiency import EfficiencyCheck
from hexwar_sicily.special.evacuation import EVACUATING, AxisEvacuation, Embarkation
from hexwar_sicily.special.invasion import land_unopposed
from hexwar_sicily.special.untried import reveal

REVEAL = Verb("reveal", "unit", label="Turn over {}")
"""Turn over an untried coast defence unit."""

_WORST_BEACH = 3


def begin_movement(state: SicilyFields) -> SicilyFields:
    """Unopposed invaders go ashore; or Ersatz units are revealed, and the evacuation goes on."""
    state = state.push(MovementPhase())
    if state.side == ALLIED:
        return land_unopposed(state)
    state = state.push(AxisEvacuation()) if state.evacuating else state
    return reveal(state, [unit for unit in state.units.on_map() if unit.kind is Kind.ERSATZ])


def immobile(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
    """Why a unit may not move in this phase."""
    refusal = _cannot_move(state, unit)
    if not refusal and not unit.motorized and in_phase(state, unit, PhaseKind.MOTORIZED):
        return Refusal("7.5.2", f"{unit.id} is not motorized")
    return refusal


def _cannot_move(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
    if unit.box == ITALY:
        if unit.transported:
            return Refusal("12.3.2", f"{unit.id} stays in Italy for the rest of the turn")
        if not state.rules.calabria or not state.board.boxes[ITALY].touches:
            return Refusal("7.6.7", "no road leads from Italy to the scenario's area")
    elif unit.box:
        return Refusal("7.1.8", f"{unit.id} is not on the map")
    if unit.target:
        return Refusal("13.2.4", f"{unit.id} must fight its way ashore")
    if not unit.values.move:
        rule = "6.1.4" if unit.shore else "14.1.5" if unit.untried else "14.1.6"
        return Refusal(rule, f"{unit.id} has no movement allowance")
    if unit.landing_cost and not state.allowance(unit):
        return Refusal("13.2.3", f"{unit.id} has spent its points in landing")
    return None


@frozen
class MovementPhase(SelectMover[SicilyFields]):
    """The phasing side moves its units, each once."""

    rule = "7.1.4"
    labels = FrozenMap({"choose": "End movement, and evacuate units"})

    def candidates(self, state: SicilyFields) -> Iterable[SicilyUnit]:
        units = [u for u in state.units.of(state.side) if not u.moved and u.box in (None, ITALY)]
        motorized_only = state.phase_kind is PhaseKind.MOTORIZED
        return [unit for unit in units if unit.motorized] if motorized_only else units

    def no_candidate(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        unmoved = unit in SelectMover.candidates(self, state)
        return immobile(state, unit) if unmoved else SelectMover.no_candidate(self, state, unit)

    def immobile(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        return _cannot_move(state, unit)

    def begin(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        return state.push(OffTheBeach(unit.id) if unit.landing_cost else Moving((unit.id,)))

    def further_offers(self, state: SicilyFields) -> Iterable[Offer]:
        if state.side == AXIS:
            hidden = [u for u in state.units.on_map(AXIS) if u.kind is Kind.COASTAL and u.untried]
            yield REVEAL.units(state, hidden, lambda state, unit: reveal(state.push(self), [unit]))
        elif any(Embarkation.eligible(state)):
            yield CHOOSE.among(state, [EVACUATING], lambda state, _: state.push(Embarkation()))


@frozen
class OffTheBeach(EfficiencyCheck):
    """13.2.3: a unit that has just landed goes on only if it passes, with the terrain's cost."""

    rule = "13.2.3"

    def roll_modifier(self, state: SicilyFields) -> int:
        unit = state.unit(self.unit)
        rate = Mover(state.game.charts).rate(state.board[unit.place].terrain)
        return min(int(rate or _WORST_BEACH), _WORST_BEACH)

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        return state.push(Moving((unit.id,))) if passed else state.update(unit, moved=True)


@frozen
class Moving(MoveStack[SicilyFields]):
    """7.1.3: a stack keeps the pace of its slowest unit, and may leave it behind."""

    rule = "7.1.1"

    def cannot_join(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if unit.landing_cost or state.unit(self.units[0]).landing_cost:
            return Refusal("13.2.3", "units leave a beach one by one")
        return immobile(state, unit)
