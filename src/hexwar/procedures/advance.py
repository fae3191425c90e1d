"""The advance into a hex that its defenders have left."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer, Role, facts
from hexwar.engine.steps import S
from hexwar.engine.verbs import ADVANCE, DONE, SELECT
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.procedures.judge import bare_passage
from hexwar.rules import Refusal
from hexwar.values import FrozenMap


@frozen
class AdvanceAfterCombat(Decision[S]):
    """`select UNIT` and `advance PLACE` for any of the `units`, within stacking; then `done`."""

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "advance, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"select": "Advance with {}", "done": "Advance with no more units"})

    units: tuple[str, ...]
    vacated: tuple[Hex, ...] = field(default=(), kw_only=True)
    advanced: tuple[str, ...] = field(default=(), kw_only=True)
    selected: str = field(default="", kw_only=True)

    def passage(self, state: S, unit: Any) -> Passage:
        """The judge of each step of a unit's advance. By default, zones do not hinder it."""
        return bare_passage(state, unit, self.rule)

    def paths(self, state: S, unit: Any) -> Sequence[Path]:
        """A unit's paths, each with its own hex first; by default, into a `vacated` hex.

        Each step must be one that the `passage` allows. Stacking is checked for you.
        """
        exits = self.passage(state, unit).exits(unit.place)
        return [(unit.place, hex) for hex in self.vacated if hex in exits]

    def cannot_advance(self, state: S, unit: Any) -> Refusal | None:
        """Why a unit may not advance at all."""
        return None

    def select(self, state: S, unit: Any) -> S:
        """Go on with the unit that was selected; by default, ask where it advances."""
        return state.push(evolve(self, selected=unit.id))

    def follow(self, state: S, unit: Any, path: Path) -> S:
        """Take a unit along a path."""
        text = f"{unit.id} advances to {path[-1]}"
        return state.log(self.rule, text, facts.advance([unit], path)).relocate([unit], path)

    def after(self, unit: Any) -> Self:
        """This step, once a unit has advanced."""
        return evolve(self, selected="", advanced=(*self.advanced, unit.id))

    def unfinished(self, state: S, able: Sequence[str]) -> Refusal | None:
        """Why the advance may not end while the units with these ids could still take part."""
        return None

    def if_needed(self, state: S) -> S:
        """Push this step if any of the units can advance."""
        able = any(not self._stuck(state, unit) for unit in state.survivors(self.units))
        return state.push(self) if able else state

    def proceed(self, state: S) -> S:
        """Go on once the advance is over. `advanced` names those that took part."""
        return state

    def player(self, state: S) -> str:
        return state.owner(self.units[0]) if self.units else state.seat_of(state.side)

    def offers(self, state: S) -> Iterable[Offer]:
        if not self.selected:
            units = [unit for unit in state.survivors(self.units) if unit.id not in self.advanced]
            select = SELECT.units(state, units, self.select, unless=self._stuck)
            yield select
            able = [action.target for action in select.actions]
            yield DONE.alone(self.proceed, refusal=self.unfinished(state, able) if able else None)
            return
        unit = state.unit(self.selected)
        ends = self._ends(state, unit)
        rest = self.after(unit)

        def go(state: S, place: str) -> S:
            return self.follow(state.push(rest), unit, ends[place])

        yield ADVANCE.among(state, ends, go)

    def in_hand(self, state: S) -> Iterable[str]:
        waiting = [unit.id for unit in state.survivors(self.units) if unit.id not in self.advanced]
        return (*([self.selected] if self.selected else waiting), *self.vacated)

    def _ends(self, state: S, unit: Any) -> dict[str, Path]:
        ends: dict[str, Path] = {}
        for path in self.paths(state, unit):
            if not state.no_room(path[-1], unit):
                ends.setdefault(path[-1], path)
        return ends

    def _stuck(self, state: S, unit: Any) -> Refusal | None:
        if refusal := self.cannot_advance(state, unit):
            return refusal
        if not (paths := self.paths(state, unit)):
            passage = self.passage(state, unit) if self.vacated else None
            barred = passage and passage.refusal(unit.place, self.vacated[0])
            return barred or Refusal(self.rule, f"{unit.id} has no way to advance")
        first, others = state.no_room(paths[0][-1], unit), paths[1:]
        return first if first and all(state.no_room(path[-1], unit) for path in others) else None
