"""The supply phase: markers, isolation attrition, and supply points (16.1, 16.5, 25.3)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Roll
from hexwar.engine.verbs import CHOOSE, END, PASS
from hexwar.procedures import Then
from hexwar.values import FrozenMap
from hexwar_salerno.combat.losses import lose_step
from hexwar_salerno.combat.support import resupply_offer
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, SURRENDERED, Kind, SalernoUnit, SupplyMarker
from hexwar_salerno.movement.naval import port_capacity
from hexwar_salerno.movement.zones import beside
from hexwar_salerno.special.campaign import abandonment_offer

_PORT_SUPPLY_FACTOR = 10
_STORES = 2


def begin_supply(state: SalernoFields) -> SalernoFields:
    """Mark the phasing side's units, and begin their attrition."""
    side = state.side
    lines = supply.trace(state, side)
    pressed = beside(state, state.occupied(state.enemy(side)))
    rationed = _rationing(state) if side == ALLIED and state.options["port-supply"] else None
    starving = []
    for unit in state.units.of(side):
        if unit.hex is None or unit.dropped or unit.hex in lines:
            marker = SupplyMarker.SUPPLIED
        elif supply.isolated(state, side, unit.hex):
            marker = SupplyMarker.ISOLATED
        else:
            marker = SupplyMarker.OUT_OF_SUPPLY
        if marker is not unit.supply:
            state = _mark(state, unit, marker)
        elif marker is SupplyMarker.ISOLATED and unit.hex in pressed and not unit.counter.asu:
            starving.append(AttritionRoll(unit.id))
    state = state.push(*starving, Then(_abandon_guns), SupplyPhase())
    return state.push(rationed) if rationed else state


def _mark(state: SalernoFields, unit: SalernoUnit, marker: SupplyMarker) -> SalernoFields:
    rule = "16.5.1" if marker is SupplyMarker.ISOLATED else "16.1"
    return state.update(unit, supply=marker).log(rule, f"{unit.id} is {marker}")


def _serves(state: SalernoFields, port: str, unit: SalernoUnit) -> bool:
    return unit.hex in supply.trace(state, ALLIED, state.board.grid.set([port]))


@frozen
class Ration(Decision[SalernoFields]):
    """The Allies name the port that feeds the first of `units`, or leave it out of supply."""

    rule = "25.3"
    prompt = "choose the port that supplies the next unit, or pass"
    role = Role.OTHER
    labels = FrozenMap({"choose": "Supply {units} from {}", "pass": "Leave {units} out of supply"})

    units: tuple[str, ...]
    stock: FrozenMap[str, int]

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        unit = state.units[self.units[0]]
        stocked = (port for port, left in self.stock.items() if left >= unit.landing_points)
        yield CHOOSE.among(state, [p for p in stocked if _serves(state, p, unit)], self._feed)
        yield PASS.alone(lambda state: self._next(_mark(state, unit, SupplyMarker.OUT_OF_SUPPLY)))

    def in_hand(self, state: SalernoFields) -> Iterable[str]:
        return self.units[:1]

    def _feed(self, state: SalernoFields, port: str) -> SalernoFields:
        left = self.stock[port] - state.units[self.units[0]].landing_points
        state = state.log(self.rule, f"{port} supplies {self.units[0]}")
        return evolve(self, stock=self.stock.set(port, left))._next(state)

    def _next(self, state: SalernoFields) -> SalernoFields:
        return state.push(evolve(self, units=self.units[1:])) if self.units[1:] else state


def _rationing(state: SalernoFields) -> Ration | None:
    """25.3: the units that depend on ports, unless every port could feed all who reach it."""
    lines = supply.trace(state, ALLIED)
    plenty = supply.trace(state, ALLIED, supply.unlimited_sources(state, ALLIED))
    hungry = [
        unit
        for unit in state.units.on_map(ALLIED)
        if unit.hex in lines and unit.hex not in plenty and not unit.dropped
    ]
    stock = {h: _PORT_SUPPLY_FACTOR * port_capacity(state, h) for h in supply.open_ports(state)}
    demands = {
        port: sum(unit.landing_points for unit in hungry if _serves(state, port, unit))
        for port in stock
    }
    short = [port for port in stock if demands[port] > stock[port]]
    at_risk = [
        unit.id
        for unit in hungry
        if all(port in short for port in stock if _serves(state, port, unit))
    ]
    return Ration(tuple(at_risk), FrozenMap(stock)) if at_risk else None


@frozen
class AttritionRoll(Roll[SalernoFields]):
    """One isolated unit's roll."""

    rule = "16.5.3"
    prompt = "roll for isolation attrition"

    unit: str

    def roll_modifier(self, state: SalernoFields) -> int:
        unit, side = state.units[self.unit], state.side
        corps = [other.place for other in state.units.on_map(side) if other.kind is Kind.CORPS_ASU]
        stores = (state.controlled(side) & state.board.cities) | corps
        airlift = side == ALLIED and state.game.charts.weather[state.weather].sky == "clear"
        return _STORES * (unit.hex in supply.trace(state, side, stores)) + airlift  # 16.5.4

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        unit = state.units[self.unit]
        roll += self.roll_modifier(state)
        if state.game.charts.attrition.rolled(roll, "step_lost") == "yes":
            return lose_step(state, unit, self.rule, SURRENDERED)
        return state.log(self.rule, f"{unit.id} holds out")


def _abandon_guns(state: SalernoFields) -> SalernoFields:
    """16.5.2: isolated artillery is lost unless it can reach other troops."""
    own = state.units.on_map(state.side)
    troops = state.board.grid.set(unit.hex for unit in own if not unit.counter.asu)
    for unit in own:
        cut_off = unit.counter.asu and unit.supply is SupplyMarker.ISOLATED
        if cut_off and unit.hex not in supply.trace(state, state.side, troops):
            state = state.eliminate(unit, "16.5.2", "it is isolated and alone", SURRENDERED)
    return state


@frozen
class SupplyPhase(Decision[SalernoFields]):
    """The phasing side spends supply points."""

    rule = "17.5"
    prompt = "resupply artillery, or end the phase"
    role = Role.PHASE

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield resupply_offer(state, self)
        yield abandonment_offer(state, self)
        yield END.alone()
