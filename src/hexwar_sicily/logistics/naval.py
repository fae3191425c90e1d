"""Naval transport and its interdiction (11.2, 12.2, 12.3)."""

from collections.abc import Iterable
from typing import Literal

from attrs import evolve, frozen

from hexwar.engine import Action, Decision, Offer, Role, Verb, facts
from hexwar.engine.verbs import CHOOSE
from hexwar.rules import Refusal
from hexwar_sicily.logistics.ports import friendly_ports
from hexwar_sicily.logistics.transfers import Transfer, book, booked
from hexwar_sicily.model.markers import Mission, Voyage
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, ALLIED, AXIS, ITALY, SicilyUnit
from hexwar_sicily.movement import terrain
from hexwar_sicily.movement.zones import in_axis_air_zone
from hexwar_sicily.special.efficiency import TenSided
from hexwar_sicily.special.mussolini import italian_ban
from hexwar_sicily.special.step_losses import eliminate, reduce
from hexwar_sicily.special.victory import award

SAIL = Verb("sail", "unit", label="Send {} by sea")
"""Send a unit by naval transport."""

# Each capacity in fair weather, and in a storm.
_ALLIED_SHIPS = (4, 3)
_STRAIT_FERRIES = (6, 5)
_COASTERS = (2, 1)
_FERRIES_A_COASTER = 2
_HIGHEST_RAID_ROLL = 3


@frozen
class Interdict(Decision[SicilyFields]):
    """`choose N` sets points aside for the turn: Allied air, Allied naval, or Axis air cover."""

    rule = "11.2.1"
    prompt = "choose how many points go to the interdiction of Axis shipping"
    role = Role.OTHER

    arm: Literal["air", "naval", "cover"]

    def player(self, state: SicilyFields) -> str:
        return state.seat_of(AXIS if self.arm == "cover" else ALLIED)

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        most = {
            "air": state.air_points.get(ALLIED, 0),
            "naval": state.naval_points,
            "cover": min(state.air_points.get(AXIS, 0), state.interdiction.air),
        }[self.arm]
        yield CHOOSE.among(state, map(str, range(most + 1)), self._commit)

    def label_of(self, state: SicilyFields, action: Action) -> str:
        task = "air cover" if self.arm == "cover" else f"{self.arm} interdiction"
        return f"Set aside {action.target} for {task}"

    def _commit(self, state: SicilyFields, choice: str) -> SicilyFields:
        if not (points := int(choice)):
            return state
        state = state.replace(interdiction=evolve(state.interdiction, **{self.arm: points}))
        if self.arm == "naval":
            return state.spend(ALLIED, naval=points).log("12.2.1", f"{points} naval interdiction")
        side, rule = (AXIS, "11.2.4") if self.arm == "cover" else (ALLIED, self.rule)
        return state.spend(side, air=points).log(rule, f"{points} {side} air over the sea lanes")


def score_exposed_shipping(state: SicilyFields, *places: str) -> SicilyFields:
    """12.3.5: the Allies lose a point in each turn in which they sail in the Axis air zone."""
    if state.fleet_exposed or not in_axis_air_zone(state, *places):
        return state
    return award(state.replace(fleet_exposed=True), "PB4.5.7", "shipping under Axis skies")


@frozen
class AirRaid(TenSided):
    """12.3.5: troops that sail in the Axis air zone may cost a replacement point."""

    rule = "12.3.5"
    prompt = "roll for the air attack on Allied shipping"

    def if_needed(self, state: SicilyFields) -> SicilyFields:
        """Push the roll if any of this phase's voyages touched the Axis zone."""
        voyages = booked(state, Mission.SEA, Mission.LANDING)
        exposed = any(in_axis_air_zone(state, v.origin, v.destination) for v in voyages)
        return state.push(self) if exposed else state

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        if roll > _HIGHEST_RAID_ROLL:
            return state.log(self.rule, "the air attack does no harm")
        if not state.replacements.get(ALLIED):
            return award(state, "PB4.5.8", "allied replacement bought")
        return state.add_replacements(ALLIED, -1).log(self.rule, "a replacement point is sunk")


def _uses_port(state: SicilyFields, voyage: Voyage) -> bool:
    """A beach unit leaves by its beach (6.3.2), and the ferries have a limit of their own."""
    unit = state.unit(voyage.unit)
    ferried = unit.side == AXIS and _over_the_strait(state, voyage.origin, voyage.destination)
    return not unit.beach and not ferried


def _full(state: SicilyFields, port: str, capacity: int) -> Refusal | None:
    """12.3.3: a port handles as many units in a phase as it can supply."""
    voyages = [v for v in booked(state, Mission.SEA) if _uses_port(state, v)]
    if sum(port in (v.origin, v.destination) for v in voyages) >= capacity:
        return Refusal("12.3.3", f"{port} can handle {capacity} units in a phase")
    return None


def port_joined(state: SicilyFields, port: str) -> Refusal | None:
    """6.2.3: a port takes one new port unit in a turn."""
    joined = port in state.ports_joined
    return Refusal("6.2.3", f"{port} has had a port unit this turn") if joined else None


