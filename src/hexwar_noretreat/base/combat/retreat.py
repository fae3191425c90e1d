"""Retreat (R14.9)."""

from collections.abc import Sequence

from attrs import frozen

from hexwar.mechanics import Bar, Passage, Path
from hexwar.procedures import RetreatStack, per_position
from hexwar_noretreat.base.combat.losses import lose_step
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.passages import enemy_places, judge
from hexwar_noretreat.base.movement.zones import unopposed_zones


@frozen
class Retreat(RetreatStack[BaseFields]):
    """One unit goes the full distance, or else stays and loses a step."""

    rule, prompt = "R14.9", "retreat the unit"

    def passage(self, state: BaseFields, unit: NoRetreatUnit) -> Passage:
        zone = unopposed_zones(state, unit.side)
        exposed = Bar(self.rule, "no friend stands in that enemy zone", zone)
        return judge(state, unit, self.rule, exposed, enemy_places(state, unit))

    def ways(self, state: BaseFields, units: Sequence[NoRetreatUnit]) -> Sequence[Path]:
        return _ways(state, self, units[0].id) if units[0].counter.move else []

    def follow(self, state: BaseFields, path: Path) -> BaseFields:
        # The player chooses only the last hex, so those on the way must set nothing off.
        return super().follow(state, (path[0], path[-1]))

    def trapped(self, state: BaseFields, units: Sequence[NoRetreatUnit]) -> BaseFields:
        return lose_step(state, units[0], self.rule, "it cannot retreat")


@per_position
def _ways(state: BaseFields, retreat: Retreat, id: str) -> list[Path]:
    """One path to each hex. None passes an enemy town or marker, which ends a move (R2.11)."""
    unit = state.unit(id)
    paths, stops = RetreatStack.ways(retreat, state, [unit]), enemy_places(state, unit).places
    by_end = {path[-1]: path for path in paths if not any(hex in stops for hex in path[1:-1])}
    return [by_end[hex] for hex in state.board.grid.set(by_end)]
