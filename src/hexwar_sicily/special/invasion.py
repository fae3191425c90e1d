"""Amphibious invasions and commando raids (13.2, 13.5)."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb, facts
from hexwar.engine.verbs import PLACE
from hexwar.grid import Grid, Hex, HexSet
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.naval import score_exposed_shipping
from hexwar_sicily.logistics.transfers import Transfer, book
from hexwar_sicily.model.markers import Mission
from hexwar_sicily.model.places import SicilyBoard
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, ALLIED, AXIS, INVASION, Kind, Nation, SicilyUnit
from hexwar_sicily.movement import terrain
from hexwar_sicily.movement.area import area
from hexwar_sicily.special.plans import HUSKY

LAND = Verb("land", "unit")
"""Put a unit of the invasion box or the follow-up box on an invasion hex."""
RAID = Verb("raid", "unit", label="Send {} on a raid")
"""Send a commando against any coast."""

_SUPPORTING_DISTANCE = 5


def afloat(state: SicilyFields, target: Hex | None = None) -> list[SicilyUnit]:
    """The units at sea: all of them, or those bound for one hex."""
    at_sea = [unit for unit in state.units.of(ALLIED) if unit.target]
    return [unit for unit in at_sea if unit.target == target] if target else at_sea


def embark(state: SicilyFields, unit: SicilyUnit, sea: Hex, target: Hex) -> SicilyFields:
    """Put a unit off the coast on which it must land."""
    state = book(state, Mission.LANDING, unit, sea)
    state = state.log("13.2.1", f"{unit.id} stands off {target} in {sea}", facts.place([unit], sea))
    state = state.put(sea, unit, target=target, transported=True, port=False)
    return score_exposed_shipping(state, unit.place, sea)


def go_ashore(state: SicilyFields, units: Iterable[SicilyUnit], rule: str) -> SicilyFields:
    """Land units on their targets, whatever that costs (7.3.2)."""
    for unit in units:
        cost = state.passage(unit).cost(unit.place, unit.target) or 1
        state = state.log(
            rule, f"{unit.id} lands in {unit.target}", facts.place([unit], unit.target)
        )
        state = state.relocate([unit], (unit.place, unit.target))
        state = state.update(unit, landing_cost=ceil(cost))
    return state


def land_unopposed(state: SicilyFields) -> SicilyFields:
    """13.2.3: every unit whose target is free of the enemy goes ashore."""
    held = state.occupied(AXIS)
    return go_ashore(state, [unit for unit in afloat(state) if unit.target not in held], "13.2.3")


def supported(state: SicilyFields, unit: SicilyUnit) -> HexSet:
    """PB5.2.4: a raid or a jump keeps within five hexes of its own nation's ordinary troops."""
    if not state.rules.restricted or unit.side != ALLIED:
        return area(state)
    near = state.units.derived(ALLIED, _near_line_troops, state.board.grid, unit.command)
    return near & area(state)


def unsupported(state: SicilyFields, unit: SicilyUnit, hex: Hex) -> Refusal | None:
    """Why a hex of the scenario's area is too far off for a raid or a jump."""
    if hex not in area(state) - supported(state, unit):
        return None
    return Refusal("PB5.2.4", f"{hex} is over five hexes from other {unit.command} troops")


def _near_line_troops(units: list[SicilyUnit], grid: Grid, command: Nation) -> HexSet:
    near = grid.set(unit.hex for unit in units if not unit.elite and unit.command is command)
    for _ in range(_SUPPORTING_DISTANCE):
        near |= near.adjacent()
    return near


def _beach_units(units: list[SicilyUnit]) -> dict[str, SicilyUnit]:
    """The beach unit that is in each hex, or is bound for it."""
    return {hex: unit for unit in units if unit.beach for hex in (unit.hex, unit.target) if hex}


def _cannot_embark(state: SicilyFields, unit: SicilyUnit, sea: Hex, target: Hex) -> Refusal | None:
    if any(other.target != target for other in state.units.at(sea)):
        return Refusal("13.2.1", f"the units in {sea} are bound for another hex")
    return terrain.impassable(state, unit, sea, target) or state.no_room(sea, unit)


