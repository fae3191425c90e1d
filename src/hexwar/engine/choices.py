"""Decisions that every game has."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine.actions import Offer, Verb
from hexwar.engine.steps import Decision, S
from hexwar.engine.verbs import ELIMINATE, STEP
from hexwar.mechanics import Path
from hexwar.rules import Refusal


@frozen
class ChoosePath(Decision[S]):
    """Choose one of some paths, for a retreat or an advance.

    `verb PLACE` takes the first path that ends there. Where several end in the same place,
    `step PLACE` narrows them one hex at a time, so that each can be played.
    """

    verb: ClassVar[Verb]

    narrowed: Path = field(default=(), kw_only=True)

    @abstractmethod
    def paths(self, state: S) -> Sequence[Path]:
        """The legal paths, each with its starting place first."""

    @abstractmethod
    def follow(self, state: S, path: Path) -> S:
        """Carry out the chosen path."""

    def why_not(self, state: S, place: str) -> Refusal | None:
        """Why no path ends in a place."""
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
class RemoveSurplus(Decision[S]):
    """A side eliminates units until each of its stacks is within the game's limits."""

    prompt: ClassVar[str] = "eliminate a unit from an overstacked hex"

    side: str

    def player(self, state: S) -> str:
        return state.seat_of(self.side)

    def offers(self, state: S) -> Iterable[Offer]:
        stack = [unit for unit in state.units.at(self._hexes(state)[0]) if unit.side == self.side]
        yield ELIMINATE.units(state, state.game.stacking.surplus(stack), self._remove)

    def if_needed(self, state: S) -> S:
        """Push this step if any of the side's stacks breaks a limit."""
        return state.push(self) if self._hexes(state) else state

    def _hexes(self, state: S) -> list[str]:
        hexes: list[str] = state.game.stacking.overstacked(state.units.on_map(self.side))
        return hexes

    def _remove(self, state: S, unit: Any) -> S:
        return self.if_needed(state.eliminate(unit, self.rule, "overstacked"))
