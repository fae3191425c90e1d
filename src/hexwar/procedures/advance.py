"""The advance into a hex that its defenders have left."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer, Role, facts
from hexwar.engine.steps import S
from hexwar.engine.verbs import ADVANCE, DONE, SELECT
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.procedures.passages import bare_passage
from hexwar.rules import Refusal
from hexwar.values import FrozenMap


@frozen
class AdvanceAfterCombat(Decision[S]):
    """The decision in which the winners of a combat advance, one unit at a time.

    The owner plays `select UNIT` and `advance PLACE` for each unit, and then `done`.

    Attributes:
        units: The ids of the units that may advance.
        vacated: The hexes that the enemy has left.
        advanced: The ids of the units that have advanced so far.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "advance, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"select": "Advance with {}", "done": "Advance with no more units"})

    units: tuple[str, ...]
    vacated: tuple[Hex, ...] = field(default=(), kw_only=True)
    advanced: tuple[str, ...] = field(default=(), kw_only=True)
    selected: str = field(default="", kw_only=True)

    def passage(self, state: S, unit: Any) -> Passage:
        """Return the `Passage` for a unit's advance. By default, zones do not hinder it."""
        return bare_passage(state, unit, self.rule)

    def paths(self, state: S, unit: Any) -> Sequence[Path]:
        """Return the paths that a unit may take; by default, one step into a `vacated` hex.

        Each begins in the unit's hex, and must keep to the `passage`. Stacking is checked for you.
        """
        exits = self.passage(state, unit).exits(unit.place)
        return [(unit.place, hex) for hex in self.vacated if hex in exits]

    def cannot_advance(self, state: S, unit: Any) -> Refusal | None:
        """Return why a unit may not advance at all, or None if it may."""
        return None

    def select(self, state: S, unit: Any) -> S:
        """Go on with the unit that was selected; by default, ask where it advances."""
        return state.push(evolve(self, selected=unit.id))

    def follow(self, state: S, unit: Any, path: Path) -> S:
        """Take a unit along a path."""
        text = f"{unit.id} advances to {path[-1]}"
        return state.log(self.rule, text, facts.advance([unit], path)).relocate([unit], path)

    def after(self, unit: Any) -> Self:
        """Return this step as it is after a unit has advanced."""
        return evolve(self, selected="", advanced=(*self.advanced, unit.id))

    def unfinished(self, state: S, able: Sequence[str]) -> Refusal | None:
        """Return why the advance may not end while the `able` units could still go, or None."""
        return None

    def if_needed(self, state: S) -> S:
        """Push this step if any of the units can advance."""
        able = any(not self._why_stuck(state, unit) for unit in state.survivors(self.units))
        return state.push(self) if able else state

    def proceed(self, state: S) -> S:
        """Go on once the advance is over. `advanced` names those that took part."""
        return state

    def player(self, state: S) -> str:
        return state.owner(self.units[0]) if self.units else state.seat_of(state.side)

    def offers(self, state: S) -> Iterable[Offer]:
        if not self.selected:
            units = [unit for unit in state.survivors(self.units) if unit.id not in self.advanced]
            select = SELECT.units(state, units, self.select, unless=self._why_stuck)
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

    def _why_stuck(self, state: S, unit: Any) -> Refusal | None:
        if refusal := self.cannot_advance(state, unit):
            return refusal
        if not (paths := self.paths(state, unit)):
            passage = self.passage(state, unit) if self.vacated else None
            barred = passage and passage.refusal(unit.place, self.vacated[0])
            return barred or Refusal(self.rule, f"{unit.id} has no way to advance")
        first, others = state.no_room(paths[0][-1], unit), paths[1:]
        return first if first and all(state.no_room(path[-1], unit) for path in others) else None