@lru_cache(maxsize=32)
def _invasion_hexes(board: SicilyBoard, operations: tuple[str, ...], land: HexSet) -> list[Hex]:
    return [hex for hex in board.hexes(*operations) if board.arrows.get(hex) in land]


@frozen
class Landing(Transfer):
    """13.2.1: a unit of the invasion box takes its place on a hex of this turn's operations."""

    rule = "13.2.1"
    verb = LAND

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        units = state.units.at(INVASION) if state.operations else ()
        return [unit for unit in units if not unit.shore or unit.counter.capacity]

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return _invasion_hexes(state.board, state.operations, area(state))

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        target = state.board.arrows[place]
        if refusal := self._other_nation(state, unit, place):
            return refusal
        if unit.shore:
            if target in state.units.derived(ALLIED, _beach_units):
                return Refusal("6.2.1", f"{target} has its beach unit already")
        elif unit.kind is not Kind.COMMANDO:
            if (beach := state.units.derived(ALLIED, _beach_units).get(place)) is None:
                return Refusal("13.2.2", f"{place} holds no beach unit")
            if beach.command is not unit.command:
                return Refusal("14.2.3", f"{beach.id} lands only {beach.command} troops")
        return _cannot_embark(state, unit, place, target)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        return embark(state, unit, place, state.board.arrows[place])

    def _other_nation(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        """13.1.3, PB5.4.4: only the first Husky has troops of both nations."""
        for name in state.operations:
            mixed = name in HUSKY and state.turn == 1
            if not mixed and place in (hexes := state.board.hexes(name)):
                landers = (v.unit for v in state.voyages if v.origin == INVASION)
                for other in state.units.each(landers):
                    if other.hex in hexes and other.command is not unit.command:
                        return Refusal("13.1.3", f"{name} is a {other.command} operation")
        return None


def unused_operation(state: SicilyFields) -> Refusal | None:
    """13.1.2: each of this turn's operations must land something, if anything can land."""
    used = [voyage.destination for voyage in state.voyages if voyage.origin == INVASION]
    for name in state.operations:
        hexes = state.board.hexes(name)
        if not any(hex in hexes for hex in used) and any(
            not Landing(unit.id).closed(state, unit, hex)
            for unit in Landing.candidates(state)
            for hex in hexes & Landing(unit.id).places(state, unit)
        ):
            return Refusal("13.1.2", f"{name} must be carried out")
    return None


@frozen
class Raid(Transfer):
    """13.5: a commando in a working port or in Africa names any coastal hex."""

    rule = "13.5.1"
    verb = RAID

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [
            unit
            for unit in state.units.of(ALLIED)
            if unit.kind is Kind.COMMANDO
            and not unit.transported
            and (unit.box == AFRICA or unit.hex in state.working_ports)
        ]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        return Refusal(self.rule, "no raid is made in a storm") if state.storm else None

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return state.board.coast & supported(state, unit)

    def beyond(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return unsupported(state, unit, place)

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if any(_approaches(state, unit, place)):
            return None
        return Refusal("13.5.2", f"no sea hex off {place} has room")

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        return state.push(Approach(unit.id, place))


def _approaches(state: SicilyFields, unit: SicilyUnit, target: Hex) -> Iterable[Hex]:
    offshore = state.board.sea & state.board.grid.neighbours(target)
    return (sea for sea in offshore if not _cannot_embark(state, unit, sea, target))


@frozen
class Approach(Decision[SicilyFields]):
    """The sea hex from which a commando lands."""

    rule = "13.5.2"
    prompt = "choose the sea hex of the raid"
    role = Role.OTHER
    labels = FrozenMap({"place": "Come in from {}"})

    unit: str
    target: Hex

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        hexes = _approaches(state, unit, self.target)
        yield PLACE.among(state, hexes, lambda state, sea: embark(state, unit, sea, self.target))

    def in_hand(self, state: SicilyFields) -> Iterable[str]:
        return (self.unit, self.target)
