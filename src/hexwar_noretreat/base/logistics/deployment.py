"""The deployment phase: to and from the reserve box, and invasions (R10, R13.6)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Offer, Role, Verb, facts, verbs
from hexwar.grid import HexSet
from hexwar.procedures import PlaceUnit
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.logistics import supply
from hexwar_noretreat.base.model.decisions import Order, S
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN, side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import LANDING, RESERVE, NoRetreatUnit

INVADE = Verb("invade", "word", label="Invade on the {} map")


def begin_deployment(state: S) -> S:
    commands, free = state.commands(state.side), state.free_deployments(state.side)
    shares = (len(range(place, free, len(commands))) for place in range(len(commands)))
    return state.push(*map(Deployment, commands, shares))


def _able_to_sail(state: BaseFields, command: str) -> list[NoRetreatUnit]:
    """The units in reserve that could sail now."""
    stranded = command != GERMAN and state.counts_shipping() and not state.shipping
    return [] if stranded else [unit for unit in state.troops(command, RESERVE) if not unit.moved]


def _sail(state: BaseFields, unit: NoRetreatUnit, hex: str) -> BaseFields:
    if unit.side == ALLIED and state.counts_shipping():
        state = state.replace(shipping=state.shipping - 1)
    return state.update(unit, moved=True).relocate([unit], (unit.place, hex))


def _rear(state: BaseFields, side: str) -> HexSet:
    """The hexes outside enemy zones that have a line to the side's bases, not just to a town."""
    lines = supply.trace(state, side, state.bases(side))
    return lines.hexes - state.zoc(state.enemy(side)) - state.off_limits


def _entries(state: BaseFields, side: str, rear: HexSet) -> HexSet:
    """R10.1: a base, or a friendly town in the rear."""
    entries = (state.towns(side) & rear) | state.bases(side)
    return (entries & state.board.land) - state.occupied(state.enemy(side)) - state.off_limits


@frozen
class Deployment(Order[BaseFields]):
    rule, prompt = "R10.1", "deploy a unit, or end"
    role = Role.PHASE
    labels = FrozenMap({"select": "Deploy {}"})
    free: int

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        side = side_of(self.command)
        if self.free or state.purse(self.command):
            rear = _rear(state, side)
            entries = _entries(state, side, rear)
            units = [
                u
                for u in _able_to_sail(state, self.command)
                if any(state.has_room(h, u) for h in entries)
            ]
            units += [
                u
                for u in state.troops(self.command)
                if u.place in rear and not (u.moved or u.local)
            ]
            yield verbs.SELECT.units(state, units, self._select)
        if side == ALLIED:
            yield INVADE.among(
                state,
                state.invadable(),
                lambda state, sheet: invade(state.push(self), self.command, sheet),
                unless=lambda state, sheet: cannot_invade(state, self.command, sheet),
            )
        yield verbs.END.alone()

    def _select(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        state = state if self.free else state.spend(self.command)
        return state.push(Deploy(unit.id), evolve(self, free=max(self.free - 1, 0)))


@frozen
class Deploy(PlaceUnit[BaseFields]):
    rule = "R10.1"

    def places(self, state: BaseFields, unit: NoRetreatUnit) -> list[str]:
        if unit.hex:
            return [RESERVE]
        entries = _entries(state, unit.side, _rear(state, unit.side))
        return [hex for hex in entries if state.has_room(hex, unit)]

    def send(self, state: BaseFields, unit: NoRetreatUnit, place: str) -> BaseFields:
        state = state.log(self.rule, f"{unit.id} deploys to {place}", facts.place([unit], place))
        if place == RESERVE:
            return state.put(RESERVE, unit, moved=True, out_of_supply=False)
        return _sail(state, unit, place)


def _beaches(state: BaseFields, sheet: str) -> HexSet:
    beaches = state.board.hexes("beach") & state.board.hexes(sheet) & state.board.land
    return beaches - state.occupied(GERMAN) - state.occupied(ALLIED) - state.allied_sources()


def cannot_invade(state: BaseFields, command: str, sheet: str) -> Refusal | None:
    """Why a command cannot land on a map now."""
    if not state.week:
        return Refusal("R13.6", "an invasion needs a major offensive")
    if not state.ready(LANDING, command) or not _able_to_sail(state, command):
        return Refusal("R13.6", "a landing needs a landing marker and a unit that can sail")
    return None if _beaches(state, sheet) else Refusal("R13.6", "that map has no vacant beach")


def invade(state: S, command: str, sheet: str) -> S:
    """Make one landing on a map."""
    state = state.replace(invaded=sheet).log("R13.6", f"{command} invades the {sheet} map")
    state = state if sheet in state.alerted else state.alert(sheet)
    return state.push(Beach(command, sheet)) if _beaches(state, sheet) else state


@frozen
class Beach(Order[BaseFields]):
    rule, prompt = "R13.6", "place the landing marker on a vacant beach"
    labels = FrozenMap({"place": "Land at {}"})
    sheet: str

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.PLACE.among(state, _beaches(state, self.sheet), self._place)

    def _place(self, state: BaseFields, hex: str) -> BaseFields:
        state = state.with_depot(state.ready(LANDING, self.command)[0], hex)
        return state.push(Land(self.command, hex))


@frozen
class Land(Order[BaseFields]):
    rule, prompt = "R13.6", "land a unit"
    labels = FrozenMap({"add": "Land {}", "done": "Land no more units"})
    hex: str
    landed: int = 0

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        units = [
            unit for unit in _able_to_sail(state, self.command) if state.has_room(self.hex, unit)
        ]
        if self.landed < state.figure("landing capacity"):
            yield verbs.ADD.units(state, units, self._land)
        if self.landed or not units:
            yield verbs.DONE.alone()

    def _land(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        state = state.log(
            self.rule, f"{unit.id} lands in {self.hex}", facts.place([unit], self.hex)
        )
        if self.hex not in state.air_cover() and unit.steps > 1:
            state = state.update(unit, losses=1)
            state = state.log(
                "R2.13", f"{unit.id} loses a step, landing without air cover", facts.loss(unit)
            )
        return _sail(state.push(evolve(self, landed=self.landed + 1)), unit, self.hex)
