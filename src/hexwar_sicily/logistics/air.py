"""Air transport, airborne assault and air supply (11.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, Step, Verb
from hexwar.engine.verbs import RESUPPLY
from hexwar.rules import Refusal
from hexwar_sicily.logistics.transfers import Transfer, book, booked
from hexwar_sicily.model.markers import Mission
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, HOME, SicilyUnit
from hexwar_sicily.movement import terrain
from hexwar_sicily.movement.zones import air_superiority
from hexwar_sicily.special.efficiency import TenSided
from hexwar_sicily.special.invasion import supported, unsupported
from hexwar_sicily.special.mussolini import italian_ban
from hexwar_sicily.special.step_losses import eliminate, reduce

FLY = Verb("fly", "unit", label="Fly {} to another airfield")
"""Send an airborne unit from one airfield to another."""
JUMP = Verb("jump", "unit", label="Make an airborne assault with {}")
"""Send a unit on its one airborne assault."""

_JUMPS_A_HEX = 2


def _no_aircraft(state: SicilyFields) -> Refusal | None:
    """11.3.1: every mission takes one unit of the side's capacity."""
    most = state.rules.air_transport.get(state.side, 0)
    most = min(most, 1) if state.storm else most
    if len(booked(state, Mission.AIR, Mission.ASSAULT, Mission.SUPPLY)) >= most:
        return Refusal("11.3.1", f"there are aircraft for {most} units in this turn")
    return None


def _cannot_fly(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
    if unit.transported:
        return Refusal("11.3.2", f"{unit.id} has been carried already")
    return _no_aircraft(state)


@frozen
class Flight(Transfer):
    """An airborne unit flies between friendly airfields, of which its holding box is one."""

    rule = "11.3.2"
    verb = FLY

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [
            unit
            for unit in state.units.of(state.side)
            if unit.airborne and (unit.box == HOME[unit.side] or unit.hex in state.board.airfields)
        ]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if state.mud:
            return Refusal(self.rule, "the airfields are too muddy")
        return _cannot_fly(state, unit) or self._unguarded(state, unit, unit.place)

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        fields = state.board.airfields & state.controlled(unit.side)
        return [place for place in (*fields, HOME[unit.side]) if place != unit.place]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return (
            self._unguarded(state, unit, place)
            or terrain.closed(state, unit, place)
            or italian_ban(state, unit, place)
        )

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = book(state, Mission.AIR, unit, place).update(unit, transported=True)
        return state.log(self.rule, f"{unit.id} will fly to {place}")

    def _unguarded(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        leaving = {unit.id, *(flight.unit for flight in booked(state, Mission.AIR))}
        guarded = any(other.id not in leaving for other in state.units.at(place))
        if not guarded and place in state.zoc(state.enemy(unit.side)):
            return Refusal(self.rule, f"{place} is in an enemy zone, and no other unit holds it")
        return None


@frozen
class Assault(Transfer):
    """Once in a game, an airborne unit jumps from its holding box."""

    rule = "11.3.2"
    verb = JUMP

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [unit for unit in state.units.of(state.side) if unit.airborne]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        rules = state.rules
        if unit.box != HOME[unit.side]:
            return Refusal("7.6.3", f"{unit.id} is not in its holding box")
        if unit.jumped:
            return Refusal(self.rule, f"{unit.id} has made its one airborne assault")
        if state.storm:
            return Refusal(self.rule, "nobody jumps in a storm")
        if unit.side == AXIS and state.turn < rules.first_axis_assault:
            return Refusal("PB5.4.4", f"the Axis may jump from turn {rules.first_axis_assault}")
        if unit.side == ALLIED and state.landing_historically:
            return Refusal("PB5.2.3", "the other airborne units wait until turn 2")
        most = rules.airborne_assaults.get(unit.side, 0)
        if len(booked(state, Mission.ASSAULT)) >= most:
            return Refusal(self.rule, f"{most} units may jump in a turn")
        return _cannot_fly(state, unit)

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        enemies = state.occupied(state.enemy(unit.side))
        return supported(state, unit) - state.board.hexes("city", "alpine") - enemies

    def beyond(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return unsupported(state, unit, place)

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if sum(v.destination == place for v in booked(state, Mission.ASSAULT)) >= _JUMPS_A_HEX:
            return Refusal(self.rule, f"two units are to jump on {place} already")
        return terrain.closed(state, unit, place) or italian_ban(state, unit, place)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = book(state, Mission.ASSAULT, unit, place)
        state = state.update(unit, transported=True, jumped=True, dropped=True)
        return state.log(self.rule, f"{unit.id} will jump on {place}")


def air_supply(state: SicilyFields, then: Step[SicilyFields]) -> Offer:
    """Offer to lift the out of supply marker from a unit in a friendly air superiority zone."""

    def unless(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if unit.motorized:
            return Refusal("11.3.2", f"aircraft cannot supply the vehicles of {unit.id}")
        if air_superiority(state, unit.place) != unit.side:
            return Refusal("11.3.2", f"{unit.id} is under enemy skies")
        return Refusal("11.3.2", "a storm stops air supply") if state.storm else _no_aircraft(state)

    def supply(state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        state = book(state, Mission.SUPPLY, unit, unit.place).update(unit, out_of_supply=False)
        return state.log("11.3.2", f"{unit.id} is supplied by air").push(then)

    needy = [unit for unit in state.units.on_map(state.side) if unit.out_of_supply]
    return RESUPPLY.units(state, needy, supply, unless=unless)


def land_aircraft(state: SicilyFields) -> SicilyFields:
    """Put down every unit that is in the air, and then roll for each."""
    flights = booked(state, Mission.AIR, Mission.ASSAULT)
    for flight in flights:
        place = flight.destination
        state = state.send(flight.unit, place, "11.3.2", f"flies to {place}")
    return state.push(*(AirLanding(f.unit, f.mission is Mission.ASSAULT) for f in flights))


@frozen
class AirLanding(TenSided):
    """A unit that loses a step on the airborne table is disrupted as well."""

    rule = "11.3.2"
    prompt = "roll on the airborne assault and transport table"

    unit: str
    assault: bool

    def roll_modifier(self, state: SicilyFields) -> int:
        return sum(state.game.charts.modifiers[f"air landing: {h}"] for h in self._hazards(state))

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        unit, drm = state.unit(self.unit), self.roll_modifier(state)
        column = "assault" if self.assault else "transport"
        result = state.game.charts.airborne.rolled(roll + drm, column)
        state = state.log(self.rule, f"{unit.id} comes down in {unit.place} at {drm:+}: {result}")
        if result == "eliminated":
            return eliminate(state, unit, self.rule, "it is scattered", self.assault)
        state = state.update(unit, disrupted=result != "safe")
        return reduce(state, unit, self.rule, self.assault) if result == "loss" else state

    def _hazards(self, state: SicilyFields) -> list[str]:
        unit = state.unit(self.unit)
        hazards = {"mud": state.mud, "storm": state.storm}
        if unit.hex:
            ground = state.board[unit.hex].terrain
            hazards["enemy zone of control"] = unit.hex in state.zoc(state.enemy(unit.side))
            hazards["enemy air zone"] = air_superiority(state, unit.hex) != unit.side
            hazards[ground] = self.assault and ground in ("hill", "mountain")
        return [hazard for hazard, present in hazards.items() if present]
