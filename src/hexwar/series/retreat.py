"""A stack's retreat, together or unit by unit."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from attrs import evolve, frozen

from hexwar.engine import Automatic, ChoosePath, Offer, Verb
from hexwar.engine.verbs import RETREAT, SELECT
from hexwar.mechanics import Path
from hexwar.series.state import S


@frozen
class RetreatStack(ChoosePath[S]):
    """`retreat PLACE` takes all the `units`, which share a hex. `select UNIT` sends one alone.

    Begin with `start`, which deals with those that have no way out.
    """

    verb: ClassVar[Verb] = RETREAT
    prompt: ClassVar[str] = "retreat"

    units: tuple[str, ...]

    @abstractmethod
    def ways(self, state: S, units: Sequence[Any]) -> Sequence[Path]:
        """The paths open to some of the units together, stacking included."""

    def trapped(self, state: S, units: Sequence[Any]) -> S:
        """Deal with units that have no path even alone; by default, eliminate them.

        Steps that are pushed here come before the retreat of the others.
        """
        for unit in units:
            state = state.eliminate(unit, self.rule, "it cannot retreat")
        return state

    def may_split(self, state: S) -> bool:
        """Whether units may go their own ways while all could go together."""
        return True

    def follow(self, state: S, path: Path) -> S:
        state = state.put(path[-1], *self.units)
        return state.log(self.rule, f"{', '.join(self.units)} retreats to {path[-1]}")

    def start(self, state: S) -> S:
        """Push the retreat of those units that will then be on the map: one for each hex."""
        return state.push(_Start(self))

    def paths(self, state: S) -> Sequence[Path]:
        return self.ways(state, state.units.each(self.units))

    def player(self, state: S) -> str:
        return state.seat_of(state.unit(self.units[0]).side)

    def offers(self, state: S) -> Iterable[Offer]:
        together = list(ChoosePath.offers(self, state))
        yield from together
        splits = self.may_split(state) or not together[0].actions
        if len(self.units) > 1 and not self.narrowed and splits:
            yield SELECT.units(state, state.units.each(self.units), self._split)

    def _split(self, state: S, unit: Any) -> S:
        others = evolve(self, units=tuple(id for id in self.units if id != unit.id))
        return evolve(self, units=(unit.id,)).start(others.start(state))


@frozen
class _Start(Automatic[S], Generic[S]):
    retreat: RetreatStack[S]

    def run(self, state: S) -> S:
        retreat, units = self.retreat, state.survivors(self.retreat.units)
        if not units:
            return state
        here = [unit for unit in units if unit.hex == units[0].hex]
        if elsewhere := tuple(unit.id for unit in units if unit not in here):
            state = evolve(retreat, units=elsewhere).start(state)
        stuck = [unit for unit in here if not retreat.ways(state, [unit])]
        rest = evolve(retreat, units=tuple(unit.id for unit in here if unit not in stuck))
        return retreat.trapped(rest.start(state), stuck) if stuck else state.push(rest)
