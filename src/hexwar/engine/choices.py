"""Decisions that every game has."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine.actions import Offer, Verb
from hexwar.engine.steps import Automatic, Decision, S
from hexwar.engine.verbs import ELIMINATE, STEP
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar.values import FrozenMap


@frozen
class ChoosePath(Decision[S]):
    """The decision between some paths, for a retreat or an advance.

    `verb PLACE` takes the first path that ends there. Where several end in the same place,
    `step PLACE` narrows them one hex at a time, so that each can be played.
    """

    verb: ClassVar[Verb]
    """The verb that names where a path ends."""
    labels = FrozenMap({"step": "Go by way of {}"})

    narrowed: Path = field(default=(), kw_only=True)

    @abstractmethod
    def paths(self, state: S) -> Sequence[Path]:
        """Return the legal paths, each with its starting place first."""

    @abstractmethod
    def follow(self, state: S, path: Path) -> S:
        """Carry out the chosen path."""

    def why_not(self, state: S, place: str) -> Refusal | None:
        """Return why no path ends in a place, or None for a general refusal."""
        return None

    def offers(self, state: S) -> Iterable[Offer]:
        taken = len(self.narrowed) + 1
        paths = [path for path in self.paths(state) if path[1:taken] == self.narrowed]
        by_end: dict[str, Path] = {}
        for path in paths:
            by_end.setdefault(path[-1], path)
        yield self.verb.among(
            state, by_end, lambda state, end: self.follow(state, by_end[end]), why_not=self.why_not
        )
        if len(by_end) < len(paths):
            onward = dict.fromkeys(path[taken] for path in paths if len(path) > taken)
            yield STEP.among(state, onward, self._narrow)

    def _narrow(self, state: S, place: str) -> S:
        return state.push(evolve(self, narrowed=(*self.narrowed, place)))


@frozen
class CheckStacks(Automatic[Any]):
    """The step in which a side eliminates units until none of its hexes is overstacked.

    Its events cite `rule`. The phasing side is checked, unless `side` names another.
    """

    rule: str
    side: str = ""

    def run(self, state: S) -> S:
        side = self.side or state.side
        hexes = state.units.derived(side, state.game.stacking.overstacked)
        return state.push(_RemoveSurplus(self.rule, side, hexes[0]), self) if hexes else state


@frozen
class _RemoveSurplus(Decision[Any]):
    prompt: ClassVar[str] = "eliminate a unit from an overstacked hex"

    rule: str  # type: ignore[misc]
    side: str
    hex: str

    def offers(self, state: S) -> Iterable[Offer]:
        stack = [unit for unit in state.units.at(self.hex) if unit.side == self.side]
        yield ELIMINATE.units(state, state.game.stacking.surplus(stack), self._remove)

    def _remove(self, state: S, unit: Any) -> S:
        return state.eliminate(unit, self.rule, "overstacked")
