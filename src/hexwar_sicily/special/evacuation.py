"""Allied emergency evacuation, and the Axis evacuation of Sicily (13.3, 13.6)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import CHOOSE, DONE, PASS
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.naval import AxisCrossing, score_exposed_shipping
from hexwar_sicily.logistics.ports import is_open
from hexwar_sicily.logistics.transfers import Transfer, Transfers, book, booked
from hexwar_sicily.model.markers import Mission
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, EMERGENCY, EVACUATION, HOME, SicilyUnit
from hexwar_sicily.movement.zones import in_axis_air_zone
from hexwar_sicily.special.efficiency import EfficiencyCheck
from hexwar_sicily.special.step_losses import reduce
from hexwar_sicily.special.victory import award

EVACUATE = Verb("evacuate", "unit")
"""Take a unit off by sea."""
EVACUATING = "evacuation"

_UNDER_AXIS_SKIES = 2
_AXIS_ATTEMPTS = 3


def can_evacuate(state: SicilyFields, unit: SicilyUnit) -> bool:
    """13.3: from the sea, a beach or a working port; and for elite units, from any coast."""
    if unit.side != ALLIED or not unit.hex:
        return False
    if unit.target or unit.shore or (unit.elite and unit.hex in state.board.coast):
        return True
    return is_open(state, unit.hex) or any(other.beach for other in state.units.at(unit.hex))


def evacuate(state: SicilyFields, units: Iterable[SicilyUnit]) -> SicilyFields:
    """Push the emergency evacuation of some units."""
    return state.push(*(EmergencyEvacuation(unit.id) for unit in units))


@frozen
class EmergencyEvacuation(EfficiencyCheck):
    """A unit that fails loses a step on its way to the emergency box."""

    rule = "13.3"

    def roll_modifier(self, state: SicilyFields) -> int:
        return _UNDER_AXIS_SKIES * in_axis_air_zone(state, state.unit(self.unit).place)

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        state = state if passed else reduce(state, unit, self.rule)
        state = score_exposed_shipping(state, unit.place)
        if not state.unit(unit).hex:
            return state
        state = state.send(unit, EMERGENCY, self.rule, "is evacuated")
        return award(state, "PB4.4.3", "shore unit evacuated") if unit.shore else state


@frozen
class Embarkation(Decision[SicilyFields]):
    """The Allies evacuate units of their own will, as a movement phase ends."""

    rule = "13.3"
    prompt = "evacuate a unit, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Evacuate no more units"})

    @classmethod
    def eligible(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        """The units that may leave. Those at sea must attack first (13.2.4)."""
        return (u for u in state.units.on_map(ALLIED) if not u.target and can_evacuate(state, u))

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield EVACUATE.units(state, self.eligible(state), lambda s, u: evacuate(s.push(self), [u]))
        yield DONE.alone()


@frozen
class Regroup(EfficiencyCheck):
    """A unit in an evacuation box tries to reach its holding box."""

    rule = "7.7.3"

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        home = HOME[unit.side]
        return state.send(unit, home, self.rule, f"regroups in {home}") if passed else state


@frozen
class DeclareEvacuation(Decision[SicilyFields]):
    """13.6.1: in any turn after Mussolini's fall or an invasion of Calabria."""

    rule = "13.6.1"
    prompt = "declare the evacuation of Sicily, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose": "Declare the evacuation", "pass": "Do not declare the evacuation"}
    )
    side = AXIS

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        if not state.evacuating and (0 < state.fall_turn < state.turn or state.calabria_invaded):
            yield CHOOSE.among(state, [EVACUATING], self._declare)
        yield PASS.alone()

    def _declare(self, state: SicilyFields, _: str) -> SicilyFields:
        return state.replace(evacuating=True).log(self.rule, "the Axis will evacuate Sicily")


@frozen
class Escape(Transfer):
    """An Axis unit sails to Reggio or to the evacuation box."""

    rule = "13.6.2"
    verb = EVACUATE

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        tried = [voyage.unit for voyage in state.voyages]
        return [
            unit
            for port in state.board.ports
            if port in state.board.sicily or (port == state.board.reggio and state.calabria_invaded)
            for unit in state.units.at(port)
            if unit.side == AXIS and unit.values.move and unit.id not in tried
        ]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        spent = len(booked(state, Mission.EVACUATION)) >= _AXIS_ATTEMPTS
        return Refusal(self.rule, "three units have tried in this phase") if spent else None

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        reggio = state.board.reggio
        open_port = unit.hex != reggio and reggio in state.controlled(AXIS)
        return [reggio, EVACUATION] if open_port else [EVACUATION]

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = book(state, Mission.EVACUATION, unit, place).update(unit, transported=True)
        return state.push(AxisCrossing(unit.id, place))


@frozen
class AxisEvacuation(Transfers):
    """13.6.2: before each Axis movement phase, three units in ports may try to leave."""

    rule = "13.6.2"
    prompt = "evacuate a unit from a port, or be done"
    kind = Escape
    labels = FrozenMap({"done": "Evacuate no more units"})
