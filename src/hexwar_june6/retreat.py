"""Retreat (13.3)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve, frozen

from hexwar.engine import Automatic, Decision, Offer, Verb, verbs
from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.pieces import WITHDRAWN
from hexwar.rules import Refusal
from hexwar_june6 import control, terrain
from hexwar_june6.losses import LoseStep
from hexwar_june6.routes import EXIT
from hexwar_june6.units import ENEMY, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

SHELTER = Verb("shelter", "place")
"""End the retreat in this city, in an enemy zone (13.37)."""

_LONGEST = 2


def _step_refusal(state: June6State, group: Sequence[June6Unit], a: Hex, b: Hex) -> Refusal | None:
    if b in defended(state, ENEMY[group[0].side]):
        return Refusal("8.14", "the enemy holds that hex")
    for unit in group:
        if barrier := terrain.barrier(state, unit, a, b):
            return Refusal("13.32", barrier.reason)
    if crowded := state.no_room(b, *group):
        return Refusal("13.34", crowded.reason)
    return None


def retreats(state: June6State, group: Sequence[June6Unit], length: int) -> dict[Hex, list[Path]]:
    """Where a group can end its retreat, each with the paths that lead there."""
    origin, grid = group[0].place, state.board.grid
    zone = state.zoc(ENEMY[group[0].side])
    found: dict[Hex, list[Path]] = {}
    paths: list[Path] = [(origin,)]
    for path in paths:
        hex, taken = path[-1], len(path) - 1
        complete = taken >= length and hex not in zone
        ends = complete or (taken and state.board[hex].terrain == "city")  # 13.37
        if ends and not terrain.halt_refusal(state, hex, *group):
            found.setdefault(hex, []).append(path)
        if taken < _LONGEST and not complete:
            paths += [
                (*path, onward)
                for onward in grid.neighbours(hex)
                if grid.distance(origin, onward) > taken
                and not _step_refusal(state, group, hex, onward)
            ]
    return found


def _worth_choosing(state: June6State, group: Sequence[June6Unit], paths: list[Path]) -> list[Path]:
    """The paths to one hex, if any takes something on its way; otherwise the safest alone."""
    zone, passed = state.zoc(ENEMY[group[0].side]), [hex for path in paths for hex in path[1:-1]]
    prizes = any(control.prizes(state, unit, passed) for unit in group)
    return paths if prizes else [min(paths, key=lambda path: len(zone & path[1:]))]


@frozen
class Withdrawal(Automatic["June6State"]):
    """Those of some units that are still in a hex must retreat."""

    hex: Hex
    units: tuple[str, ...]
    length: int

    def run(self, state: June6State) -> June6State:
        left = tuple(unit.id for unit in state.units.each(self.units) if unit.hex == self.hex)
        return state.push(Retreat(self.hex, left, self.length)) if left else state


@frozen
class Retreat(Decision["June6State"]):
    """A stack retreats together, or sends its units off one by one (13.33)."""

    rule: ClassVar[str] = "13.35"
    prompt: ClassVar[str] = "retreat the stack, or select a unit to retreat alone"

    hex: Hex
    units: tuple[str, ...]
    length: int

    def player(self, state: June6State) -> str:
        return state.unit(self.units[0]).side

    def offers(self, state: June6State) -> Iterable[Offer]:
        group = state.units.each(self.units)
        paths = retreats(state, group, self.length)
        zone = state.zoc(ENEMY[group[0].side])

        def follow(state: June6State, hex: Hex) -> June6State:
            ways = _worth_choosing(state, group, paths[hex])
            if len(ways) == 1:
                return _follow(state, self.units, ways[0])
            return state.push(RetreatThrough(self.units, tuple(ways)))

        clear = [hex for hex in paths if hex not in zone]
        yield verbs.RETREAT.among(state, clear, follow, why_not=self._why_not)
        yield SHELTER.among(state, [hex for hex in paths if hex in zone], follow)
        singles = [u for u in group if len(group) > 1 and retreats(state, [u], self.length)]
        yield verbs.SELECT.units(state, singles, self._alone)
        if all(terrain.may_exit(state, unit, self.hex) for unit in group):
            yield EXIT.alone(self._exit)
        must = Refusal("13.31", "a retreat that can be made must be") if paths or singles else None
        yield verbs.PASS.alone(self._stay, refusal=must)

    def _why_not(self, state: June6State, place: str) -> Refusal | None:
        if place in state.board.boxes:
            return Refusal("13.38", "no unit retreats into a box")
        if place in state.board.grid.neighbours(self.hex):
            return _step_refusal(state, state.units.each(self.units), self.hex, place)
        return None

    def _alone(self, state: June6State, unit: June6Unit) -> June6State:
        rest = tuple(id for id in self.units if id != unit.id)
        return state.push(evolve(self, units=(unit.id,)), Withdrawal(self.hex, rest, self.length))

    def _exit(self, state: June6State) -> June6State:
        state = state.put(WITHDRAWN, *self.units)
        return state.log("8.13", f"{', '.join(self.units)} retreat off the map for good")

    def _stay(self, state: June6State) -> June6State:
        return state.push(LoseStep(self.player(state), self.units, "13.37", "no way to retreat"))


@frozen
class RetreatThrough(Decision["June6State"]):
    """The owner picks a retreat's middle hex, where the `paths` to its end differ in effect."""

    rule: ClassVar[str] = "13.35"
    prompt: ClassVar[str] = "choose the hex that the retreat passes through"

    units: tuple[str, ...]
    paths: tuple[Path, ...]

    def player(self, state: June6State) -> str:
        return state.unit(self.units[0]).side

    def offers(self, state: June6State) -> Iterable[Offer]:
        paths = {path[1]: path for path in self.paths}
        yield verbs.STEP.among(state, paths, lambda s, hex: _follow(s, self.units, paths[hex]))


def _follow(state: June6State, units: tuple[str, ...], path: Path) -> June6State:
    group = state.units.each(units)
    side, end = group[0].side, path[-1]
    zones = len(state.zoc(ENEMY[side]) & path[1:])
    for unit in group:
        state = control.traverse(state, unit, path[1:-1])
    state = control.enter(state, end, *group).log("13.35", f"{', '.join(units)} retreat to {end}")
    return state.push(*[LoseStep(side, units, "13.36", "an enemy zone")] * zones)
