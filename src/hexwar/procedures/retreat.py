"""A stack's retreat, together or unit by unit."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import ChoosePath, Decision, Offer, Role, Verb, facts
from hexwar.engine.steps import S
from hexwar.engine.verbs import RETREAT, SELECT, STEP
from hexwar.mechanics import Bar, Passage, Path, RetreatPolicy, retreat_paths
from hexwar.procedures.later import IfNeeded
from hexwar.procedures.passages import bare_passage
from hexwar.values import FrozenMap


@frozen
class RetreatStack(ChoosePath[S]):
    """The decision of where some `units` retreat to, `length` hexes away.

    `retreat PLACE` takes all the units of one hex together, and `select UNIT` sends one alone.
    Begin it with `start`, which deals with the units that have no way out.
    """

    verb: ClassVar[Verb] = RETREAT
    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "retreat"
    role = Role.COMBAT
    labels = FrozenMap({"select": "Retreat {} alone"})

    units: tuple[str, ...]
    length: int = field(default=1, kw_only=True)

    def passage(self, state: S, unit: Any) -> Passage:
        """Return the `Passage` that says which steps a retreating unit may take.

        By default it bars the enemy's stacks, and its zones wherever no friend stands.
        """
        bare = bare_passage(state, unit, self.rule)
        zones = state.zoc(state.enemy(unit.side)) - state.occupied(unit.side)
        exposed = Bar(self.rule, "no retreat enters an enemy zone where no friend stands", zones)
        return Passage.shared(bare.costs, *bare.hindrances, exposed, rule=self.rule)

    def ways(self, state: S, units: Sequence[Any]) -> Sequence[Path]:
        """Return the paths that some of the units may take together, within stacking limits.

        Each step must be one that every unit's `passage` allows. By default, a path leads `length`
        hexes straight away from where it begins.
        """
        return retreat_paths(units[0].place, _StraightAway(self, state, units))

    def trapped(self, state: S, units: Sequence[Any]) -> S:
        """Deal with units that have no path even alone; by default, eliminate them.

        Steps that are pushed here come before the retreat of the others.
        """
        for unit in units:
            state = state.eliminate(unit, self.rule, "it cannot retreat")
        return state

    def may_split(self, state: S) -> bool:
        """Return whether the units may retreat separately even if they could go together."""
        return True

    def follow(self, state: S, path: Path) -> S:
        units = state.units.each(self.units)
        text = f"{', '.join(self.units)} retreats to {path[-1]}"
        return state.log(self.rule, text, facts.retreat(units, path)).relocate(units, path)

    def start(self, state: S) -> S:
        """Push the retreat. Units that are in different hexes retreat hex by hex."""
        return state.push(IfNeeded(self))

    def if_needed(self, state: S) -> S:
        """Deal with the units that are `trapped` now, and push the retreat of the others."""
        if not (units := state.survivors(self.units)):
            return state
        here = [unit for unit in units if unit.hex == units[0].hex]
        if elsewhere := tuple(unit.id for unit in units if unit not in here):
            state = evolve(self, units=elsewhere).start(state)
        stuck = [unit for unit in here if not self.ways(state, [unit])]
        rest = evolve(self, units=tuple(unit.id for unit in here if unit not in stuck))
        return self.trapped(rest.start(state), stuck) if stuck else state.push(rest)

    def paths(self, state: S) -> Sequence[Path]:
        return self.ways(state, state.units.each(self.units))

    def player(self, state: S) -> str:
        return state.owner(self.units[0])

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
class ChooseWay(Decision[S]):
    """The decision between retreat paths that end in one hex but differ in their effects.

    `step PLACE` picks the next hex of the `ways`. The `retreat`'s `follow` pushes this step, and is
    then called again with that hex added to its `narrowed`.
    """

    prompt: ClassVar[str] = "choose the next hex of the retreat"
    role = Role.COMBAT
    labels = FrozenMap({"step": "Retreat by way of {}"})

    rule: str  # type: ignore[misc]
    retreat: RetreatStack[S]
    ways: tuple[Path, ...]

    def player(self, state: S) -> str:
        return self.retreat.player(state)

    def offers(self, state: S) -> Iterable[Offer]:
        gone = self.retreat.narrowed
        ways = {way[len(gone) + 1]: way for way in self.ways}

        def step(state: S, place: str) -> S:
            return evolve(self.retreat, narrowed=(*gone, place)).follow(state, ways[place])

        yield STEP.among(state, ways, step)

    def in_hand(self, state: S) -> Iterable[str]:
        return self.retreat.units


class _StraightAway(RetreatPolicy):
    def __init__(self, step: RetreatStack[Any], state: Any, units: Sequence[Any]) -> None:
        self.step, self.state, self.units = step, state, units
        self.passages = [step.passage(state, unit) for unit in units]

    def onward(self, path: Path) -> Iterable[str]:
        if len(path) > self.step.length:
            return ()
        grid, (first, *others) = self.state.board.grid, self.passages
        return [
            place
            for place in first.exits(path[-1])
            if place in grid and grid.distance(path[0], place) == len(path)
            if not any(other.refusal(path[-1], place) for other in others)
        ]

    def may_end(self, path: Path) -> bool:
        return len(path) > self.step.length and not self.state.no_room(path[-1], *self.units)
