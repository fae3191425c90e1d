"""The movement phase (5.0)."""

from collections.abc import Iterable, Mapping
from typing import Self, cast

from attrs import evolve, frozen

from hexwar.engine import CheckStacks, Offer, Verb, facts
from hexwar.mechanics import Path
from hexwar.pieces import names
from hexwar.procedures import Route, SelectMover, Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat.losses import disrupt
from hexwar_salerno.combat.overrun import overrun_offer
from hexwar_salerno.combat.retreat import AutomaticRetreat, eliminate_caught_routs, until_alarm
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, OUT_OF_PLAY, Order, SalernoUnit
from hexwar_salerno.movement import naval, terrain
from hexwar_salerno.movement.control import enter, release
from hexwar_salerno.movement.routes import TACTICAL_HEXES, Move, Routes, allowance, immobile
from hexwar_salerno.special.campaign import enforce_boundary

TRUCK = Verb("truck", "unit", label="Put {} in trucks")
"""Put a unit of the selected stack in trucks (5.8)."""
ROUT = Verb("rout", label="Go into full retreat")
"""Put the selected stack in full retreat (13.3.4)."""
TRANSFER = Verb("transfer", "place", label="Transfer by sea to {}")
"""Begin a two-turn transfer to a small port (18.4.4)."""

_TRUCKS = 2


def begin_movement(state: SalernoFields) -> SalernoFields:
    """Begin a side's movement phase."""
    state = release(eliminate_caught_routs(state), state.occupied(ALLIED))
    if state.side == ALLIED:
        state = naval.open_harbours(state)
    return state.push(MovementPhase())


def _unavailable(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    if unit.side != state.side:
        return Refusal("3.0", f"it is the {state.phase} phase")
    if unit.fought:
        return Refusal("8.7.1", f"{unit.id} has made an automatic DS, and moves no further")
    return Refusal("5.1", f"{unit.id} has moved already") if unit.moved else immobile(state, unit)


@frozen
class MovementPhase(SelectMover[SalernoFields]):
    """The phasing side picks what moves next, overruns a hex, or ends the phase."""

    rule = "5.1"
    labels = FrozenMap({"attack": "Overrun {}"})
    immobile = staticmethod(immobile)
    no_candidate = staticmethod(_unavailable)

    def candidates(self, state: SalernoFields) -> Iterable[SalernoUnit]:
        return [u for u in state.units.of(state.side) if not (u.moved or u.box in OUT_OF_PLAY)]

    def begin(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        return state.push(Moving((unit.id,)))

    def further_offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield overrun_offer(state, self)

    def end(self, state: SalernoFields) -> SalernoFields:
        """Clear the phase's markers, then check the army boundary and the stacks."""
        state = state.unmark("moved", "retreated").reset("shipping").push(CheckStacks("4.4"))
        return enforce_boundary(state) if state.side == ALLIED else state


@frozen
class Moving(Move):
    """A stack is made up, and moves. All its units share one `Routes`."""

    rule = "5.1"

    def routes(self, state: SalernoFields) -> Mapping[str, Route]:
        return dict.fromkeys(self.units, Routes(state, self))

    def cannot_join(self, state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
        if unit.box in naval.AFLOAT or self.voluntary_rout:
            return Refusal(self.rule, f"{unit.id} cannot join this stack")
        return immobile(state, unit)

    def not_here(self, state: SalernoFields, unit: SalernoUnit) -> Refusal:
        return _unavailable(state, unit) or Refusal(self.rule, f"{unit.id} is not with this stack")

    def other_offers(self, state: SalernoFields, routes: Mapping[str, Route]) -> Iterable[Offer]:
        route = cast(Routes, routes[self.units[0]])
        if ports := route.transfers():
            yield TRANSFER.among(state, ports, route.at_sea.begin_transfer)
        if not route.halted:
            yield from Move.other_offers(self, state, routes)

    def further_offers(self, state: SalernoFields) -> Iterable[Offer]:
        if self.entered:
            return
        units = state.units.each(self.units)
        if units[0].side == GERMAN:
            yield TRUCK.units(state, units, self._load, unless=_no_truck)
        if units[0].hex and not any(unit.routed for unit in units):
            yield ROUT.alone(self._rout)

    def walk(
        self,
        state: SalernoFields,
        routes: Mapping[str, Route],
        paths: Mapping[str, Path],
        *,
        last: bool,
    ) -> SalernoFields:
        route, path = cast(Routes, routes[self.units[0]]), paths[self.units[0]]
        if last:
            return self._travel(state, route, path)
        state, move = self._follow(state, route, path)
        return state.push(AutomaticRetreat(self.units, path[1:]), move)

    def finish(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        extended = self.entered > TACTICAL_HEXES and self.points_spent > allowance(state, unit)
        left_the_map = self.entered > 0 and unit.hex is None  # 21.5
        state = state.update(unit, moved=True, marched=extended or left_the_map)
        if unit.counter.asu and self.entered > 1 and unit.good_order:
            state = state.update(unit, order=Order.DISRUPTED)
            state = state.log("17.3", f"{unit.id} is disrupted by its move")
        return state

    def _load(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        return state.update(unit, trucked=True).log("5.8", f"{unit.id} takes trucks").push(self)

    def _rout(self, state: SalernoFields) -> SalernoFields:
        state = disrupt(state, state.units.each(self.units), rout=True)
        return state.push(evolve(self, voluntary_rout=True))

    def _travel(self, state: SalernoFields, route: Routes, path: Path) -> SalernoFields:
        """Go to the end of a path, and pause wherever something happens on the way."""
        paid = route.points(path) is not None
        leg = until_alarm(state, route.units, path) if paid else path[:2]
        state, move = self._follow(state, route, leg)
        if leg == path and not route.chasing:
            return move.finished(state)
        return state.push(AutomaticRetreat(self.units, leg[-1:]), Then(_resume, move, path[-1]))

    def _follow(
        self, state: SalernoFields, route: Routes, path: Path
    ) -> tuple[SalernoFields, Self]:
        """Follow a path of ordinary steps, or take one step of any kind."""
        units, cost = route.units, route.points(path)
        sailed = cost is None and route.by_sea(path[1])
        if sailed:
            state = route.at_sea.sail(state, path[1])
        else:
            text = f"{names(units)} moves to {path[-1]}"
            state = enter(state, units, path, "5.1", text, facts.move(units, path))
        if cost is None and not sailed:
            state = state.update(*terrain.scattered(state, units, *path), half_effective=True)
        paid = None if cost is None or self.tactical else self.points_spent + cost
        return state, evolve(
            self,
            entered=self.entered + len(path) - 1,
            spent=FrozenMap(dict.fromkeys(self.units, paid) if paid else ()),
            tactical=paid is None,
            extendable=self.extendable and route.near_enemy.isdisjoint(path[1:]),
            sailed=self.sailed or sailed,
        )


def _resume(state: SalernoFields, move: Moving, end: str) -> SalernoFields:
    """Go on to the end of a move after the enemy has fled, or else ask where to go now."""
    if state.unit(move.units[0]).place == end:
        return move.finished(state)
    route = Routes(state, move)
    return move._travel(state, route, route.path(end)) if end in route else state.push(move)


def _no_truck(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    if unit.mechanized:
        return Refusal("5.8", f"{unit.id} is mechanized already")
    if len([other for other in state.units.of(GERMAN) if other.trucked]) >= _TRUCKS:
        return Refusal("5.8", "both truck markers are in use")
    if not supply.in_supply(state, unit):
        return Refusal("5.8", f"{unit.id} is out of supply")
    return None
