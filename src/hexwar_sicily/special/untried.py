"""Coast defence and Ersatz units, whose figures are drawn when they are revealed (14.1, 15.3)."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from hexwar.series.declared import Reveal
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.tables import UntriedCounter
from hexwar_sicily.model.units import Kind, SicilyUnit


def figures(counter: UntriedCounter) -> tuple[int, ...]:
    """A hidden side's figures, as a unit holds them."""
    return counter.attack, counter.defense, counter.move, counter.efficiency


@frozen
class TurnOver(Reveal[SicilyFields]):
    """14.1.3: an untried unit is revealed. A coast defence unit with no defense is removed."""

    rule = "14.1.3"

    def pool(self, state: SicilyFields, unit: SicilyUnit) -> Mapping[str, tuple[int, ...]]:
        return {
            id: figures(counter)
            for id, counter in state.game.charts.untried.items()
            if counter.pool == unit.kind and (state.rules.calabria or not counter.calabria)
        }

    def revealed(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        if unit.kind is Kind.COASTAL and not unit.values.defense:
            return state.eliminate(unit, self.rule, "it melts away")
        return state


def reveal(state: SicilyFields, units: Iterable[SicilyUnit]) -> SicilyFields:
    """Push the draws for those of some units that are untried."""
    return state.push(*(TurnOver(unit.id) for unit in units if unit.untried))
