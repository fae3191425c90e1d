"""What a stack may do instead of retreating: stay for a loss, or be evacuated (9.6.6, 9.6.7)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import CHOOSE, PASS
from hexwar.pieces import ids
from hexwar.values import FrozenMap
from hexwar_sicily.combat.losses import Losses
from hexwar_sicily.combat.retreat import LeadCheck, NameLead, Retreat, unfit_to_lead
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, SicilyUnit
from hexwar_sicily.special.evacuation import EVACUATE, can_evacuate, evacuate

NO_RETREAT = "no-retreat"


def begin_retreats(state: SicilyFields, units: tuple[str, ...]) -> SicilyFields:
    """The survivors of one side must retreat, hex by hex."""
    stacks: dict[str, list[SicilyUnit]] = {}
    for unit in state.survivors(units):
        stacks.setdefault(unit.place, []).append(unit)
    return state.push(*(Withdraw(ids(stack)) for stack in stacks.values()))


@frozen
class Withdraw(Decision[SicilyFields]):
    """`choose no-retreat`; or `evacuate UNIT` for any that will, and `pass` to retreat the rest."""

    rule = "9.6.7"
    prompt = "try not to retreat, evacuate a unit, or pass to retreat"
    role = Role.COMBAT
    labels = FrozenMap({"choose": "Try to stand, with no retreat", "pass": "Retreat"})

    units: tuple[str, ...]
    may_stand: bool = True

    def player(self, state: SicilyFields) -> str:
        return state.owner(self.units[0])

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        units = state.units.each(self.units)
        stand = NameLead(self.units, unfit_to_lead(state, units), StandFast)
        if self.may_stand and _can_stand(state, units[0]) and stand.unfit != self.units:
            yield CHOOSE.among(state, [NO_RETREAT], lambda state, _: stand.start(state))
        free = [u for u in units if not (u.shore or u.target) and can_evacuate(state, u)]
        yield EVACUATE.units(state, free, self._evacuate)
        yield PASS.alone(self._retreat)

    def _evacuate(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        others = tuple(id for id in self.units if id != unit.id)
        return evacuate(state.push(Withdraw(others, False)) if others else state, [unit])

    def _retreat(self, state: SicilyFields) -> SicilyFields:
        units = state.units.each(self.units)
        by_sea = [unit for unit in units if unit.shore or unit.target]  # They leave last.
        return Retreat(ids(u for u in units if u not in by_sea)).start(evacuate(state, by_sea))


def _can_stand(state: SicilyFields, unit: SicilyUnit) -> bool:
    """The Axis may stand in a strongpoint, and the Allies with a beach or port unit."""
    if unit.side == ALLIED:
        return not unit.target and any(other.shore for other in state.units.at(unit.place))
    return state.strongpoints.get(unit.place) == unit.side


@frozen
class StandFast(LeadCheck):
    """A stack that passes stays, for one more step: the lead unit's, if that is still unhurt."""

    rule = "9.6.7"
    in_combat = True

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        if not passed:
            return state.push(Withdraw(self.units, False))
        if unit.hex == state.fight.hex:
            state = state.amend(last_stand=True)
        unhurt = unit.steps == state.fight.steps[unit.id]
        return Losses(self.units, 1, first=(unit.id,) if unhurt else ()).if_needed(state)
