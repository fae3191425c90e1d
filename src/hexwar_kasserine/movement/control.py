"""Who holds which hex (3.1), and what else changes when a unit enters hexes."""

from collections.abc import Iterable
from functools import lru_cache

from hexwar.board import Board
from hexwar.engine import PhaseKind, facts
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar.pieces import names
from hexwar.procedures import Control
from hexwar.values import FrozenMap
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS, KasserineUnit
from hexwar_kasserine.movement import zones
from hexwar_kasserine.movement.rommel import flee


class _Control(Control[KasserineFields]):
    """A victory place or a supply source is the side's that last occupied or controlled it."""

    side = AXIS
    by_zones = True  # 3.1.2, 3.1.3

    def places(self, state: KasserineFields) -> HexSet:
        return _places(state.board, state.depots, state.rules.objectives)

    def marked(self, state: KasserineFields) -> HexSet:
        return _axis_hexes(state.board, state.depots, state.control)

    def mark(self, state: KasserineFields, side: str, hexes: HexSet) -> KasserineFields:
        lost = state.lost_sources.union(hexes & supply.sources(state, state.enemy(side)))  # 6.3.1
        control = state.control.merged(dict.fromkeys(hexes, side))
        return state.replace(control=control, lost_sources=lost)

    def taken(self, state: KasserineFields, side: str, hex: Hex) -> KasserineFields:
        return state.log("3.1.1", f"{hex} passes to the {side} side", facts.control(side, [hex]))

    def held(self, state: KasserineFields, side: str) -> HexSet:
        """The places that a side holds. As in the score, only those that are marked count."""
        places, marked = self.places(state), self.marked(state)
        return places & marked if side == AXIS else places - marked


CONTROL = _Control()


@lru_cache(maxsize=16)
def _places(board: Board, depots: FrozenMap[str, str], objectives: tuple[Hex, ...]) -> HexSet:
    allied, axis = (supply.sources_on(board, depots, side) for side in (ALLIED, AXIS))
    return allied | axis | objectives


@lru_cache(maxsize=32)
def _axis_hexes(board: Board, depots: FrozenMap[str, str], control: FrozenMap[str, str]) -> HexSet:
    taken = board.grid.hexes & [hex for hex in control if control[hex] == AXIS]
    return taken | (supply.sources_on(board, depots, AXIS) - control)


def enter(state: KasserineFields, unit: KasserineUnit, path: Path) -> KasserineFields:
    """Take a unit along the path of a move, a retreat or an advance."""
    state = state.put(path[-1], unit, reserve=False).lift_fire(unit.id).stop_work(unit)
    if not unit.counter.fights:
        return state
    passed, enemy = state.board.grid.set(path[1:]), state.enemy(unit.side)
    if enemy == AXIS and (rommel := zones.rommel(state)) and rommel.hex in passed:
        state = flee(state, rommel)
    state = _silence_guns(state, enemy, passed)
    swept = zones.zone_edges(state, unit).leading_from(passed) - state.fortified(enemy)
    if exposed := swept & zones.front(state, enemy).reserves:
        state = rouse_reserves(_call_up(state, enemy, exposed))
    if near := CONTROL.held(state, enemy) & (passed | swept):
        uncontested = near - state.zoc(enemy) - state.occupied(enemy)  # 3.1.2
        state = CONTROL.take(state, unit.side, near & passed | uncontested)
    return CONTROL.settle(state)


def sensitive_hexes(state: KasserineFields, side: str) -> HexSet:
    """The hexes in which a side's unit may change something merely by passing through."""
    enemy = state.enemy(side)
    # Every deployed gun counts, since it is a secret which of them have a marker out.
    watchers = [
        unit.hex
        for unit in state.units.on_map(enemy)
        if unit.reserve or (unit.deployed and unit.counter.artillery) or not unit.counter.fights
    ]
    return (CONTROL.held(state, enemy) | watchers).within(1)


def rouse_reserves(state: KasserineFields) -> KasserineFields:
    """8.2.5: nobody stays in reserve in an enemy zone."""
    for side in state.game.sides:
        if exposed := zones.front(state, side).reserves & state.zoc(state.enemy(side)):
            return rouse_reserves(_call_up(state, side, exposed))  # Their zones are back.
    return state


def _call_up(state: KasserineFields, side: str, hexes: HexSet) -> KasserineFields:
    exposed = hexes - state.fortified(side)
    roused = [unit for hex in exposed for unit in zones.troops(state, hex, side) if unit.reserve]
    if not roused:
        return state
    before, state = state.zoc(side), state.update(*roused, reserve=False)
    if state.phase_kind is PhaseKind.MOVEMENT:
        state = state.replace(new_zone=state.new_zone.union(state.zoc(side) - before))
    return state.log("8.2.5", f"{names(roused)} leaves the reserve")


def _silence_guns(state: KasserineFields, side: str, passed: HexSet) -> KasserineFields:
    """10.3.6: a gun that the enemy comes next to covers no hex but its own."""
    if not state.fire or (side == state.side and state.phase_kind is PhaseKind.COMBAT):
        return state
    near = passed.adjacent()
    for gun in state.units.each(state.fire):
        if gun.side == side and gun.hex in near and state.fire[gun.id] != gun.hex:
            text = f"{gun.id} cancels its fire on {state.fire[gun.id]}"
            state = state.lift_fire(gun.id).log("10.3.6", text, reveals=True)
    return state


def release_garrisons(state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
    """18.2.3: an enemy that ends a move or an advance beside a garrison frees it."""
    if not unit.hex or not unit.counter.fights:
        return state
    beside = state.board.grid.neighbours(unit.hex)
    freed = [u for h in beside for u in state.units.at(h) if u.release and u.side != unit.side]
    if groups := state.game.garrison_groups.intersection(garrison.group for garrison in freed):
        freed += [u for u in state.units if u.release and u.group in groups and u not in freed]
    return release(state, freed)


def release(state: KasserineFields, garrisons: Iterable[KasserineUnit]) -> KasserineFields:
    """Free some garrisons for the rest of the game."""
    if not (freed := list(garrisons)):
        return state
    return state.update(*freed, release=0).log("18.2.3", f"{names(freed)} is released")
