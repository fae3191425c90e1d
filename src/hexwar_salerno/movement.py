"""The movement phase (5.0)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import Automatic, CheckStacks, Decision, Offer, Verb
from hexwar.engine.verbs import ADD, DONE, DROP, END, MOVE, SELECT, STEP
from hexwar.mechanics import Path
from hexwar.pieces import names
from hexwar.rules import Refusal
from hexwar_salerno import naval, supply, terrain
from hexwar_salerno.campaign import enforce_boundary
from hexwar_salerno.control import release, relocate
from hexwar_salerno.losses import disrupt
from hexwar_salerno.overrun import overrun_offer
from hexwar_salerno.retreat import Scare, frights, round_up_stragglers
from hexwar_salerno.routes import TACTICAL_HEXES, Move, Routes, allowance, immobile
from hexwar_salerno.units import ALLIED, GERMAN, OUT_OF_PLAY, Order, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

TRUCK = Verb("truck", "unit")
"""Put a unit of the selected stack in trucks (5.8)."""
ROUT = Verb("rout")
"""Put the selected stack in full retreat (13.3.4)."""
TRANSFER = Verb("transfer", "place")
"""Begin a two-turn transfer to a small port (18.4.4)."""

_TRUCKS = 2


def begin_movement(state: SalernoState) -> SalernoState:
    """Begin a side's movement phase."""
    state = release(round_up_stragglers(state), state.occupied(ALLIED))
    if state.side == ALLIED:
        state = naval.open_harbours(state)
    return state.push(MovementPhase(), EndMovement())


@frozen
class EndMovement(Automatic["SalernoState"]):
    """Clear the phase's markers, then check the army boundary and the stacks."""

    def run(self, state: SalernoState) -> SalernoState:
        marked = [unit for unit in state.units if unit.moved or unit.retreated]
        state = state.update(*marked, moved=False, retreated=False)
        state = state.replace(shipping=naval.Shipping()).push(CheckStacks("4.4"))
        return enforce_boundary(state) if state.side == ALLIED else state


