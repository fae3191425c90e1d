"""The transport phases (4.0)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.verbs import END
from hexwar.procedures import Then
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.air import Assault, Flight, air_supply, land_aircraft
from hexwar_sicily.logistics.naval import AirRaid, AlliedSailing, AxisSailing, Interdict
from hexwar_sicily.logistics.ports import allied_ports, friendly_ports
from hexwar_sicily.logistics.reinforcements import withdraw
from hexwar_sicily.logistics.supply import axis_ports
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, ALLIED, AXIS
from hexwar_sicily.special.invasion import Landing, Raid, embark, unused_operation


def begin_transport(state: SicilyFields) -> SicilyFields:
    """Note the ports that work, make the withdrawals, and let the Allies interdict."""
    ports = allied_ports(state) if state.side == ALLIED else axis_ports(state)
    state = withdraw(state.replace(working_ports=FrozenMap(ports))).push(Transport(), Then(_arrive))
    if state.side == AXIS:
        return state
    state = state.replace(opened_ports=frozenset(ports))  # Nothing has moved since supply.
    if state.landing_historically:
        state = _historical_landings(state)
    if friendly_ports(state, AXIS):
        state = state.push(Interdict("air"), Interdict("naval"), Interdict("cover"))
    return state


def _historical_landings(state: SicilyFields) -> SicilyFields:
    """PB5.2.3: the commandos and the first paratroops go where they went."""
    for id, hex in state.rules.historical_landings.items():
        if id not in state.units.ids or state.unit(id).box != AFRICA or hex not in state.board.grid:
            continue
        unit = state.unit(id)
        if hex in state.board.arrows:
            state = embark(state, unit, hex, state.board.arrows[hex])
        elif hex in state.board.land - state.occupied(AXIS):
            if unit.airborne:
                state = Assault(id).send(state, unit, hex)
            else:
                state = state.send(unit, hex, "PB5.2.3", f"lands in {hex}", transported=True)
    return state


@frozen
class Transport(Decision[SicilyFields]):
    """The phasing side sends units by sea and by air."""

    rule = "12.3.1"
    prompt = "send a unit by sea or by air, or end the phase"
    role = Role.PHASE
    labels = FrozenMap({"resupply": "Supply {} by air"})

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        refusal = None
        if state.side == ALLIED:
            yield Landing.offer(state, self)
            yield Raid.offer(state, self)
            yield AlliedSailing.offer(state, self)
            refusal = unused_operation(state)
        else:
            yield AxisSailing.offer(state, self)
        yield Flight.offer(state, self)
        yield Assault.offer(state, self)
        yield air_supply(state, self)
        yield END.alone(refusal=refusal)

    def label_of(self, state: SicilyFields, action: Action) -> str:
        if action.verb == END and state.side == ALLIED and any(Landing.candidates(state)):  # 13.2.8
            return "End the phase: units not landed must follow up later, or go back to Africa"
        return super().label_of(state, action)


def _arrive(state: SicilyFields) -> SicilyFields:
    """The aircraft arrive, and then the Axis attacks any ships in its air zone."""
    return land_aircraft(AirRaid().if_needed(state) if state.side == ALLIED else state)
