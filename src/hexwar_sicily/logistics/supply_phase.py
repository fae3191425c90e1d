"""The supply determination phase: who can trace, and who is served when capacity is short (5.2)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.mechanics import share_sources
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.ports import beaches
from hexwar_sicily.logistics.supply import climbs, north_edge, port_capacities, routes
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, SicilyUnit

DENY = Verb("deny", "unit", label="Leave {} out of supply")
"""Leave a unit out of supply, because its sources cannot serve all that draw on them."""


def begin_supply(state: SicilyFields) -> SicilyFields:
    """Judge both sides' supply for the whole turn."""
    if state.captured and not state.dockers:
        state = state.replace(dockers=True).log("5.5.3", "the large port units are improved")
    return _judge(_judge(state.unmark("out_of_supply"), AXIS), ALLIED)


def _judge(state: SicilyFields, side: str) -> SicilyFields:
    grid = state.board.grid
    needy = [unit for unit in state.units.on_map(side) if not unit.shore and not unit.target]
    kinds = {climbs(unit) for unit in needy}
    if side == AXIS:
        served = {kind: routes(state, side, north_edge(state), climbing=kind) for kind in kinds}
        needy = [unit for unit in needy if unit.hex not in served[climbs(unit)]]
    sources = [
        (f"port {hex}", units, grid.set([hex]), grid.nowhere)
        for hex, units in port_capacities(state, side).items()
    ]
    if side == ALLIED:
        sources += [
            (f"beach {hex}", units, grid.nowhere, grid.set([hex]))
            for hex, units in beaches(state).items()
        ]
    capacities = {name: units for name, units, _, _ in sources if units}
    reach = {
        (name, kind): routes(state, side, port, beach, kind).hexes
        for name, units, port, beach in sources
        for kind in kinds
        if units
    }
    claims = {}
    for unit in needy:
        if within := tuple(name for name in capacities if unit.hex in reach[name, climbs(unit)]):
            claims[unit.id] = within
        else:
            state = state.update(unit, out_of_supply=True)
            state = state.log("5.2.1", f"{unit.id} is out of supply: it has no route")
    return RationSupply(side, FrozenMap(claims), FrozenMap(capacities)).if_needed(state)


@frozen
class RationSupply(Decision[SicilyFields]):
    """5.5.3: the owner names units to go without, until the sources can serve all the others."""

    rule = "5.5.3"
    prompt = "choose a unit to go without supply"
    role = Role.OTHER

    side: str
    claims: FrozenMap[str, tuple[str, ...]]
    capacities: FrozenMap[str, int]

    def if_needed(self, state: SicilyFields) -> SicilyFields:
        """Push this step for those units that compete for too little, if any do."""
        _, short = share_sources(self.claims, self.capacities)
        claims = FrozenMap((id, self.claims[id]) for id in short)
        return state.push(evolve(self, claims=claims)) if claims else state

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield DENY.units(state, state.units.each(self.claims), self._deny, why_not=self._why_not)

    def _why_not(self, state: SicilyFields, unit: SicilyUnit) -> Refusal:
        return Refusal("5.5.1", f"leaving out {unit.id} would supply no other unit")

    def _deny(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        state = state.update(unit, out_of_supply=True)
        state = state.log("5.2.1", f"{unit.id} is out of supply: its sources are full")
        return evolve(self, claims=self.claims.without(unit.id)).if_needed(state)
