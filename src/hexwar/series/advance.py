"""The advance into a hex that its defenders have left."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import ADVANCE, DONE, SELECT
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar.series.state import S


@frozen
class AdvanceAfterCombat(Decision[S]):
    """`select UNIT` and `advance PLACE` for any of the `units`, within stacking; then `done`."""

    prompt: ClassVar[str] = "advance, or be done"

    units: tuple[str, ...]
    advanced: tuple[str, ...] = field(default=(), kw_only=True)
    selected: str = field(default="", kw_only=True)

    @abstractmethod
    def paths(self, state: S, unit: Any) -> Sequence[Path]:
        """A unit's paths, each with its own hex first. Stacking is checked for you."""

    def cannot_advance(self, state: S, unit: Any) -> Refusal | None:
        """Why a unit may not advance at all."""
        return None

    def follow(self, state: S, unit: Any, path: Path) -> S:
        """Take a unit along a path."""
        return state.put(path[-1], unit).log(self.rule, f"{unit.id} advances to {path[-1]}")

    def proceed(self, state: S) -> S:
        """Go on once the advance is over. `advanced` names those that took part."""
        return state

    def player(self, state: S) -> str:
        return state.seat_of(state.unit(self.units[0]).side if self.units else state.side)

    def offers(self, state: S) -> Iterable[Offer]:
        if not self.selected:
            units = [unit for unit in state.survivors(self.units) if unit.id not in self.advanced]
            yield SELECT.units(state, units, self._select, unless=self._stuck)
            yield DONE.alone(self.proceed)
            return
        unit = state.unit(self.selected)
        ends = self._ends(state, unit)
        rest = evolve(self, selected="", advanced=(*self.advanced, unit.id))

        def go(state: S, place: str) -> S:
            return self.follow(state.push(rest), unit, ends[place])

        yield ADVANCE.among(state, ends, go)

    def _ends(self, state: S, unit: Any) -> dict[str, Path]:
        ends: dict[str, Path] = {}
        for path in self.paths(state, unit):
            if not state.no_room(path[-1], unit):
                ends.setdefault(path[-1], path)
        return ends

    def _stuck(self, state: S, unit: Any) -> Refusal | None:
        if refusal := self.cannot_advance(state, unit):
            return refusal
        refusals = [state.no_room(path[-1], unit) for path in self.paths(state, unit)]
        if not refusals:
            return Refusal(self.rule, f"{unit.id} has no way to advance")
        return refusals[0] if all(refusals) else None

    def _select(self, state: S, unit: Any) -> S:
        return state.push(evolve(self, selected=unit.id))