def join_port(state: SicilyFields, unit: SicilyUnit, port: str) -> SicilyFields:
    """Set a shore unit up in a port."""
    return state.put(port, unit, port=True).replace(ports_joined=state.ports_joined | {port})


@frozen
class AlliedSailing(Transfer):
    """Troops sail between working ports and Africa; shore units, to Africa or out of it."""

    rule = "12.3.2"
    verb = SAIL

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [
            unit
            for unit in state.units.of(ALLIED)
            if unit.box == AFRICA
            or unit.hex in state.working_ports
            or (unit.shore and unit.hex and not unit.target)
        ]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if unit.transported:
            return Refusal("12.3.1", f"{unit.id} has been carried already")
        if len(booked(state, Mission.SEA)) >= (most := _ALLIED_SHIPS[state.storm]):
            return Refusal("12.3.4", f"the Allies can ship {most} units in this phase")
        if unit.shore and not unit.hex and not unit.counter.port_bonus:
            return Refusal("6.2.2", f"{unit.id} comes ashore only in an invasion")
        if unit.hex and not unit.beach and unit.hex in state.working_ports:
            return _full(state, unit.hex, state.working_ports[unit.hex])
        return None

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        if unit.shore:
            return [AFRICA] if unit.hex else friendly_ports(state, ALLIED)
        return [place for place in (*state.working_ports, AFRICA) if place != unit.place]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if place == AFRICA:
            return None
        capacity = state.working_ports.get(place, 0)
        if unit.shore:  # 6.2.3: it may go to a port that handles nothing yet.
            return port_joined(state, place) or (
                _full(state, place, capacity) if capacity else None
            )
        return _full(state, place, capacity) or terrain.closed(state, unit, place)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = book(state, Mission.SEA, unit, place).update(unit, transported=True)
        state = state.log(self.rule, f"{unit.id} sails to {place}", facts.place([unit], place))
        joins = unit.shore and place != AFRICA
        state = join_port(state, unit, place) if joins else state.put(place, unit)
        return score_exposed_shipping(state, unit.place, place)


def _over_the_strait(state: SicilyFields, *ends: str) -> bool:
    """Without Calabria on the map, the Italy box stands in for Reggio."""
    return set(ends) == {state.board.messina, state.board.reggio if state.rules.calabria else ITALY}


@frozen
class AxisSailing(Transfer):
    """12.3.5: the ferries of the strait, of which a longer voyage takes two."""

    rule = "12.3.5"
    verb = SAIL

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        harbours = (*state.working_ports, ITALY)
        return [u for place in harbours for u in state.units.at(place) if u.side == AXIS]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if unit.transported:
            return Refusal("12.3.1", f"{unit.id} has been carried already")
        return None if unit.values.move else Refusal("14.1.5", f"{unit.id} cannot move")

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return [place for place in (*state.working_ports, ITALY) if place != unit.place]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if state.evacuating and (place in state.board.sicily or unit.box == ITALY):
            return Refusal("13.6.2", "no ship goes toward Sicily once it is being evacuated")
        trips = [(v.origin, v.destination) for v in booked(state, Mission.SEA)]
        trips.append((unit.place, place))
        coasters = sum(not _over_the_strait(state, *trip) for trip in trips)
        ferries = len(trips) + coasters * (_FERRIES_A_COASTER - 1)
        if coasters > _COASTERS[state.storm] or ferries > _STRAIT_FERRIES[state.storm]:
            return Refusal(self.rule, "the Axis has no more ships for that voyage")
        if not _over_the_strait(state, unit.place, place):
            for port in (end for end in (unit.place, place) if end != ITALY):
                if refusal := _full(state, port, state.working_ports[port]):
                    return refusal
        return italian_ban(state, unit, place)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = book(state, Mission.SEA, unit, place).update(unit, transported=True)
        return state.push(AxisCrossing(unit.id, place))


@frozen
class AxisCrossing(TenSided):
    """Every Axis voyage is rolled on the naval transport table."""

    rule = "12.3.5"
    prompt = "roll on the Axis naval transport table"

    unit: str
    place: str

    def roll_modifier(self, state: SicilyFields) -> int:
        unit, points = state.unit(self.unit), state.interdiction
        hexes = [place for place in (unit.place, self.place) if place in state.board.grid]
        covered = all(in_axis_air_zone(state, hex) for hex in hexes)
        return max(points.air // (2 if covered else 1) - points.cover, 0) + points.naval  # 11.2

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        unit, drm = state.unit(self.unit), self.roll_modifier(state)
        result = state.game.charts.naval_transport.rolled(roll + drm, "result")
        state = state.log(self.rule, f"{unit.id} sails for {self.place} at {drm:+}: {result}")
        if result == "eliminated":
            return eliminate(state, unit, self.rule, "it is sunk", in_transit=True)
        if result == "turned back":
            return state
        state = state.send(unit, self.place, self.rule, f"reaches {self.place}")
        return reduce(state, state.unit(unit), self.rule, True) if result == "loss" else state
