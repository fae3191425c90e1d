"""The phases in which units move: movement (7.0), reaction (9.3) and reserve movement (8.2.4)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from hexwar.engine import Offer, Roll, Verb
from hexwar.mechanics import Path
from hexwar.procedures import MoveStack, Route, SelectMover
from hexwar.rules import Refusal
from hexwar_kasserine.model.places import MAIZILA, SOUTH
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, KasserineUnit
from hexwar_kasserine.movement import control, modes, reserves, routes

SLIP = Verb("slip", "place", label="Try to slip into {}")
"""Take von Koenen into a further hex of enemy zone, at the risk of a roll (16.4.1)."""


def forget_spending(state: KasserineFields) -> KasserineFields:
    """Forget what the units have spent: points are not kept for later (7.1.3)."""
    state = state.update(*[unit for unit in state.units if unit.spent], spent=Fraction(0))
    return state.replace(new_zone=frozenset())


def _immobile(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    if refusal := routes.pinned(state, unit):
        return refusal
    if unit.box == MAIZILA and not routes.has_first_step(state, unit):  # It would halt its stack.
        return Refusal("18.2.4", f"{unit.id} has no way onto the map yet")
    return None


def _overdue(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    waiting = unit.box == MAIZILA and unit.group in state.game.panzer_groups
    if not waiting or unit.side != state.side or routes.at_half_pace(state, unit):
        return None
    return Refusal("18.2.4", f"{unit.id} may not delay its entry")


@frozen
class MovementPhase(SelectMover[KasserineFields]):
    """The phasing side picks what moves next, changes a gun's mode, or ends the phase."""

    rule = "7.1.3"

    def immobile(self, state: KasserineFields, unit: Any) -> Refusal | None:
        return _immobile(state, unit)

    def begin(self, state: KasserineFields, unit: Any) -> KasserineFields:
        return state.push(Moving((unit.id,)))

    def further_offers(self, state: KasserineFields) -> Iterable[Offer]:
        return modes.offers(state, self)

    def unfinished(self, state: KasserineFields) -> Refusal | None:
        for unit in state.units.at(MAIZILA):
            if not unit.moved and (refusal := _overdue(state, unit)) and not _immobile(state, unit):
                return refusal
        return None


@frozen
class ReserveMovement(MovementPhase):
    """The same choice in a reaction or reserve movement phase, where only reserves move."""

    def immobile(self, state: KasserineFields, unit: Any) -> Refusal | None:
        return reserves.idle(state, unit) or _immobile(state, unit)


@frozen
class Moving(MoveStack[KasserineFields]):
    """A stack is made up, and moves."""

    rule = "7.1.1"
    keeps_pace = True  # 7.1.2

    def cannot_join(self, state: KasserineFields, unit: Any) -> Refusal | None:
        if routes.reacting(state, unit):
            return Refusal("9.3.4", "units react one at a time")
        if routes.uncovered(state, [*state.units.each(self.units), unit]):
            return Refusal("7.6.2", "towed guns leave an enemy zone only if another unit is there")
        return reserves.idle(state, unit) or _immobile(state, unit)

    def route(self, state: KasserineFields, unit: Any, left: Fraction | int) -> Route:
        return routes.route(state, unit, left, begun=self.entered > 0, party=self.units)

    def unfinished(self, state: KasserineFields) -> Refusal | None:
        return next(filter(None, (_overdue(state, u) for u in state.units.each(self.units))), None)

    def travel(self, state: KasserineFields, unit: Any, path: Path) -> KasserineFields:
        if unit.box:
            state = state.update(unit, fresh=True, out_of_supply=False, entry=unit.box)  # 5.2.3
        if unit.box == SOUTH and unit.side == AXIS:
            state = state.replace(south_closed=False)
        state = super().travel(state, unit, path)
        spotted = state.is_commando(unit) and path[-1] in state.zoc(state.enemy(unit.side))
        return state.update(unit, spotted=True) if spotted else state

    def finish(self, state: KasserineFields, unit: Any) -> KasserineFields:
        spent = unit.spent + self.spent.get(unit.id, 0)
        reacted = self.entered > 0 and routes.reacting(state, unit)
        state = state.update(unit, moved=True, spent=spent, reacted=reacted, spotted=False)
        if (area := routes.no_stopping(state, unit)) and unit.hex in area.places:
            deed = "cannot stay in the entry area, and waits off the map"
            return state.send(unit, SOUTH, area.rule, deed)
        return control.release_garrisons(state, unit) if self.entered else state

    def further_offers(self, state: KasserineFields) -> Iterable[Offer]:
        unit = state.unit(self.units[0])
        if len(self.units) > 1 or self.halted or not state.is_commando(unit):
            return
        zone = state.zoc(state.enemy(unit.side))
        if (unit.spotted or unit.hex in zone) and not routes.reacting(state, unit):
            slipping = routes.passage(state, unit, slipping=True)
            ways = slipping.exits(unit.place, self.left(state, unit))
            yield SLIP.among(state, zone & ways, self._slip)

    def _slip(self, state: KasserineFields, hex: str) -> KasserineFields:
        unit = state.unit(self.units[0])
        cost = routes.passage(state, unit, slipping=True).cost(unit.place, hex)
        assert cost is not None
        spent = self.spent.set(unit.id, self.spent.get(unit.id, 0) + cost)
        move = evolve(self, spent=spent, entered=self.entered + 1)
        move = evolve(move, halted=move.route(state, unit, 0).ends_move((unit.place, hex)))
        return self.travel(state.push(Slipping(move)), unit, (unit.place, hex))


@frozen
class Slipping(Roll[KasserineFields]):
    """Von Koenen rolls on the retreat table for each hex of enemy zone after his first."""

    rule = "16.4.1"
    prompt = "roll to slip through the enemy's zone"

    move: Moving

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        if state.game.charts.retreat.rolled(roll, "result") == "pass":
            return state.push(self.move)
        return state.eliminate(self.move.units[0], self.rule, "it is caught in the enemy's zone")
