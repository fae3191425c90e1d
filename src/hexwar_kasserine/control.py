"""Who holds which hex (3.1), and all that follows when a unit changes its place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from hexwar.board import Board
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar.pieces import names
from hexwar.values import FrozenMap
from hexwar_kasserine import supply, zones
from hexwar_kasserine.rommel import flee
from hexwar_kasserine.units import ALLIED, AXIS, ENEMY, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

FONDOUK = "fondouk"


def holder(state: KasserineState, hex: Hex) -> str:
    """The side that last occupied or controlled a victory hex or a supply source (3.1.1)."""
    return state.control.get(hex) or (AXIS if hex in supply.sources(state, AXIS) else ALLIED)


def controlled(state: KasserineState, side: str) -> HexSet:
    """The victory places and supply sources that a side holds."""
    return _prizes(state)[side]


def claim(state: KasserineState) -> KasserineState:
    """Give each side what it occupies, and what lies in its zones alone (3.1.2, 3.1.3)."""
    prizes = _prizes(state)
    for side, enemy in ENEMY.items():
        alone = prizes[enemy] & state.zoc(side)
        if alone:
            alone = alone - state.zoc(enemy) - state.occupied(enemy)
        state = _take(state, side, prizes[enemy] & state.occupied(side) | alone)
    return state


def _prizes(state: KasserineState) -> Mapping[str, HexSet]:
    """The victory hexes and supply sources that each side holds."""
    return _shared_out(state.board, state.depots, state.rules.objectives, state.control)


@lru_cache(maxsize=32)
def _shared_out(
    board: Board, depots: FrozenMap[str, str], places: tuple[Hex, ...], control: FrozenMap[str, str]
) -> Mapping[str, HexSet]:
    allied, axis = (supply.sources_on(board, depots, side) for side in (ALLIED, AXIS))
    prizes = allied | axis | places
    taken = prizes & [hex for hex in control if control[hex] == AXIS] | (axis - control)
    return {AXIS: taken, ALLIED: prizes - taken}


def _take(state: KasserineState, side: str, prizes: HexSet) -> KasserineState:
    """Give a side some of the enemy's prizes."""
    for hex in prizes:
        theirs = hex in supply.sources(state, ENEMY[side])
        lost = state.lost_sources | {hex} if theirs else state.lost_sources  # 6.3.1
        state = state.replace(control=state.control.set(hex, side), lost_sources=lost)
        state = state.log("3.1.1", f"{hex} passes to the {side} side")
    return state


def relocate(state: KasserineState, unit: KasserineUnit, path: Path) -> KasserineState:
    """Take a unit along the path of a move, a retreat or an advance."""
    state = state.put(path[-1], unit, reserve=False).lift_fire(unit.id).stop_work(unit)
    if not unit.counter.fights:
        return state
    passed, enemy = state.board.grid.set(path[1:]), ENEMY[unit.side]
    if (rommel := zones.rommel(state)) and rommel.side != unit.side and rommel.hex in passed:
        state = flee(state, rommel)
    state = _silence_guns(state, enemy, passed)
    swept = zones.sway(state, unit).leading_from(passed) - state.fortified(enemy)
    if exposed := swept & zones.front(state, enemy).reserves:
        state = rouse_reserves(_call_up(state, enemy, exposed))
    if near := _prizes(state)[enemy] & (passed | swept):
        uncontested = near - state.zoc(enemy) - state.occupied(enemy)  # 3.1.2
        state = _take(state, unit.side, near & passed | uncontested)
    return claim(state)


def stakes(state: KasserineState, side: str) -> HexSet:
    """The hexes in which a side's unit may change something merely by passing through."""
    enemy = ENEMY[side]
    # Every deployed gun counts, since it is a secret which of them have a marker out.
    watchers = [
        unit.hex
        for unit in state.units.on_map(enemy)
        if unit.reserve or (unit.deployed and unit.counter.artillery) or not unit.counter.fights
    ]
    return (_prizes(state)[enemy] | watchers).within(1)


def rouse_reserves(state: KasserineState) -> KasserineState:
    """8.2.5: nobody stays in reserve in an enemy zone."""
    for side, enemy in ENEMY.items():
        if exposed := zones.front(state, side).reserves & state.zoc(enemy):
            return rouse_reserves(_call_up(state, side, exposed))  # Their zones are back.
    return state


def _call_up(state: KasserineState, side: str, hexes: HexSet) -> KasserineState:
    exposed = hexes - state.fortified(side)
    roused = [unit for hex in exposed for unit in zones.troops(state, hex, side) if unit.reserve]
    if not roused:
        return state
    before, state = state.zoc(side), state.update(*roused, reserve=False)
    if state.phase.endswith("movement"):
        state = state.replace(new_zone=state.new_zone.union(state.zoc(side) - before))
    return state.log("8.2.5", f"{names(roused)} leaves the reserve")


def _silence_guns(state: KasserineState, side: str, passed: HexSet) -> KasserineState:
    """10.3.6: a gun that the enemy comes next to covers no hex but its own."""
    if not state.fire or (side == state.side and state.phase.endswith("combat")):
        return state
    near = passed.adjacent()
    for gun in state.units.each(state.fire):
        if gun.side == side and gun.hex in near and state.fire[gun.id] != gun.hex:
            text = f"{gun.id} cancels its fire on {state.fire[gun.id]}"
            state = state.lift_fire(gun.id).log("10.3.6", text, reveals=True)
    return state


def release_garrisons(state: KasserineState, unit: KasserineUnit) -> KasserineState:
    """18.2.3: an enemy that ends a move or an advance beside a garrison frees it."""
    if not unit.hex or not unit.counter.fights:
        return state
    beside = state.board.grid.neighbours(unit.hex)
    freed = [u for h in beside for u in state.units.at(h) if u.release and u.side != unit.side]
    if any(garrison.group == FONDOUK for garrison in freed):
        freed += [u for u in state.units if u.release and u.group == FONDOUK and u not in freed]
    return release(state, freed)


def release(state: KasserineState, garrisons: Iterable[KasserineUnit]) -> KasserineState:
    """Free some garrisons for the rest of the game."""
    if not (freed := list(garrisons)):
        return state
    return state.update(*freed, release=0).log("18.2.3", f"{names(freed)} is released")
