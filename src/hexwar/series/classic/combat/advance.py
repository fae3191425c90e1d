"""The advance after combat."""

from collections.abc import Sequence

from attrs import field, frozen

from hexwar.mechanics import Bar, Passage, Path
from hexwar.procedures import AdvanceAfterCombat
from hexwar.rules import Refusal
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.series.classic.movement.routes import terrain_costs


@frozen
class Advance(AdvanceAfterCombat[Fields]):
    """An advance into a vacated hex, and on from there as far as the settings allow."""

    rule: str = field(kw_only=True)  # type: ignore[misc]

    def passage(self, state: Fields, unit: ClassicUnit) -> Passage:
        enemy = Bar(self.rule, "the enemy holds that hex", state.occupied(state.enemy(unit.side)))
        return Passage.shared(terrain_costs(state, unit.counter.unit_class), enemy, rule=self.rule)

    def paths(self, state: Fields, unit: ClassicUnit) -> Sequence[Path]:
        passage, first = self.passage(state, unit), list(super().paths(state, unit))
        paths = list(first)
        for retreat in state.retreats:
            # The retreat's last hex is not part of the way that it leaves open.
            followed = ((unit.place, *retreat[:end]) for end in range(2, len(retreat)))
            paths += [
                path
                for path in followed
                if path[:2] in first
                and unit.hex not in path[1:]
                and passage.cost(*path) is not None
            ]
        ends = first
        for _ in range(state.settings.advance.further.get(unit.counter.unit_class, 0)):
            zone = state.zoc(state.enemy(unit.side))
            ends = [
                (*path, hex)
                for path in ends
                if len(path) == 2 or path[-1] not in zone
                for hex in passage.exits(path[-1])
                if hex not in path
            ]
            paths += ends
        return paths

    def cannot_advance(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        rules = state.settings.advance
        if self.advanced and rules.units == "one":
            return Refusal(rules.cite("units"), "only one unit may advance")
        return None if unit.movement else Refusal(self.rule, f"{unit.id} cannot move")
