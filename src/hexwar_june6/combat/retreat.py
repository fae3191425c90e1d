"""Retreat (13.3)."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from hexwar.engine import Offer, Verb, facts, verbs
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.pieces import WITHDRAWN, ids
from hexwar.procedures import ChooseWay, RetreatStack
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.combat.losses import step_loss
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import June6Unit
from hexwar_june6.movement import control, terrain
from hexwar_june6.movement.routes import EXIT
from hexwar_june6.movement.zones import defended

SHELTER = Verb("shelter", "place", label="Retreat into the city at {}")
"""End the retreat in this city, in an enemy zone (13.37)."""

_LONGEST = 2


def _worth_choosing(
    state: June6Fields, group: Sequence[June6Unit], paths: list[Path]
) -> list[Path]:
    """The paths to one hex, if any takes something on its way; otherwise the safest alone."""
    zone = state.zoc(state.enemy(group[0].side))
    passed = [hex for path in paths for hex in path[1:-1]]
    prizes = any(control.prizes(state, unit, passed) for unit in group)
    return paths if prizes else [min(paths, key=lambda path: len(zone & path[1:]))]


@frozen
class Retreat(RetreatStack[June6Fields]):
    """Those of the `units` that are still in a `hex` retreat together, or one by one (13.33)."""

    rule = "13.35"
    prompt = "retreat the stack, or select a unit to retreat alone"
    labels = FrozenMap({"pass": "Stay, with no way to retreat"})

    hex: Hex

    def if_needed(self, state: June6Fields) -> June6Fields:
        left = ids(unit for unit in state.units.each(self.units) if unit.hex == self.hex)
        return state.push(evolve(self, units=left)) if left else state

    def passage(self, state: June6Fields, unit: June6Unit) -> Passage:
        return terrain.unaided_passage(state, unit)

    def ways(self, state: June6Fields, units: Sequence[June6Unit]) -> list[Path]:
        """13.35: the result's length straight away, and on to a second hex out of an enemy zone."""
        grid, zone = state.board.grid, state.zoc(state.enemy(units[0].side))
        passages = {self.passage(state, unit) for unit in units}
        found = []
        paths: list[Path] = [(self.hex,)]
        for path in paths:
            hex, taken = path[-1], len(path) - 1
            complete = taken >= self.length and hex not in zone
            ends = complete or (taken and state.board[hex].terrain == "city")  # 13.37
            if ends and not terrain.halt_refusal(state, hex, *units):
                found.append(path)
            if taken < _LONGEST and not complete:
                exits = [passage.exits(hex) for passage in passages]
                paths += [
                    (*path, to)
                    for to in grid.neighbours(hex)
                    if to not in grid.within(self.hex, taken) and all(to in each for each in exits)
                    if not state.no_room(to, *units)
                ]
        return found

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        group, paths = state.units.each(self.units), self.paths(state)
        zone, ends = state.zoc(state.enemy(group[0].side)), dict.fromkeys(p[-1] for p in paths)

        def go(state: June6Fields, hex: Hex) -> June6Fields:
            first, *others = _worth_choosing(state, group, [p for p in paths if p[-1] == hex])
            if others:
                return state.push(ChooseWay(self.rule, self, (first, *others)))
            return self.follow(state, first)

        clear = [hex for hex in ends if hex not in zone]
        yield verbs.RETREAT.among(state, clear, go, why_not=self.why_not)
        yield SHELTER.among(state, [hex for hex in ends if hex in zone], go)
        singles = [u for u in group if len(group) > 1 and (paths or self.ways(state, [u]))]
        yield verbs.SELECT.units(state, singles, self._alone)
        if all(terrain.may_exit(state, unit, self.hex) for unit in group):
            yield EXIT.alone(self._exit)
        must = Refusal("13.31", "a retreat that can be made must be") if paths or singles else None
        yield verbs.PASS.alone(lambda state: self.trapped(state, group), refusal=must)

    def why_not(self, state: June6Fields, place: str) -> Refusal | None:
        if place in state.board.boxes:
            return Refusal("13.38", "no unit retreats into a box")
        if place not in state.board.grid.neighbours(self.hex):
            return None
        group = state.units.each(self.units)
        for unit in group:
            if refusal := self.passage(state, unit).refusal(self.hex, place):
                held = place in defended(state, state.enemy(unit.side))
                return refusal if held else Refusal("13.32", refusal.reason)
        crowded = state.no_room(place, *group)
        return crowded and Refusal("13.34", crowded.reason)

    def follow(self, state: June6Fields, path: Path) -> June6Fields:
        group = state.units.each(self.units)
        zones = len(state.zoc(state.enemy(group[0].side)) & path[1:])
        state = control.halt(state, group, path)
        text = f"{', '.join(self.units)} retreat to {path[-1]}"
        state = state.log(self.rule, text, facts.retreat(group, path))
        return state.push(*[step_loss(group[0].side, self.units, "13.36", "an enemy zone")] * zones)

    def trapped(self, state: June6Fields, units: Sequence[June6Unit]) -> June6Fields:
        return state.push(step_loss(units[0].side, ids(units), "13.37", "no way to retreat"))

    def _alone(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        rest = evolve(self, units=tuple(id for id in self.units if id != unit.id))
        return rest.start(state).push(evolve(self, units=(unit.id,)))

    def _exit(self, state: June6Fields) -> June6Fields:
        state = state.put(WITHDRAWN, *self.units)
        text = f"{', '.join(self.units)} retreat off the map for good"
        return state.log_placed("8.13", text, *self.units)