@frozen
class MovementPhase(Decision["SalernoState"]):
    """The phasing side picks what moves next, overruns a hex, or ends the phase."""

    rule = "5.1"
    prompt = "select a unit to move, or end the phase"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        fresh = [u for u in state.units.of(state.side) if not (u.moved or u.box in OUT_OF_PLAY)]
        yield SELECT.units(state, fresh, self._select, unless=immobile, why_not=_unavailable)
        yield overrun_offer(state, self)
        yield END.alone()

    def _select(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return state.push(Moving(Move((unit.id,))), self)


def _unavailable(state: SalernoState, unit: SalernoUnit) -> Refusal | None:
    if unit.side != state.side:
        return Refusal("3.0", f"it is the {state.phase} phase")
    if unit.fought:
        return Refusal("8.7.1", f"{unit.id} has made an automatic DS, and moves no further")
    return Refusal("5.1", f"{unit.id} has moved already") if unit.moved else immobile(state, unit)


@frozen
class Moving(Decision["SalernoState"]):
    """A stack is made up, and moves."""

    rule = "5.1"
    prompt = "move the selected units, or be done"

    move: Move

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        routes = Routes(state, self.move)
        units = routes.units

        def why_not(_: SalernoState, place: str) -> Refusal:
            return routes.refusal(place)

        def no_step(_: SalernoState, place: str) -> Refusal:
            touches = place in state.board.neighbours(routes.here) or routes.overseas(place)
            if place in routes.destinations() and not touches:
                return Refusal(self.rule, f"{place} does not touch {routes.here}")
            return routes.refusal(place)

        def go(state: SalernoState, place: str) -> SalernoState:
            return _travel(state, routes, place)

        def step(state: SalernoState, place: str) -> SalernoState:
            state, move = _walk(state, routes, (routes.here, place))
            return state.push(Scare(move.units, (place,)), Moving(move))

        yield MOVE.among(state, routes.destinations(), go, why_not=why_not)
        yield STEP.among(state, routes.steps(), step, why_not=no_step)
        if ports := routes.transfers():
            yield TRANSFER.among(state, ports, lambda s, p: naval.begin_transfer(s, units[0], p))
        if self.move.entered == 0:
            yield from self._preparations(state, units)
        elif len(units) > 1 and not routes.halted:
            yield DROP.units(state, units, self._drop)
        yield DONE.alone(lambda state: _finish(state, self.move, units))

    def _preparations(self, state: SalernoState, units: list[SalernoUnit]) -> Iterable[Offer]:
        first = units[0]
        if first.box not in naval.AFLOAT and not self.move.bolted:
            others = [
                unit
                for unit in state.units.at(first.place)
                if unit.side == first.side and not unit.moved and unit.id not in self.move.units
            ]
            yield ADD.units(state, others, self._add, unless=immobile, why_not=_not_in_stack)
        if first.side == GERMAN:
            yield TRUCK.units(state, units, self._load, unless=_no_truck)
        if first.hex and not any(unit.routed for unit in units):
            yield ROUT.alone(self._bolt)

    def _add(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return state.push(Moving(evolve(self.move, units=(*self.move.units, unit.id))))

    def _load(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return state.update(unit, trucked=True).log("5.8", f"{unit.id} takes trucks").push(self)

    def _bolt(self, state: SalernoState) -> SalernoState:
        state = disrupt(state, state.units.each(self.move.units), rout=True)
        return state.push(Moving(evolve(self.move, bolted=True)))

    def _drop(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        others = tuple(id for id in self.move.units if id != unit.id)
        return _finish(state, self.move, [unit]).push(Moving(evolve(self.move, units=others)))


def _not_in_stack(state: SalernoState, unit: SalernoUnit) -> Refusal:
    return _unavailable(state, unit) or Refusal("5.1", f"{unit.id} cannot join this stack")


def _no_truck(state: SalernoState, unit: SalernoUnit) -> Refusal | None:
    if unit.mechanized:
        return Refusal("5.8", f"{unit.id} is mechanized already")
    if sum([other.trucked for other in state.units]) >= _TRUCKS:
        return Refusal("5.8", "both truck markers are in use")
    if not supply.in_supply(state, unit):
        return Refusal("5.8", f"{unit.id} is out of supply")
    return None


@frozen
class Resume(Automatic["SalernoState"]):
    """Go on to a destination after the enemy has fled, or else ask where to go now."""

    move: Move
    destination: str

    def run(self, state: SalernoState) -> SalernoState:
        routes = Routes(state, self.move)
        if routes.here == self.destination:
            return _finish(state, self.move, routes.units)
        if self.destination in routes.destinations():
            return _travel(state, routes, self.destination)
        return state.push(Moving(self.move))


def _travel(state: SalernoState, routes: Routes, destination: str) -> SalernoState:
    """Go to a destination, and pause wherever something happens on the way."""
    path = routes.path(destination)
    assert path is not None
    scary = frights(state, routes.units)
    if routes.passage.cost(*path) is None:
        path = path[:2]
    elif scary:
        path = path[: next((n for n in range(1, len(path)) if path[n] in scary), len(path)) + 1]
    state, move = _walk(state, routes, path)
    if path[-1] == destination and not scary:
        return _finish(state, move, routes.units)
    return state.push(Scare(move.units, path[-1:]), Resume(move, destination))


def _walk(state: SalernoState, routes: Routes, path: Path) -> tuple[SalernoState, Move]:
    """Follow a path of ordinary steps, or take one step of any kind."""
    move, units = routes.move, routes.units
    cost = routes.passage.cost(*path)
    sailed = cost is None and routes.by_sea(path[1])
    if sailed:
        state = naval.sail(state, units[0], path[1])
    else:
        state = relocate(state, units, path).log("5.1", f"{names(units)} moves to {path[-1]}")
    if cost is None and not sailed:
        state = state.update(*terrain.scattered(state, units, *path), half_effective=True)
    return state, Move(
        move.units,
        bolted=move.bolted,
        entered=move.entered + len(path) - 1,
        spent=None if cost is None or move.spent is None else move.spent + cost,
        extendable=move.extendable and routes.near_enemy.isdisjoint(path[1:]),
        sailed=move.sailed or sailed,
    )


def _finish(state: SalernoState, move: Move, units: Sequence[SalernoUnit]) -> SalernoState:
    for unit in map(state.unit, units):
        extended = move.entered > TACTICAL_HEXES and (move.spent or 0) > allowance(state, unit)
        left_the_map = move.entered > 0 and unit.hex is None  # 21.5
        state = state.update(unit, moved=True, marched=extended or left_the_map)
        if unit.counter.asu and move.entered > 1 and unit.good_order:
            state = state.update(unit, order=Order.DISRUPTED)
            state = state.log("17.3", f"{unit.id} is disrupted by its move")
    return state
